package entityset

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// proposer works out a change from all of a set's contents.
type proposer func(context.Context, contents) (*proposal, error)

func readAll(ctx context.Context, t *store.Tx, stored store.EntitySet) (c contents, err error) {
	if c.header, err = decode(stored); err != nil {
		return c, err
	}
	if c.members, err = t.Members(ctx, stored); err != nil {
		return c, err
	}
	c.decisions, err = t.Decisions(ctx, stored.ID)
	return c, err
}

// contents reads the set without holding a lock. The set need not exist.
func (s Set) contents(ctx context.Context) (c contents, err error) {
	err = s.store.ReadEntities(ctx, s.name, func(t *store.Tx, stored store.EntitySet) error {
		c, err = readAll(ctx, t, stored)
		return err
	})
	return c, err
}

// change matches with no lock held, so that it keeps nobody waiting. If the set has moved by the time that
// it has the lock, it matches again under the lock. It calls stage once, with the proposal that it then writes.
func (s Set) change(ctx context.Context, unlocked contents, propose proposer, stage func(*proposal) error) error {
	p, err := propose(ctx, unlocked)
	if err != nil {
		return err
	}
	if p.isEmpty() {
		return stage(p)
	}
	isStaged, failed := false, error(nil)
	return s.commit(ctx, func(t *store.Tx, stored store.EntitySet) (*proposal, error) {
		switch hasMoved := stored.Revision != p.before.Revision; {
		case failed != nil: // an output's database may fail in a way that makes the store try again
			return nil, failed
		case isStaged && hasMoved: // the first try has lost its connection, and may or may not have landed
			return nil, fmt.Errorf("%w: the connection was lost while the run was committed: repeat it", kb.ErrStore)
		case isStaged:
			return p, nil
		case hasMoved:
			p = &proposal{before: p.before} // which lets go of the first one's memory
			before, err := readAll(ctx, t, stored)
			if err != nil {
				return nil, err
			}
			again, err := propose(ctx, before)
			if err != nil {
				return nil, err
			}
			p = again
		}
		isStaged, failed = true, stage(p)
		return p, failed
	})
}

// commit is the only way in which a set is changed. It runs work again after a transient fault, unless the commit
// succeeded and only its reply was lost.
func (s Set) commit(ctx context.Context, work func(*store.Tx, store.EntitySet) (*proposal, error)) error {
	revision := rand.Text()
	return s.store.WriteEntities(ctx, s.name, func(t *store.Tx, stored store.EntitySet) error {
		if stored.Revision == revision {
			return nil
		}
		p, err := work(t, stored)
		if err != nil || p.isEmpty() {
			return err
		}
		return s.write(ctx, t, p, revision)
	})
}

func (p *proposal) changesCells() bool {
	r := p.result
	return !p.before.Exists() || p.update.Rematch || r.Added+r.Changed+r.Removed > 0
}

func (p *proposal) isEmpty() bool {
	return !p.changesCells() && len(p.update.Made)+len(p.deletedDecisions) == 0
}

func (s Set) write(ctx context.Context, t *store.Tx, p *proposal, revision string) error {
	after := p.after
	if after.Revision = revision; p.changesCells() {
		after.CellsRevision = revision
	}
	row, err := after.encoded()
	if err != nil {
		return err
	}
	set, err := t.SaveSet(ctx, s.name.KnowledgeBase, row)
	if err != nil {
		return err
	}
	deleted, inserted := p.difference()
	if err := t.ChangeMembers(ctx, set, deleted, inserted); err != nil {
		return err
	}
	if err := t.AddEntityChanges(ctx, set, p.changes); err != nil {
		return err
	}
	if err := t.ChangeDecisions(ctx, set, p.deletedDecisions, p.update.Made); err != nil {
		return err
	}
	slices.SortFunc(p.doubts, func(a, b store.Doubt) int { return cmp.Compare(a.Entity, b.Entity) })
	if err := t.ChangeDoubts(ctx, set, p.doubts); err != nil {
		return err
	}
	// This comes last, since it may take the import lock. It also restores a knowledge base that
	// was deleted during the set's first run.
	return t.EnsureKnowledgeBase(ctx, s.name.KnowledgeBase)
}

// difference returns the rows to delete and to insert, in the order in which a database takes them fastest.
func (p *proposal) difference() (deleted []string, inserted []store.Member) {
	for _, r := range p.update.Removed {
		deleted = append(deleted, r.Key)
	}
	for row, r := range p.update.Records {
		id := p.outcome.IDs[row]
		if id == r.Entity && !r.IsChanged {
			continue
		}
		if r.Entity != 0 {
			deleted = append(deleted, r.Key)
		}
		r.Entity = id
		inserted = append(inserted, store.Member{Record: r, Cells: p.cells[row]})
	}
	slices.SortFunc(inserted, func(a, b store.Member) int { return strings.Compare(a.Key, b.Key) })
	return deleted, inserted
}

// Drop deletes the set with its records and decisions. Its ids are never given out again. It returns the stored name.
func (s Set) Drop(ctx context.Context) (name string, err error) {
	revision := rand.Text()
	err = s.store.WriteEntities(ctx, s.name, func(t *store.Tx, stored store.EntitySet) error {
		if name = stored.Name; stored.Revision == revision {
			return nil
		}
		if !stored.Exists() {
			return t.NoSuchSet(ctx, s.name)
		}
		counters := store.EntitySet{
			ID: stored.ID, Name: name, Revision: revision,
			NextEntity: stored.NextEntity, NextRecord: stored.NextRecord, LastChange: stored.LastChange,
		}
		if _, err := t.SaveSet(ctx, s.name.KnowledgeBase, counters); err != nil {
			return err
		}
		return t.EmptySet(ctx, stored.ID)
	})
	return name, err
}
