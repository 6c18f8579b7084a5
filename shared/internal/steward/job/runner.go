package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/kb"
)

// Runner does jobs.
type Runner struct {
	Storage
	Store    func(context.Context) (*catalog.Catalog, error)
	Config   func(ctx context.Context, knowledgeBase string) (kb.Config, error)
	Defaults kb.Settings
	Log      *slog.Logger

	lanes *lanes // nil if a job never waits for others
}

// Steward returns a Steward that acts in the actor's name.
func (r Runner) Steward(ctx context.Context, actor string) (steward.Steward, error) {
	store, err := r.Store(ctx)
	return steward.Steward{Catalog: store, Config: r.Config, Actor: actor}, err
}

// run is one job at work.
type run struct {
	Runner
	Job
	steward steward.Steward
}

var (
	errCancelled = errors.New("the job was cancelled")
	errTooSlow   = problem.New(kb.Refused, problem.TooSlow,
		"this took longer than a job may, and nothing is left half done: split the file")
)

// Run does a job that has not ended, and records how it ends. After an error it
// has not ended: run it again, or Abandon it.
func (r Runner) Run(ctx context.Context, id string) (Job, error) {
	j, err := r.stored(ctx, id)
	if err != nil || j.State != Running {
		return j, err
	}
	err = r.attempt(ctx, j)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = errTooSlow
	}
	switch j.Problem = problem.Of(err); {
	case err == nil:
		j.State = Done
	case errors.Is(err, errCancelled):
		j.State = Cancelled
	case j.Problem != nil:
		j.State = Refused
	default:
		return j, fmt.Errorf("the console's job %s: %w", id, err)
	}
	return r.end(context.WithoutCancel(ctx), j)
}

func (r Runner) attempt(ctx context.Context, j Job) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if isCancelled, err := r.Has(ctx, keyOf(j.ID, cancelRecord)); err != nil {
		return err
	} else if isCancelled {
		return errCancelled
	}
	go r.watchForCancel(ctx, j.ID, cancel)
	err := parallel.Safely(func() error {
		leave, err := r.lanes.enter(ctx, j.Task.Work)
		if err != nil {
			return err
		}
		defer leave()
		s, err := r.Steward(ctx, j.By)
		if err != nil {
			return err
		}
		return j.Task.run(ctx, run{r, j, s})
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// watchForCancel looks among the files, since another process may serve the page.
func (r Runner) watchForCancel(ctx context.Context, id string, cancel context.CancelCauseFunc) {
	for pause(ctx, 500*time.Millisecond) {
		if isCancelled, _ := r.Has(ctx, keyOf(id, cancelRecord)); isCancelled { // after an error, look again
			cancel(errCancelled)
		}
	}
}

// pause reports false if ctx has ended meanwhile.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return true
	case <-ctx.Done():
		return false
	}
}

// Abandon ends a job whose process has died, or keeps failing.
func (r Runner) Abandon(ctx context.Context, id string) error {
	j, err := r.stored(ctx, id)
	if err != nil || j.State != Running {
		return err
	}
	j.State = Faulted
	_, err = r.end(ctx, j)
	return err
}

func (r Runner) end(ctx context.Context, j Job) (Job, error) {
	j, err := r.withStoredOutcome(ctx, j)
	if err != nil && j.State != Faulted { // else whoever shows the job asks the store again
		return j, err
	}
	return j, save(ctx, r, keyOf(j.ID, outcomeRecord), j)
}

// withStoredOutcome returns a job as Done if its operation is in the store, whatever else was thought of it.
// It may have been stopped between its commit and the record of its outcome.
func (r Runner) withStoredOutcome(ctx context.Context, j Job) (Job, error) {
	w, writes := j.Task.Work.(writer)
	if !writes || j.State == Done {
		return j, nil
	}
	s, err := r.Steward(ctx, j.By)
	if err != nil {
		return j, err
	}
	again := run{r, j, s}
	if landed, err := w.hasLanded(ctx, again); err != nil || !landed {
		return j, err
	}
	if err := j.Task.run(ctx, again); err != nil {
		return j, err
	}
	j.State, j.Problem = Done, nil
	return j, nil
}

// offer writes a file to download. A job has one at most for each purpose.
func (r run) offer(ctx context.Context, purpose, name string, write func(io.Writer) error) (File, error) {
	file := File{Key: keyOf(r.ID, purpose), Name: segment(name)}
	return file, r.Put(ctx, file.Key, write)
}
