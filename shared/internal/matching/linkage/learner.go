package linkage

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/model"
)

// Learner is a Matcher that learns from the rows themselves what each column's agreement is worth.
type Learner struct {
	*collector

	// These are set by Link.
	Model *model.Model
	// Resembling counts the rows that have no match, but have free text which is partly like another row's.
	Resembling int
	// Relatives counts the pairs that share many cells, and were kept apart because different things do so here.
	Relatives int
}

// NewLearner returns one that has no rows yet.
func NewLearner(s Shape) *Learner { return &Learner{collector: newCollector(s)} }

// Link implements Matcher.
func (l *Learner) Link(ctx context.Context, options Options) (*Links, error) {
	t := l.table(options.Seed)
	candidates, err := blocking.ByWords(ctx, t, t.MayPair)
	if err != nil {
		return nil, err
	}
	l.Model, err = model.Learn(ctx, t, candidates, model.Options{MustAgree: options.MustAgree, Seed: options.Seed})
	if err != nil {
		return nil, err
	}
	plausible, err := screen(ctx, t, l.Model, candidates, l.freeTextColumns())
	if err != nil {
		return nil, err
	}
	find := func(least float32) (findings, error) {
		matches, err := plausible.matches(ctx, t, l.Model, least)
		return findings{l.rows, newWeigher(t, l.Model, least), len(t.Columns), options.MustAgree, matches, witnesses}, err
	}
	if l.Model.IsLearned { // by the default score, so that the user's own does not change what is learned
		first, err := find(defaultMinScore)
		if err := cmp.Or(err, l.Model.Refine(ctx, first.clusters(options.OneToOne))); err != nil {
			return nil, err
		}
	}
	found, err := find(float32(cmp.Or(options.MinScore, defaultMinScore)))
	if err != nil {
		return nil, err
	}
	links, err := found.link(ctx, options)
	l.Resembling, l.Relatives = plausible.countResembling(links), plausible.countRelatives(links)
	return links, err
}

// weigher is a model's scorer.
type weigher struct {
	tableKeys
	model    *model.Model
	comparer *compare.Comparer
	least    float32

	// These are of the last pair.
	pattern compare.Pattern
	parts   model.Parts
}

func newWeigher(t *compare.Table, m *model.Model, least float32) *weigher {
	return &weigher{tableKeys: tableKeys{t}, model: m, comparer: t.NewComparer(), least: least}
}

func (w *weigher) score(a, b record, parts []Part) Score {
	weight := w.compareAndWeigh(min(a, b), max(a, b)) // as the candidates were compared
	for i := range parts {
		parts[i] = Part{Agreement: w.pattern[i].String(), Weight: w.parts[i]}
	}
	return w.scoreOf(weight)
}

func (w *weigher) compareAndWeigh(a, b record) float32 {
	w.pattern = w.comparer.AppendPattern(w.pattern[:0], a, b)
	return w.model.Weigh(a, b, w.pattern, &w.parts)
}

// isAllEqual reports whether the last pair has every column filled and equal.
func (w *weigher) isAllEqual() bool { return slices.Max(w.pattern) == compare.Equal }

// scoreOf takes the last pair's weight.
func (w *weigher) scoreOf(weight float32) Score {
	percent := 100 * model.Probability(weight)
	switch {
	case w.isAllEqual(): // however common their values are
		percent = 100
	case slices.Max(w.parts[:]) <= 0: // nothing speaks for a match, however high a tiny file's prior is
		percent = 0
	}
	score := Score{Percent: percent, IsMatch: percent >= w.least, Affinity: percent - leeway*w.least}
	if !score.IsMatch && weight < w.model.Prior && slices.ContainsFunc(w.pattern, compare.Level.Differs) {
		score.Affinity -= veto
	}
	return score
}
