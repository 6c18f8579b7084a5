package linkage

import (
	"context"
	"slices"
	"sync"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
)

// findConflicts notes for each row of a cluster the columns in which it clearly disagrees with another.
func (l *Links) findConflicts() {
	referees := make([]compare.Referee, parallel.Workers())
	var noting sync.Mutex
	l.conflicts = map[Row][]int{}
	err := parallel.Each(context.Background(), len(l.Rows), func(worker, start, end int) {
		for pivot := Row(start); pivot < Row(end); pivot++ {
			members := l.Cluster(pivot)
			if len(members) < 2 {
				continue
			}
			key := func(member, column int) string { return l.key(l.ofRow[members[member]], column) }
			group := compare.Group{Members: len(members), Columns: l.columns, Key: key}
			for member, columns := range referees[worker].Conflicts(group) {
				if columns != nil {
					noting.Lock()
					l.conflicts[members[member]] = columns
					noting.Unlock()
				}
			}
		}
	})
	if err != nil {
		panic(err) // nothing cancels it, so this is a worker's own panic
	}
}

// Conflicts returns in order the columns in which a row clearly disagrees with another row of its cluster.
func (l *Links) Conflicts(row Row) []int { return l.conflicts[row] }

// IsDoubtful reports whether the cluster of that pivot has a conflict.
func (l *Links) IsDoubtful(pivot Row) bool {
	return slices.ContainsFunc(l.Cluster(pivot), func(row Row) bool { return len(l.conflicts[row]) > 0 })
}
