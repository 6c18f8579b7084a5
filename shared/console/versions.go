package console

import (
	"slices"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/kb"
)

type versionsView struct {
	Versions []versionSummary
	Older    int // the version that the next page starts with, or 0
}

type versionSummary struct {
	catalog.Version
	Previous int
	Released entryList
	Values   kb.ValueCounts
}

func (v *visit) showVersions() error {
	const onAPage, shownEntries = 20, 3
	if err := v.enterAsked(); err != nil {
		return err
	}
	details, err := v.store.FindVersions(v.ctx, catalog.VersionFilter{KnowledgeBase: v.status.Name, UpTo: v.asked("upto"), Limit: onAPage})
	if err != nil {
		return err
	}
	var view versionsView
	for _, detail := range slices.Backward(details) {
		summary := versionSummary{Version: detail.Version, Previous: detail.Version.Version - 1, Released: latest(detail.Imports, 0, shownEntries)}
		summary.Values = total(detail.Imports)
		view.Versions = append(view.Versions, summary)
		view.Older = summary.Previous
	}
	return render(v, "versions", "Versions", view)
}

type comparisonView struct {
	catalog.ChangePage
	From, To int
	Version  *catalog.VersionDetail // if To follows From
	Released entryList
}

// revisionOf takes 0 for what was before the first version.
func revisionOf(version int) catalog.Revision {
	if version == 0 {
		return catalog.Empty
	}
	return catalog.Revision(version)
}

func (v *visit) showComparison() error {
	if err := v.enterAsked(); err != nil {
		return err
	}
	view := comparisonView{From: v.asked("from"), To: v.asked("to")}
	var err error
	if view.ChangePage, err = v.changesAsked(revisionOf(view.From), revisionOf(view.To)); err != nil {
		return err
	}
	if view.To != view.From+1 {
		return render(v, "compare", "From version "+strconv.Itoa(view.From)+" to version "+strconv.Itoa(view.To), view)
	}
	details, err := v.store.FindVersions(v.ctx, catalog.VersionFilter{KnowledgeBase: v.status.Name, UpTo: view.To, Limit: 1})
	if err != nil {
		return err
	}
	view.Version = &details[0]
	view.Released = latest(details[0].Imports, v.asked("skip"), entriesOnAPage)
	return render(v, "compare", "Version "+strconv.Itoa(view.To), view)
}

func (v *visit) confirmRollback() error {
	if err := v.enterAsked(); err != nil {
		return err
	}
	view := comparisonView{From: v.status.Version, To: v.asked("to")}
	if view.To == 0 {
		return errNoSuchPage
	}
	var err error
	if view.ChangePage, err = v.changesAsked(revisionOf(view.From), revisionOf(view.To)); err != nil {
		return err
	}
	return render(v, "rollback", "Roll back to version "+strconv.Itoa(view.To)+"?", view)
}

func (v *visit) rollBack() error {
	if err := v.enterAsked(); err != nil {
		return err
	}
	if v.field("draft") != v.status.DraftID {
		moved := kb.Problemf(kb.Conflict, "someone has made changes since you looked at this page, so nothing was done: look at it again")
		return v.retry(moved, v.confirmRollback)
	}
	return v.startJob(job.Job{
		Kind:          job.Rollback,
		KnowledgeBase: v.status.Name,
		Revision:      catalog.Revision(v.asked("to")),
		IfDraft:       v.status.DraftID,
		Note:          strings.TrimSpace(v.field("note")),
	})
}
