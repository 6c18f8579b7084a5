package cluster

import "slices"

// Ties is a Constraint for things that must end up together, and things that must not: must-link and cannot-link.
//
// Things that are tied together still form their own groups, so that an unlike partner does not spoil
// a group's average. Roots then gives the groups with the ties applied.
type Ties struct {
	sets  Sets
	apart map[uint32][]uint32 // by a set's first member: the things that must stay out of it
}

// NewTies takes the number of things. None is tied yet.
func NewTies(n int) *Ties { return &Ties{NewSets(n), map[uint32][]uint32{}} }

// KeepApart forbids any join that would bring the two together.
func (t *Ties) KeepApart(a, b uint32) {
	a, b = t.sets.Find(a), t.sets.Find(b)
	t.apart[a], t.apart[b] = append(t.apart[a], b), append(t.apart[b], a)
}

// Allows implements Constraint.
func (t *Ties) Allows(a, b uint32) bool {
	a, b = t.sets.Find(a), t.sets.Find(b)
	if len(t.apart[a]) > len(t.apart[b]) {
		a, b = b, a
	}
	return !slices.ContainsFunc(t.apart[a], func(other uint32) bool { return t.sets.Find(other) == b })
}

// Joined implements Constraint. It also ties two things together.
func (t *Ties) Joined(a, b uint32) {
	if a, b = t.sets.Find(a), t.sets.Find(b); a == b {
		return
	}
	kept, gone := t.sets.Join(a, b), max(a, b)
	if others := t.apart[gone]; others != nil {
		t.apart[kept] = append(t.apart[kept], others...)
		delete(t.apart, gone)
	}
}

// Roots returns, for each thing, the first one that it has ended up with.
func (t *Ties) Roots() []uint32 { return t.sets.Roots() }
