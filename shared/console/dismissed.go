package console

import (
	"dqs/shared/catalog"
	"dqs/shared/internal/steward"
)

type dismissedView struct {
	domainView
	Values []string
	Pager  pager
}

func (v *visit) showDismissed(domain steward.Domain) error {
	const onAPage = 50
	all, err := v.steward.Dismissed(v.ctx, steward.List{Base: v.base, Domain: domain})
	if err != nil {
		return err
	}
	first := min(v.asked("from"), len(all))
	view := dismissedView{domainView: domainView{domain}, Values: all[first:min(first+onAPage, len(all))]}
	view.Pager = v.pagerByOffset("from", onAPage, len(view.Values), len(all))
	return render(v, "dismissed", "Dismissed values of "+domain.Name, view)
}

func (v *visit) editDismissed(domain steward.Domain) error {
	edit := catalog.Edit{Action: catalog.Dismiss, Value: v.field("value")}
	if v.field("do") == "undo" {
		edit.Action = catalog.Undismiss
	}
	saved, err := v.steward.Edit(v.ctx, v.base, steward.EditRequest{Domain: domain, Edits: []catalog.Edit{edit}})
	if err != nil {
		return v.retry(orAbout("value", err), func() error { return v.showDismissed(domain) })
	}
	return v.goTo(v.here(noticeKey, noticeOf(saved)))
}
