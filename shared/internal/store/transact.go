package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"dqs/shared/kb"
)

// Write runs work in a transaction under the knowledge base's lock, and commits
// if it returns nil. After a deadlock, a long wait or a lost connection it runs
// work again, possibly after a commit whose answer was lost. Package draft is
// its one caller, and tells those cases apart.
func (s *Store) Write(ctx context.Context, knowledgeBase string, work func(*Tx) error) error {
	return s.transact(ctx, lockOf(knowledgeBase), true, work)
}

// writeData is Write for what does not go through the draft, under a lock of its own.
func (s *Store) writeData(ctx context.Context, lock string, work func(*Tx) error) error {
	return s.transact(ctx, lock, true, func(t *Tx) error {
		if _, err := t.schemaVersion(ctx); err != nil { // a newer program may have upgraded it since it was opened
			return err
		}
		return work(t)
	})
}

// Read runs work with no lock. That is enough for a published version, whose
// rows never change.
func (s *Store) Read(ctx context.Context, work func(*Tx) error) error {
	return s.transact(ctx, "", false, work)
}

var errMoved = errors.New("the store changed while it was read")

// ReadDraft runs work until it has seen one state of the knowledge base, which
// is the zero value if there is none of that name.
func (s *Store) ReadDraft(ctx context.Context, knowledgeBase string, work func(*Tx, KnowledgeBase) error) error {
	find := func(t *Tx) (KnowledgeBase, string, error) {
		k, err := t.FindKnowledgeBase(ctx, knowledgeBase)
		return k, k.DraftID, err
	}
	return readSteadily(ctx, s, lockOf(knowledgeBase), find, work)
}

// readSteadily runs work again if the revision that find returns has moved meanwhile.
// It waits for the lock only if writers keep getting in.
func readSteadily[T any](
	ctx context.Context, s *Store, lock string, find func(*Tx) (T, string, error), work func(*Tx, T) error,
) error {
	const triesWithoutLock = 3
	steadily := func(t *Tx) error {
		found, before, err := find(t)
		if err != nil {
			return err
		}
		outcome := work(t, found)
		if outcome != nil && kb.AsProblem(outcome) == nil {
			return outcome
		}
		switch _, after, err := find(t); {
		case err != nil:
			return err
		case after != before:
			return errMoved
		}
		return outcome
	}
	for range triesWithoutLock {
		if err := s.Read(ctx, steadily); !errors.Is(err, errMoved) {
			return err
		}
	}
	return s.transact(ctx, lock, false, steadily)
}

func lockOf(knowledgeBase string) string { return "kb " + nameKey(knowledgeBase) }

func (s *Store) transact(ctx context.Context, lock string, exclusive bool, work func(*Tx) error) error {
	const attempts = 6
	for attempt := 1; ; attempt++ {
		err := s.attempt(ctx, lock, exclusive, work)
		failure, isFault := errors.AsType[*fault](err)
		switch {
		case err != nil && ctx.Err() != nil:
			return context.Cause(ctx)
		case !isFault:
			return err
		case attempt == attempts || !s.transient(failure.cause):
			failure.store = s.dialect.name()
			failure.hint = s.dialect.hint(failure.cause)
			return failure
		}
		select {
		case <-ctx.Done():
		case <-time.After(rand.N(50 * time.Millisecond << attempt)):
		}
	}
}

func (s *Store) transient(err error) bool {
	return errors.Is(err, driver.ErrBadConn) || s.dialect.transient(err)
}

func (s *Store) attempt(ctx context.Context, lock string, exclusive bool, work func(*Tx) error) error {
	tx, err := s.dialect.begin(ctx, s.db, lock, exclusive)
	if err != nil {
		return faulted(err)
	}
	defer func() { _ = tx.Rollback() }() // if this fails, the server rolls back with the connection
	if err := work(&Tx{tx: tx, dialect: s.dialect}); err != nil || !exclusive {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return faulted(s.commit(tx))
}

// fault marks an error as the database's, and not that of the caller's work.
type fault struct {
	cause       error
	store, hint string
}

func faulted(err error) error {
	if _, marked := errors.AsType[*fault](err); marked || err == nil || kb.AsProblem(err) != nil {
		return err
	}
	return &fault{cause: err}
}

func (f *fault) Unwrap() []error { return []error{kb.ErrStore, f.cause} }

func (f *fault) Error() string {
	if f.hint != "" {
		return fmt.Sprintf("%s: %s (%v)", f.store, f.hint, f.cause)
	}
	return fmt.Sprintf("%s: %v", f.store, f.cause)
}
