package store

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// batchSize keeps a statement under the 5,000 locks at which SQL Server locks
// the whole table, which would block every other knowledge base. Scattered keys
// take two each: the row's and its page's.
const batchSize = 2000

// keyedValue is a row to insert, ready for a driver.
type keyedValue [5]any

var keyedColumns = []string{"value_key", "value", "type", "correct_to", "pinned"}

const correctToAt, pinnedAt = 3, 4

func newKeyedValue(key string, v kb.Value) keyedValue {
	row := keyedValue{key, v.Text, int64(v.Type)}
	if v.CorrectTo != "" {
		row[correctToAt] = v.CorrectTo
	}
	if v.Pinned {
		row[pinnedAt] = int64(1)
	}
	return row
}

// columnsOf leaves the last column out unless one of the values needs it.
func columnsOf(values []keyedValue) []string {
	if slices.ContainsFunc(values, func(v keyedValue) bool { return v[pinnedAt] != nil }) {
		return keyedColumns
	}
	return keyedColumns[:pinnedAt]
}

type batch struct {
	closed   []string
	inserted []keyedValue
	pages    pages
}

// WriteValues writes an entry's changes to the draft, and checks that the
// database took exactly those rows.
func (t *Tx) WriteValues(ctx context.Context, e ledger.Entry, values changes.Seq) (err error) {
	batches, done := make(chan batch, 4), make(chan struct{})
	var preparing errgroup.Group
	preparing.Go(func() error {
		return parallel.Safely(func() error {
			prepareBatches(values, newIndexer(e.DomainID, e.Number), batches, done)
			return nil
		})
	})
	defer func() {
		close(done)
		err = cmp.Or(err, preparing.Wait()) // values must be left alone before a retry plans again
	}()
	for b := range batches {
		if err := t.writeBatch(ctx, e, b); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) writeBatch(ctx context.Context, e ledger.Entry, b batch) error {
	if len(b.closed) > 0 {
		closed, err := t.dialect.closeValues(ctx, t, e.DomainID, e.Number, b.closed)
		if err := expect(len(b.closed), closed, err); err != nil {
			return err
		}
	}
	if len(b.inserted) > 0 {
		inserted, err := t.dialect.insertValues(ctx, t, e.DomainID, e.Number, b.inserted)
		if err := expect(len(b.inserted), inserted, err); err != nil {
			return err
		}
	}
	return t.insertPages(ctx, b.pages)
}

// prepareBatches runs beside the database, which then never waits for rows.
func prepareBatches(values changes.Seq, index *indexer, batches chan<- batch, done <-chan struct{}) {
	defer close(batches)
	send := func(b batch) bool {
		select {
		case batches <- b:
			return true
		case <-done:
			return false
		}
	}
	var b batch
	var texts packer
	for before, after := range values {
		after.Text, after.CorrectTo = texts.copy(after.Text), texts.copy(after.CorrectTo)
		key := texts.keyOf(cmp.Or(after.Text, before.Text))
		index.addChanged(key)
		if before.Text != "" {
			b.closed = append(b.closed, key)
		}
		if after.Text != "" {
			b.inserted = append(b.inserted, newKeyedValue(key, after))
		}
		if after.CorrectTo != "" {
			index.addSynonym(after.CorrectTo, key)
		}
		if max(len(b.closed), len(b.inserted)) < batchSize {
			continue
		}
		if index.full() {
			b.pages = index.take()
		}
		if !send(b) {
			return
		}
		b = batch{inserted: make([]keyedValue, 0, len(b.inserted))}
	}
	b.pages = index.take()
	send(b)
}

// packer puts texts side by side. The database's core then reads them in order, and not from all over memory.
type packer struct {
	block strings.Builder
	key   []byte
}

func (p *packer) room(bytes int) (start int) {
	const blockBytes = 32 << 10
	if p.block.Len()+bytes > p.block.Cap() {
		p.block = strings.Builder{}
		p.block.Grow(blockBytes)
	}
	return p.block.Len()
}

func (p *packer) copy(s string) string {
	start := p.room(len(s))
	p.block.WriteString(s)
	return p.block.String()[start:]
}

func (p *packer) keyOf(value string) string {
	p.key = text.AppendKey(p.key[:0], value)
	start := p.room(len(p.key))
	p.block.Write(p.key)
	return p.block.String()[start:]
}

// UndoValues takes back the draft's latest entry of a domain.
func (t *Tx) UndoValues(ctx context.Context, e ledger.Entry) error {
	if e.Values.Total() == 0 {
		return nil
	}
	var allDeleted, allReopened int64
	for keys, err := range t.ChangedKeys(ctx, e) {
		if err != nil {
			return err
		}
		deleted, reopened, err := t.dialect.undoValues(ctx, t, e.DomainID, e.Number, keys)
		if err != nil {
			return faulted(err)
		}
		allDeleted += deleted
		allReopened += reopened
	}
	err := cmp.Or(
		expect(e.Values.Added+e.Values.Changed, allDeleted, nil),
		expect(e.Values.Changed+e.Values.Removed, allReopened, nil),
	)
	if err != nil {
		return err
	}
	return t.deletePages(ctx, e.Number)
}
