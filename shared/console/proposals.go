package console

import (
	"cmp"
	"strconv"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const proposalsOnAPage = 50

type proposalsView struct {
	finished
	Proposals  job.Proposals
	Rows       []proposalRow
	From, Next int // rows, from 0; Next is 0 on the last page
}

type proposalRow struct {
	valuelist.Proposal
	Number string   // in its fields' names
	Stored kb.Value // as the draft has it by now, or the zero value
}

// Group is the leading value that the row would have or be.
func (p proposalRow) Group() string { return cmp.Or(p.CorrectTo, p.Text) }

// Proposed names the choice that takes the row as it is.
func (p proposalRow) Proposed() string {
	switch {
	case p.CorrectTo != "":
		return "synonym"
	case p.Type == kb.Correct:
		return "correct"
	}
	return "invalid"
}

func (v *visit) askedProposals() (view proposalsView, err error) {
	if view.finished, _, err = v.askedJob(); err != nil {
		return view, err
	}
	list := v.asked("list")
	if list >= len(view.Outcome.Proposals) {
		return view, errNoSuchPage
	}
	view.Proposals, view.From = view.Outcome.Proposals[list], v.asked("from")
	row := 0
	err = v.jobs.VisitProposals(v.ctx, view.Files[view.Proposals.File], func(p valuelist.Proposal) bool {
		if len(view.Rows) == proposalsOnAPage {
			view.Next = row
			return false
		}
		if row >= view.From {
			view.Rows = append(view.Rows, proposalRow{Proposal: p, Number: strconv.Itoa(row)})
		}
		row++
		return true
	})
	return view, err
}

func (v *visit) showProposals() error {
	view, err := v.askedProposals()
	if err != nil {
		return err
	}
	if domain, exists := v.findDomain(view.Proposals.Domain); exists {
		for i := range view.Rows {
			if view.Rows[i].Stored, _, err = v.store.ShowValue(v.ctx, v.place(domain), view.Rows[i].Text); err != nil && kb.AsProblem(err) == nil {
				return err
			}
		}
	}
	return render(v, "proposals", "Values for "+view.Proposals.Domain, view)
}

// acceptProposals makes the page's choices one edit, which changes no value that is there.
func (v *visit) acceptProposals() error {
	view, err := v.askedProposals()
	if err != nil {
		return err
	}
	edits, err := v.editsOfProposals(view.Rows)
	if _, exists := v.findDomain(view.Proposals.Domain); err == nil && !exists && len(edits) > 0 && view.Kind == job.Discover {
		_, err = v.store.Define(v.ctx, v.write(), "the console", kb.Config{Domains: map[string]kb.Settings{view.Target: {Create: new(true)}}})
	}
	notice := ""
	if err == nil && len(edits) > 0 {
		notice = "saved"
		_, err = v.store.Edit(v.ctx, v.write(), view.Proposals.Domain, edits...)
	}
	switch {
	case err != nil:
		return v.retry(err, v.showProposals)
	case view.Next > 0:
		return v.goTo(v.here("from", strconv.Itoa(view.Next), noticeKey, notice))
	case view.Kind == job.Discover && len(edits) > 0:
		return v.goTo(v.address("/values", "domain", view.Target, noticeKey, notice))
	case view.Kind == job.Discover:
		return v.goTo(v.address("/overview"))
	}
	return v.goTo(address("/job", "id", view.ID, noticeKey, notice))
}

// editsOfProposals puts the synonyms last, since their leading values may be among the others.
func (v *visit) editsOfProposals(rows []proposalRow) (edits []catalog.Edit, err error) {
	var synonyms []catalog.Edit
	for _, row := range rows {
		edit := catalog.Edit{Action: catalog.Set, Value: row.Text, Seen: &kb.Value{}}
		choice := v.field("choice." + row.Number)
		kind, isType := typesByName[choice]
		switch edit.Type = kind; {
		case isType:
			edits = append(edits, edit)
		case choice == "synonym":
			if edit.Other = v.field("leader." + row.Number); text.Blank(edit.Other) {
				return nil, kb.Problemf(kb.BadSettings, "type the value of which %s is a synonym", text.Quote(row.Text))
			}
			synonyms = append(synonyms, edit)
		}
	}
	return append(edits, synonyms...), nil
}
