package model

import (
	"context"
	"math/rand/v2"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
)

// sample is some pairs with their patterns.
type sample struct {
	pairs     []blocking.Pair
	levels    []compare.Level // the patterns, end to end
	standsFor float64         // how many pairs each one represents
}

func newSample(ctx context.Context, t *compare.Table, pairs []blocking.Pair, standsFor float64) (sample, error) {
	width := len(t.Columns)
	s := sample{pairs, make([]compare.Level, len(pairs)*width), standsFor}
	comparers := make([]*compare.Comparer, parallel.Workers())
	for i := range comparers {
		comparers[i] = t.NewComparer()
	}
	return s, parallel.Each(ctx, len(pairs), func(worker, start, end int) {
		for i := start; i < end; i++ {
			a, b := pairs[i].Records()
			comparers[worker].AppendPattern(s.levels[i*width:i*width], a, b)
		}
	})
}

// sampleOf takes pairs from all over a list.
func sampleOf(ctx context.Context, t *compare.Table, pairs []blocking.Pair) (sample, error) {
	step := len(pairs)/mostSampled + 1
	few := make([]blocking.Pair, 0, len(pairs)/step+1)
	for i := 0; i < len(pairs); i += step {
		few = append(few, pairs[i])
	}
	return newSample(ctx, t, few, float64(step))
}

func (s sample) patterns() []compare.Pattern {
	if len(s.pairs) == 0 {
		return nil
	}
	return slices.Collect(slices.Chunk(compare.Pattern(s.levels), len(s.levels)/len(s.pairs)))
}

// randomPairs gives each of a few records many partners, which is quicker to compare than unrelated pairs.
func randomPairs(t *compare.Table, random *rand.Rand) (pairs []blocking.Pair) {
	for range min(randomPicks, 4*t.Len()) {
		a := compare.Record(random.IntN(t.Len()))
		for range min(randomPartners, t.Len()) {
			if b := compare.Record(random.IntN(t.Len())); a != b && t.MayPair(a, b) {
				pairs = append(pairs, blocking.PairOf(a, b))
			}
		}
	}
	return pairs
}

// pairsEqualIn picks distinct pairs among those that have the same value in a column.
func pairsEqualIn(c *compare.Column, random *rand.Rand) (pairs []blocking.Pair) {
	var sharing []compare.Record
	for a, v := range c.Cells {
		if v != 0 && c.Counts[v] > 1 {
			sharing = append(sharing, compare.Record(a))
		}
	}
	sharing = blocking.SortByCell(sharing, c)
	starts := make([]int32, c.Values())
	for at := len(sharing) - 1; at >= 0; at-- {
		starts[c.Cells[sharing[at]]] = int32(at)
	}
	picked := map[blocking.Pair]bool{}
	for range min(sharingPicks, 4*len(sharing)) {
		a := sharing[random.IntN(len(sharing))]
		b := sharing[starts[c.Cells[a]]+random.Int32N(c.Counts[c.Cells[a]])]
		if both := blocking.PairOf(a, b); a != b && !picked[both] {
			picked[both] = true
			pairs = append(pairs, both)
		}
	}
	return pairs
}

// pairsWithin returns all pairs of each cluster, or a random share of them if they are many,
// and how many each stands for.
func pairsWithin(
	t *compare.Table, clusters [][]compare.Record, random *rand.Rand,
) (pairs []blocking.Pair, standsFor float64) {
	var all float64
	for _, members := range clusters {
		all += float64(len(members)) * float64(len(members)-1) / 2
	}
	standsFor = max(all/mostSampled, 1)
	take := func(a, b compare.Record) {
		if t.MayPair(a, b) {
			pairs = append(pairs, blocking.PairOf(a, b))
		}
	}
	for _, members := range clusters {
		for i, a := range members {
			later := members[i+1:]
			for at := random.Float64() * standsFor; int(at) < len(later); at += standsFor {
				take(a, later[int(at)])
			}
		}
	}
	return pairs, standsFor
}
