package snapshot

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"
)

// sharedVersion collects the domains of one version as goroutines read them, each domain once.
//
// Callers take turns at a domain. One that is cancelled or fails ends only its own turn.
type sharedVersion struct {
	id versionID

	mutex   sync.Mutex
	domains []*Domain                      // each comes after those that it uses
	turns   map[string]*semaphore.Weighted // by a domain's stored name
}

func newSharedVersion(id versionID) *sharedVersion {
	return &sharedVersion{id: id, turns: map[string]*semaphore.Weighted{}}
}

// with returns a Snapshot of the caller's own, which has at least those domains.
func (v *sharedVersion) with(ctx context.Context, source Source, names ...string) (*Snapshot, error) {
	for _, name := range names {
		if err := v.need(ctx, source, name); err != nil {
			return nil, err
		}
	}
	return v.snapshot(), nil
}

func (v *sharedVersion) need(ctx context.Context, source Source, name string) error {
	if v.snapshot().Domain(name) != nil {
		return nil
	}
	stored, err := source(name)
	if err != nil {
		return err
	}
	// These come first, so that nobody waits for one turn while holding another.
	if _, err := v.with(ctx, source, slices.Concat(stored.Definition.Terms, stored.Definition.Fields)...); err != nil {
		return err
	}
	turn := v.turnAt(stored.Name)
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	known := v.snapshot()
	if known.Domain(stored.Name) != nil {
		return nil
	}
	found := func(string) (Stored, error) { return stored, nil }
	d, err := known.read(found, stored.Name)
	if err == nil {
		v.add(d)
	}
	return err
}

func (v *sharedVersion) snapshot() *Snapshot {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return &Snapshot{KnowledgeBase: v.id.knowledgeBase, Version: v.id.number, domains: slices.Clone(v.domains)}
}

func (v *sharedVersion) turnAt(domain string) *semaphore.Weighted {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.turns[domain] == nil {
		v.turns[domain] = semaphore.NewWeighted(1)
	}
	return v.turns[domain]
}

func (v *sharedVersion) add(d *Domain) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.domains = append(v.domains, d)
}
