// Package changes says how two states of a domain's values differ.
package changes

import (
	"cmp"
	"iter"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Seq yields values before and after, in key order. The Text of a side on which
// the value does not exist is empty.
type Seq = iter.Seq2[kb.Value, kb.Value]

// None is the Seq of no change.
func None(func(before, after kb.Value) bool) {}

// Describe converts one change from a Seq to its public form.
func Describe(domain string, before, after kb.Value) kb.Change {
	return kb.Change{Domain: domain, Before: IfExists(before), After: IfExists(after)}
}

// IfExists returns a pointer to v, or nil if v stands for a value that does not exist.
func IfExists(v kb.Value) *kb.Value {
	if v.Text == "" {
		return nil
	}
	return &v
}

// Count adds changes to counts.
func Count(counts *kb.ValueCounts, changes Seq) {
	for before, after := range changes {
		switch {
		case before.Text == "":
			counts.Added++
		case after.Text == "":
			counts.Removed++
		default:
			counts.Changed++
		}
	}
}

// CountDescribed is Count for changes and dismissals in their public form.
func CountDescribed(changes []kb.Change, dismissals []kb.Dismissal) (counts kb.ValueCounts) {
	Count(&counts, func(yield func(before, after kb.Value) bool) {
		for _, c := range changes {
			if !yield(*cmp.Or(c.Before, &kb.Value{}), *cmp.Or(c.After, &kb.Value{})) {
				return
			}
		}
	})
	for _, d := range dismissals {
		if d.Dismissed {
			counts.Dismissed++
		} else {
			counts.Undismissed++
		}
	}
	return counts
}

// Sum adds up what several entries have changed.
func Sum(a, b kb.ValueCounts) kb.ValueCounts {
	return kb.ValueCounts{
		Added: a.Added + b.Added, Changed: a.Changed + b.Changed, Removed: a.Removed + b.Removed,
		Dismissed: a.Dismissed + b.Dismissed, Undismissed: a.Undismissed + b.Undismissed,
	}
}

// Comparison holds two states compactly.
type Comparison struct {
	Before, After State
}

// State holds a domain's values, indexed by key.
type State struct {
	texts   *text.Set
	entries []entry // by value
}

type entry struct {
	spelling, leader text.ID
	kind             kb.Type
	pinned           bool
}

// NewComparison returns two empty states.
func NewComparison() *Comparison {
	texts := text.NewSet()
	return &Comparison{Before: State{texts: texts}, After: State{texts: texts}}
}

// Put adds a value, or replaces the same one.
func (s *State) Put(v kb.Value) {
	e := entry{spelling: s.texts.Add(v.Text), kind: v.Type, pinned: v.Pinned}
	if v.CorrectTo != "" {
		e.leader = s.texts.Add(v.CorrectTo)
	}
	s.entries = append(s.entries, make([]entry, int(s.texts.End())-len(s.entries))...)
	s.entries[s.texts.Value(e.spelling)] = e
}

// Find returns the zero Value if there is none.
func (s *State) Find(value string) kb.Value { return s.at(s.texts.Find(value)) }

// All yields the values in the order in which they were first named.
func (s *State) All() iter.Seq[kb.Value] {
	return func(yield func(kb.Value) bool) {
		for id, e := range s.entries {
			if e.spelling != 0 && !yield(s.at(text.ID(id))) {
				return
			}
		}
	}
}

// Clear removes all values.
func (s *State) Clear() { s.entries = nil }

func (s *State) at(id text.ID) kb.Value {
	if int(id) >= len(s.entries) {
		return kb.Value{}
	}
	e := s.entries[id]
	return kb.Value{Text: s.texts.Text(e.spelling), Type: e.kind, CorrectTo: s.texts.Text(e.leader), Pinned: e.pinned}
}

// Changes returns the values that differ. They are sorted in Go, because the databases order UTF-8
// and UTF-16 differently.
func (c *Comparison) Changes() Seq {
	texts := c.Before.texts
	var changed []text.ID
	for id := range texts.End() {
		if c.Before.at(id) != c.After.at(id) {
			changed = append(changed, id)
		}
	}
	texts.Sort(changed)
	return func(yield func(before, after kb.Value) bool) {
		for _, id := range changed {
			if !yield(c.Before.at(id), c.After.at(id)) {
				return
			}
		}
	}
}
