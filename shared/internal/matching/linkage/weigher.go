package linkage

import (
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/model"
	"slices"
)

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

// scoreOf turns the weight of the last pair compared into a Score.
func (w *weigher) scoreOf(weight float32) Score {
	percent := 100 * model.Probability(weight)
	switch {
	case w.isAllEqual(): // however common their values are
		percent = 100
	case slices.Max(w.parts[:]) <= 0: // nothing speaks for a match, however high a tiny file's prior is
		percent = 0
	}
	score := Score{Percent: percent, IsMatch: percent >= w.least, Affinity: percent - leeway*w.least, bits: weight}
	if !score.IsMatch && weight < w.model.Prior && slices.ContainsFunc(w.pattern, compare.Level.Differs) {
		score.Affinity -= veto
	}
	return score
}
