package linkage

import (
	"context"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/model"
	"dqs/shared/internal/parallel"
)

// screened is what is left of the candidates once each has been compared.
type screened struct {
	pairs     []blocking.Pair
	levels    []compare.Level // their patterns, end to end
	heldBack  []blocking.Pair // that are no matches only because they are taken for relatives
	resembles []bool          // by record: its free text is partly like another's
}

// screen keeps the pairs that could become matches once the model is refined, so that none is compared twice.
func screen(
	ctx context.Context, t *compare.Table, m *model.Model, pairs []blocking.Pair, freeText []int,
) (screened, error) {
	weighers, kept := make([]*weigher, parallel.Workers()), make([]screened, parallel.Workers())
	for i := range weighers {
		weighers[i], kept[i].resembles = newWeigher(t, m, defaultMinScore), make([]bool, t.Len())
	}
	err := parallel.Each(ctx, len(pairs), func(worker, start, end int) {
		w, k := weighers[worker], &kept[worker]
		for _, pair := range pairs[start:end] {
			a, b := pair.Records()
			weight := w.compareAndWeigh(a, b)
			if weight < 0 && m.IsHeldBack(a, b, w.pattern) {
				k.heldBack = append(k.heldBack, pair)
			}
			if weight >= plausibleBits || w.isAllEqual() {
				k.pairs, k.levels = append(k.pairs, pair), append(k.levels, w.pattern...)
			}
			if resemblesIn(w.pattern, freeText) {
				k.resembles[a], k.resembles[b] = true, true
			}
		}
	})
	all := kept[0]
	for _, k := range kept[1:] {
		all.pairs, all.levels = append(all.pairs, k.pairs...), append(all.levels, k.levels...)
		all.heldBack = append(all.heldBack, k.heldBack...)
		for a, resembles := range k.resembles {
			all.resembles[a] = all.resembles[a] || resembles
		}
	}
	return all, err
}

func (s screened) matches(
	ctx context.Context, t *compare.Table, m *model.Model, least float32,
) ([]cluster.Edge, error) {
	weighers, found := make([]*weigher, parallel.Workers()), make([][]cluster.Edge, parallel.Workers())
	for i := range weighers {
		weighers[i] = newWeigher(t, m, least)
	}
	width := len(t.Columns)
	err := parallel.Each(ctx, len(s.pairs), func(worker, start, end int) {
		w := weighers[worker]
		for i := start; i < end; i++ {
			a, b := s.pairs[i].Records()
			w.pattern = s.levels[i*width : (i+1)*width]
			if weight := m.Weigh(a, b, w.pattern, &w.parts); w.scoreOf(weight).IsMatch {
				found[worker] = append(found[worker], cluster.Edge{A: a, B: b, Score: weight})
			}
		}
	})
	return slices.Concat(found...), err
}

// countRelatives counts the pairs that were held back and have stayed apart,
// unless a column that must agree parts them.
func (s screened) countRelatives(f findings, labels []Row) (pairs int) {
	if len(s.heldBack) == 0 {
		return 0
	}
	copies, agreement := groupBy(f.ofRow, f.len()), f.newAgreement()
	for _, pair := range s.heldBack {
		a, b := pair.Records()
		if labels[copies.of(a)[0]] != labels[copies.of(b)[0]] && agreement.Allows(a, b) {
			pairs++
		}
	}
	return pairs
}
