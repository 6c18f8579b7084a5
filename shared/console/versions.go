package console

import (
	"fmt"
	"slices"
	"strconv"

	"dqs/shared/catalog"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
)

type versionsView struct {
	Versions []versionSummary
	Pager    pager
}

type versionSummary struct {
	steward.Version
	Previous int
	Entries  entryList
}

func (v *visit) showVersions() error {
	const onAPage, shownEntries = 20, 3
	versions, err := v.steward.Versions(v.ctx, v.base, v.asked("upto"), onAPage)
	if err != nil {
		return err
	}
	var view versionsView
	for _, version := range slices.Backward(versions) {
		isSameChange := func(a, b ledger.Entry) bool { return a.ImportID == b.ImportID }
		entries, err := v.latest(slices.CompactFunc(slices.Clone(version.Released), isSameChange), shownEntries)
		if err != nil {
			return err
		}
		view.Versions = append(view.Versions, versionSummary{version, version.Number - 1, entries})
	}
	if len(versions) > 0 {
		view.Pager = v.pagerOfVersions(versions[0].Number, versions[len(versions)-1].Number, onAPage)
	}
	return render(v, "versions", "Versions", view)
}

func (v *visit) pagerOfVersions(oldest, newest, size int) pager {
	all := v.base.Version
	p := pager{From: all - newest + 1, To: all - oldest + 1, Total: all}
	if newest < all {
		p.First, p.Previous = v.here("upto", ""), v.here("upto", "")
	}
	if newest+size < all {
		p.Previous = v.here("upto", strconv.Itoa(newest+size))
	}
	if oldest > 1 {
		p.Next = v.here("upto", strconv.Itoa(oldest-1))
	}
	return p
}

type comparisonView struct {
	differenceView
	From, To int
	Version  *steward.Version // if To follows From
	Released entryList
}

// revisionOf takes 0 for what was before the first version.
func revisionOf(version int) catalog.Revision {
	if version == 0 {
		return catalog.Empty
	}
	return catalog.Revision(version)
}

func (v *visit) compare(from, to int) (view comparisonView, err error) {
	view = comparisonView{From: from, To: to}
	view.differenceView, err = v.difference(catalog.ChangeFilter{From: revisionOf(from), To: revisionOf(to)})
	return view, err
}

func (v *visit) showComparison() error {
	view, err := v.compare(v.asked("from"), v.asked("to"))
	if err != nil {
		return err
	}
	if view.To != view.From+1 || view.To > v.base.Version {
		return render(v, "compare", fmt.Sprintf("From version %d to version %d", view.From, view.To), view)
	}
	versions, err := v.steward.Versions(v.ctx, v.base, view.To, 1)
	if err != nil {
		return err
	}
	view.Version = &versions[0]
	if view.Released, err = v.pageOfEntries(view.Version.Released, entriesOnAPage); err != nil {
		return err
	}
	return render(v, "compare", "Version "+strconv.Itoa(view.To), view)
}

func (v *visit) confirmRollback() error {
	if v.asked("to") == 0 {
		return errNoSuchPage
	}
	view, err := v.compare(v.base.Version, v.asked("to"))
	if err != nil {
		return err
	}
	view.Pager.Form = "noted"
	return render(v, "rollback", "Roll back to version "+strconv.Itoa(view.To)+"?", view)
}

func (v *visit) rollBack() error {
	if next := v.turned("note", v.field("note")); next != "" {
		return v.goTo(next)
	}
	work, err := job.NewRollback(v.base, v.field("draft"), v.asked("to"), v.field("note"))
	if err != nil {
		return v.retry(err, v.confirmRollback)
	}
	return v.startJob(v.base.Name, work)
}
