package linkage

import (
	"cmp"
	"maps"
	"slices"

	"dqs/shared/internal/matching/cluster"
)

// mostKept is how many matches with later records are kept for each record. Without a limit,
// thousands of nearly equal rows would take memory as their number's square.
const mostKept = MostPaired

// keeper collects a policy's matches, for one goroutine.
type keeper struct {
	offered []cluster.Edge // of the present record
	kept    []cluster.Edge
	bestCut map[record]cluster.Edge // by the later record, so that each keeps its own best match
}

func (k *keeper) offer(match cluster.Edge) { k.offered = append(k.offered, match) }

// keepBest is called after each record's matches. Of equally good ones it keeps different ones for each record.
func (k *keeper) keepBest() {
	if len(k.offered) > mostKept {
		slices.SortFunc(k.offered, func(x, y cluster.Edge) int {
			if x.Score != y.Score {
				return cmp.Compare(y.Score, x.Score)
			}
			return cmp.Compare(x.A^x.B, y.A^y.B)
		})
		for _, match := range k.offered[mostKept:] {
			k.cut(match)
		}
		k.offered = k.offered[:mostKept]
	}
	k.kept, k.offered = append(k.kept, k.offered...), k.offered[:0]
}

func (k *keeper) cut(match cluster.Edge) {
	if k.bestCut == nil {
		k.bestCut = map[record]cluster.Edge{}
	}
	if best := k.bestCut[match.B]; match.Score > best.Score || match.Score == best.Score && match.A < best.A {
		k.bestCut[match.B] = match
	}
}

// allKept does not depend on which keeper had which records.
func allKept(keepers []keeper) (matches []cluster.Edge, isCut bool) {
	var all keeper
	for _, k := range keepers {
		matches = append(matches, k.kept...)
		for _, match := range k.bestCut {
			all.cut(match)
		}
	}
	matches = slices.AppendSeq(matches, maps.Values(all.bestCut))
	cluster.BestFirst(matches)
	return slices.Compact(matches), len(all.bestCut) > 0
}
