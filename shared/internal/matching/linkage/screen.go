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
	resembles []bool          // by record: its free text is partly like another's
}

// screen keeps the pairs that could become matches once the model is refined, so that none is compared twice.
func screen(ctx context.Context, t *compare.Table, m *model.Model, pairs []blocking.Pair, freeText []int) (screened, error) {
	weighers, kept := make([]*weigher, parallel.Workers()), make([]screened, parallel.Workers())
	for i := range weighers {
		weighers[i], kept[i].resembles = newWeigher(t, m, defaultMinScore), make([]bool, t.Len())
	}
	err := parallel.Each(ctx, len(pairs), func(worker, start, end int) {
		w, k := weighers[worker], &kept[worker]
		for _, pair := range pairs[start:end] {
			a, b := pair.Records()
			if w.compareAndWeigh(a, b) >= plausibleBits || w.isAllEqual() {
				k.pairs, k.levels = append(k.pairs, pair), append(k.levels, w.pattern...)
			}
			if slices.ContainsFunc(freeText, func(column int) bool { return resembles(w.pattern[column]) }) {
				k.resembles[a], k.resembles[b] = true, true
			}
		}
	})
	all := kept[0]
	for _, k := range kept[1:] {
		all.pairs, all.levels = append(all.pairs, k.pairs...), append(all.levels, k.levels...)
		for a, resembles := range k.resembles {
			all.resembles[a] = all.resembles[a] || resembles
		}
	}
	return all, err
}

func resembles(level compare.Level) bool { return level >= compare.Almost && level <= compare.Partly }

func (s screened) matches(w *weigher) (matches []cluster.Edge) {
	width := len(w.table.Columns)
	for i, pair := range s.pairs {
		a, b := pair.Records()
		w.pattern = append(w.pattern[:0], s.levels[i*width:(i+1)*width]...)
		if weight := w.model.Weigh(a, b, w.pattern, &w.parts); w.scoreOf(weight).IsMatch {
			matches = append(matches, cluster.Edge{A: a, B: b, Score: weight})
		}
	}
	return matches
}

func (s screened) countResembling(links *Links) (rows int) {
	for row, a := range links.ofRow {
		if s.resembles[a] && !links.Rows[row].Score.IsMatch {
			rows++
		}
	}
	return rows
}
