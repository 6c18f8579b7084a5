package parallel

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestNobodyGetsAnAnswerFromBeforeTheyAsked(t *testing.T) {
	var pooled Pooled[string, int64]
	var clock atomic.Int64
	var askers sync.WaitGroup
	for range 32 {
		askers.Go(func() {
			for range 200 {
				asked := clock.Add(1)
				if read, _ := pooled.Ask(t.Context(), "k", func(context.Context) (int64, error) { return clock.Load(), nil }); read < asked {
					t.Errorf("asked at %d, and answered as of %d", asked, read)
				}
			}
		})
	}
	askers.Wait()
}

func TestThoseWhoWaitShareARoundThatOutlastsOneOfThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pooled Pooled[string, int]
		rounds, release := 0, make(chan struct{})
		work := func(ctx context.Context) (int, error) {
			rounds++
			select {
			case <-release:
			case <-ctx.Done():
			}
			return rounds, ctx.Err()
		}
		var askers sync.WaitGroup
		ask := func(ctx context.Context, want int, wantErr error) {
			askers.Go(func() {
				if got, err := pooled.Ask(ctx, "k", work); got != want || !errors.Is(err, wantErr) {
					t.Errorf("got %d, %v", got, err)
				}
			})
			synctest.Wait()
		}
		impatient, leave := context.WithCancel(t.Context())
		ask(impatient, 0, context.Canceled)
		ask(impatient, 0, context.Canceled)
		ask(t.Context(), 2, nil)
		ask(t.Context(), 2, nil)
		leave()
		synctest.Wait()
		close(release)
		askers.Wait()
	})
}
