package judge

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/internal/text/typed"
)

// group checks the cells of a composite's fields together.
type group struct {
	domain   *snapshot.Domain
	options  Options
	judges   []*Judge // by field
	mapped   snapshot.Fields
	columns  [typed.MostFields]int // by field
	recent   map[groupCells]groupVerdicts
	unlisted Tally // nil unless the Options ask for it
}

// These are by field.
type (
	groupCells    [typed.MostFields]string
	groupVerdicts [typed.MostFields]Verdict
)

func (g *group) checkRow(row int, cells []Cell, verdicts []Verdict) {
	var texts groupCells
	var alone groupVerdicts
	for field := range g.judges {
		if g.mapped.Has(field) {
			texts[field], alone[field] = cells[g.columns[field]].Text, verdicts[g.columns[field]]
		}
	}
	together := g.check(texts, alone)
	g.tally(row, &texts, &alone, &together)
	for field := range g.judges {
		if g.mapped.Has(field) {
			verdicts[g.columns[field]] = together[field]
		}
	}
}

func combinationOf(verdicts *groupVerdicts) (c snapshot.Combination) {
	for field := range verdicts {
		c[field] = verdicts[field].Leading
	}
	return c
}

func (g *group) check(cells groupCells, verdicts groupVerdicts) groupVerdicts {
	composite, given := g.domain.Composite, combinationOf(&verdicts)
	isListed := given.Filled() == g.mapped && composite.Lists(given)
	if isListed || composite.Len() == 0 || bits.OnesCount(uint(g.mapped)) < 2 {
		return verdicts
	}
	if answer, isRecent := g.recent[cells]; isRecent {
		return answer
	}
	if field, best, found := g.bestChange(cells, verdicts); found {
		verdicts[field] = best
	} else {
		g.blame(cells, &verdicts)
	}
	for field := range cells {
		cells[field] = strings.Clone(cells[field])
		verdicts[field].Output = strings.Clone(verdicts[field].Output)
	}
	remember(g.recent, cells, verdicts)
	return verdicts
}

// change is another value for one field, with which the combination is listed.
type change struct {
	field    int
	member   text.ID
	likeness float64 // to the cell
	choices  int     // that the other fields leave this one
}

// evidence is highest for the only choice that also looks like the cell.
func (c change) evidence() float64 { return c.likeness + 1/float64(c.choices) }

func (g *group) bestChange(cells groupCells, verdicts groupVerdicts) (field int, v Verdict, found bool) {
	const leastEvidence, leastLead, sureLikeness = 0.55, 0.25, 0.75
	if !g.options.Suggest {
		return 0, v, false
	}
	var changes []change
	for field := range g.judges {
		changes = append(changes, g.changesOf(field, cells[field], &verdicts)...)
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(b.evidence(), a.evidence()) })
	if len(changes) == 0 || changes[0].evidence() < leastEvidence || len(changes) > 1 && changes[0].evidence()-changes[1].evidence() < leastLead {
		return 0, v, false
	}
	best := changes[0]
	score := min(0.5+0.25*best.evidence(), 0.99)
	own := verdicts[best.field]
	isSure := best.choices == 1 && best.likeness >= sureLikeness && own.Leading == 0 && own.Status != Invalid // and nothing else looks more like it
	others := combinationOf(&verdicts).Only(^snapshot.Fields(1 << best.field))
	why := text.Quote(g.domain.Name) + " lists it with " + g.name(others)
	return best.field, g.judges[best.field].guess(best.member, score, isSure, why), score >= g.options.Floor
}

// changesOf needs a value in each of the other fields.
func (g *group) changesOf(field int, cell string, verdicts *groupVerdicts) (changes []change) {
	const leastLikeness = 0.5
	composite := g.domain.Composite
	others := combinationOf(verdicts).Only(^snapshot.Fields(1 << field))
	if !g.mapped.Has(field) || others.Filled()|1<<field != g.mapped {
		return nil
	}
	own := verdicts[field]
	isUnheardOf := own.Leading == 0 && !text.Blank(cell)
	written := []rune(fold.Plain(text.Clean(cell)))
	members := composite.Completions(others, field)
	for member := range members {
		c := change{field: field, member: member, choices: len(members)}
		if isKnown := own.Leading != 0 && !own.Guessed; !isKnown { // Boston is no slip for Bostonia
			c.likeness = similar.Likeness(written, []rune(fold.Plain(g.judges[field].Domain.Spelling(member))), leastLikeness)
		}
		// A town that the list lacks is not its state's only other town.
		if isUnheardOf && c.likeness == 0 && !composite.Determine(others.Filled(), field) {
			continue
		}
		changes = append(changes, c)
	}
	return changes
}

// blame makes the known values Invalid if they are not listed together.
func (g *group) blame(cells groupCells, verdicts *groupVerdicts) {
	var known snapshot.Combination
	for field, v := range verdicts {
		switch {
		case v.Leading != 0 && !v.Guessed:
			known[field] = v.Leading
		case v.Guessed:
			verdicts[field].Status = Suggested // no longer sure, since it makes no listed combination
			return
		case !text.Blank(cells[field]):
			return
		}
	}
	if bits.OnesCount(uint(known.Filled())) < 2 || g.domain.Composite.Lists(known) {
		return
	}
	reason := g.name(g.disagreeing(known)) + " are not listed together in " + text.Quote(g.domain.Name)
	for field, member := range known {
		if member != 0 {
			verdicts[field] = invalid(cells[field], reason)
		}
	}
}

// disagreeing leaves out each field without which the rest are still not listed.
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
		if c[field] != 0 {
			named = append(named, j.Domain.Name+" "+text.Quote(j.Domain.Spelling(c[field])))
		}
	}
	return strings.Join(named, " and ")
}
