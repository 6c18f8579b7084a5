// Package cluster joins similar things into groups, by average linkage: one weak
// link does not join two groups.
package cluster

import (
	"cmp"
	"slices"
)

// Edge is two things that may belong together.
type Edge struct {
	A, B  uint32
	Score float32
}

// BestFirst sorts edges into an order that does not depend on the one they came in.
func BestFirst(edges []Edge) {
	slices.SortFunc(edges, func(a, b Edge) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
	})
}

// Linker says what belongs together.
type Linker struct {
	// Score is for any two things, whether or not an Edge joins them.
	Score func(a, b uint32) float32
	// Least is the average score across two groups at which they are joined.
	Least float32
	// Witnesses is how many members represent a group, which keeps a join's cost fixed. It is 8 by default.
	Witnesses int
	// Constraints must all allow a join.
	Constraints []Constraint
	// Given are joined first, whatever their scores and the constraints say.
	Given []Edge
}

// Constraint forbids some joins, however well the groups score. A group goes by its first thing.
type Constraint interface {
	Allows(a, b uint32) bool
	// Joined says that one group is now a part of the other.
	Joined(kept, gone uint32)
}

const defaultWitnesses = 8

type group struct {
	size    int
	members []uint32 // its witnesses; nil while it is alone
}

// Link returns, for each of n things, the first of its group. It takes the edges from the best down, and sorts them so.
func (l Linker) Link(n int, edges []Edge) []uint32 {
	BestFirst(edges)
	sets := NewSets(n)
	groups := map[uint32]group{}
	groupOf := func(root uint32) group {
		if g, found := groups[root]; found {
			return g
		}
		return group{size: 1, members: []uint32{root}}
	}
	type attempt struct {
		a, b uint32
		size int
	}
	refused := map[attempt]bool{}
	joinGroups := func(a, b uint32, one, other group) {
		for _, c := range l.Constraints {
			c.Joined(min(a, b), max(a, b))
		}
		delete(groups, max(a, b))
		groups[sets.Join(a, b)] = join(one, other, cmp.Or(l.Witnesses, defaultWitnesses))
	}
	for _, e := range l.Given {
		if a, b := sets.Find(e.A), sets.Find(e.B); a != b {
			joinGroups(a, b, groupOf(a), groupOf(b))
		}
	}
	for _, e := range edges {
		a, b := sets.Find(e.A), sets.Find(e.B)
		if a == b {
			continue
		}
		one, other := groupOf(a), groupOf(b)
		this := attempt{min(a, b), max(a, b), one.size + other.size}
		if refused[this] || !l.mayJoin(a, b, one, other) {
			refused[this] = true
			continue
		}
		joinGroups(a, b, one, other)
	}
	return sets.Roots()
}

// mayJoin reports whether two groups may be joined. For two single things the edge is enough, so no average is taken.
func (l Linker) mayJoin(a, b uint32, one, other group) bool {
	for _, c := range l.Constraints {
		if !c.Allows(a, b) {
			return false
		}
	}
	return one.size+other.size == 2 || l.average(one, other) >= l.Least
}

func (l Linker) average(one, other group) float32 {
	var sum float32
	for _, a := range one.members {
		for _, b := range other.members {
			sum += l.Score(a, b)
		}
	}
	return sum / float32(len(one.members)*len(other.members))
}

// join keeps witnesses of both in proportion to their sizes, and at least one of each.
func join(one, other group, witnesses int) group {
	size := one.size + other.size
	if size <= witnesses {
		return group{size, append(one.members, other.members...)}
	}
	ours := min(max((witnesses*one.size+size/2)/size, 1), witnesses-1, len(one.members))
	theirs := min(witnesses-ours, len(other.members))
	return group{size, append(one.members[:ours], other.members[:theirs]...)}
}
