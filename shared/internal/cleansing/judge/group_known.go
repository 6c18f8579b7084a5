package judge

import (
	"math/bits"
	"slices"

	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// This file has the two ways in which a composite knows cells that are not listed as they stand.

// memberOf returns the member that a cell stands for in the composite's rules, or 0. A guess never triggers a rule.
func (g *group) memberOf(field int, cell string, v Verdict) text.ID {
	composite := g.domain.Composite
	switch {
	case !g.mapped.Has(field): // which may have any value
		return 0
	case v.isKnown():
		return v.Leading
	case v.IsBlank:
		return snapshot.Blank
	}
	if member := composite.Stranger(field, text.Clean(cell)); member != 0 {
		return member
	}
	_, rewritten := g.judges[field].lookUp(Cell{Text: cell})
	return composite.Stranger(field, rewritten)
}

func (g *group) ruleFor(cells *groupCells, verdicts *groupVerdicts) (snapshot.Rule, bool) {
	if !g.domain.Composite.HasRules() {
		return snapshot.Rule{}, false
	}
	var given snapshot.Combination
	for field := range g.judges {
		given[field] = g.memberOf(field, cells[field], verdicts[field])
	}
	return g.domain.Composite.RuleFor(given)
}

// doubtGuesses marks guesses as Suggested, for a person to review, if they would form a combination
// that is not Correct.
func (g *group) doubtGuesses(cells *groupCells, verdicts *groupVerdicts) {
	if !g.domain.Composite.HasRules() {
		return
	}
	asIfKnown := *verdicts
	for field := range asIfKnown {
		asIfKnown[field].Guessed = false
	}
	rule, wouldApply := g.ruleFor(cells, &asIfKnown)
	if !wouldApply {
		return
	}
	for field := range verdicts {
		if verdicts[field].Guessed {
			verdicts[field].Status = Suggested
			verdicts[field].Reason += "; but the combination " + text.Quote(rule.Text) + " is not Correct"
		}
	}
}

func (g *group) apply(rule snapshot.Rule, cells *groupCells, verdicts groupVerdicts) groupVerdicts {
	stored, composite := text.Quote(rule.Text), text.Quote(g.domain.Name)
	var reason string
	switch {
	case rule.Contradicts != "":
		reason = "the combinations " + stored + " and " + text.Quote(rule.Contradicts) + " of " + composite +
			" have the same values, and contradict each other"
	case rule.CorrectTo != "":
		reason = "the combination " + stored + " is a synonym of " + text.Quote(rule.CorrectTo) + " in " + composite
		return g.correctTo(rule.Correction, cells, verdicts, reason)
	case rule.Type == kb.Error:
		reason = "the combination " + stored + " is an Error in " + composite
	default:
		reason = "the combination " + stored + " is Invalid in " + composite
	}
	for field := range g.judges {
		verdicts[field] = invalid(cells[field], reason)
	}
	return verdicts
}

// correctTo corrects the cells to the given members, except for the cells that already stand for their member.
func (g *group) correctTo(
	members snapshot.Combination, cells *groupCells, verdicts groupVerdicts, why string,
) groupVerdicts {
	for field, j := range g.judges {
		switch v, member := &verdicts[field], members[field]; {
		case member == 0, member == snapshot.Blank && v.IsBlank, v.isKnown() && v.Leading == member:
		case member == snapshot.Blank:
			if *v = j.onNoValue(cells[field]); v.Status == Corrected {
				v.Reason = why
			}
		default:
			*v = Verdict{
				Status: Corrected, Leading: member, Output: j.Domain.Spelling(member), Confidence: "1", Reason: why,
			}
		}
	}
	return verdicts
}

// fitLoosely lets the other fields decide among the values that a cell fits by what its domain ignores.
// So Montreal is Montréal beside Canada, even if it is a city of its own beside the United States.
func (g *group) fitLoosely(cells *groupCells, verdicts groupVerdicts) (groupVerdicts, bool) {
	listed := []snapshot.Combination{{}}
	for field := range g.judges {
		if !g.mapped.Has(field) {
			continue
		}
		var longer []snapshot.Combination
		for _, member := range g.readingsOf(field, cells[field], verdicts[field]) {
			for _, partial := range listed {
				if partial[field] = member; partial.Filled() == 0 || g.domain.Composite.Lists(partial) {
					longer = append(longer, partial)
				}
			}
		}
		listed = longer
	}
	if len(listed) != 1 || bits.OnesCount(uint(listed[0].Filled())) < 2 {
		return verdicts, false
	}
	why := "fits this value by what its domain ignores, and " + text.Quote(g.domain.Name) +
		" lists only that combination"
	fitted := g.correctTo(listed[0], cells, verdicts, why)
	return fitted, fitted != verdicts
}

// readingsOf returns the members that a cell may stand for without a guess. A blank leaves its field open.
func (g *group) readingsOf(field int, cell string, v Verdict) (members []text.ID) {
	j := g.judges[field]
	switch {
	case v.IsBlank:
		return []text.ID{0}
	case v.Status == Invalid:
		return nil
	case v.isKnown():
		members = append(members, v.Leading)
	}
	_, value := j.lookUp(Cell{Text: cell})
	for _, fitting := range j.Domain.Fitting(value) {
		if member := j.Domain.Leading(fitting); member != 0 && !slices.Contains(members, member) {
			members = append(members, member)
		}
	}
	return members
}
