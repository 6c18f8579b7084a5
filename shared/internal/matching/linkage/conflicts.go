package linkage

import (
	"slices"
)

// findConflicts notes for each row of a cluster the columns in which it clearly disagrees with another.
func (l *Links) findConflicts(members []Row) {
	var keys []string
	for column := range l.columns {
		keys = keys[:0]
		for _, row := range members {
			keys = append(keys, l.key(l.ofRow[row], column))
		}
		distinct := slices.Compact(slices.Sorted(slices.Values(keys)))
		if len(distinct) < 2 {
			continue
		}
		disagrees := make([]bool, len(distinct))
		for i, key := range distinct {
			disagrees[i] = slices.ContainsFunc(distinct, func(other string) bool { return l.referee.Disagree(key, other) })
		}
		for i, row := range members {
			if at, _ := slices.BinarySearch(distinct, keys[i]); disagrees[at] {
				l.conflicts[row] = append(l.conflicts[row], column)
			}
		}
	}
}

// Conflicts returns in order the columns in which a row clearly disagrees with another row of its cluster.
func (l *Links) Conflicts(row Row) []int { return l.conflicts[row] }

// IsDoubtful reports whether the cluster of that pivot has a conflict.
func (l *Links) IsDoubtful(pivot Row) bool {
	return slices.ContainsFunc(l.Cluster(pivot), func(row Row) bool { return len(l.conflicts[row]) > 0 })
}
