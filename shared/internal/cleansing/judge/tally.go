package judge

import (
	"cmp"
	"slices"
	"strings"

	"dqs/shared/internal/text"
)

// Tally counts values by their exact spelling.
type Tally map[string]*Counted

// Counted is a spelling, or a value in all its cases.
type Counted struct {
	Text    string
	Count   int
	Verdict Verdict
	first   int // row
}

// First returns the number of the first row that had it.
func (c *Counted) First() int { return c.first }

// Count adds a cell of the row with that number.
func (t Tally) Count(spelling string, row int, v Verdict) {
	counted := t[spelling]
	if counted == nil {
		v.Output = strings.Clone(v.Output) // neither may keep the file's text in memory
		counted = &Counted{Text: strings.Clone(spelling), Verdict: v, first: row}
		t[counted.Text] = counted
	}
	counted.Count++
}

// Add counts a value that has been counted elsewhere. Of two with one count, that of the lower order comes first.
func (t Tally) Add(counted Counted, order int) {
	counted.first = order
	t.Merge(Tally{counted.Text: &counted})
}

// Prune makes room once there are more than most spellings, by forgetting the rarer half. It reports whether it did.
func (t Tally) Prune(most int) bool {
	if len(t) <= most {
		return false
	}
	for _, counted := range t.Spellings()[most/2:] {
		delete(t, counted.Text)
	}
	return true
}

// Merge adds what another goroutine has counted.
func (t Tally) Merge(other Tally) {
	for spelling, theirs := range other {
		if ours := t[spelling]; ours != nil {
			ours.Count += theirs.Count
			ours.first = min(ours.first, theirs.first)
		} else {
			t[spelling] = theirs
		}
	}
}

// Spellings returns them all, the most frequent first.
func (t Tally) Spellings() []*Counted {
	spellings := make([]*Counted, 0, len(t))
	for _, counted := range t {
		spellings = append(spellings, counted)
	}
	slices.SortFunc(spellings, func(a, b *Counted) int {
		if order := cmp.Or(b.Count-a.Count, a.first-b.first); order != 0 {
			return order
		}
		return strings.Compare(a.Text, b.Text)
	})
	return spellings
}

// Values returns each value once, in its most frequent spelling, the most frequent first.
func (t Tally) Values() []Counted {
	spellings := t.Spellings()
	set, values := text.NewSet(), make([]Counted, 1, len(spellings)+1)
	var ids []text.ID
	for _, spelling := range spellings {
		if id := set.Find(spelling.Text); id != 0 {
			values[id].Count += spelling.Count
			continue
		}
		ids = append(ids, set.Add(spelling.Text))
		values = append(values, *spelling)
	}
	set.Sort(ids)
	slices.SortStableFunc(ids, func(a, b text.ID) int { return values[b].Count - values[a].Count })
	sorted := make([]Counted, len(ids))
	for i, id := range ids {
		sorted[i] = values[id]
	}
	return sorted
}
