package job

import (
	"cmp"
	"context"
	"errors"
	"time"

	"dqs/shared/internal/knowledge/ledger"
)

// Desk takes requests for jobs, and says how they stand.
type Desk struct {
	Runner
	// Launch has someone call Run. After a double click it may be given an id twice.
	Launch func(ctx context.Context, id string) error
	// LostBefore is when a job must have begun that nobody is doing any more.
	LostBefore func() time.Time
}

// Order says for whom a job is, and where.
type Order struct{ By, KnowledgeBase string }

// Start returns the id of a new job.
func (d Desk) Start(ctx context.Context, order Order, work Work) (string, error) {
	return d.start(ctx, NewID(), order, work)
}

func (d Desk) start(ctx context.Context, id string, order Order, work Work) (string, error) {
	j := Job{ID: id, By: order.By, At: ledger.Now(), KnowledgeBase: order.KnowledgeBase, Task: Task{work}}
	if err := save(ctx, d, keyOf(id, jobRecord), j); err != nil {
		return "", err
	}
	if err := d.Launch(ctx, id); err != nil {
		return "", errors.Join(err, d.Abandon(ctx, id))
	}
	d.awaitBriefly(ctx, id)
	return id, nil
}

// awaitBriefly spares a quick job its progress page.
func (d Desk) awaitBriefly(ctx context.Context, id string) {
	for wait := 5 * time.Millisecond; wait < 400*time.Millisecond && pause(ctx, wait); wait = wait * 3 / 2 {
		if ended, err := d.Has(ctx, keyOf(id, outcomeRecord)); ended || err != nil {
			return
		}
	}
}

// successor returns the job that has followed another and is not spent. If there is none, only its ID is set.
func (d Desk) successor(ctx context.Context, id string, isSpent func(Job) (bool, error)) (Job, error) {
	for {
		id = idOf(id) // so that a second click starts nothing
		j, err := d.Job(ctx, id)
		if errors.Is(err, errExpired) {
			return Job{ID: id}, nil
		}
		spent := err == nil && j.CanRunAgain()
		if err == nil && !spent && isSpent != nil {
			spent, err = isSpent(j)
		}
		if err != nil || !spent {
			return j, err
		}
	}
}

// startAfter starts work that follows something, unless it has been started and may yet succeed.
func (d Desk) startAfter(ctx context.Context, id string, order Order, work Work) (string, error) {
	next, err := d.successor(ctx, id, nil)
	if err != nil || next.Task.Work != nil {
		return next.ID, err
	}
	return d.start(ctx, next.ID, order, work)
}

// Again runs the work of a job that was cut off. Its upload is still there.
func (d Desk) Again(ctx context.Context, by string, j Job) (string, error) {
	if !j.CanRunAgain() {
		return j.ID, nil
	}
	asked, found, err := d.record(ctx, j.ID, jobRecord)
	if !found {
		return "", cmp.Or(err, errExpired)
	}
	return d.startAfter(ctx, j.ID, Order{by, j.KnowledgeBase}, asked.Task.Work)
}

// Job returns a job as it truly stands, even if its outcome could not be recorded.
func (d Desk) Job(ctx context.Context, id string) (Job, error) {
	j, err := d.stored(ctx, id)
	if err != nil {
		return j, err
	}
	if j.State == Running && j.At.Before(d.LostBefore()) {
		j.State = Lost
	}
	return d.truly(ctx, j)
}

// Cancel asks a job to stop. One that has already committed stays Done.
func (d Desk) Cancel(ctx context.Context, id string) error {
	err := save(ctx, d, keyOf(id, cancelRecord), true)
	d.awaitBriefly(ctx, id)
	return err
}

// Progress is how far a running job has got.
type Progress struct {
	Percent     int // of its file; 0 if that says nothing
	IsCancelled bool
}

// Progress is for a job that is Running.
func (d Desk) Progress(ctx context.Context, j Job) (p Progress, err error) {
	if p.IsCancelled, err = d.Has(ctx, keyOf(j.ID, cancelRecord)); err != nil {
		return p, err
	}
	read, _, err := load[int64](ctx, d, keyOf(j.ID, progressRecord))
	if work, readsFile := j.Task.Work.(FileWork); readsFile && read < work.Source().File.Bytes {
		p.Percent = int(100 * read / work.Source().File.Bytes)
	}
	return p, err
}
