package catalog

import (
	"context"
	"slices"

	"dqs/shared/internal/store"
)

// Revision is a version's number, Published or Draft. The zero value is Published.
type Revision int

// The revisions that have no fixed number.
const (
	Published Revision = 0
	Draft     Revision = -1
	Empty     Revision = -2 // before the first version
)

func (r Revision) lastImport(ctx context.Context, t *store.Tx, k store.KnowledgeBase) (int, error) {
	switch r {
	case Published:
		return k.LastImport, nil
	case Draft:
		return store.Draft, nil
	case Empty:
		return 0, nil
	}
	return t.LastImportOf(ctx, k, int(r))
}

// readAt runs work that reads those revisions.
func (c *Catalog) readAt(ctx context.Context, name string, revisions []Revision, work reader) error {
	if slices.Contains(revisions, Draft) {
		return c.readDraft(ctx, name, work)
	}
	return c.readVersions(ctx, name, work)
}

// domainPair is one domain at two import numbers.
type domainPair struct{ before, after store.Domain }

// domainPairs returns a knowledge base's domains, by name.
func domainPairs(ctx context.Context, t *store.Tx, k store.KnowledgeBase, from, to int) ([]domainPair, error) {
	later, err := t.Domains(ctx, k, to)
	if err != nil {
		return nil, err
	}
	// Read second, so that it has any domain that was created meanwhile.
	earlier, err := t.Domains(ctx, k, from)
	if err != nil {
		return nil, err
	}
	byID := make(map[int]store.Domain, len(earlier))
	for _, d := range earlier {
		byID[d.ID] = d
	}
	pairs := make([]domainPair, len(later))
	for i, d := range later {
		pairs[i] = domainPair{before: byID[d.ID], after: d}
	}
	return pairs, nil
}
