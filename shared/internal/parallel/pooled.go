package parallel

import (
	"context"
	"runtime"
	"sync"
)

// Pooled lets callers that ask the same question at about the same time share one answer.
//
// Unlike with singleflight, no caller gets an answer whose computation began before it asked. Callers that arrive
// during one computation share the next one. The zero value is ready to use.
type Pooled[K comparable, V any] struct {
	mutex sync.Mutex
	next  map[K]*round[V] // has a key while a goroutine works for it; the value is nil if nobody waits
}

type round[V any] struct {
	work   func(context.Context) (V, error)
	ctx    context.Context
	cancel context.CancelFunc
	askers int // who still wait

	done   chan struct{}
	answer V
	err    error
}

// Ask returns the result of work, or of another caller's work for the same key. The work is
// cancelled once no caller is waiting for it.
func (p *Pooled[K, V]) Ask(ctx context.Context, key K, work func(context.Context) (V, error)) (answer V, err error) {
	r := p.join(key, work)
	select {
	case <-r.done:
		return r.answer, r.err
	case <-ctx.Done():
		p.leave(key, r)
		return answer, context.Cause(ctx)
	}
}

func (p *Pooled[K, V]) join(key K, work func(context.Context) (V, error)) *round[V] {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	r, isServed := p.next[key]
	if r == nil {
		r = &round[V]{work: work, done: make(chan struct{})}
		r.ctx, r.cancel = context.WithCancel(context.Background())
		if p.next == nil {
			p.next = map[K]*round[V]{}
		}
		p.next[key] = r
	}
	if r.askers++; !isServed {
		go p.serve(key)
	}
	return r
}

func (p *Pooled[K, V]) leave(key K, r *round[V]) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if r.askers--; r.askers == 0 {
		if r.cancel(); p.next[key] == r {
			p.next[key] = nil
		}
	}
}

func (p *Pooled[K, V]) serve(key K) {
	for {
		runtime.Gosched() // so that callers who are about to ask join this round
		r := p.take(key)
		if r == nil {
			return
		}
		r.err = Safely(func() (err error) {
			r.answer, err = r.work(r.ctx)
			return err
		})
		r.cancel()
		close(r.done)
	}
}

func (p *Pooled[K, V]) take(key K) *round[V] {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	r := p.next[key]
	if p.next[key] = nil; r == nil {
		delete(p.next, key)
	}
	return r
}
