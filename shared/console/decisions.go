package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

const proposalsOnAPage = 50

// decisionList is the form on which a person goes through unknown values by keyboard.
type decisionList struct {
	Domain      string
	IsDiscovery bool
	IsComposite bool
	Rows        []proposalRow
	Pager       pager
}

// decisionsFormID is that of the form, which its pager sends.
const decisionsFormID = "proposals"

type proposalRow struct {
	valuelist.Proposal
	Number      string   // in its fields' names
	Stored      kb.Value // as the draft has it by now, or the zero value
	IsDismissed bool     // in the draft by now
	// Proposed names the choice that takes the row as it is.
	Proposed string
	IsNext   bool // it is the first that a form which is shown again has left undecided
}

// IsSettled reports whether the draft has an answer for the value by now.
func (p proposalRow) IsSettled() bool { return p.Stored.Text != "" || p.IsDismissed }

// Group is the leading value that the row would have or be.
func (p proposalRow) Group() string { return cmp.Or(p.CorrectTo, p.Text) }

func (p proposalRow) ChoiceField() string { return "choice." + p.Number }

func (p proposalRow) LeaderField() string { return "leader." + p.Number }

func proposedFor(p valuelist.Proposal, isComposite bool) string {
	switch {
	// A combination is made Correct only on purpose, and one that lacks a member mostly cannot be stored.
	case isComposite && (p.CorrectTo == "" || slices.Contains(typed.Members(p.Text), "")):
		return "skip"
	case p.CorrectTo != "":
		return "synonym"
	case p.Type == kb.Correct:
		return "correct"
	}
	return "invalid"
}

// listOf looks up what the draft now says about each value. first is the number of the first row.
func (v *visit) listOf(target steward.Ref, proposals []valuelist.Proposal, first int) (l decisionList, err error) {
	l.Domain = v.base.NameNow(target)
	stored, dismissed := make([]kb.Value, len(proposals)), []string{}
	if domain, missing := v.base.Follow(target); missing == nil {
		var texts []string
		for _, p := range proposals {
			texts = append(texts, p.Text)
		}
		list := steward.List{Base: v.base, Domain: domain}
		if stored, err = v.steward.Stored(v.ctx, list, texts); err != nil {
			return l, err
		}
		if dismissed, err = v.steward.Dismissed(v.ctx, list); err != nil {
			return l, err
		}
		l.IsComposite = domain.IsComposite()
	}
	for i, p := range proposals {
		row := rowOf(p, first+i, l.IsComposite)
		row.Stored = stored[i]
		row.IsDismissed = slices.ContainsFunc(dismissed, func(value string) bool {
			return strings.EqualFold(value, p.Text)
		})
		l.Rows = append(l.Rows, row)
	}
	if next := slices.IndexFunc(l.Rows, v.isUndecided); next >= 0 && v.field("go") == "stay" {
		l.Rows[next].IsNext = true
	}
	return l, nil
}

func rowOf(p valuelist.Proposal, number int, isComposite bool) proposalRow {
	return proposalRow{Proposal: p, Number: strconv.Itoa(number), Proposed: proposedFor(p, isComposite)}
}

// takeDecisions passes the form's choices to save as one edit, and then goes to the address that save returns.
// The buttons that only fill in the form save nothing.
func (v *visit) takeDecisions(
	rows []proposalRow, show func() error, save func([]steward.Decision) (next string, err error),
) error {
	if button := v.field("go"); button == "stay" || button == "accept-all" {
		v.fillInChoices(rows, button == "accept-all")
		return v.showAsTyped(show)
	}
	var next string
	decisions, err := v.decisionsInForm(rows)
	if err == nil {
		next, err = save(decisions)
	}
	if err != nil {
		return v.retry(err, show)
	}
	return v.goTo(next)
}

// noticeIfSaved has no notice for a page that was only skipped.
func noticeIfSaved(saved steward.Saved) string {
	if saved.Changed {
		return "saved"
	}
	return ""
}

func (v *visit) isUndecided(row proposalRow) bool {
	return !row.IsSettled() && !v.ticked(row.ChoiceField())
}

// fillInChoices changes only the rows that are undecided. Typing a leading value decides a row.
func (v *visit) fillInChoices(rows []proposalRow, acceptsAll bool) {
	for _, row := range rows {
		leader := v.fieldThatHad(row.LeaderField(), row.CorrectTo)
		switch {
		case !v.isUndecided(row):
		case leader != row.CorrectTo && !text.Blank(leader):
			v.r.PostForm.Set(row.ChoiceField(), "synonym")
		case acceptsAll:
			v.r.PostForm.Set(row.ChoiceField(), row.Proposed)
		}
	}
}

func (v *visit) decisionsInForm(rows []proposalRow) (decisions []steward.Decision, err error) {
	v.fillInChoices(rows, false)
	for _, row := range rows {
		chosen := v.field(row.ChoiceField())
		decision := steward.Decision{Value: row.Text, Dismisses: chosen == "dismiss"}
		kind, isType := typesByName[chosen]
		if decision.Type = kind; chosen == "synonym" {
			if decision.Meaning, err = v.synonymOf(row.LeaderField(), row.CorrectTo); err != nil {
				return nil, problem.Then(err, " of %s", text.Quote(row.Text))
			}
		}
		if isType || decision.Dismisses || chosen == "synonym" {
			decisions = append(decisions, decision)
		}
	}
	return decisions, nil
}
