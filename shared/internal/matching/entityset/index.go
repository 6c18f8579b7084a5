package entityset

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// index is a set's records in memory, ready to be searched. It has no ids, so a decision does not outdate it.
type index struct {
	state
	keys   text.Slab // by row
	finder *linkage.Finder

	plan    method.Plan
	judging sync.Mutex // the plan's judges are for one goroutine
}

// state says what an index was made from.
type state struct {
	set     int
	cells   string
	version int // of the knowledge, if the method needs any
}

func stateOf(ctx context.Context, t *store.Tx, s Set, h header) (state, error) {
	var k store.KnowledgeBase
	var err error
	if h.Method.NeedsKnowledge() {
		k, err = t.KnowledgeBase(ctx, s.name.KnowledgeBase)
	}
	return state{h.ID, h.CellsRevision, k.Version}, err
}

func (s Set) load(ctx context.Context, began header, version int) (*index, error) {
	plan, err := s.plan(ctx, began, method.Knowledge{KnowledgeBase: s.name.KnowledgeBase, Version: version})
	if err != nil {
		return nil, err
	}
	stored, err := s.contents(ctx)
	if err := cmp.Or(err, stored.checkStillMatchedBy(began)); err != nil {
		return nil, err
	}
	p := newProposal(stored, "")
	for _, m := range stored.members {
		p.keep(m)
	}
	matcher, err := p.newMatcher(ctx, plan)
	if err != nil {
		return nil, err
	}
	x := &index{state: state{p.before.ID, p.before.CellsRevision, version}, plan: plan}
	for _, r := range p.update.Records {
		x.keys.Append(r.Key)
	}
	earlier := p.update.Earlier()
	earlier.Weights = p.before.weights
	x.finder, err = matcher.Finder(ctx, plan.Options(), earlier)
	return x, err
}

func (x *index) standard(column int, cell string, kind table.Kind) string {
	x.judging.Lock()
	defer x.judging.Unlock()
	return x.plan.Columns[column].Standard(cell, kind)
}

// Cache keeps the sets of one store that were searched last. The zero value is ready, and safe for concurrent use.
type Cache struct {
	loading parallel.Shared[*index]
	mutex   sync.Mutex
	latest  []*index // the most recently used first
}

// mostCached is how many records a Cache keeps, beyond those of the set that was used last.
const mostCached = MostRecords

func (c *Cache) get(ctx context.Context, s Set, h header, wanted state) (*index, error) {
	if x := c.use(wanted, nil); x != nil {
		return x, nil
	}
	return c.loading.Load(ctx, fmt.Sprint(wanted), func(ctx context.Context) (*index, error) {
		loaded, err := s.load(ctx, h, wanted.version)
		if err != nil {
			return nil, err
		}
		return c.use(loaded.state, loaded), nil
	})
}

// use puts an index first, and lets go of the set's others. With none given, it returns the wanted one or nil.
func (c *Cache) use(wanted state, x *index) *index {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var others []*index
	records := 0
	for _, cached := range c.latest {
		if cached.state == wanted {
			x = cached
		} else if cached.set != wanted.set {
			if records += cached.keys.Len(); records <= mostCached {
				others = append(others, cached)
			}
		}
	}
	if c.latest = others; x != nil {
		c.latest = append([]*index{x}, others...)
	}
	return x
}
