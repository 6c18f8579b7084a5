// Package tally counts the values that a domain does not know. It keeps no pointer for a value,
// so that a million of them cost the garbage collector nothing.
package tally

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"dqs/shared/internal/text"
)

// Counted is a spelling, or a value in all its spellings, and the cells that had it.
// Bulk workers store it, under these short names.
type Counted struct {
	Text      string `json:"t"`
	Count     int    `json:"n"`
	Corrected int    `json:"k,omitempty"` // those of the cells that a sure guess has corrected
	Detail
}

// Open counts the cells that are New or Suggested.
func (c Counted) Open() int { return c.Count - c.Corrected }

// Detail is what only some values have.
type Detail struct {
	Suggestion string `json:"s,omitempty"`
	Confidence string `json:"c,omitempty"`
	Original   string `json:"o,omitempty"` // a cell of which the domain's rules have made the value
}

// Tally counts spellings. It is not safe for concurrent use. Spellings with equal counts keep the
// order in which they were added.
type Tally struct {
	set     *text.Set          // has the first spelling of each value
	others  map[string]text.ID // the further spellings, which are few
	counts  []counts           // by spelling
	details map[text.ID]Detail

	texts []string // scratch for AddAll, as is ids
	ids   []text.ID
}

type counts struct{ all, corrected int }

// New returns an empty Tally.
func New() *Tally {
	return &Tally{
		set: text.NewSet(), others: map[string]text.ID{}, counts: make([]counts, 1), details: map[text.ID]Detail{},
	}
}

// Len returns the number of spellings.
func (t *Tally) Len() int { return len(t.counts) - 1 }

// Add counts a spelling. It retains none of c's strings, which may be slices of a large block of the file.
func (t *Tally) Add(c Counted) {
	id := t.others[c.Text]
	if id == 0 {
		id = t.set.Add(c.Text)
	}
	if int(id) == len(t.counts) {
		t.counts = text.AppendDoubling(t.counts, counts{})
		if t.set.Value(id) != id {
			t.others[t.set.Text(id)] = id
		}
	}
	t.count(id, c)
}

// AddAll is quicker than adding each.
func (t *Tally) AddAll(all []Counted) {
	t.texts, t.ids = t.texts[:0], slices.Grow(t.ids[:0], len(all))[:len(all)]
	for i := range all {
		t.texts = append(t.texts, all[i].Text)
	}
	t.set.FindExactly(t.texts, t.ids)
	clear(t.texts)
	for i, id := range t.ids {
		if id == 0 {
			t.Add(all[i])
		} else {
			t.count(id, all[i])
		}
	}
}

func (t *Tally) count(id text.ID, c Counted) {
	t.counts[id].all += c.Count
	t.counts[id].corrected += c.Corrected
	if c.Detail != (Detail{}) && t.details[id] == (Detail{}) {
		t.details[id] = Detail{strings.Clone(c.Suggestion), strings.Clone(c.Confidence), strings.Clone(c.Original)}
	}
}

func (t *Tally) spelling(id text.ID) Counted {
	return Counted{t.set.Text(id), t.counts[id].all, t.counts[id].corrected, t.details[id]}
}

// Spellings returns the most frequent ones, in the order in which they were added.
func (t *Tally) Spellings(most int) (spellings []Counted) {
	for id := range highest(most, t.set.End(), func(id text.ID) int { return t.counts[id].all }) {
		spellings = append(spellings, t.spelling(id))
	}
	return spellings
}

// Prune makes room once there are more than most spellings, by forgetting the rarer half. It reports whether it did.
func (t *Tally) Prune(most int) bool {
	if t.Len() <= most {
		return false
	}
	kept := t.Spellings(most / 2)
	*t = *New()
	for _, spelling := range kept {
		t.Add(spelling)
	}
	return true
}

// highest yields, in their order, the IDs below end that have the highest counts above 0.
func highest(most int, end text.ID, count func(text.ID) int) iter.Seq[text.ID] {
	howMany := map[int]int{} // by count, of which there are few different ones
	ones := 0                // which are most of them
	for id := text.ID(1); id < end; id++ {
		if n := count(id); n == 1 {
			ones++
		} else {
			howMany[n]++
		}
	}
	howMany[1] = ones
	least, ties := 0, 0
	for _, n := range slices.Backward(slices.Sorted(maps.Keys(howMany))) {
		if howMany[n] >= most && n > 0 {
			least, ties = n, most
			break
		}
		most -= howMany[n]
	}
	return func(yield func(text.ID) bool) {
		for id := text.ID(1); id < end; id++ {
			n := count(id)
			if n == least {
				ties--
			}
			if (n > least || n == least && ties >= 0) && !yield(id) {
				return
			}
		}
	}
}
