package snapshot

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/kb"
)

// slowStore has every domain. Reading CITY takes until the test opens the gate, and PLACE combines it with STATE.
type slowStore struct {
	cache     Cache
	gate      chan struct{}
	cityReads atomic.Int32
}

func (s *slowStore) source(ctx context.Context) Source {
	return func(name string) (Stored, error) {
		named := definition.Named{Name: strings.ToUpper(name), Definition: definition.Bare(kb.String)}
		if named.Name == "PLACE" {
			named.Definition.Fields = []string{"City", "State"}
		}
		return Stored{Named: named, Read: func(visit func(kb.Value)) ([]string, error) {
			if named.Name != "CITY" {
				return nil, nil
			}
			s.cityReads.Add(1)
			visit(kb.Value{Text: "Bonn"})
			select {
			case <-s.gate:
				visit(kb.Value{Text: "Ulm"})
				return nil, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}}, nil
	}
}

type call struct {
	snapshot *Snapshot
	err      error
	hasEnded atomic.Bool
}

// start returns when the call has ended, or can go no further.
func (s *slowStore) start(ctx context.Context, version int, domain string) *call {
	c := &call{}
	go func() {
		shared := s.cache.use(versionID{knowledgeBase: "Geo", number: version}, version)
		c.snapshot, c.err = shared.with(ctx, s.source(ctx), domain)
		c.hasEnded.Store(true)
	}()
	synctest.Wait()
	return c
}

func (s *slowStore) openGate() {
	close(s.gate)
	synctest.Wait()
}

func (c *call) got(t *testing.T, domain string) *Domain {
	t.Helper()
	if !c.hasEnded.Load() {
		t.Fatalf("the call for %s is still waiting", domain)
	}
	if c.err != nil || c.snapshot.Domain(domain) == nil {
		t.Fatalf("the call did not get %s: %v", domain, c.err)
	}
	return c.snapshot.Domain(domain)
}

func TestASlowLoadHoldsUpNobodyWhoDoesNotNeedIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &slowStore{gate: make(chan struct{})}
		kept := s.start(t.Context(), 1, "State").got(t, "State")
		slow := s.start(t.Context(), 1, "City")
		if s.start(t.Context(), 1, "State").got(t, "State") != kept {
			t.Error("a cached domain was read again")
		}
		s.start(t.Context(), 1, "Street").got(t, "Street")
		s.start(t.Context(), 2, "State").got(t, "State")
		if slow.hasEnded.Load() {
			t.Fatal("the slow load has ended too early to show anything")
		}
		s.openGate()
		slow.got(t, "City")
		if s.start(t.Context(), 1, "City").snapshot.Domain("Street") == nil {
			t.Error("what was loaded meanwhile is lost")
		}
	})
}

func TestManyCallersReadAMissingDomainOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &slowStore{gate: make(chan struct{})}
		var calls []*call
		for _, domain := range []string{"City", "city", "Place", "City", "Place"} {
			calls = append(calls, s.start(t.Context(), 1, domain))
		}
		s.openGate()
		for i, c := range calls {
			if city := c.got(t, "City"); city != calls[0].got(t, "City") || city.Len() != 2 {
				t.Errorf("call %d has a domain of its own, or one that is not whole", i)
			}
		}
		if calls[2].got(t, "Place") != calls[4].got(t, "Place") || s.cityReads.Load() != 1 {
			t.Errorf("the composite was built twice, or its field was read %d times", s.cityReads.Load())
		}
	})
}

func TestACancelledCallerEndsAtOnceAndFailsNoOther(t *testing.T) {
	for name, cancelled := range map[string]int{"the one that reads": 0, "one that waits": 1} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &slowStore{gate: make(chan struct{})}
				ctx, cancel := context.WithCancel(t.Context())
				contexts := []context.Context{t.Context(), t.Context(), t.Context()}
				contexts[cancelled] = ctx
				var calls []*call
				for _, ctx := range contexts {
					calls = append(calls, s.start(ctx, 1, "City"))
				}
				cancel()
				synctest.Wait()
				if c := calls[cancelled]; !c.hasEnded.Load() || !errors.Is(c.err, context.Canceled) {
					t.Errorf("the cancelled call goes on, or ended with %v", c.err)
				}
				s.openGate()
				for i, c := range calls {
					if i != cancelled && c.got(t, "City").Len() != 2 {
						t.Errorf("call %d has a domain that is not whole", i)
					}
				}
			})
		})
	}
}

func TestACacheKeepsFourVersionsAndOnlyOnePublished(t *testing.T) {
	var cache Cache
	version := func(number int) versionID { return versionID{knowledgeBase: "Geo", number: number} }
	published := cache.use(version(1), 0)
	cache.use(version(2), 0)
	first := cache.use(version(1), 1)
	if first == published {
		t.Error("a version is kept after another was published in its place")
	}
	if cache.use(version(2), 2) != cache.use(version(2), 0) {
		t.Error("the published version is kept twice")
	}
	if cache.use(version(3), 3); cache.use(version(1), 1) != first {
		t.Error("one of the last four is forgotten")
	}
	for number := 4; number < 8; number++ {
		cache.use(version(number), number)
	}
	again := cache.use(version(1), 1)
	if again == first {
		t.Error("more than four are kept")
	}
	current := cache.use(version(2), 0)
	for number := range 8 {
		cache.use(versionID{knowledgeBase: fmt.Sprint("Other ", number), number: 1}, 0)
		cache.use(version(10+number), 10+number)
	}
	if cache.use(version(2), 0) != current {
		t.Error("other versions push out a published one")
	}
	if again = cache.use(version(1), 1); cache.use(versionID{"Geo", 1, time.Unix(1, 0)}, 1) == again {
		t.Error("a restored database's version is taken for the one that had its number")
	}
}
