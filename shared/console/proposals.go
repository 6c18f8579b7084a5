package console

import (
	"strconv"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
)

type proposalsView struct {
	job.Job
	decisionList
	Source   job.File
	Warnings []problem.Message
	List     job.Proposals
	File     int // the list's, among the job's downloads
}

// Decisions is for the part of the page that it shares with the queue.
func (view proposalsView) Decisions() decisionList { return view.decisionList }

func (v *visit) askedProposals(j job.Job) (view proposalsView, err error) {
	view = proposalsView{Job: j, File: v.asked("list")}
	if view.List, err = v.jobs.Proposals(v.ctx, j, v.asked("list")); err != nil {
		return view, err
	}
	view.Source = j.Task.Work.(job.FileWork).Source().File
	first := v.asked("from")
	proposals, err := view.List.Values.Page(v.ctx, v.jobs, first, proposalsOnAPage)
	if err != nil {
		return view, err
	}
	if view.decisionList, err = v.listOf(view.List.Domain, proposals, first); err != nil {
		return view, err
	}
	if discovery, is := j.Task.Work.(*job.Discover); is {
		view.IsDiscovery, view.Warnings = true, discovery.Result.Warnings
	} else {
		view.File++ // after the cleansed file
	}
	view.Pager = v.pagerByOffset("from", proposalsOnAPage, len(view.Rows), view.List.Values.Len)
	view.Pager.Form = decisionsFormID
	return view, nil
}

func (v *visit) showProposals(j job.Job) error {
	view, err := v.askedProposals(j)
	if err != nil {
		return err
	}
	return render(v, "proposals", "Values for "+view.Domain, view)
}

func (v *visit) acceptProposals(j job.Job) error {
	view, err := v.askedProposals(j)
	if err != nil {
		return err
	}
	show := func() error { return v.showProposals(j) }
	return v.takeDecisions(view.Rows, show, func(decisions []steward.Decision) (string, error) {
		saved, err := v.jobs.Decide(v.ctx, v.steward, j, view.List, decisions, v.consent())
		if err != nil {
			return "", err
		}
		return v.afterProposals(view, saved), nil
	})
}

func (v *visit) afterProposals(view proposalsView, saved steward.Saved) string {
	notice := noticeIfSaved(saved)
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
