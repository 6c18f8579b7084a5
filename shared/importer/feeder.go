package importer

import (
	"slices"
	"sync/atomic"

	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/parallel"
)

// feeder adds rows to a plan on another core, since adding them takes as long as reading them.
type feeder struct {
	plan        *plan.Plan
	filling     *fed
	full, spare chan *fed
	failure     atomic.Pointer[error]
	done        chan struct{}
}

// fed is a batch of rows. A row with no Value was rejected.
type fed struct {
	rows  []plan.Row
	names []string // of which their Synonyms are slices
}

func newFeeder(p *plan.Plan) *feeder {
	const batches = 4
	f := &feeder{
		plan: p, filling: &fed{}, full: make(chan *fed, batches), spare: make(chan *fed, batches),
		done: make(chan struct{}),
	}
	for range batches - 1 {
		f.spare <- &fed{}
	}
	go f.run()
	return f
}

func (f *feeder) run() {
	defer close(f.done)
	for batch := range f.full {
		if err := parallel.Safely(func() error { return f.feed(batch.rows) }); err != nil {
			f.failure.CompareAndSwap(nil, &err)
		}
		batch.rows, batch.names = batch.rows[:0], batch.names[:0]
		f.spare <- batch
	}
}

func (f *feeder) feed(rows []plan.Row) error {
	for _, row := range rows {
		if row.Value == "" {
			f.plan.AddRejected()
		} else if err := f.plan.Add(row); err != nil {
			return err
		}
	}
	return nil
}

// add queues a row for the plan. An error that it returns comes from an earlier row.
func (f *feeder) add(row plan.Row) error {
	const mostNames = 2048
	b := f.filling
	b.names = append(b.names, row.Synonyms...)
	row.Synonyms = b.names[len(b.names)-len(row.Synonyms):]
	row.Untrimmed = slices.Clone(row.Untrimmed)
	if b.rows = append(b.rows, row); len(b.rows)+len(b.names) < mostNames {
		return nil
	}
	f.full <- b
	f.filling = <-f.spare
	return f.err()
}

func (f *feeder) err() error {
	if failure := f.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// finish waits until the plan has every row.
func (f *feeder) finish() error {
	f.full <- f.filling
	close(f.full)
	<-f.done
	return f.err()
}
