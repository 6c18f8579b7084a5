package job

import (
	"context"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// operation is a write to the draft that a person has seen. Its id is the job's.
type operation struct{ IfDraft string }

func (operation) hasLanded(ctx context.Context, r run) (bool, error) {
	return draft.HasLanded(ctx, store.Behind(r.steward.Catalog), r.KnowledgeBase, r.ID)
}

// Publish releases the whole draft.
type Publish struct {
	operation
	Note   string
	Result kb.Publication
}

// NewPublish returns a problem unless the draft is the one that was seen.
func NewPublish(base steward.Base, seen, note string) (*Publish, error) {
	return &Publish{operation: operation{seen}, Note: strings.TrimSpace(note)}, base.CheckDraft(seen)
}

func (*Publish) kind() string { return "publish" }

func (p *Publish) run(ctx context.Context, r run) error {
	request := catalog.PublishRequest{
		KnowledgeBase: r.KnowledgeBase,
		Actor:         r.By,
		Note:          p.Note,
		Strict:        true,
		IfDraft:       p.IfDraft,
	}
	extra.Put(&request, extra.Operation{ID: r.ID})
	receipt, err := r.steward.Catalog.PublishDraft(ctx, request)
	p.Result = receipt.Publication
	return err
}

// Discard drops one import, or the whole draft.
type Discard struct {
	operation
	ImportID string
}

// NewDiscard returns a problem unless the draft is the one that was seen.
func NewDiscard(base steward.Base, seen, importID string) (*Discard, error) {
	return &Discard{operation{seen}, importID}, base.CheckDraft(seen)
}

func (*Discard) kind() string { return "discard" }

func (d *Discard) run(ctx context.Context, r run) error {
	request := catalog.DiscardRequest{
		KnowledgeBase: r.KnowledgeBase,
		Actor:         r.By,
		ImportID:      d.ImportID,
		IfDraft:       d.IfDraft,
	}
	extra.Put(&request, extra.Operation{ID: r.ID})
	_, err := r.steward.Catalog.DiscardDraft(ctx, request)
	return err
}

// Rollback publishes an earlier version again.
type Rollback struct {
	operation
	Version int
	Note    string
	Result  kb.Publication
}

// NewRollback returns a problem unless the draft is the one that was seen.
func NewRollback(base steward.Base, seen string, version int, note string) (*Rollback, error) {
	return &Rollback{operation: operation{seen}, Version: version, Note: strings.TrimSpace(note)}, base.CheckDraft(seen)
}

func (*Rollback) kind() string { return "rollback" }

func (b *Rollback) run(ctx context.Context, r run) error {
	request := catalog.RollbackRequest{
		KnowledgeBase: r.KnowledgeBase,
		Version:       b.Version,
		Actor:         r.By,
		Note:          b.Note,
		IfDraft:       b.IfDraft,
	}
	extra.Put(&request, extra.Operation{ID: r.ID})
	release, err := r.steward.Catalog.RollbackTo(ctx, request)
	b.Result = release.Publication
	return err
}

// Drop takes a domain out of the draft.
type Drop struct {
	operation
	Domain string
}

// NewDrop returns a problem unless the draft is the one that was seen.
func NewDrop(base steward.Base, seen string, domain steward.Domain) (*Drop, error) {
	return &Drop{operation{seen}, domain.Name}, base.CheckDraft(seen)
}

func (*Drop) kind() string { return "drop" }

func (d *Drop) run(ctx context.Context, r run) error {
	w := r.steward.Write(r.KnowledgeBase, extra.Curation{ID: r.ID})
	w.IfDraft = d.IfDraft
	_, err := r.steward.Catalog.DropDomain(ctx, w, d.Domain)
	return err
}

// HasPublished reports whether the job has made a version.
func (j Job) HasPublished() bool {
	switch work := j.Task.Work.(type) {
	case *Publish:
		return work.Result.Published
	case *Rollback:
		return work.Result.Published
	}
	return false
}
