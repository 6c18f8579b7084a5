package pipeline

import (
	"context"

	"golang.org/x/sync/errgroup"

	"dqs/shared/internal/parallel"
	"dqs/shared/internal/table"
)

// stream takes a file through the workers. Each takes a batch of rows, judges it
// and turns it into bytes by itself. They take turns only to read, to settle what
// they have read, to write and to tally, so the rows stay in order.
type stream struct {
	*sheet
	rows  *table.Table
	cut   func() (table.Block, error) // nil if the rows cannot be read in blocks
	out   table.Writer
	total *total

	reading chan place // holds the place of the next batch, while nobody reads
	settled int        // rows
}

// place is a batch's position in the order of batches.
type place struct {
	maySettle, mayWrite, mayTally chan struct{} // closed by the batch before it
	isPastEnd                     bool
}

func newPlace() place {
	return place{maySettle: make(chan struct{}), mayWrite: make(chan struct{}), mayTally: make(chan struct{})}
}

func (s *stream) run(ctx context.Context, workers []*worker) error {
	// A block of short lines under a wide header would make a huge batch.
	const widestInBlocks = 100
	if len(s.header) <= widestInBlocks && !s.options.Suggest {
		s.cut = s.rows.Divide()
	}
	first := newPlace()
	close(first.maySettle)
	close(first.mayWrite)
	close(first.mayTally)
	s.reading = make(chan place, 1)
	s.reading <- first
	if len(workers) == 1 {
		return s.work(ctx, workers[0])
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, w := range workers {
		group.Go(func() error { return parallel.Safely(func() error { return s.work(ctx, w) }) })
	}
	return group.Wait()
}

func (s *stream) work(ctx context.Context, w *worker) error {
	b := &batch{own: s.own}
	for {
		if err := s.read(ctx, b); err != nil || b.place.isPastEnd {
			return err
		}
		if err := s.settle(ctx, b); err != nil {
			return err
		}
		if err := w.judge(ctx, b); err != nil {
			return err
		}
		if err := s.write(ctx, b); err != nil {
			return err
		}
		if _, err := receive(ctx, b.place.mayTally); err != nil {
			return err
		}
		s.total.takeUnknown(w.panel)
		close(b.next.mayTally)
	}
}

func (s *stream) read(ctx context.Context, b *batch) (err error) {
	if b.place, err = receive(ctx, s.reading); err != nil {
		return err
	}
	b.next = newPlace()
	switch {
	case b.place.isPastEnd:
		s.reading <- b.place
		return nil
	case s.cut == nil:
		b.next.isPastEnd, err = b.fill(s.rows, s.mostInBatch())
	default:
		b.block, err = s.cut()
		b.next.isPastEnd = b.block.IsLast
	}
	if err != nil {
		return err
	}
	s.reading <- b.next
	if s.cut != nil {
		b.fork = s.rows.Fork(b.block)
		if _, err := b.fill(b.fork, unlimited); err != nil {
			b.fork = nil // the block may not have started with a row
		}
	}
	return nil
}

// settle waits for the batch's turn, and reads its block again if the rows before it affect how it is read.
func (s *stream) settle(ctx context.Context, b *batch) error {
	if _, err := receive(ctx, b.place.maySettle); err != nil {
		return err
	}
	if s.cut != nil && (b.fork == nil || !s.rows.Accept(b.fork)) {
		s.rows.Feed(b.block)
		if _, err := b.fill(s.rows, unlimited); err != nil {
			return err
		}
	}
	b.first = s.settled
	s.settled += b.len()
	close(b.next.maySettle)
	return nil
}

func (s *stream) write(ctx context.Context, b *batch) error {
	_, err := receive(ctx, b.place.mayWrite)
	if err == nil && s.encoder != nil {
		err = s.encoder.WriteEncoded(b.encoded)
	}
	width := len(s.header)
	var row table.Row
	for at := 0; err == nil && at < len(b.whole.Cells); at += width {
		row.Cells, row.Kinds, row.Stored = b.whole.Cells[at:][:width], b.whole.Kinds[at:][:width], b.storedOf(at/width)
		err = s.out.Write(&row)
	}
	if err == nil {
		close(b.next.mayWrite)
	}
	return err
}

func receive[T any](ctx context.Context, from <-chan T) (item T, err error) {
	select {
	case item = <-from:
		return item, nil
	case <-ctx.Done():
		return item, context.Cause(ctx)
	}
}

// unlimited is the cell limit for reading a block, whose size is already bounded.
const unlimited = 0

// mostInBatch returns the most cells in a batch. Suggestions are slow, so even a short file must make several batches.
func (s *stream) mostInBatch() int {
	if s.options.Suggest {
		return 1 << 10
	}
	return 4 << 10
}
