package console

import (
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/steward"
	"dqs/shared/kb"
)

const entriesOnAPage = 20

// entryList is a part of the ledger, newest first.
type entryList struct {
	Entries []steward.Entry
	More    int // older ones
	Pager   pager
}

// latest lists the newest entries, newest first. The entries in all must be sorted oldest first.
func (v *visit) latest(all []ledger.Entry, most int) (list entryList, err error) {
	list.More = max(0, len(all)-most)
	list.Entries, err = v.steward.Describe(v.ctx, v.base, all[list.More:])
	slices.Reverse(list.Entries)
	return list, err
}

// pageOfEntries is latest, without those that the address skips.
func (v *visit) pageOfEntries(all []ledger.Entry, size int) (entryList, error) {
	list, err := v.latest(all[:max(0, len(all)-v.asked("skip"))], size)
	list.Pager = v.pagerByOffset("skip", size, len(list.Entries), len(all))
	return list, err
}

func total(entries []ledger.Entry) (sum kb.ValueCounts) {
	for _, e := range entries {
		sum = changes.Sum(sum, e.Values)
	}
	return sum
}

type changeView struct {
	differenceView
	Entry      steward.Entry
	Discarding steward.Discarding
	HasRejects bool // that the console can show
}

func (v *visit) showChange(entry steward.Entry) (err error) {
	view := changeView{Entry: entry}
	if view.differenceView, err = v.difference(catalog.ChangeFilter{ImportID: entry.ImportID}); err != nil {
		return err
	}
	if view.Discarding, err = v.steward.PlanDiscard(v.ctx, v.base, entry.ImportID); err != nil {
		return err
	}
	_, view.HasRejects = v.jobs.RejectsAt(entry.Rejects)
	return render(v, "change", titleOf(entry), view)
}

type domainHistoryView struct {
	domainView
	Chart   chart
	Entries entryList
}

func (v *visit) showDomainHistory(domain steward.Domain) error {
	versions, err := v.chartedVersions()
	if err != nil {
		return err
	}
	wanted := v.asked("skip") + entriesOnAPage + 1
	history, err := v.steward.History(v.ctx, v.base, domain, wanted)
	if err != nil {
		return err
	}
	view := domainHistoryView{domainView: domainView{domain}, Chart: chartOf(domain.Name, versions)}
	if view.Entries, err = v.pageOfEntries(history, entriesOnAPage); err != nil {
		return err
	}
	if mayHaveMore := len(history) == wanted; mayHaveMore {
		view.Entries.Pager.Total = 0
	}
	return render(v, "domain-history", "History of "+domain.Name, view)
}
