package catalog

import (
	"cmp"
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

// readDomain runs work on one domain, as of a revision's import number. Before
// the first version that is 0, and the domain goes by its name in the draft.
func (c *Catalog) readDomain(
	ctx context.Context, knowledgeBase, name string, r Revision, work func(*store.Tx, store.Domain, int) error,
) error {
	return c.readAt(ctx, knowledgeBase, []Revision{r}, func(t *store.Tx, k store.KnowledgeBase) error {
		at, err := r.lastImport(ctx, t, k)
		if err != nil {
			return err
		}
		d, err := t.Domain(ctx, k, name, cmp.Or(at, store.Draft))
		if err != nil {
			return err
		}
		return work(t, d, at)
	})
}
