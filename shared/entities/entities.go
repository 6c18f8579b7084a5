// Package entities reads an entity set, and records people's decisions about it. Package match fills a set.
// An unknown name or a refusal is a kb.Problem.
package entities

import (
	"context"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

type (
	// Entity is one real thing, with its records.
	Entity = entityset.Entity
	// Record holds the compared cells of one record, as they were in the input.
	Record = entityset.Record
	// Match is an entity that a search found, represented by its record that is closest to the search.
	Match = entityset.Match
	// Decision is a person's ruling on whether two records are the same thing.
	Decision = entityset.Decision
	// Decided says what some decisions have done.
	Decided = entityset.Decided
	// Change is a merge or a split.
	Change = entityset.Change
	// Summary says what a run has done to a set.
	Summary = entityset.Summary
)

// Set is an entity set. It is safe for concurrent use.
type Set struct {
	set   entityset.Set
	cache entityset.Cache
}

// Named returns the set of that name, which need not exist.
func Named(c *catalog.Catalog, knowledgeBase, name string) *Set {
	return &Set{set: entityset.Named(store.Behind(c), knowledgeBase, name)}
}

// EntityOf returns the entity that contains the record with that key.
func (s *Set) EntityOf(ctx context.Context, key string) (Entity, error) {
	return s.set.EntityOf(ctx, key)
}

// Entity returns the entity with that id, or the entity that it was merged into.
func (s *Set) Entity(ctx context.Context, id int64) (Entity, error) { return s.set.Entity(ctx, id) }

// Find returns up to limit entities that a record with those fields would match, the best first.
// The first call loads the whole set, and later ones do so only if a run has changed it.
func (s *Set) Find(ctx context.Context, fields map[string]string, limit int) ([]Match, error) {
	return s.set.Find(ctx, &s.cache, entityset.Query{Fields: fields, Limit: max(limit, 0)})
}

// Decide makes all the decisions or none, and moves the records at once. Their By and At may be left empty.
func (s *Set) Decide(ctx context.Context, actor string, decisions ...Decision) (Decided, error) {
	return s.set.Decide(ctx, actor, decisions...)
}

// Undecide withdraws the decision about two records, and matches their entities again.
func (s *Set) Undecide(ctx context.Context, actor string, keys [2]string) (Decided, error) {
	return s.set.Undecide(ctx, actor, keys)
}

// UndecideAll is Undecide for every decision that keeps the entities of the two records apart.
func (s *Set) UndecideAll(ctx context.Context, actor string, keys [2]string) (Decided, error) {
	return s.set.UndecideAll(ctx, actor, keys)
}

// Decisions returns all of the set's decisions, in the order in which they were stored.
func (s *Set) Decisions(ctx context.Context) ([]Decision, error) { return s.set.Decisions(ctx) }

// WriteDecisions writes a file for LoadDecisions, in the format that its name implies, or else as CSV.
func WriteDecisions(w io.Writer, name string, decisions []Decision) error {
	return entityset.WriteDecisions(w, formats.LayoutFor("", name), decisions)
}

// LoadDecisions adds all of a file's decisions or none. A decision may name a key that is not in the set yet.
func (s *Set) LoadDecisions(
	ctx context.Context, actor, name string, content io.Reader, input kb.Settings,
) (Decided, error) {
	return s.set.LoadDecisions(ctx, actor, name, content, input)
}

// Changes returns up to limit merges and splits after the one with that number, the oldest first.
func (s *Set) Changes(ctx context.Context, after int64, limit int) ([]Change, error) {
	return s.set.Changes(ctx, after, max(limit, 0))
}

// Drop deletes the set with its records and decisions, and returns its name as it was stored.
// Its ids are never given out again.
func (s *Set) Drop(ctx context.Context) (string, error) { return s.set.Drop(ctx) }
