package console

import (
	"context"
	"errors"
	"sync"

	"dqs/shared/console/internal/job"
)

// workers run jobs in this process.
type workers struct {
	runner  job.Runner
	ctx     context.Context
	cancel  context.CancelFunc
	turns   chan struct{}
	running sync.WaitGroup
}

func newWorkers(runner job.Runner) *workers {
	const atOnce = 4 // each may hold a whole file
	ctx, cancel := context.WithCancel(context.Background())
	return &workers{runner: runner, ctx: ctx, cancel: cancel, turns: make(chan struct{}, atOnce)}
}

func (w *workers) start(_ context.Context, id string) error {
	w.running.Go(func() {
		w.turns <- struct{}{}
		defer func() { <-w.turns }()
		if _, err := w.runner.Run(w.ctx, id); err != nil {
			err = errors.Join(err, w.runner.Abandon(context.WithoutCancel(w.ctx), id))
			w.runner.Log.Error("a job failed", "error", err.Error())
		}
	})
	return nil
}

func (w *workers) stop() {
	w.cancel()
	w.running.Wait()
}
