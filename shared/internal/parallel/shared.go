package parallel

import (
	"context"

	"golang.org/x/sync/singleflight"
)

// Shared lets the callers that need the same slow thing wait for one load of it. The zero value is ready to use.
type Shared[V any] struct{ loading singleflight.Group }

// Load returns the result of load, or of the one that is already running for the same key.
//
// A load continues even if its callers give up. Otherwise one that takes longer than they wait would never finish.
func (s *Shared[V]) Load(ctx context.Context, key string, load func(context.Context) (V, error)) (none V, _ error) {
	done := s.loading.DoChan(key, func() (any, error) {
		var loaded V
		err := Safely(func() (err error) {
			loaded, err = load(context.WithoutCancel(ctx))
			return err
		})
		return loaded, err
	})
	select {
	case <-ctx.Done():
		return none, context.Cause(ctx)
	case result := <-done:
		loaded, _ := result.Val.(V) // fails only for a nil interface, which is the zero value
		return loaded, result.Err
	}
}
