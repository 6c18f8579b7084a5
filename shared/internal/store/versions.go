package store

import (
	"context"
	"time"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Version is a name for an import number: it holds that import and all before it.
type Version struct {
	Number      int
	LastImport  int
	PublishedAt time.Time
	PublishedBy string
	Note        string
	Details     ledger.Encoded[ledger.VersionDetails]
}

const selectVersions = `SELECT version, last_import, published_at, published_by, note, details FROM dqs.versions`

func (v *Version) fields() []any {
	return []any{&v.Number, &v.LastImport, (*millis)(&v.PublishedAt), &v.PublishedBy, &v.Note, &v.Details}
}

// Versions returns a knowledge base's versions from first to last.
func (t *Tx) Versions(ctx context.Context, k KnowledgeBase, first, last int) ([]Version, error) {
	return list(ctx, t, (*Version).fields,
		selectVersions+` WHERE kb_id = ? AND version BETWEEN ? AND ? ORDER BY version`, k.ID, first, last)
}

// FindVersion returns the zero value if there is none of that number.
func (t *Tx) FindVersion(ctx context.Context, k KnowledgeBase, number int) (Version, error) {
	found, err := list(ctx, t, (*Version).fields, selectVersions+` WHERE kb_id = ? AND version = ?`, k.ID, number)
	if len(found) == 0 {
		return Version{}, err
	}
	return found[0], err
}

// LastImportOf returns the import number that a version stands for. Version 0
// is the empty knowledge base; one that does not exist is a NotFound Problem.
func (t *Tx) LastImportOf(ctx context.Context, k KnowledgeBase, version int) (int, error) {
	switch {
	case version == k.Version:
		return k.LastImport, nil
	case k.Version == 0:
		return 0, problem.New(kb.NotFound, problem.NoSuchVersion,
			"there is no version %d of %q: nothing is published yet", version, k.Name)
	case version < 0 || version > k.Version:
		return 0, problem.New(kb.NotFound, problem.NoSuchVersion,
			"there is no version %d of %q: the latest is %d", version, k.Name, k.Version)
	}
	return t.number(ctx, `SELECT COALESCE(MAX(last_import), 0) FROM dqs.versions WHERE kb_id = ? AND version = ?`,
		k.ID, version)
}

// LastPublishedWithValues returns the latest import number at which a version
// has values in the domain, or 0 if none has.
func (t *Tx) LastPublishedWithValues(ctx context.Context, d Domain) (int, error) {
	return t.number(ctx, `SELECT COALESCE(MAX(number), 0) FROM dqs.imports WHERE domain_size > 0 AND number IN
		(SELECT MAX(number) FROM dqs.imports WHERE domain_id = ? AND state = ? GROUP BY version)`,
		d.ID, kb.StatePublished)
}

// AddVersion records v, and notes in the outbox that it is to be announced. It
// touches no value.
func (t *Tx) AddVersion(ctx context.Context, k KnowledgeBase, v Version) error {
	_, err := t.exec(ctx,
		`INSERT INTO dqs.versions (kb_id, version, last_import, published_at, published_by, note, details)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		k.ID, v.Number, v.LastImport, millis(v.PublishedAt), Storable(v.PublishedBy), Storable(v.Note), v.Details)
	if err != nil {
		return err
	}
	_, err = t.exec(ctx, `INSERT INTO dqs.outbox (kb_id, version) VALUES (?, ?)`, k.ID, v.Number)
	return err
}
