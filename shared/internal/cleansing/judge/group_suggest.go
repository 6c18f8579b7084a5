package judge

import (
	"cmp"
	"slices"

	"dqs/shared/internal/cleansing/difference"
	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/internal/text/placeholder"
)

// A change's evidence is its likeness to the cell, from 0 to 1, plus one over the number of choices.
const (
	// leastLikeness is where a value stops looking like the cell at all.
	leastLikeness = 0.5
	// leastEvidence rules out one of two choices that does not look like the cell.
	leastEvidence = 0.55
	// leastLead is the evidence by which the best change must beat the next.
	leastLead = 0.25
	// A suggestion's score starts at baseScore, and gains evidenceWeight for each unit of evidence.
	baseScore, evidenceWeight, bestScore = 0.5, 0.25, 0.99
)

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
	if !g.options.Suggest {
		return 0, v, false
	}
	var changes []change
	for field := range g.judges {
		changes = append(changes, g.changesOf(field, cells[field], &verdicts)...)
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(b.evidence(), a.evidence()) })
	if len(changes) == 0 || changes[0].evidence() < leastEvidence {
		return 0, v, false
	}
	best := changes[0]
	if len(changes) > 1 && best.evidence()-changes[1].evidence() < leastLead || best.member == snapshot.Blank {
		return 0, v, false
	}
	score := min(baseScore+evidenceWeight*best.evidence(), bestScore)
	others := g.withBlanks(&verdicts).Only(^snapshot.Fields(1 << best.field))
	why := text.Quote(g.domain.Name) + " lists it with " + g.name(others)
	isSure := g.options.AutoCorrect && g.isSure(best, cells[best.field], &verdicts)
	return best.field, g.judges[best.field].guess(best.member, score, isSure, why), score >= g.options.Floor
}

// isSure reports whether a change may be applied without review. The other fields must allow only one value, and the
// cell must be another spelling of that value.
func (g *group) isSure(c change, cell string, verdicts *groupVerdicts) bool {
	j, own := g.judges[c.field], verdicts[c.field]
	restsOnAGuess := slices.ContainsFunc(verdicts[:], func(v Verdict) bool { return v.Status == Suggested && v != own })
	if c.choices > 1 || own.Status == Invalid || own.Leading != 0 || restsOnAGuess || j.isTyped {
		return false
	}
	cell = j.Domain.WithTerms(text.Clean(cell))
	known := difference.Of(j.Domain.WithTerms(j.Domain.Spelling(c.member)))
	return difference.Between(difference.Of(cell), known, j.getSuggester().IsWord).Kind.IsSpelling() &&
		!j.mayBeUnwanted(cell)
}

// changesOf returns the changes to one field that give a listed combination. Every other mapped
// field must have a value.
func (g *group) changesOf(field int, cell string, verdicts *groupVerdicts) (changes []change) {
	composite, own := g.domain.Composite, verdicts[field]
	others := g.withBlanks(verdicts).Only(^snapshot.Fields(1 << field))
	isUnheardOf := own.Leading == 0 && !own.IsBlank
	switch {
	case !g.mapped.Has(field) || others.Filled()|1<<field != g.mapped:
		return nil
	case combinationOf(verdicts).Filled()&^(1<<field) == 0: // blanks alone are no reason to change a cell
		return nil
	case isUnheardOf && own.Status <= Corrected: // an open domain has accepted it
		return nil
	case own.IsDismissed || isUnheardOf && placeholder.IsWord(cell) || len(cell) > longestSuggested:
		return nil
	}
	written := []rune(fold.Plain(text.Clean(cell)))
	members := composite.Completions(others, field)
	for member := range members {
		c := change{field: field, member: member, choices: len(members)}
		if !own.isKnown() && !own.IsBlank && member != snapshot.Blank { // Boston is no typo for Bostonia
			c.likeness = similar.Likeness(written, []rune(fold.Plain(g.judges[field].Domain.Spelling(member))),
				leastLikeness)
		}
		// Do not replace an unlisted town with an unlike one just because that is the only town listed for its state.
		if isUnheardOf && c.likeness == 0 && !composite.Determine(others.Filled(), field) {
			continue
		}
		changes = append(changes, c)
	}
	return changes
}
