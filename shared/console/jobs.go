package console

import (
	"net/http"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/role"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
)

// jobPages is how the console treats a job.
type jobPages struct {
	role    role.Role // that may start it, and see it
	section string
	doing   string
	show    func() error // once it is Done
	next    func() error // takes its page's form; nil if it has none
}

func (v *visit) pagesOf(j job.Job) jobPages {
	const editor, publisher = role.Editor, role.Publisher
	leadTo := func(path string, query ...string) func() error {
		return func() error { return v.goTo(v.address(path, query...)) }
	}
	released := leadTo("/versions", noticeKey, "same")
	if j.HasPublished() {
		released = leadTo("/versions", noticeKey, "published")
	}
	switch work := j.Task.Work.(type) {
	case *job.Look:
		section := v.pagesOf(job.Job{Task: work.For}).section
		return jobPages{
			editor, section, "Reading the file", with(v.showFirstRows, j, work), with(v.afterFirstRows, j, work),
		}
	case *job.Preview:
		return jobPages{
			editor, "import", "Checking the file", with(v.showPreview, j, work), with(v.afterPreview, j, work),
		}
	case *job.Import:
		return jobPages{editor, "import", "Importing", with(v.showImported, j, work), nil}
	case *job.ListRejects:
		return jobPages{
			role.Viewer, "import", "Reading the rejected rows", leadTo("/rejects", "import", work.ImportID), nil,
		}
	case *job.Cleanse:
		return jobPages{editor, "cleanse", "Cleansing", with(v.showCleansed, j, work), with(v.cleanseAgain, j, work)}
	case *job.Discover:
		return jobPages{editor, "discover", "Grouping the spellings", leadTo("/proposals", "id", j.ID), nil}
	case *job.Match:
		return jobPages{
			editor, "match", "Finding duplicates", with(v.showGroups, j, work), with(v.afterGroups, j, work),
		}
	case *job.MatchDownload:
		back := choice{address("/job", "id", work.MatchID), "Back to the groups"}
		return jobPages{
			editor, "match", "Preparing the download", func() error { return v.showDownload(j, work.Result, back) },
			nil,
		}
	case *job.Export:
		show := func() error {
			return v.showDownload(j, work.Result, choice{v.address("/overview"), "Back to the domains"})
		}
		return jobPages{role.Viewer, "domains", "Preparing the download", show, nil}
	case *job.Drop:
		return jobPages{editor, "domains", "Deleting the domain", leadTo("/overview", noticeKey, "saved"), nil}
	case *job.Discard:
		return jobPages{publisher, "review", "Discarding", leadTo("/review", noticeKey, "discarded"), nil}
	case *job.Rollback:
		return jobPages{publisher, "versions", "Rolling back", released, nil}
	case *job.Publish:
		return jobPages{publisher, "review", "Publishing", released, nil}
	}
	return jobPages{publisher, "", "Working", v.showNoSuchPage, nil}
}

func with[W job.Work](serve func(job.Job, W) error, j job.Job, work W) func() error {
	return func() error { return serve(j, work) }
}

// ofJob is a page of the job that the address names, for someone who may see it.
func ofJob(serve func(*visit, job.Job) error) func(*visit) error {
	return func(v *visit) error {
		j, err := v.jobs.Job(v.ctx, v.query.Get("id"))
		if err != nil {
			return err
		}
		pages := v.pagesOf(j)
		if err := v.require(pages.role); err != nil {
			return err
		}
		v.section = pages.section
		if err := v.enterIfThere(j.KnowledgeBase); err != nil {
			return err
		}
		return serve(v, j)
	}
}

func (v *visit) order(knowledgeBase string) job.Order {
	return job.Order{By: v.session.Name, KnowledgeBase: knowledgeBase}
}

// startJob leads to the new job's page.
func (v *visit) startJob(knowledgeBase string, work job.Work) error {
	return v.goToJob(v.jobs.Start(v.ctx, v.order(knowledgeBase), work))
}

func (v *visit) goToJob(id string, err error) error {
	if err != nil {
		return err
	}
	return v.goTo(address("/job", "id", id))
}

// jobView is a job that has no result to show: not yet, or not at all.
type jobView struct {
	job.Job
	job.Progress
	FileName  string
	Why       string
	CanGoBack bool // to its columns
}

func (v *visit) showJob(j job.Job) (err error) {
	pages, view := v.pagesOf(j), jobView{Job: j}
	look, isLook := j.Task.Work.(*job.Look)
	if work, readsFile := j.Task.Work.(job.FileWork); readsFile {
		_, isImport := work.(*job.Import)
		view.FileName, view.CanGoBack = work.Source().File.Name, !isImport
	} else if isLook {
		view.FileName = look.Purpose().Source().File.Name
	}
	switch {
	case j.State == job.Done, j.State == job.Refused && isLook: // whose page says how else the file can be read
		return pages.show()
	case j.State != job.Running:
		return v.showStopped(view)
	}
	if view.Progress, err = v.jobs.Progress(v.ctx, j); err != nil {
		return err
	}
	v.complain.status = http.StatusAccepted
	return render(v, "progress", pages.doing, view)
}

func (v *visit) showStopped(view jobView) error {
	title := "The work was cut off"
	switch view.State {
	case job.Refused:
		mistake := view.Problem
		if mistake.Reason == problem.DraftMoved {
			mistake = problem.Of(steward.ErrDraftMoved)
		}
		title, view.Why = "This cannot be done", say(mistake.Message)
		v.complain.status = problem.HTTPStatus(mistake.Code)
	case job.Cancelled:
		title, view.Why = "The work is cancelled", "It has changed nothing."
	case job.Lost:
		view.Why = "The server stopped before it was done. It has changed nothing."
		v.complain.status = http.StatusUnprocessableEntity
	default:
		view.Why = "A fault has stopped it, and it has changed nothing. " + adviceOnFault(view.ID)
		v.complain.status = http.StatusInternalServerError
	}
	return render(v, "stopped", title, view)
}

func (v *visit) continueJob(j job.Job) error {
	pages := v.pagesOf(j)
	work, readsFile := j.Task.Work.(job.FileWork)
	_, isLook := j.Task.Work.(*job.Look)
	_, isImport := work.(*job.Import)
	switch {
	case readsFile && !isImport && (v.field("do") == "back" || v.field("go") == "back"):
		return v.startJob(j.KnowledgeBase, job.LookFor(work))
	case pages.next != nil && (j.State == job.Done || j.State == job.Refused && isLook):
		return v.retry(pages.next(), pages.show)
	}
	return errNoSuchPage
}

func (v *visit) runAgain(j job.Job) error { return v.goToJob(v.jobs.Again(v.ctx, v.session.Name, j)) }

func (v *visit) cancelJob(j job.Job) error { return v.goToJob(j.ID, v.jobs.Cancel(v.ctx, j.ID)) }

func (v *visit) sendJobFile(j job.Job) error {
	if files, at := j.Downloads(), v.asked("file"); at < len(files) && files[at].Key != "" {
		return v.send(files[at])
	}
	return errNoSuchPage
}
