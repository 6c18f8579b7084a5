package tally

import (
	"cmp"
	"maps"
	"slices"

	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Values is a Tally by value, each in its most frequent spelling.
type Values struct {
	tally  *Tally
	merged map[text.ID]Counted // those that have several spellings
}

// Values returns the tally grouped by value. The result is valid until more is added.
func (t *Tally) Values() Values {
	v := Values{t, map[text.ID]Counted{}}
	usual := map[text.ID]text.ID{}
	for _, id := range slices.Sorted(maps.Values(t.others)) {
		value := t.set.Value(id)
		before := v.at(value)
		if usual[value] = cmp.Or(usual[value], value); t.counts[id].all > t.counts[usual[value]].all {
			usual[value] = id
		}
		sum := t.spelling(usual[value])
		sum.Count, sum.Corrected = before.Count+t.counts[id].all, before.Corrected+t.counts[id].corrected
		v.merged[value] = sum
	}
	return v
}

func (v Values) at(value text.ID) Counted {
	if sum, isMerged := v.merged[value]; isMerged {
		return sum
	}
	return v.tally.spelling(value)
}

// Find returns a value's counts, or the zero Counted if the value was not counted.
func (v Values) Find(value string) Counted { return v.at(v.tally.set.Find(value)) }

// MostOpen returns the values that have the most New or Suggested cells.
func (v Values) MostOpen(most int) (values []Counted) {
	set, open := v.tally.set, make([]int, v.tally.set.End())
	for id, n := range v.tally.counts {
		open[set.Value(text.ID(id))] += n.all - n.corrected
	}
	for id := range highest(most, set.End(), func(id text.ID) int { return open[id] }) {
		values = append(values, v.at(id))
	}
	return values
}

// Sorted returns all the values, the most frequent first.
func (v Values) Sorted() []Counted {
	set := v.tally.set
	ids := make([]text.ID, 0, set.Len())
	for id := text.ID(1); id < set.End(); id++ {
		if set.Value(id) == id {
			ids = append(ids, id)
		}
	}
	set.Sort(ids)
	sorted := make([]Counted, len(ids))
	for i, id := range ids {
		sorted[i] = v.at(id)
	}
	slices.SortStableFunc(sorted, func(a, b Counted) int { return b.Count - a.Count })
	return sorted
}

// Proposal proposes the value as a synonym of its suggestion, or as Correct if it has no suggestion.
func (c Counted) Proposal() valuelist.Proposal {
	p := valuelist.Proposal{Value: kb.Value{Text: c.Text}, Count: c.Count}
	if c.Suggestion != "" {
		p.SynonymOf(c.Suggestion, c.Confidence)
	}
	return p
}

// Proposals returns a proposal for each value, the most frequent first.
func (t *Tally) Proposals() []valuelist.Proposal {
	values := t.Values().Sorted()
	proposals := make([]valuelist.Proposal, len(values))
	for i, v := range values {
		proposals[i] = v.Proposal()
	}
	return proposals
}
