package store

import (
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// KnowledgeBase is a set of domains that are published together.
type KnowledgeBase struct {
	ID         int
	Name       string
	Version    int    // published; 0 for none
	LastImport int    // the number of the last import in that version
	DraftID    string // the last operation that wrote to the draft
}

const selectKnowledgeBases = `SELECT id, name, version, last_import, draft_id FROM dqs.knowledge_bases`

func (k *KnowledgeBase) fields() []any {
	return []any{&k.ID, &k.Name, &k.Version, &k.LastImport, &k.DraftID}
}

// KnowledgeBases returns all knowledge bases, sorted by name.
func (t *Tx) KnowledgeBases(ctx context.Context) ([]KnowledgeBase, error) {
	all, err := list(ctx, t, (*KnowledgeBase).fields, selectKnowledgeBases)
	slices.SortFunc(all, func(a, b KnowledgeBase) int { return strings.Compare(nameKey(a.Name), nameKey(b.Name)) })
	return all, err
}

// FindKnowledgeBase returns the zero value if there is none of that name.
func (t *Tx) FindKnowledgeBase(ctx context.Context, name string) (KnowledgeBase, error) {
	found, err := list(ctx, t, (*KnowledgeBase).fields, selectKnowledgeBases+` WHERE name_key = ?`, nameKey(name))
	if len(found) == 0 {
		return KnowledgeBase{}, err
	}
	return found[0], err
}

// KnowledgeBase is FindKnowledgeBase, with a Problem if there is none.
func (t *Tx) KnowledgeBase(ctx context.Context, name string) (KnowledgeBase, error) {
	found, err := t.FindKnowledgeBase(ctx, name)
	if err != nil || found.ID != 0 {
		return found, err
	}
	return found, t.NoSuchKnowledgeBase(ctx, name)
}

// NoSuchKnowledgeBase returns a NotFound Problem that lists the names there are.
func (t *Tx) NoSuchKnowledgeBase(ctx context.Context, name string) error {
	all, err := t.KnowledgeBases(ctx)
	if err != nil {
		return err
	}
	var names []string
	for _, k := range all {
		names = append(names, k.Name)
	}
	return noSuch(problem.NoSuchKnowledgeBase, "knowledge base", name, names)
}

func noSuch(reason problem.Reason, what, name string, names []string) error {
	if len(names) == 0 {
		return problem.New(kb.NotFound, reason, "there is no %s %s, nor any other", what, text.Quote(name))
	}
	return problem.New(kb.NotFound, reason, "there is no %s %s, only %s", what, text.Quote(name), text.List(names))
}

// CreateKnowledgeBase stores a knowledge base with no domain and no version.
func (t *Tx) CreateKnowledgeBase(ctx context.Context, name string) (KnowledgeBase, error) {
	id, err := t.insert(ctx, "dqs.knowledge_bases", "id", "name_key, name, version, last_import",
		nameKey(name), name, 0, 0)
	return KnowledgeBase{ID: id, Name: name}, err
}

// SaveKnowledgeBase stores k's version and its draft's id.
func (t *Tx) SaveKnowledgeBase(ctx context.Context, k KnowledgeBase) error {
	updated, err := t.exec(ctx,
		`UPDATE dqs.knowledge_bases SET version = ?, last_import = ?, draft_id = ? WHERE id = ?`,
		k.Version, k.LastImport, k.DraftID, k.ID)
	return expect(1, updated, err)
}

// DeleteKnowledgeBase deletes a knowledge base with its history and runs. It must have no version
// and no draft, and therefore no values.
func (t *Tx) DeleteKnowledgeBase(ctx context.Context, k KnowledgeBase) error {
	if err := t.dialect.alsoLock(ctx, t, runsLock(k.ID)); err != nil {
		return err
	}
	for _, statement := range []string{
		`DELETE FROM dqs.queued_values WHERE kb_id = ?`,
		`DELETE FROM dqs.run_counts WHERE run_id IN (SELECT r.id FROM dqs.runs r WHERE r.kb_id = ?)`,
		`DELETE FROM dqs.runs WHERE kb_id = ?`,
		`DELETE FROM dqs.imports WHERE kb_key = (SELECT k.name_key FROM dqs.knowledge_bases k WHERE k.id = ?)`,
		`DELETE FROM dqs.definitions WHERE domain_id IN (SELECT d.id FROM dqs.domains d WHERE d.kb_id = ?)`,
		`DELETE FROM dqs.domains WHERE kb_id = ?`,
		`DELETE FROM dqs.knowledge_bases WHERE id = ?`,
	} {
		if _, err := t.exec(ctx, statement, k.ID); err != nil {
			return err
		}
	}
	return nil
}
