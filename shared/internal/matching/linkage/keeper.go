package linkage

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"

	"dqs/shared/internal/matching/cluster"
)

// Thousands of nearly equal rows would take memory as their number's square. So beyond each record's
// best matches with later records, the surplus is kept only while all of it together is small.
const (
	bestKept    = 100
	mostSurplus = 2_000_000
)

// keeper collects a policy's matches, for one goroutine.
type keeper struct {
	offered []cluster.Edge // of the present record
	kept    []cluster.Edge

	surplus      [][]cluster.Edge
	surplusCount *atomic.Int64           // of all keepers
	bestSurplus  map[record]cluster.Edge // by the later record, so that each keeps its own best match
}

func newKeepers(count int) []keeper {
	keepers, surplusCount := make([]keeper, count), new(atomic.Int64)
	for i := range keepers {
		keepers[i] = keeper{surplusCount: surplusCount, bestSurplus: map[record]cluster.Edge{}}
	}
	return keepers
}

func (k *keeper) offer(match cluster.Edge) { k.offered = append(k.offered, match) }

// keepBest is called after each record's matches. Of equally good ones it keeps different ones for each record.
func (k *keeper) keepBest() {
	if len(k.offered) > bestKept {
		slices.SortFunc(k.offered, func(x, y cluster.Edge) int {
			if x.Score != y.Score {
				return cmp.Compare(y.Score, x.Score)
			}
			return cmp.Compare(x.A^x.B, y.A^y.B)
		})
		surplus := k.offered[bestKept:]
		for _, match := range surplus {
			k.noteSurplus(match)
		}
		if k.surplusCount.Add(int64(len(surplus))) <= mostSurplus {
			k.surplus = append(k.surplus, slices.Clone(surplus))
		}
		k.offered = k.offered[:bestKept]
	}
	k.kept, k.offered = append(k.kept, k.offered...), k.offered[:0]
}

func (k *keeper) noteSurplus(match cluster.Edge) {
	if best := k.bestSurplus[match.B]; match.Score > best.Score || match.Score == best.Score && match.A < best.A {
		k.bestSurplus[match.B] = match
	}
}

// allKept does not depend on which keeper had which records.
func allKept(keepers []keeper) (matches []cluster.Edge, isCut bool) {
	isCut = keepers[0].surplusCount.Load() > mostSurplus
	var lists [][]cluster.Edge
	for _, k := range keepers {
		if lists = append(lists, k.kept); !isCut {
			lists = append(lists, k.surplus...)
		}
		for _, match := range k.bestSurplus {
			keepers[0].noteSurplus(match)
		}
	}
	matches = slices.Concat(append(lists, slices.Collect(maps.Values(keepers[0].bestSurplus)))...)
	cluster.BestFirst(matches)
	return slices.Compact(matches), isCut
}
