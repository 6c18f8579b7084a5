package pipeline

import (
	"errors"
	"io"
	"slices"

	"dqs/shared/internal/table"
)

// batch is the rows that a worker has.
type batch struct {
	first    int      // row
	own      int      // columns
	cells    []string // of the rows, end to end
	kinds    []table.Kind
	stored   []table.Stored // empty, or as long as cells
	verbatim []string       // by row

	// The output is one of these.
	encoded []byte
	whole   table.Row // all the rows, end to end

	place, next place
	block       table.Block
	fork        *table.Table // that has read the block to its end, or nil
}

func (b *batch) len() int { return len(b.verbatim) }

func (b *batch) row(at int) table.Row {
	return table.Row{Cells: b.cells[at*b.own:][:b.own], Kinds: b.kinds[at*b.own:][:b.own]}
}

func (b *batch) storedOf(at int) []table.Stored {
	if len(b.stored) == 0 {
		return nil
	}
	return b.stored[at*b.own:][:b.own]
}

// extend copies a row into b.whole, leaving room after its own cells for the added columns.
func (b *batch) extend(at, width int) table.Row {
	start := len(b.whole.Cells)
	b.whole.Cells = slices.Grow(b.whole.Cells, width)[:start+width]
	b.whole.Kinds = slices.Grow(b.whole.Kinds, width)[:start+width]
	row := table.Row{Cells: b.whole.Cells[start:], Kinds: b.whole.Kinds[start:]}
	for i := range b.own {
		row.Cells[i], row.Kinds[i] = b.cells[at*b.own+i], b.kinds[at*b.own+i]
	}
	return row
}

// fill reads rows into the batch, and reports whether the file has ended.
func (b *batch) fill(rows *table.Table, mostCells int) (hasEnded bool, err error) {
	const mostBytes = 1 << 20
	b.cells, b.kinds, b.stored, b.verbatim = b.cells[:0], b.kinds[:0], b.stored[:0], b.verbatim[:0]
	for size := 0; mostCells == unlimited || len(b.cells) < mostCells && size < mostBytes; {
		row, err := rows.NextSound()
		if err != nil {
			if hasEnded = errors.Is(err, io.EOF); hasEnded || errors.Is(err, table.ErrBlockEnded) {
				return hasEnded, nil
			}
			return false, err
		}
		for i := range b.own {
			cell := row.Cell(i)
			b.cells, b.kinds = append(b.cells, cell), append(b.kinds, row.Kind(i))
			size += len(cell)
		}
		for i := 0; i < b.own && rows.KeepsStored(); i++ {
			b.stored = append(b.stored, row.StoredAt(i))
		}
		if len(row.Cells) != b.own {
			row.Verbatim = ""
		}
		b.verbatim = append(b.verbatim, row.Verbatim)
	}
	return false, nil
}
