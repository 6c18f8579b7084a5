// Package entity has the terms of an entity set: its records, their ids, and what people decide about them.
package entity

import "time"

// ID names an entity. Ids rise, so the lower of two is the older. 0 is none.
type ID int64

// Record is one row of an entity set, without its cells.
type Record struct {
	Key    string
	Entity ID    // before the update; 0 for a record that it adds
	Number int64 // in the order in which records came into the set
	// IsChanged says that the update gives it other cells.
	IsChanged bool
}

// IsFresh reports whether the update adds or changes it.
func (r Record) IsFresh() bool { return r.Entity == 0 || r.IsChanged }

// Kind says what a Change is. Kinds are stored.
type Kind string

// The kinds.
const (
	Merge Kind = "merge" // the old id is given up
	Split Kind = "split" // the old id stays with other records
)

// Change says that some records have another id.
type Change struct {
	Kind     Kind
	Old, New ID
	Records  int
	Cause
}

// Cause is what has touched an entity.
type Cause struct {
	Event Event
	Keys  []string // of the record, or of the decision
}

// Event is a kind of Cause. Events are stored.
type Event string

// The events.
const (
	Added     Event = "added"
	Changed   Event = "changed"
	Removed   Event = "removed"
	Decided   Event = "decided"
	Undecided Event = "undecided"
	Rematched Event = "rematched"
)

// Decision is a person's ruling on two records. It names them by their keys, and still holds if their cells change.
type Decision struct {
	Pair
	Same bool // or else apart
	By   string
	At   time.Time
}

// Pair is two keys. The same two in either order are the same Pair.
type Pair struct{ A, B string }

// PairOf puts the keys in order.
func PairOf(a, b string) Pair { return Pair{min(a, b), max(a, b)} }

// Other returns the pair's key that is not the given one.
func (p Pair) Other(key string) string {
	if key == p.A {
		return p.B
	}
	return p.A
}

// Doubt is the question that an entity raises: two of its records clearly disagree.
type Doubt struct {
	Pair
	Columns uint32 // a bit for each one in which they do
}
