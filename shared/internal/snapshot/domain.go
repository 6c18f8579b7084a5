package snapshot

import (
	"strings"
	"sync"

	"dqs/shared/internal/similar"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Domain is one domain's definition and values.
type Domain struct {
	Name       string
	Definition kb.Definition

	set    *text.Set
	values []Value
	// respaced finds values whose own inner spacing is unusual, by their key
	// with single spaces. It holds 0 where two of them differ in nothing else.
	respaced map[string]text.ID
	index    func() *similar.Index // built when it is first needed
}

// Value is a stored value. The zero Value is one that the domain does not have.
type Value struct {
	Spelling text.ID
	Leader   text.ID // 0 unless it is a synonym
	Type     kb.Type
}

// Exists reports whether the domain has the value.
func (v Value) Exists() bool { return v.Spelling != 0 }

func newDomain(name string, definition kb.Definition) *Domain {
	d := &Domain{
		Name:       name,
		Definition: definition,
		set:        text.NewSet(),
		values:     make([]Value, 1),
		respaced:   map[string]text.ID{},
	}
	d.index = sync.OnceValue(d.buildIndex)
	return d
}

func (d *Domain) add(v kb.Value) {
	value := Value{Spelling: d.set.Add(v.Text), Type: v.Type}
	if v.CorrectTo != "" {
		value.Leader = d.set.Add(v.CorrectTo)
	}
	id := d.set.Value(value.Spelling)
	d.values = append(d.values, make([]Value, int(d.set.End())-len(d.values))...)
	d.values[id] = value
	if spaced := SingleSpaced(v.Text); spaced != v.Text {
		if _, taken := d.respaced[text.Key(spaced)]; taken {
			id = 0
		}
		d.respaced[text.Key(spaced)] = id
	}
}

// Len returns the number of values.
func (d *Domain) Len() int { return d.set.Len() }

// Text returns a Value's Spelling or Leader.
func (d *Domain) Text(id text.ID) string { return d.set.Text(id) }

// Find looks a normalized value up, whatever its case and inner spacing.
func (d *Domain) Find(value string) Value {
	id := d.set.Find(value)
	if id != 0 {
		return d.values[id]
	}
	spaced := SingleSpaced(value)
	if spaced != value {
		id = d.set.Find(spaced)
	}
	if id == 0 && len(d.respaced) > 0 {
		id = d.respaced[text.Key(spaced)]
	}
	return d.values[id]
}

// NewSearcher returns a search among the Correct values and synonyms, for one
// goroutine. A match's label is for Labelled.
func (d *Domain) NewSearcher() *similar.Searcher { return d.index().NewSearcher() }

// Labelled returns the leading value that a match stands for.
func (d *Domain) Labelled(label uint32) string { return d.Text(d.values[label].Spelling) }

func (d *Domain) buildIndex() *similar.Index {
	index := similar.NewIndex()
	for id, v := range d.values {
		switch {
		case v.Leader != 0:
			index.Add(text.Key(d.Text(v.Spelling)), uint32(d.set.Value(v.Leader)))
		case v.Exists() && v.Type == kb.Correct:
			index.Add(text.Key(d.Text(v.Spelling)), uint32(id))
		}
	}
	return index
}

// SingleSpaced turns each run of white space into one space.
func SingleSpaced(s string) string {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' || s[i] == ' ' && i > 0 && s[i-1] == ' ' {
			return strings.Join(strings.Fields(s), " ")
		}
	}
	return s
}
