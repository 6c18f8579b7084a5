package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

const proposalsOnAPage = 50

type proposalsView struct {
	job.Job
	Source      job.File
	IsDiscovery bool
	IsComposite bool
	Warnings    []problem.Message
	List        job.Proposals
	File        int // the list's, among the job's downloads
	Rows        []proposalRow
	Pager       pager
}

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

func (v *visit) askedProposals(j job.Job) (view proposalsView, err error) {
	view = proposalsView{Job: j, File: v.asked("list")}
	if view.List, err = v.jobs.Proposals(v.ctx, j, v.asked("list")); err != nil {
		return view, err
	}
	view.Source = j.Task.Work.(job.FileWork).Source().File
	if discovery, is := j.Task.Work.(*job.Discover); is {
		view.IsDiscovery, view.Warnings = true, discovery.Result.Warnings
	} else {
		view.File++ // after the cleansed file
	}
	first := v.asked("from")
	proposals, err := view.List.Values.Page(v.ctx, v.jobs, first, proposalsOnAPage)
	if err != nil {
		return view, err
	}
	stored, dismissed := make([]kb.Value, len(proposals)), []string{}
	if domain, missing := v.base.Follow(view.List.Domain); missing == nil {
		var texts []string
		for _, p := range proposals {
			texts = append(texts, p.Text)
		}
		list := steward.List{Base: v.base, Domain: domain}
		if stored, err = v.steward.Stored(v.ctx, list, texts); err != nil {
			return view, err
		}
		if dismissed, err = v.steward.Dismissed(v.ctx, list); err != nil {
			return view, err
		}
		view.IsComposite = domain.IsComposite()
	}
	for i, p := range proposals {
		row := proposalRow{Proposal: p, Number: strconv.Itoa(first + i), Stored: stored[i]}
		row.IsDismissed = slices.ContainsFunc(dismissed, func(value string) bool {
			return strings.EqualFold(value, p.Text)
		})
		row.Proposed = proposedFor(p, view.IsComposite)
		view.Rows = append(view.Rows, row)
	}
	view.Pager = v.pagerByOffset("from", proposalsOnAPage, len(view.Rows), view.List.Values.Len)
	view.Pager.Form = "proposals"
	return view, nil
}

func (v *visit) showProposals(j job.Job) error {
	view, err := v.askedProposals(j)
	if err != nil {
		return err
	}
	if next := slices.IndexFunc(view.Rows, v.isUndecided); next >= 0 && v.field("go") == "stay" {
		view.Rows[next].IsNext = true
	}
	return render(v, "proposals", "Values for "+v.base.NameNow(view.List.Domain), view)
}

func (v *visit) isUndecided(row proposalRow) bool {
	return !row.IsSettled() && !v.ticked(row.ChoiceField())
}

// acceptProposals makes the page's choices one edit. The buttons that only fill the form in save nothing.
func (v *visit) acceptProposals(j job.Job) error {
	view, err := v.askedProposals(j)
	if err != nil {
		return err
	}
	show := func() error { return v.showProposals(j) }
	if button := v.field("go"); button == "stay" || button == "accept-all" {
		v.fillInChoices(view.Rows, button == "accept-all")
		return v.showAsTyped(show)
	}
	var saved steward.Saved
	decisions, err := v.decisionsInForm(view.Rows)
	if err == nil {
		saved, err = v.jobs.Decide(v.ctx, v.steward, j, view.List, decisions, v.consent())
	}
	if err != nil {
		return v.retry(err, show)
	}
	return v.goTo(v.afterProposals(view, saved))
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

func (v *visit) afterProposals(view proposalsView, saved steward.Saved) string {
	notice := ""
	if saved.Changed {
		notice = "saved"
	}
	switch turned := v.turned(noticeKey, notice); {
	case turned != "":
		return turned
	case view.Pager.Next != "":
		return v.here("from", strconv.Itoa(view.Pager.To), noticeKey, notice)
	case !view.IsDiscovery:
		return address("/job", "id", view.ID, noticeKey, notice)
	case saved.Changed:
		return v.address("/values", "domain", v.base.NameNow(view.List.Domain), noticeKey, notice)
	}
	return v.address("/overview")
}
