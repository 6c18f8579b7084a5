package parallel

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
)

func TestALoadOutlastsTheCallerThatStartedIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared Shared[int]
		loads, release := 0, make(chan struct{})
		load := func(ctx context.Context) (int, error) {
			loads++
			<-release
			return loads, ctx.Err()
		}
		var callers sync.WaitGroup
		call := func(ctx context.Context, want int, wantErr error) {
			callers.Go(func() {
				if got, err := shared.Load(ctx, "k", load); got != want || !errors.Is(err, wantErr) {
					t.Errorf("got %d, %v", got, err)
				}
			})
			synctest.Wait()
		}
		impatient, leave := context.WithCancel(t.Context())
		call(impatient, 0, context.Canceled)
		leave()
		synctest.Wait()
		call(t.Context(), 1, nil)
		close(release)
		callers.Wait()
	})
}
