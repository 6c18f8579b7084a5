package console

import (
	"net/url"
	"slices"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

const entriesOnAPage = 20

var errDraftMoved = kb.Problemf(kb.Conflict, "someone has changed the draft since you looked at it, so nothing was done: review it as it is now")

// changesAsked returns the page of changes that the address asks for.
func (v *visit) changesAsked(from, to catalog.Revision) (catalog.ChangePage, error) {
	return v.store.FindChanges(v.ctx, catalog.ChangeFilter{
		KnowledgeBase: v.status.Name,
		From:          from,
		To:            to,
		Domain:        v.query.Get("domain"),
		After:         v.query.Get("after"),
	})
}

type reviewView struct {
	catalog.ChangePage
	Waiting entryList
}

// showReview carries the draft's id from page to page, so that what is published is what was seen.
func (v *visit) showReview() error {
	if err := v.enterAsked(); err != nil {
		return err
	}
	page, err := v.changesAsked(catalog.Published, catalog.Draft)
	if err != nil {
		return err
	}
	begunWith := v.query.Get("draft")
	if page.DraftID != v.status.DraftID || begunWith != "" && begunWith != page.DraftID {
		return v.goTo(v.address("/review", noticeKey, "moved"))
	}
	v.query.Set("draft", page.DraftID)
	return render(v, "review", "Review", reviewView{page, latest(v.status.Draft, v.asked("skip"), entriesOnAPage)})
}

func (v *visit) publish() error {
	if err := v.enterAsked(); err != nil {
		return err
	}
	if v.field("draft") != v.status.DraftID {
		v.query = url.Values{"kb": {v.status.Name}}
		return v.retry(errDraftMoved, v.showReview)
	}
	return v.startJob(job.Job{Kind: job.Publish, KnowledgeBase: v.status.Name, IfDraft: v.status.DraftID, Note: strings.TrimSpace(v.field("note"))})
}

func (v *visit) showReleased(f finished) error {
	if f.Publication.Published {
		return leadingTo("/versions", "published")(v, f)
	}
	return leadingTo("/versions", "same")(v, f)
}

func (v *visit) askedImport(after string, limit int) (catalog.ChangePage, error) {
	if err := v.enterAsked(); err != nil {
		return catalog.ChangePage{}, err
	}
	if v.query.Get("import") == "" {
		return catalog.ChangePage{}, errNoSuchPage
	}
	return v.store.FindChanges(v.ctx, catalog.ChangeFilter{
		KnowledgeBase: v.status.Name,
		ImportID:      v.query.Get("import"),
		Domain:        v.query.Get("domain"),
		After:         after,
		Limit:         limit,
	})
}

type changeView struct {
	catalog.ChangePage
	Import     catalog.Import
	InDraft    bool
	HasRejects bool // that the console can show
}

func (v *visit) showChange() error {
	page, err := v.askedImport(v.query.Get("after"), 0)
	if err != nil {
		return err
	}
	view := changeView{ChangePage: page, Import: page.Imports[0], InDraft: len(v.waiting(page.Imports[0].ImportID)) > 0}
	_, view.HasRejects = v.jobs.RejectsAt(view.Import.Rejects)
	return render(v, "change", titleOf(view.Import), view)
}

// waiting returns the draft's entries of an import, or all for "".
func (v *visit) waiting(importID string) []catalog.Import {
	return slices.DeleteFunc(slices.Clone(v.status.Draft), func(i catalog.Import) bool { return importID != "" && i.ImportID != importID })
}

func (v *visit) confirmDiscard() error {
	if err := v.enterAsked(); err != nil {
		return err
	}
	lost := v.waiting(v.query.Get("import"))
	if len(lost) == 0 {
		return kb.Problemf(kb.NotFound, "this is no longer in the draft, so there is nothing to discard")
	}
	return render(v, "discard", "Discard "+count(len(lost), "import or edit", "imports and edits")+"?", latest(lost, 0, entriesOnAPage))
}

func (v *visit) discard() error {
	if err := v.enterAsked(); err != nil {
		return err
	}
	if v.field("draft") != v.status.DraftID {
		return v.retry(errDraftMoved, v.confirmDiscard)
	}
	return v.startJob(job.Job{Kind: job.Discard, KnowledgeBase: v.status.Name, IfDraft: v.status.DraftID, ImportID: v.query.Get("import")})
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

func total(imports []catalog.Import) (sum kb.ValueCounts) {
	for _, i := range imports {
		sum.Added += i.Values.Added
		sum.Changed += i.Values.Changed
		sum.Removed += i.Values.Removed
	}
	return sum
}

// Mender returns the latest import in the draft that brought an import's rejects back, or nil.
func (f frame) Mender(importID string) *catalog.Import {
	for _, i := range slices.Backward(f.v.status.Draft) {
		if slices.Contains(rejects.Of(i.Source), importID) {
			return &i
		}
	}
	return nil
}
