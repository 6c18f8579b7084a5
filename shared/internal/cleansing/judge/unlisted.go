package judge

import (
	"slices"

	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text/typed"
)

// Unlisted has the combinations that a composite does not list, each with what was suggested instead.
// A field that is blank or not mapped has an empty member.
type Unlisted struct {
	Composite string
	Seen      []tally.Counted // which the caller empties
}

// Unlisted returns the unlisted combinations of each composite, in the order in which the composites are named. They
// are collected only if the Options ask for them.
func (p *Panel) Unlisted() []*Unlisted { return p.unlisted }

func (p *Panel) unlistedOf(composite *snapshot.Domain) *Unlisted {
	at := slices.IndexFunc(p.unlisted, func(u *Unlisted) bool { return u.Composite == composite.Name })
	if at < 0 {
		at, p.unlisted = len(p.unlisted), append(p.unlisted, &Unlisted{Composite: composite.Name})
	}
	return p.unlisted[at]
}

// noteUnlisted notes a row's combination if checking its fields together has changed a verdict.
func (g *group) noteUnlisted(cells *groupCells, alone, together *groupVerdicts) {
	isChanged := func(a, b Verdict) bool { return a.Status != b.Status || a.Leading != b.Leading }
	if g.unlisted == nil || slices.EqualFunc(alone[:], together[:],
		func(a, b Verdict) bool { return !isChanged(a, b) }) {
		return
	}
	var suggestion Verdict
	suggested := make([]string, len(g.judges))
	for field := range g.judges {
		suggested[field] = together[field].Output
		if together[field].Guessed && together[field].Leading != alone[field].Leading {
			suggestion = together[field]
		}
	}
	suggestion.Output, suggestion.unknown = typed.Combine(suggested), g.spell(cells, alone)
	if seen, isValue := suggestion.Seen(); isValue && !g.domain.IsDismissed(suggestion.unknown) {
		seen.Text = suggestion.unknown // a member keeps its own spacing
		g.unlisted.Seen = append(g.unlisted.Seen, seen)
	}
}
