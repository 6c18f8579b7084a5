package console

import (
	"cmp"

	"dqs/shared/console/internal/job"
	"dqs/shared/internal/definition"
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
	// The same preview starts a second import only if the first has left nothing.
	load := f.Job
	load.Kind = job.Import
	for load.ID = job.IDAfter(f.ID); ; load.ID = job.IDAfter(load.ID) {
		earlier, ended, err := v.jobs.Outcome(v.ctx, load.ID)
		if err != nil {
			return err
		}
		if hasFailed := ended && (earlier.Result == nil || earlier.Result.Outcome == kb.Failed); !hasFailed {
			return v.startJob(load)
		}
	}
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
