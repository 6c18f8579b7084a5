package console

import (
	"cmp"
	"net/http"
	"time"

	"dqs/shared/console/internal/access"
	"dqs/shared/console/internal/job"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/kb"
)

// jobPages is how the console treats a kind of job.
type jobPages struct {
	role  access.Role // that may start it, and see it
	doing string
	show  func(*visit, finished) error
	next  func(*visit, finished) error // takes its page's form; nil if it has none
}

// finished is a job with its outcome.
type finished struct {
	job.Job
	job.Outcome
}

func pagesOf(kind job.Kind) jobPages {
	return map[job.Kind]jobPages{
		job.Look:     {access.Editor, "Reading the file", (*visit).showGlimpse, (*visit).afterGlimpse},
		job.Preview:  {access.Editor, "Checking the file", (*visit).showPreview, (*visit).afterPreview},
		job.Import:   {access.Editor, "Importing", (*visit).showImported, nil},
		job.Cleanse:  {access.Editor, "Cleansing", (*visit).showCleansed, (*visit).afterCleansing},
		job.Discover: {access.Editor, "Grouping the spellings", (*visit).showDiscovered, nil},
		job.Match:    {access.Editor, "Finding duplicates", (*visit).showClusters, (*visit).afterClusters},
		job.Matched:  {access.Editor, "Preparing the download", (*visit).showExported, nil},
		job.Export:   {access.Viewer, "Preparing the download", (*visit).showExported, nil},
		job.Drop:     {access.Editor, "Deleting the domain", leadingTo("/overview", "saved"), nil},
		job.Discard:  {access.Publisher, "Discarding", leadingTo("/review", "discarded"), nil},
		job.Publish:  {access.Publisher, "Publishing", (*visit).showReleased, nil},
		job.Rollback: {access.Publisher, "Rolling back", (*visit).showReleased, nil},
	}[kind]
}

var jobSections = map[job.Kind]string{
	job.Preview: "import", job.Import: "import", job.Export: "domains",
	job.Cleanse: "cleanse", job.Discover: "discover", job.Match: "match", job.Matched: "match",
}

// startJob leads to the job's page. A job that has an id may be there already.
func (v *visit) startJob(j job.Job) error {
	if err := v.require(pagesOf(j.Kind).role); err != nil {
		return err
	}
	if j.ID == "" {
		j.ID = job.NewID()
	} else if _, err := v.jobs.Job(v.ctx, j.ID); err == nil {
		return v.goTo(address("/job", "id", j.ID))
	}
	j.By = v.session.Name
	j.At = ledger.Now()
	if err := v.jobs.Add(v.ctx, j); err != nil {
		return err
	}
	if err := v.start(v.ctx, j.ID); err != nil {
		_ = v.jobs.Abandon(v.ctx, j.ID) // err says more
		return err
	}
	v.awaitBriefly(j.ID)
	return v.goTo(address("/job", "id", j.ID))
}

// awaitBriefly spares a quick job its progress page.
func (v *visit) awaitBriefly(id string) {
	for pause := 5 * time.Millisecond; pause < 400*time.Millisecond; pause = pause * 3 / 2 {
		time.Sleep(pause)
		if _, ended, err := v.jobs.Outcome(v.ctx, id); ended || err != nil {
			return
		}
	}
}

// askedJob returns the job of the address, if the person may see it.
func (v *visit) askedJob() (f finished, ended bool, err error) {
	if f.Job, err = v.jobs.Job(v.ctx, v.query.Get("id")); err != nil {
		return f, false, err
	}
	if err := v.require(pagesOf(f.Kind).role); err != nil {
		return f, false, err
	}
	if f.Outcome, ended, err = v.jobs.Outcome(v.ctx, f.ID); err != nil {
		return f, false, err
	}
	v.section = jobSections[cmp.Or(f.Purpose, f.Kind)]
	return f, ended, v.enterIfThere(f.KnowledgeBase)
}

type progressView struct {
	job.Job
	Percent int // of the file; 0 if that says nothing
}

func (v *visit) showJob() error {
	f, ended, err := v.askedJob()
	if err != nil {
		return err
	}
	if ended {
		return pagesOf(f.Kind).show(v, f)
	}
	if f.At.Before(v.lostBefore()) {
		return kb.Problemf(kb.Refused, "this work was cut off, and nothing is left half done: see in the review whether it had got through, or start again")
	}
	read, err := v.jobs.BytesRead(v.ctx, f.ID)
	if err != nil {
		return err
	}
	view := progressView{Job: f.Job}
	if read < f.File.Bytes {
		view.Percent = int(100 * read / f.File.Bytes)
	}
	v.complain.status = http.StatusAccepted
	return render(v, "progress", pagesOf(f.Kind).doing, view)
}

func (v *visit) continueJob() error {
	f, ended, err := v.askedJob()
	if err != nil {
		return err
	}
	pages := pagesOf(f.Kind)
	if !ended || pages.next == nil {
		return errNoSuchPage
	}
	return v.retry(pages.next(v, f), func() error { return pages.show(v, f) })
}

func (v *visit) sendJobFile() error {
	f, _, err := v.askedJob()
	if err != nil {
		return err
	}
	if at := v.asked("file"); at < len(f.Files) {
		return v.send(f.Files[at])
	}
	return errNoSuchPage
}

// failure returns nil if the job did what it should.
func (f finished) failure() error {
	switch {
	case f.Error == "":
		return nil
	case f.Code == kb.Conflict:
		return errDraftMoved
	case f.Code == "":
		return refusal{http.StatusInternalServerError, f.Error}
	}
	return &kb.Problem{Code: f.Code, Message: f.Error}
}

func leadingTo(path, notice string) func(*visit, finished) error {
	return func(v *visit, f finished) error {
		if err := f.failure(); err != nil {
			return err
		}
		return v.goTo(v.address(path, noticeKey, notice))
	}
}
