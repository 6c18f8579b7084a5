package job

import (
	"context"
	"errors"
	"sync"
	"time"
)

// lanes limit how many jobs run at once, since each may hold a whole file.
type lanes struct{ long, looks chan struct{} }

// enter waits for the work's turn. A short write never waits, and a look at a file only for other looks.
func (l *lanes) enter(ctx context.Context, work Work) (leave func(), err error) {
	if l == nil {
		return func() {}, nil
	}
	lane := l.long
	switch work.(type) {
	case *Publish, *Discard, *Rollback, *Drop:
		return func() {}, nil
	case *Look, *ListRejects:
		lane = l.looks
	}
	select {
	case lane <- struct{}{}:
		return func() { <-lane }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Pool runs jobs in this process, as the state machine does on AWS.
type Pool struct {
	runner  Runner
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	ids     sync.Map // of the jobs that run
}

// NewPool returns a Pool, which the caller must stop.
func NewPool(runner Runner) *Pool {
	const atOnce = 4
	runner.lanes = &lanes{long: make(chan struct{}, atOnce), looks: make(chan struct{}, atOnce)}
	ctx, cancel := context.WithCancel(context.Background())
	return &Pool{runner: runner, ctx: ctx, cancel: cancel}
}

// Start returns at once. It does nothing for a job that is running.
func (p *Pool) Start(_ context.Context, id string) error {
	if _, isRunning := p.ids.LoadOrStore(id, true); !isRunning {
		p.running.Go(func() {
			defer p.ids.Delete(id)
			p.runToEnd(id)
		})
	}
	return nil
}

// runToEnd tries again after a fault, which may pass, as a full disk does.
func (p *Pool) runToEnd(id string) {
	const attempts, firstPause, longestPause = 3, 100 * time.Millisecond, 5 * time.Second
	wait := firstPause
	for attempt := 1; ; attempt, wait = attempt+1, min(3*wait, longestPause) {
		_, err := p.runner.Run(p.ctx, id)
		if err == nil {
			return
		}
		p.runner.Log.Error("a job failed", "attempt", attempt, "error", err.Error())
		if attempt == attempts || !pause(p.ctx, wait) {
			break
		}
	}
	for {
		err := p.runner.Abandon(context.WithoutCancel(p.ctx), id)
		if err == nil || errors.Is(err, errExpired) || !pause(p.ctx, longestPause) {
			return
		}
	}
}

// Stop cancels the jobs, each of which is rolled back. It does not wait long for one that is slow to notice.
func (p *Pool) Stop() {
	const patience = 3 * time.Second
	p.cancel()
	stopped := make(chan struct{})
	go func() {
		p.running.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(patience):
	}
}
