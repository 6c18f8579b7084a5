package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// Runner does jobs.
type Runner struct {
	Shelf
	Store    func(context.Context) (*catalog.Catalog, error)
	Config   func(ctx context.Context, knowledgeBase string) (kb.Config, error)
	Defaults kb.Settings
	Log      *slog.Logger
}

// run is one job at work.
type run struct {
	Runner
	job   Job
	store *catalog.Catalog
}

var work = map[Kind]func(run, context.Context) (Outcome, error){
	Look:     run.look,
	Preview:  run.load,
	Import:   run.load,
	Export:   run.export,
	Publish:  run.publish,
	Discard:  run.discard,
	Rollback: run.rollback,
	Drop:     run.drop,
	Cleanse:  run.cleanse,
	Discover: run.discover,
	Match:    run.match,
	Matched:  run.writeMatched,
}

// Run does a job that has not ended, and records how it ends. After an error it
// has not: run it again, or Abandon it.
func (r Runner) Run(ctx context.Context, id string) (Outcome, error) {
	j, err := r.Job(ctx, id)
	if err != nil {
		return Outcome{}, err
	}
	outcome, ended, err := r.Outcome(ctx, id)
	if ended || err != nil {
		return outcome, err
	}
	current := run{Runner: r, job: j}
	if current.store, err = r.Store(ctx); err == nil {
		outcome, err = work[j.Kind](current, ctx)
	}
	switch problem := kb.AsProblem(err); {
	case problem != nil:
		outcome = Outcome{Error: problem.Message, Code: problem.Code}
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		outcome = Outcome{Error: "this took longer than a job may, and nothing is left half done: split the file", Code: kb.Refused}
	case err != nil:
		return Outcome{}, fmt.Errorf("the console's job %s: %w", id, err)
	}
	return outcome, r.End(context.WithoutCancel(ctx), id, outcome)
}

// Abandon ends a job whose process has died.
func (r Runner) Abandon(ctx context.Context, id string) error {
	if _, err := r.Job(ctx, id); err != nil {
		return err
	}
	if _, ended, err := r.Outcome(ctx, id); ended || err != nil {
		return err
	}
	return r.End(ctx, id, faulted(id))
}

// faulted is the outcome of a job that something other than its input has stopped.
func faulted(id string) Outcome {
	const advice = "try again, and if that fails too, ask your administrator to look for %s in the log"
	return Outcome{Error: fmt.Sprintf("the work was stopped by a fault, and nothing is left half done: "+advice, id)}
}

// open reads the job's file, and notes now and then how far it has got.
func (r run) open(ctx context.Context) (io.ReadCloser, error) {
	file, err := r.Open(ctx, r.job.File.Key)
	if kb.AsProblem(err) != nil {
		return nil, kb.Problemf(kb.NotFound, "the file is no longer there, or its upload did not finish: upload it again")
	} else if err != nil {
		return nil, err
	}
	note := func(read int64) {
		_ = save(ctx, r.Files, keyOf(r.job.ID, progressRecord), read) // it is only a display
	}
	return &watched{ReadCloser: file, note: note, noted: time.Now()}, nil
}

type watched struct {
	io.ReadCloser
	note   func(read int64)
	noted  time.Time
	read   int64
	isSlow bool
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	w.read += int64(n)
	if time.Since(w.noted) > time.Second || w.isSlow && err != nil {
		w.note(w.read)
		w.noted = time.Now()
		w.isSlow = true
	}
	return n, err
}

// offer writes a file to download, and adds it to the outcome.
func (r run) offer(ctx context.Context, outcome *Outcome, name string, write func(io.Writer) error) error {
	file := File{Key: keyOf(r.job.ID, "file-"+strconv.Itoa(len(outcome.Files))), Name: segment(name)}
	outcome.Files = append(outcome.Files, file)
	return r.Put(ctx, file.Key, write)
}
