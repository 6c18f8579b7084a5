// Package snapshot holds one version of a knowledge base in memory. Nothing in
// it changes once it is loaded, so runs and goroutines can share it.
package snapshot

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Snapshot is some domains of one version.
type Snapshot struct {
	KnowledgeBase string
	Version       int
	domains       []*Domain
}

// Domain returns one of the domains that were loaded, or nil.
func (s *Snapshot) Domain(name string) *Domain {
	if at := slices.IndexFunc(s.domains, func(d *Domain) bool { return kb.SameName(d.Name, name) }); at >= 0 {
		return s.domains[at]
	}
	return nil
}

// Request says what to load.
type Request struct {
	KnowledgeBase string
	Version       int // 0 for the published one
	Domains       []string
}

// Load fixes the version once, and reads each domain as of it.
func Load(ctx context.Context, s *store.Store, request Request) (snapshot *Snapshot, err error) {
	err = s.Read(ctx, func(t *store.Tx) error {
		snapshot, err = load(ctx, t, request)
		return err
	})
	return snapshot, err
}

func load(ctx context.Context, t *store.Tx, request Request) (*Snapshot, error) {
	k, err := t.KnowledgeBase(ctx, request.KnowledgeBase)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{KnowledgeBase: k.Name, Version: cmp.Or(request.Version, k.Version)}
	if snapshot.Version == 0 {
		return nil, kb.Problemf(kb.NotFound, "%s has no published version to clean against: publish it first", text.Quote(k.Name))
	}
	at, err := t.LastImportOf(ctx, k, snapshot.Version)
	if err != nil {
		return nil, err
	}
	for _, name := range request.Domains {
		if snapshot.Domain(name) != nil {
			continue
		}
		stored, err := t.Domain(ctx, k, name, at)
		if err != nil {
			return nil, err
		}
		domain := newDomain(stored.Name, stored.Definition)
		if err := t.Scan(ctx, stored, at, domain.add); err != nil {
			return nil, err
		}
		snapshot.domains = append(snapshot.domains, domain)
	}
	return snapshot, nil
}
