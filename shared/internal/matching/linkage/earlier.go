package linkage

import (
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/model"
)

// Freedom says how far a row may leave its earlier group.
type Freedom uint8

// The freedoms. All rows of a group that are not Fresh have the same one.
const (
	// Fixed rows stay together. Their group grows only by a Fresh row, and what that brings along.
	Fixed Freedom = iota
	// Loosened rows are clustered again, with those of their own group and with Fresh ones.
	Loosened
	// Fresh rows are compared with all others.
	Fresh
)

// Earlier says how the rows of a set stood before, and what people have decided about them.
type Earlier struct {
	// Groups has, by row, the first row of its group. A Fresh row is in a group of its own.
	Groups   []Row
	Freedoms []Freedom // by row

	Together [][]Row  // each list ends up in one group, whatever its scores
	Apart    [][2]Row // never end up in one group

	Weights *model.Weights // for a Learner; nil to learn them
}

// isSettled reports whether no row can change its group.
func (e Earlier) isSettled() bool {
	return !slices.ContainsFunc(e.Freedoms, func(f Freedom) bool { return f != Fixed })
}

// among wants the pairs of the rows that can change their groups.
func (r *rows) among(e Earlier) blocking.Among {
	seekers := make([]bool, r.len())
	for row, a := range r.ofRow {
		seekers[a] = seekers[a] || e.Freedoms[row] != Fixed
	}
	return blocking.Among{Allowed: r.mayPair, Seekers: seekers}
}

// clustersOf takes each row's group, and returns those of two or more records. A record goes with its first row.
func (r *rows) clustersOf(groups []Row) (clusters [][]record) {
	ofRecord := make([]Row, r.len())
	for row, a := range slices.Backward(r.ofRow) {
		ofRecord[a] = groups[row]
	}
	byGroup := groupBy(ofRecord, len(groups))
	for group := range Row(len(groups)) {
		if members := byGroup.of(group); len(members) > 1 {
			clusters = append(clusters, members)
		}
	}
	return clusters
}
