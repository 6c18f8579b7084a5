package console

import (
	"cmp"
	"net/url"

	"dqs/shared/catalog"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/role"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/kb"
)

// differenceView is a page of what differs between two states of the knowledge base.
type differenceView struct {
	catalog.ChangePage
	Pager pager
}

// difference returns the page that the address asks for.
func (v *visit) difference(filter catalog.ChangeFilter) (view differenceView, err error) {
	filter.KnowledgeBase, filter.Domain, filter.After = v.base.Name, v.query.Get("domain"), v.query.Get("after")
	view.ChangePage, err = v.steward.Catalog.FindChanges(v.ctx, filter)
	view.Pager = v.pagerByCursor("after", view.Next, len(view.Changes)+len(view.Dismissals), 0)
	return view, err
}

func byDomain(changes []kb.Change) (groups [][]kb.Change) {
	for i, change := range changes {
		if i == 0 || change.Domain != changes[i-1].Domain {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], change)
	}
	return groups
}

type reviewView struct {
	differenceView
	Waiting entryList
}

// showReview carries the draft's id from page to page, so that what is published is what was seen.
func (v *visit) showReview() (err error) {
	begunWith := cmp.Or(v.query.Get("draft"), v.base.DraftID)
	v.query.Set("draft", v.base.DraftID)
	var view reviewView
	view.differenceView, err = v.difference(catalog.ChangeFilter{From: catalog.Published, To: catalog.Draft})
	if err != nil {
		return err
	}
	if view.DraftID != v.base.DraftID || view.DraftID != begunWith {
		return v.goTo(v.address("/review", noticeKey, "moved", "note", v.query.Get("note")))
	}
	if view.Waiting, err = v.pageOfEntries(v.base.Draft, entriesOnAPage); err != nil {
		return err
	}
	if v.session.Role >= role.Publisher {
		view.Pager.Form, view.Waiting.Pager.Form = "noted", "noted"
	}
	return render(v, "review", "Review", view)
}

func (v *visit) publish() error {
	if next := v.turned("note", v.field("note")); next != "" {
		return v.goTo(next)
	}
	work, err := job.NewPublish(v.base, v.field("draft"), v.field("note"))
	if err != nil {
		v.query = url.Values{"kb": {v.base.Name}}
		return v.retry(err, v.showReview)
	}
	return v.startJob(v.base.Name, work)
}

type discardView struct {
	steward.Discarding
	Entries entryList // those that would be lost, or else those in the way
}

// Obstacle words the Refusal.
func (d discardView) Obstacle() string { return say(problem.MessageOf(d.Refusal)) }

func (v *visit) confirmDiscard() (err error) {
	var view discardView
	if view.Discarding, err = v.steward.PlanDiscard(v.ctx, v.base, v.query.Get("import")); err != nil {
		return err
	}
	if len(view.Lost) == 0 {
		return problem.New(kb.NotFound, problem.NotInDraft,
			"this is no longer in the draft, so there is nothing to discard")
	}
	title, listed := "Discard "+count(len(view.Lost), "import or edit", "imports and edits")+"?", view.Lost
	if !view.IsPossible() {
		title, listed = "This cannot be discarded yet", view.BuiltOn
	}
	if view.Entries, err = v.latest(listed, entriesOnAPage); err != nil {
		return err
	}
	return render(v, "discard", title, view)
}

func (v *visit) discard() error {
	work, err := job.NewDiscard(v.base, v.field("draft"), v.query.Get("import"))
	if err != nil {
		return v.retry(err, v.confirmDiscard)
	}
	return v.startJob(v.base.Name, work)
}
