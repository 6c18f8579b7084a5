package cleanse

import (
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"dqs/shared/internal/judge"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/snapshot"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
)

// batch is some rows on their way: read, judged by any worker, and written in their order.
type batch struct {
	first int      // row
	cells []string // of whole output rows, end to end
	kinds []table.Kind
	done  chan struct{}
}

// stream returns the domains' judges, with all that was tallied.
func stream(ctx context.Context, version *snapshot.Snapshot, request Request, input io.Reader, output io.Writer, result *Result) ([]*judge.Judge, error) {
	rows, err := formats.Open(ctx, input, table.Copy(request.InputName, request.Input, columnsOf(request.Map)))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	s, err := newSheet(version, request, rows)
	if err != nil {
		return nil, err
	}
	layout := request.layout(request.Format, request.OutputName)
	layout.Types = s.types
	out, err := formats.NewCopyWriter(output, layout, s.header, rows)
	if err != nil {
		return nil, err
	}
	workers := make([]*worker, parallel.Workers())
	for i := range workers {
		if workers[i], err = s.newWorker(); err != nil {
			return nil, err
		}
	}
	if err := pump(ctx, s, rows, workers, out); err != nil {
		return nil, err
	}
	result.Warnings = append(result.Warnings, rows.Warnings()...)
	return s.sum(workers, result), out.Close()
}

func columnsOf(mappings []Mapping) (columns []string) {
	for _, mapping := range mappings {
		columns = append(columns, mapping.Column)
	}
	return columns
}

func pump(ctx context.Context, s *sheet, rows *table.Table, workers []*worker, out table.Writer) error {
	spare := make(chan *batch, 2*len(workers)+2)
	for range cap(spare) {
		spare <- &batch{done: make(chan struct{}, 1)}
	}
	toJudge, toWrite := make(chan *batch, cap(spare)), make(chan *batch, cap(spare))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(toJudge)
		defer close(toWrite)
		for first := 0; ; {
			b, err := receive(ctx, spare)
			if err != nil {
				return err
			}
			err = s.fill(b, rows)
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			b.first, first = first, first+len(b.cells)/len(s.header)
			toJudge <- b
			toWrite <- b
			if err != nil {
				return nil
			}
		}
	})
	for _, w := range workers {
		group.Go(func() error {
			for b := range toJudge {
				if err := w.judge(ctx, b); err != nil {
					return err
				}
				b.done <- struct{}{}
			}
			return nil
		})
	}
	group.Go(func() error {
		for b := range toWrite {
			if _, err := receive(ctx, b.done); err != nil {
				return err
			}
			for at := 0; at < len(b.cells); at += len(s.header) {
				if err := out.Write(b.cells[at:][:len(s.header)], b.kinds[at:][:len(s.header)]); err != nil {
					return err
				}
			}
			spare <- b
		}
		return nil
	})
	return group.Wait()
}

func receive[T any](ctx context.Context, from <-chan T) (item T, err error) {
	select {
	case item = <-from:
		return item, nil
	case <-ctx.Done():
		return item, context.Cause(ctx)
	}
}

// fill leaves room after each row's own cells.
func (s *sheet) fill(b *batch, rows *table.Table) error {
	const mostCells, mostBytes = 8 << 10, 1 << 20
	b.cells, b.kinds = b.cells[:0], b.kinds[:0]
	for size := 0; len(b.cells) < mostCells && size < mostBytes; {
		row, err := rows.NextSound()
		if err != nil {
			return err
		}
		at := len(b.cells)
		b.cells = slices.Grow(b.cells, len(s.header))[:at+len(s.header)]
		b.kinds = slices.Grow(b.kinds, len(s.header))[:at+len(s.header)]
		for i := range s.own {
			b.cells[at+i], b.kinds[at+i] = row.Cell(i), row.Kind(i)
			size += len(row.Cell(i))
		}
	}
	return nil
}
