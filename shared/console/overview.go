package console

import "dqs/shared/catalog"

type overviewView struct {
	Latest  *catalog.VersionDetail
	Domains []domainSummary
	Waiting entryList
	Failed  entryList
}

type domainSummary struct {
	catalog.DomainStatus
	Chart chart
}

func (v *visit) showOverview() error {
	const shownEntries = 5
	if err := v.enterAsked(); err != nil {
		return err
	}
	versions, err := v.store.FindVersions(v.ctx, catalog.VersionFilter{KnowledgeBase: v.status.Name, Limit: chartedVersions})
	if err != nil {
		return err
	}
	view := overviewView{Waiting: latest(v.status.Draft, 0, shownEntries), Failed: latest(v.status.Failed, v.asked("skip"), shownEntries)}
	if len(versions) > 0 {
		view.Latest = &versions[len(versions)-1]
	}
	for _, d := range v.status.Domains {
		view.Domains = append(view.Domains, domainSummary{d, chartOf(d.Name, versions)})
	}
	return render(v, "overview", v.status.Name, view)
}

// entryList is a page of the ledger, newest first.
type entryList struct {
	Entries []catalog.Import
	More    int // older ones
	Next    int // how many to skip for those
}

func latest(all []catalog.Import, skip, limit int) entryList {
	var list entryList
	for at := len(all) - 1 - skip; at >= 0 && len(list.Entries) < limit; at-- {
		list.Entries = append(list.Entries, all[at])
		list.More = at
	}
	list.Next = skip + len(list.Entries)
	return list
}
