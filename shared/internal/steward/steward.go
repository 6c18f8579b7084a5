// Package steward has the use cases of a person who keeps a knowledge base, whichever front end they use.
// A front end parses a request, calls one of these, and shows the result or the problem.
//
// Nothing here publishes itself: each change waits in the draft. Long work is in package job.
package steward

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Steward acts on a store in one person's name.
type Steward struct {
	Catalog *catalog.Catalog
	// Config returns a knowledge base's settings file, or the zero value.
	Config func(ctx context.Context, knowledgeBase string) (kb.Config, error)
	Actor  string
}

// read lets work see one state of a knowledge base that exists. It may be run more than once.
func (s Steward) read(ctx context.Context, name string, work func(*store.Tx, store.KnowledgeBase) error) error {
	return store.Behind(s.Catalog).ReadDraft(ctx, name, func(t *store.Tx, k store.KnowledgeBase) error {
		if k.ID == 0 {
			return t.NoSuchKnowledgeBase(ctx, name)
		}
		return work(t, k)
	})
}

// Write returns a change by hand that waits for review.
func (s Steward) Write(knowledgeBase string, options extra.Curation) catalog.Write {
	w := catalog.Write{KnowledgeBase: knowledgeBase, Actor: s.Actor, Publish: kb.Never}
	extra.Put(&w, options)
	return w
}

// Saved says what a change by hand has come to.
type Saved struct {
	Changed bool // false if the draft already had all of it
}

func saved(result kb.Result, err error) (Saved, error) {
	return Saved{Changed: ledger.Entry{Result: result}.Changed()}, err
}

// fingerprint stands for something that a person has been shown.
func fingerprint[T any](shown T) string {
	encoded, _ := json.Marshal(shown) // plain fields cannot fail
	return fmt.Sprintf("%.12x", sha256.Sum256(encoded))
}
