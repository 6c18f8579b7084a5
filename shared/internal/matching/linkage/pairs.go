package linkage

import (
	"context"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/parallel"
)

// neighbours is the number of other records with which each record of a large cluster is compared.
const neighbours = 8

// appendPairsWithin appends all pairs of a cluster's records, unless there are more than MostPaired.
// Then the pairs grow only as the records do.
func appendPairsWithin(pairs []blocking.Pair, records []record) []blocking.Pair {
	reach := len(records)
	if reach > MostPaired {
		reach = neighbours
	}
	for i, a := range records {
		for _, b := range records[i+1 : min(len(records), i+reach+1)] {
			pairs = append(pairs, blocking.PairOf(a, b))
		}
	}
	return pairs
}

// matchesAmong scores the pairs on all cores.
func matchesAmong(ctx context.Context, pairs []blocking.Pair, newScorer func() scorer) ([]cluster.Edge, error) {
	scorers, matches := make([]scorer, parallel.Workers()), make([][]cluster.Edge, parallel.Workers())
	for i := range scorers {
		scorers[i] = newScorer()
	}
	err := parallel.Each(ctx, len(pairs), func(worker, start, end int) {
		for _, pair := range pairs[start:end] {
			a, b := pair.Records()
			if score := scorers[worker].score(a, b, nil); score.IsMatch {
				matches[worker] = append(matches[worker], cluster.Edge{A: a, B: b, Score: score.strength()})
			}
		}
	})
	return slices.Concat(matches...), err
}
