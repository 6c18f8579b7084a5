package judge

import (
	"math/bits"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
)

// group checks the cells of a composite's fields together.
type group struct {
	domain   *snapshot.Domain
	options  Options
	judges   []*Judge // by field
	mapped   snapshot.Fields
	columns  [typed.MostFields]int // by field
	recent   map[groupCells]groupAnswer
	unlisted *Unlisted // nil unless the Options ask for it
}

// These arrays are indexed by field.
type (
	groupCells    [typed.MostFields]string
	groupVerdicts [typed.MostFields]Verdict
)

// groupAnswer is what becomes of a row's cells when they are taken together.
type groupAnswer struct {
	verdicts groupVerdicts
	// isSettled says that the composite knows these cells, so that nobody need be asked about them.
	isSettled bool
}

func (g *group) judgeRow(cells []Cell, verdicts []Verdict) {
	var byField [typed.MostFields]Cell
	for field := range g.judges {
		if g.mapped.Has(field) {
			byField[field] = cells[g.columns[field]]
		}
	}
	together := g.judge(&byField).verdicts
	for field := range g.judges {
		if g.mapped.Has(field) {
			verdicts[g.columns[field]] = together[field]
		}
	}
}

// judge takes each cell alone and then all together, and notes what is unknown.
func (g *group) judge(cells *[typed.MostFields]Cell) groupAnswer {
	var texts groupCells
	var alone groupVerdicts
	for field, j := range g.judges {
		if g.mapped.Has(field) {
			texts[field], alone[field] = cells[field].Text, j.Unnoted(cells[field])
		}
	}
	answer := g.check(texts, alone)
	if !answer.isSettled {
		for field, j := range g.judges {
			j.note(alone[field], answer.verdicts[field].Status)
		}
		g.noteUnlisted(&texts, &alone, &answer.verdicts)
	}
	return answer
}

// combinationOf returns the combination of the cells' leading values. A field whose cell has none is left open.
func combinationOf(verdicts *groupVerdicts) (c snapshot.Combination) {
	for field := range verdicts {
		c[field] = verdicts[field].Leading
	}
	return c
}

// withBlanks is like combinationOf, but treats a blank in an optional field as a member.
func (g *group) withBlanks(verdicts *groupVerdicts) snapshot.Combination {
	c := combinationOf(verdicts)
	for field, isOptional := range g.domain.Composite.Optional {
		if isOptional && verdicts[field].IsBlank {
			c[field] = snapshot.Blank
		}
	}
	return c
}

func (g *group) isListed(verdicts *groupVerdicts) bool {
	given := g.withBlanks(verdicts)
	return given.Filled() == g.mapped && g.domain.Composite.Lists(given)
}

func (g *group) check(cells groupCells, verdicts groupVerdicts) groupAnswer {
	composite := g.domain.Composite
	if bits.OnesCount(uint(g.mapped)) < 2 {
		return groupAnswer{verdicts: verdicts}
	}
	if rule, applies := g.ruleFor(&cells, &verdicts); applies {
		return groupAnswer{g.apply(rule, &cells, verdicts), true}
	}
	if g.isDismissed(&cells, &verdicts) {
		g.dropGuesses(&cells, &verdicts)
	}
	if g.doubtGuesses(&cells, &verdicts); composite.Len() == 0 || g.isListed(&verdicts) {
		return groupAnswer{verdicts: verdicts}
	}
	answer, isRecent := g.recent[cells]
	if isRecent {
		return answer
	}
	answer = g.onUnlisted(cells, verdicts)
	for field := range cells {
		cells[field] = strings.Clone(cells[field])
		v := &answer.verdicts[field]
		v.Output, v.unknown, v.original = strings.Clone(v.Output), "", ""
	}
	remember(g.recent, cells, answer)
	return answer
}

func (g *group) onUnlisted(cells groupCells, verdicts groupVerdicts) groupAnswer {
	if fitted, fits := g.fitLoosely(&cells, verdicts); fits {
		return groupAnswer{fitted, true}
	}
	if field, best, found := g.bestChange(cells, verdicts); found && !g.isDismissed(&cells, &verdicts) {
		verdicts[field] = best
	} else {
		g.blame(cells, &verdicts)
	}
	return groupAnswer{verdicts: verdicts}
}

// isDismissed looks the combination up by its leading values, and as the cells have it.
func (g *group) isDismissed(cells *groupCells, verdicts *groupVerdicts) bool {
	return g.domain.HasDismissed() &&
		(g.domain.IsDismissed(g.spell(cells, verdicts)) || g.domain.IsDismissed(g.spell(cells, &groupVerdicts{})))
}

func (g *group) dropGuesses(cells *groupCells, verdicts *groupVerdicts) {
	for field, j := range g.judges {
		if verdicts[field].Guessed {
			verdicts[field] = j.Known(Cell{Text: cells[field]})
		}
	}
}

// spell writes the cells as a combination, each known one as its leading value.
func (g *group) spell(cells *groupCells, verdicts *groupVerdicts) string {
	members := make([]string, len(g.judges))
	for field := range members {
		switch v := verdicts[field]; {
		case v.isKnown():
			members[field] = v.Output
		case !v.IsBlank:
			members[field] = text.Clean(cells[field])
		}
	}
	return typed.Combine(members)
}

// blame makes the known values Invalid if they are not listed together.
func (g *group) blame(cells groupCells, verdicts *groupVerdicts) {
	var known snapshot.Combination
	isAllKnown := true
	for field := range g.judges {
		switch v := &verdicts[field]; {
		case v.isKnown():
			known[field] = v.Leading
		case v.Guessed:
			v.Status = Suggested // no longer sure, since it makes no listed combination
			isAllKnown = false
		case g.mapped.Has(field) && !v.IsBlank:
			isAllKnown = false
		}
	}
	if !isAllKnown || bits.OnesCount(uint(known.Filled())) < 2 || g.domain.Composite.Lists(known) {
		return
	}
	reason := g.name(g.disagreeing(known)) + " are not listed together in " + text.Quote(g.domain.Name)
	for field, member := range known {
		if member != 0 {
			verdicts[field] = invalid(cells[field], reason)
		}
	}
}

// disagreeing narrows an unlisted combination to the fields that conflict. It drops a field if the remaining fields are
// still not listed together.
func (g *group) disagreeing(known snapshot.Combination) snapshot.Combination {
	for field := range slices.Backward(g.judges) {
		fewer := known.Only(^snapshot.Fields(1 << field))
		if bits.OnesCount(uint(fewer.Filled())) >= 2 && !g.domain.Composite.Lists(fewer) {
			known = fewer
		}
	}
	return known
}

// name words a combination, as in: City "Chicago" and State "TX".
func (g *group) name(c snapshot.Combination) string {
	var named []string
	for field, j := range g.judges {
		switch c[field] {
		case 0:
		case snapshot.Blank:
			named = append(named, "no "+j.Domain.Name)
		default:
			named = append(named, j.Domain.Name+" "+text.Quote(j.Domain.Spelling(c[field])))
		}
	}
	return strings.Join(named, " and ")
}
