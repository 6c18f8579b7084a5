package json

import (
	"encoding/json"
	"io"
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/textfile"
	"dqs/shared/kb"
)

// This file reads and writes the records of a request as a file's are, but all in memory.

// OpenRecords takes a list of objects.
func OpenRecords(list string, options table.Options) (*table.Table, error) {
	return open(&textfile.Input{Pending: list, Line: 1, AtEnd: true}, &held{}, options)
}

// mostHeldCells bounds the memory of many records that each bring a key of their own.
const mostHeldCells = 5_000_000

type held struct {
	rows  []table.Row
	cells int
}

func (h *held) keep(row *table.Row) error {
	if h.cells += len(row.Cells); h.cells > mostHeldCells {
		return errTooManyRecords
	}
	h.rows = append(h.rows, table.Row{Line: row.Line, Cells: slices.Clone(row.Cells), Kinds: slices.Clone(row.Kinds)})
	return nil
}

func (*held) rewind() error { return nil }

func (h *held) Next(row *table.Row) error {
	if len(h.rows) == 0 {
		return io.EOF
	}
	*row, h.rows = h.rows[0], h.rows[1:]
	return nil
}

func (*held) Close() error { return nil }

var errTooManyRecords = problem.New(kb.Refused, problem.TooLarge,
	"the cleansed records are too large for an answer: send fewer, or a file")

// Records collects rows as objects.
type Records struct {
	All       []json.RawMessage
	MostBytes int // of all of them

	objects *objects
}

// Begin is a table.Sink.
func (r *Records) Begin(header []string, _ []table.ColumnType) (_ table.Writer, err error) {
	r.objects, err = newObjects(header)
	return r, err
}

// Write implements table.Writer.
func (r *Records) Write(row *table.Row) error {
	object := r.objects.encode(row)
	if r.MostBytes -= len(object) + len(","); r.MostBytes < 0 {
		return errTooManyRecords
	}
	r.All = append(r.All, slices.Clone(object))
	return nil
}

// Close implements table.Writer.
func (*Records) Close() error { return nil }
