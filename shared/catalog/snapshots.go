package catalog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"dqs/shared/internal/knowledge/published"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
)

// Bucket is where snapshots go.
type Bucket = published.Bucket

// Snapshot is a version whose files are complete.
type Snapshot struct {
	KnowledgeBase string    `json:"knowledgeBase"`
	Version       int       `json:"version"`
	Manifest      string    `json:"manifest"` // its key
	PublishedAt   time.Time `json:"publishedAt"`
}

// WriteSnapshots makes sure that each version in the outbox has its snapshot, and
// then calls announce, oldest first. A version stays in the outbox until
// MarkAnnounced. One knowledge base's failure does not hold up the others.
func (c *Catalog) WriteSnapshots(ctx context.Context, bucket Bucket, announce func(Snapshot) error) error {
	var bases []store.KnowledgeBase
	err := c.store().Read(ctx, func(t *store.Tx) (err error) {
		bases, err = t.KnowledgeBasesInOutbox(ctx)
		return err
	})
	for _, k := range bases {
		failure := c.store().ReadOutbox(ctx, func(t *store.Tx) error {
			return writeSnapshots(ctx, published.Writer{Tx: t, Base: k, Bucket: bucket}, announce)
		})
		if errors.Is(failure, store.ErrOutboxBusy) {
			break
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("the snapshot of %s: %w", text.Quote(k.Name), failure))
		}
	}
	return err
}

func writeSnapshots(ctx context.Context, w published.Writer, announce func(Snapshot) error) error {
	versions, err := w.Tx.Unannounced(ctx, w.Base)
	if err != nil {
		return err
	}
	for _, v := range versions {
		m, err := w.Write(ctx, v)
		if err != nil {
			return err
		}
		published := Snapshot{
			KnowledgeBase: m.KnowledgeBase, Version: m.Version, Manifest: m.Key, PublishedAt: m.PublishedAt,
		}
		if err := announce(published); err != nil {
			return err
		}
	}
	return nil
}

// MarkAnnounced takes a version out of the outbox. It is safe to repeat.
func (c *Catalog) MarkAnnounced(ctx context.Context, knowledgeBase string, version int) error {
	return c.store().MarkAnnounced(ctx, knowledgeBase, version)
}
