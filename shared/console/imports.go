package console

import (
	"cmp"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

func (v *visit) showImport() error {
	if err := cmp.Or(v.enterIfThere(v.query.Get("kb")), v.allowUploads()); err != nil {
		return err
	}
	return render(v, "import", "Import a file", struct{}{})
}

func (v *visit) startImport() error {
	look := job.Job{
		Kind:          job.Look,
		Purpose:       job.Preview,
		KnowledgeBase: text.Normalize(cmp.Or(v.query.Get("kb"), v.field("kb"))),
		Domain:        text.Normalize(cmp.Or(v.field("domain"), v.field("new_domain"))),
		Settings:      kb.Settings{Create: new(v.field("domain") == "")},
	}
	var noFile error
	look.File, noFile = v.uploaded("file")
	err := cmp.Or(definition.CheckName("knowledge base", look.KnowledgeBase), definition.CheckName("domain", look.Domain), noFile)
	if err != nil {
		return v.retry(err, v.showImport)
	}
	return v.startJob(look)
}

func (v *visit) showPreview(f finished) error {
	if err := f.failure(); err != nil {
		return err
	}
	return render(v, "preview", "Preview", f)
}

func (v *visit) afterPreview(f finished) error {
	if v.field("do") == "back" {
		return v.lookAgain(f.Job)
	}
	load := f.Job
	load.Kind = job.Import
	// The same preview starts a second import only if the first has left nothing.
	for load.ID = job.IDAfter(f.ID); ; load.ID = job.IDAfter(load.ID) {
		if _, err := v.jobs.Job(v.ctx, load.ID); kb.AsProblem(err) != nil {
			break
		}
		if leftNothing, err := v.leftNothing(load.ID); err != nil {
			return err
		} else if !leftNothing {
			return v.goTo(address("/job", "id", load.ID))
		}
	}
	// Adding can undo nobody's work. The other modes do only what the preview has shown.
	if f.Result != nil && f.Result.Mode != kb.Add {
		if load.IfDraft = f.DraftID; f.DraftID != v.status.DraftID {
			again := f.Job
			again.ID, again.IsRepeated = "", true
			return v.startJob(again)
		}
	}
	return v.startJob(load)
}

func (v *visit) leftNothing(importID string) (bool, error) {
	outcome, ended, err := v.jobs.Outcome(v.ctx, importID)
	if !ended || outcome.Result == nil || outcome.Result.Outcome == kb.Failed {
		return ended, err
	}
	page, err := v.store.FindChanges(v.ctx, catalog.ChangeFilter{KnowledgeBase: v.status.Name, ImportID: importID, Limit: 1})
	return err == nil && page.Imports[0].State == kb.StateDiscarded, err
}

func (v *visit) showImported(f finished) error {
	if err := f.failure(); err != nil {
		return err
	}
	if v.status.Name == "" { // it failed, and so made no knowledge base
		return &kb.Problem{Code: cmp.Or(f.Result.ErrorCode, kb.NotFound), Message: f.Result.Error}
	}
	return v.goTo(v.address("/change", "import", f.ID))
}
