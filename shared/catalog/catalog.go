// Package catalog opens a store of knowledge bases, and publishes, inspects and
// undoes what was imported. An unknown name or a refusal is a kb.Problem; a
// fault of the database has kb.ErrStore in its chain.
package catalog

import (
	"context"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/store"
)

// Catalog is an open store. It is safe for concurrent use.
type Catalog struct{ handle }

type (
	handle        = store.Handle
	curationSlot  = extra.Slot[extra.Curation]
	operationSlot = extra.Slot[extra.Operation]
)

// Options say how to open a store.
type Options struct {
	// Create makes the SQLite file if there is none. Without it a missing file
	// is an empty store, and nothing is left behind.
	Create bool
	// ReadOnly writes nothing, except to upgrade a SQLite store of an older schema.
	ReadOnly bool
	// NoInstall refuses a database that has no store in it, instead of adding one.
	NoInstall bool
	// Refresh returns the URL anew after SQL Server has refused a login.
	Refresh func(context.Context) (string, error)
}

func (o Options) access() store.Access {
	switch {
	case o.ReadOnly:
		return store.ReadOnly
	case o.NoInstall:
		return store.Upgrade
	case o.Create:
		return store.Create
	}
	return store.Install
}

// Open opens a SQLite path or a sqlserver:// URL, and migrates its schema.
func Open(ctx context.Context, location string, options Options) (*Catalog, error) {
	s, err := store.Open(ctx, location, store.Options{
		Access: options.access(), Refresh: options.Refresh, RejudgeDrafts: draft.Rejudge,
	})
	if err != nil {
		return nil, err
	}
	return &Catalog{store.NewHandle(s)}, nil
}

func (c *Catalog) store() *store.Store { return store.Behind(c) }

// Close releases the connections.
func (c *Catalog) Close() error { return c.store().Close() }

// Health describes the store itself.
type Health struct {
	SchemaVersion int      `json:"schemaVersion"`
	Advice        []string `json:"advice"` // database settings that should be changed
}

// Health checks the database's settings.
func (c *Catalog) Health(ctx context.Context) (Health, error) {
	advice, err := c.store().Advice(ctx)
	return Health{SchemaVersion: store.SchemaVersion, Advice: append([]string{}, advice...)}, err
}

// reader is work on a knowledge base that exists. It may be run more than once.
type reader func(*store.Tx, store.KnowledgeBase) error

// readVersions is for work that reads nothing of the draft.
func (c *Catalog) readVersions(ctx context.Context, name string, work reader) error {
	return c.store().Read(ctx, func(t *store.Tx) error {
		k, err := t.KnowledgeBase(ctx, name)
		if err != nil {
			return err
		}
		return work(t, k)
	})
}

// readDraft lets work see one state of the draft.
func (c *Catalog) readDraft(ctx context.Context, name string, work reader) error {
	return c.store().ReadDraft(ctx, name, func(t *store.Tx, k store.KnowledgeBase) error {
		if k.ID == 0 {
			return t.NoSuchKnowledgeBase(ctx, name)
		}
		return work(t, k)
	})
}
