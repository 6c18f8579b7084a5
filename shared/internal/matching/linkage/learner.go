package linkage

import (
	"cmp"
	"context"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/model"
)

// Learner is a Matcher that learns from the rows themselves what each column's agreement is worth.
type Learner struct {
	*collector
	compared *compare.Table

	// Model is set by Link and by Regroup. The two counts are set only if it was learned just now.
	Model *model.Model
	// Resembling counts the rows that have no match, but have free text which is partly like another row's.
	Resembling int
	// Relatives counts the pairs that share many cells, and were kept apart because different things do so here.
	Relatives int
}

// NewLearner returns a Learner that has no rows yet.
func NewLearner(s Shape) *Learner { return &Learner{collector: newCollector(s)} }

// Link implements Matcher.
func (l *Learner) Link(ctx context.Context, options Options) (*Links, error) {
	plausible, err := l.learn(ctx, options)
	if err != nil {
		return nil, err
	}
	found, err := l.find(ctx, plausible, options)
	if err != nil {
		return nil, err
	}
	links, err := found.link(ctx, options)
	l.count(plausible, found, links.pivots())
	return links, err
}

// Regroup implements SetMatcher.
func (l *Learner) Regroup(ctx context.Context, options Options, earlier Earlier) (_ *Regrouped, err error) {
	var plausible screened
	if earlier.Weights == nil {
		plausible, err = l.learn(ctx, options)
	} else {
		plausible, err = l.resume(ctx, options, earlier)
	}
	if err != nil {
		return nil, err
	}
	found, err := l.find(ctx, plausible, options)
	if err != nil {
		return nil, err
	}
	regrouped := found.regroup(earlier)
	if regrouped.Weights = new(l.Model.Weights()); earlier.Weights == nil {
		l.count(plausible, found, regrouped.Groups)
	}
	return regrouped, context.Cause(ctx)
}

// learn sets the Model, and returns the pairs that may be matches.
func (l *Learner) learn(ctx context.Context, options Options) (plausible screened, err error) {
	if l.compared, err = l.table(ctx, options.Seed); err != nil {
		return plausible, err
	}
	candidates, err := blocking.ByWords(ctx, l.compared, blocking.Among{Allowed: l.mayPair})
	if err != nil {
		return plausible, err
	}
	l.Model, err = model.Learn(ctx, l.compared, candidates,
		model.Options{MustAgree: options.MustAgree, Seed: options.Seed})
	if err != nil {
		return plausible, err
	}
	plausible, err = screen(ctx, l.compared, l.Model, candidates, l.freeTextColumns())
	if err != nil || !l.Model.IsLearned {
		return plausible, err
	}
	first, err := l.find(ctx, plausible, byDefaultScore(options))
	return plausible, cmp.Or(err, l.Model.Refine(ctx, first.clusters(options.OneToOne)))
}

// byDefaultScore keeps the user's own least score from changing what is learned.
func byDefaultScore(options Options) Options { return Options{MustAgree: options.MustAgree} }

// resume is learn with earlier weights, for the rows that may change their groups. Only the terms are counted anew.
func (l *Learner) resume(ctx context.Context, options Options, earlier Earlier) (plausible screened, err error) {
	if err := l.restore(ctx, options, earlier); err != nil || earlier.isSettled() {
		return plausible, err
	}
	candidates, err := blocking.ByWords(ctx, l.compared, l.among(earlier))
	if err != nil {
		return plausible, err
	}
	plausible, err = screen(ctx, l.compared, l.Model, candidates, nil)
	if err != nil || !l.Model.IsLearned {
		return plausible, err
	}
	first, err := l.find(ctx, plausible, byDefaultScore(options))
	return plausible, cmp.Or(err, l.Model.CountTerms(ctx, l.clustersOf(first.regroup(earlier).Groups), true))
}

func (l *Learner) restore(ctx context.Context, options Options, earlier Earlier) (err error) {
	if l.compared, err = l.table(ctx, options.Seed); err != nil {
		return err
	}
	if l.Model = model.Restore(l.compared, *earlier.Weights); !l.Model.IsLearned {
		return l.Model.CountTerms(ctx, nil, false) // in records, as for any default weights
	}
	return l.Model.CountTerms(ctx, l.clustersOf(earlier.Groups), earlier.isSettled())
}

func (l *Learner) find(ctx context.Context, plausible screened, options Options) (findings, error) {
	least := leastScore(options)
	matches, err := plausible.matches(ctx, l.compared, l.Model, least)
	return l.findings(options, func() scorer { return newWeigher(l.compared, l.Model, least) }, matches), err
}

func leastScore(options Options) float32 { return float32(cmp.Or(options.MinScore, defaultMinScore)) }

func (l *Learner) count(plausible screened, found findings, labels []Row) {
	l.Resembling, l.Relatives = plausible.countResembling(l.rows, labels), plausible.countRelatives(found, labels)
}

// Finder implements SetMatcher. It needs the earlier weights.
func (l *Learner) Finder(ctx context.Context, options Options, earlier Earlier) (*Finder, error) {
	if err := l.restore(ctx, options, earlier); err != nil {
		return nil, err
	}
	dictionary := l.compared.NewDictionary()
	search := blocking.NewWordSearch(l.compared, dictionary)
	return l.newFinder(func(cells []string) ([]record, scorer) {
		keys := l.keysOf(cells)
		nearest := distinct(search.Nearest(keys))
		excerpt := dictionary.Excerpt(keys, nearest)
		return nearest, newWeigher(excerpt.Table, l.Model.For(excerpt), leastScore(options))
	}), nil
}
