// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"runtime"

	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers is how many goroutines Each uses.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Each calls work for the numbers under n, a range at a time. A worker, from 0
// to Workers, has one range at a time, and so may keep scratch space.
func Each(ctx context.Context, n int, work func(worker, start, end int)) error {
	const most = 512
	step := min(max(n/(8*Workers()), 1), most)
	var next atomic.Int64
	take := func(worker int) error {
		for ctx.Err() == nil {
			end := int(next.Add(int64(step)))
			if end-step >= n {
				break
			}
			work(worker, end-step, min(end, n))
		}
		return context.Cause(ctx)
	}
	var all errgroup.Group
	for worker := range Workers() {
		all.Go(func() error { return Safely(func() error { return take(worker) }) })
	}
	return all.Wait()
}

// Both runs two pieces of work at once, and waits for both.
func Both(one, other func() error) error {
	var both errgroup.Group
	both.Go(func() error { return Safely(one) })
	both.Go(func() error { return Safely(other) })
	return both.Wait()
}

// Start begins work in the background. The function that it returns waits for the result, and is called once at most.
func Start[T any](work func() (T, error)) (wait func() (T, error)) {
	results, errs := make(chan T, 1), make(chan error, 1)
	go func() {
		var result T
		errs <- Safely(func() (err error) {
			result, err = work()
			return err
		})
		results <- result
	}()
	return func() (T, error) { return <-results, <-errs }
}
