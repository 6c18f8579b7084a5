package job

import (
	"cmp"
	"context"
	"errors"
	"time"

	"dqs/shared/internal/knowledge/ledger"
)

// Manager takes requests for jobs, and says how they stand.
type Manager struct {
	Runner
	// Launch arranges for Run to be called. After a double click it may be given the same id twice.
	Launch func(ctx context.Context, id string) error
	// LostBefore returns a cutoff time. A job that began before it and has not ended counts as Lost.
	LostBefore func() time.Time
}

// Order says for whom a job is, and where.
type Order struct{ By, KnowledgeBase string }

// Start returns the id of a new job.
func (m Manager) Start(ctx context.Context, order Order, work Work) (string, error) {
	return m.start(ctx, NewID(), order, work)
}

func (m Manager) start(ctx context.Context, id string, order Order, work Work) (string, error) {
	j := Job{ID: id, By: order.By, At: ledger.Now(), KnowledgeBase: order.KnowledgeBase, Task: Task{work}}
	if err := save(ctx, m, keyOf(id, jobRecord), j); err != nil {
		return "", err
	}
	if err := m.Launch(ctx, id); err != nil {
		return "", errors.Join(err, m.Abandon(ctx, id))
	}
	m.awaitBriefly(ctx, id)
	return id, nil
}

// awaitBriefly spares a quick job its progress page.
func (m Manager) awaitBriefly(ctx context.Context, id string) {
	for wait := 5 * time.Millisecond; wait < 400*time.Millisecond && pause(ctx, wait); wait = wait * 3 / 2 {
		if ended, err := m.Has(ctx, keyOf(id, outcomeRecord)); ended || err != nil {
			return
		}
	}
}

// successor returns the job that has followed another and is not spent. If there is none, only its ID is set.
func (m Manager) successor(ctx context.Context, id string, isSpent func(Job) (bool, error)) (Job, error) {
	for {
		id = idOf(id) // so that a second click starts nothing
		j, err := m.Job(ctx, id)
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
func (m Manager) startAfter(ctx context.Context, id string, order Order, work Work) (string, error) {
	next, err := m.successor(ctx, id, nil)
	if err != nil || next.Task.Work != nil {
		return next.ID, err
	}
	return m.start(ctx, next.ID, order, work)
}

// Again runs the work of a job that was cut off. Its upload is still there.
func (m Manager) Again(ctx context.Context, by string, j Job) (string, error) {
	if !j.CanRunAgain() {
		return j.ID, nil
	}
	asked, found, err := m.record(ctx, j.ID, jobRecord)
	if !found {
		return "", cmp.Or(err, errExpired)
	}
	return m.startAfter(ctx, j.ID, Order{by, j.KnowledgeBase}, asked.Task.Work)
}

// Job returns a job as it truly stands, even if its outcome could not be recorded.
func (m Manager) Job(ctx context.Context, id string) (Job, error) {
	j, err := m.stored(ctx, id)
	if err != nil {
		return j, err
	}
	if j.State == Running && j.At.Before(m.LostBefore()) {
		j.State = Lost
	}
	return m.withStoredOutcome(ctx, j)
}

// Cancel asks a job to stop. One that has already committed stays Done.
func (m Manager) Cancel(ctx context.Context, id string) error {
	err := save(ctx, m, keyOf(id, cancelRecord), true)
	m.awaitBriefly(ctx, id)
	return err
}

// Progress is how far a running job has got.
type Progress struct {
	Percent     int // of its file; 0 if that says nothing
	IsCancelled bool
}

// Progress is for a job that is Running.
func (m Manager) Progress(ctx context.Context, j Job) (p Progress, err error) {
	if p.IsCancelled, err = m.Has(ctx, keyOf(j.ID, cancelRecord)); err != nil {
		return p, err
	}
	read, _, err := load[int64](ctx, m, keyOf(j.ID, progressRecord))
	if work, readsFile := j.Task.Work.(FileWork); readsFile && read < work.Source().File.Bytes {
		p.Percent = int(100 * read / work.Source().File.Bytes)
	}
	return p, err
}
