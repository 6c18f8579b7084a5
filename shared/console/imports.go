package console

import (
	"cmp"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/text"
)

func (v *visit) showImport() error {
	if err := cmp.Or(v.enterIfThere(cmp.Or(v.query.Get("kb"), v.field("kb"))), v.allowUploads()); err != nil {
		return err
	}
	return render(v, "import", "Import a file", struct{}{})
}

func (v *visit) startImport() error {
	name := text.Normalize(cmp.Or(v.query.Get("kb"), v.field("kb")))
	if err := v.enterIfThere(name); err != nil {
		return err
	}
	file, noFile := v.uploaded("file")
	domain, badDomain := v.targetInForm()
	if err := cmp.Or(problem.About("kb", definition.CheckName("knowledge base", name)), badDomain, noFile); err != nil {
		return v.retry(err, v.showImport)
	}
	load, err := job.NewImportRequest(v.ctx, v.steward, v.base, domain, file)
	if err != nil {
		return err
	}
	return v.startJob(name, job.LookFor(&job.Preview{ImportRequest: load}))
}

// targetInForm returns the domain that is chosen, or else the new one that is named.
func (v *visit) targetInForm() (steward.Ref, error) {
	if !v.ticked("domain") {
		ref, err := v.base.NewRef(v.field("new_domain"))
		return ref, problem.About("new_domain", err)
	}
	domain, err := v.base.Domain(v.field("domain"))
	return domain.Ref, problem.About("domain", err)
}

// NameNow is for a page of a job, whose domain may have been renamed since.
func (f frame) NameNow(ref steward.Ref) string { return f.v.base.NameNow(ref) }

func (v *visit) showPreview(_ job.Job, preview *job.Preview) error {
	return render(v, "preview", "Preview", preview)
}

func (v *visit) afterPreview(j job.Job, preview *job.Preview) error {
	return v.goToJob(v.jobs.Accept(v.ctx, v.steward, v.base, j, preview))
}

func (v *visit) showImported(j job.Job, load *job.Import) error {
	if v.base.Name == "" && load.Failure != nil { // it failed, and so made no knowledge base
		return load.Failure
	}
	return v.goTo(address("/change", "kb", cmp.Or(v.base.Name, j.KnowledgeBase), "import", j.ID))
}
