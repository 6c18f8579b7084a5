package linkage

import (
	"slices"

	"dqs/shared/internal/matching/compare"
)

// findConflicts notes for each row of a cluster the columns in which it clearly disagrees with another.
func (l *Links) findConflicts(members []Row) {
	var keys []string
	agreeing, arePhones := 0, true
	for column := range l.columns {
		keys = keys[:0]
		for _, row := range members {
			keys = append(keys, l.key(l.ofRow[row], column))
		}
		switch disagreeing := l.disagreeing(keys); {
		case len(disagreeing) > 0:
			for i, row := range members {
				if _, disagrees := slices.BinarySearch(disagreeing, keys[i]); disagrees {
					l.conflicts[row] = append(l.conflicts[row], column)
					arePhones = arePhones && compare.IsPhone(keys[i])
				}
			}
		case !slices.Contains(keys, ""):
			agreeing++
		}
	}
	if arePhones && agreeing >= leastAgreeingBesidePhone {
		for _, row := range members {
			delete(l.conflicts, row)
		}
	}
}

// disagreeing returns in order the distinct keys that clearly disagree with another.
func (l *Links) disagreeing(keys []string) (found []string) {
	if !slices.ContainsFunc(keys, func(key string) bool { return key != keys[0] }) {
		return nil
	}
	distinct := slices.Clone(keys)
	slices.Sort(distinct)
	distinct = slices.Compact(distinct)
	step := len(distinct)/(mostRefereed+1) + 1
	for i, key := range distinct {
		for other := i % step; other < len(distinct); other += step {
			if l.referee.Disagree(key, distinct[other]) {
				found = append(found, key)
				break
			}
		}
	}
	return found
}

// Conflicts returns in order the columns in which a row clearly disagrees with another row of its cluster.
func (l *Links) Conflicts(row Row) []int { return l.conflicts[row] }

// IsDoubtful reports whether the cluster of that pivot has a conflict.
func (l *Links) IsDoubtful(pivot Row) bool {
	return slices.ContainsFunc(l.Cluster(pivot), func(row Row) bool { return len(l.conflicts[row]) > 0 })
}
