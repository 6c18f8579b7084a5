package parquet

import (
	"bytes"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// writer gathers rows leaf by leaf, which is how the library takes them fastest.
type writer struct {
	w       io.Writer
	valve   *valve
	out     *parquet.GenericWriter[struct{}]
	columns []output
	leaves  [][]parquet.Value
	rows    int
	waiting int // bytes in leaves
	bytes   int // in the current row group
}

// valve lets the library's footer be taken, and completed.
type valve struct{ io.Writer }

// NewWriter starts a file. Any cell may be null, unless its column is copied from one that rules that out.
func (Format) NewWriter(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	if err := checkNames(header); err != nil {
		return nil, err
	}
	return newWriter(w, newOutputs(header, layout.Types)), nil
}

func checkNames(header []string) error {
	for i, name := range header {
		if name == "" {
			return table.BadFile(problem.UnfitForFormat,
				"column %s has no name, which Parquet needs: give it one, or write CSV", table.Letters(i))
		}
		if slices.Contains(header[:i], name) {
			return table.BadFile(problem.UnfitForFormat,
				"two columns are named %s, which Parquet cannot hold: rename one, or write CSV", text.Quote(name))
		}
	}
	return nil
}

func newWriter(w io.Writer, columns []output) *writer {
	const dictionaryBytes = 1 << 20 // beyond which a column is written plain
	pw := &writer{w: w, valve: &valve{w}, columns: columns}
	root := inOrder{Group: parquet.Group{}}
	for i := range columns {
		root.add(columns[i].name, columns[i].node())
		pw.leaves = append(pw.leaves, make([][]parquet.Value, len(columns[i].leaves))...)
	}
	// Snappy and pages of version 1 are what every engine reads.
	pw.out = parquet.NewGenericWriter[struct{}](pw.valve, parquet.NewSchema("schema", root), parquet.WriteBufferSize(0),
		parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1), parquet.DictionaryMaxBytes(dictionaryBytes))
	return pw
}

func (w *writer) Write(row *table.Row) error {
	const batchRows, batchBytes, groupBytes = 1024, 4 << 20, 64 << 20
	w.rows++
	first := 0
	for i := range w.columns {
		if err := w.add(&w.columns[i], first, row, i); err != nil {
			return problem.New(kb.Refused, problem.UnfitForFormat,
				"row %d does not fit the type that the column %s has in Parquet: the value %s %s. "+
					"CAST the column in the query, or write CSV",
				w.rows, text.Quote(w.columns[i].name), text.Quote(row.Cell(i)), err)
		}
		first += len(w.columns[i].leaves)
		w.waiting += len(row.Cell(i)) + 1
	}
	if w.rows%batchRows != 0 && w.waiting < batchBytes {
		return nil
	}
	if err := w.handOver(); err != nil || w.bytes < groupBytes {
		return err
	}
	w.bytes = 0
	return w.out.Flush()
}

// add appends one cell of a row to column c. first is the index of the column's first leaf.
func (w *writer) add(c *output, first int, row *table.Row, position int) error {
	if stored := row.StoredAt(position); c.origin != nil && stored.Value != "" {
		c.appendStored(w.leaves[first:], first, stored)
		return nil
	}
	value, err := c.value(row.Cell(position), row.Kind(position))
	definition := 1
	if value.IsNull() || c.IsRequired {
		definition = 0
	}
	for leaf := first; leaf < first+len(c.leaves); leaf++ {
		w.leaves[leaf] = append(w.leaves[leaf], value.Level(0, definition, leaf))
	}
	return err
}

func (w *writer) handOver() error {
	for i, column := range w.out.ColumnWriters() {
		if len(w.leaves[i]) == 0 {
			continue
		}
		if _, err := column.WriteRowValues(w.leaves[i]); err != nil {
			return err
		}
		w.leaves[i] = w.leaves[i][:0]
	}
	w.bytes, w.waiting = w.bytes+w.waiting, 0
	return nil
}

func (w *writer) Close() error {
	f, err := w.finish()
	if err == nil && len(f.RowGroups) == 0 { // and so the library has written nothing yet
		_, err = io.WriteString(w.w, magic)
	}
	if err != nil {
		return err
	}
	w.restoreCopied(&f)
	f.Notes = notesFor(w.columns)
	return f.writeTo(w.w)
}

// finish writes the rows, and returns the footer that the library would end with.
func (w *writer) finish() (footer, error) {
	if err := w.handOver(); err != nil {
		return footer{}, err
	}
	if err := w.out.Flush(); err != nil {
		return footer{}, err
	}
	var end bytes.Buffer
	w.valve.Writer = &end
	if err := w.out.Close(); err != nil {
		return footer{}, err
	}
	encoded, err := readFooter(io.NewSectionReader(bytes.NewReader(end.Bytes()), 0, int64(end.Len())))
	if err != nil {
		return footer{}, err
	}
	return decode[footer](encoded)
}

// restoreCopied gives the copied columns their true types. Their least and greatest values,
// which the library has found by the bare types, are dropped.
func (w *writer) restoreCopied(f *footer) {
	element, leaf := 1, 0
	for _, c := range w.columns {
		if c.origin == nil {
			element, leaf = element+1, leaf+1
			continue
		}
		element += copy(f.Schema[element:], c.origin.renamed(c.name, c.IsRequired))
		for range c.leaves {
			for _, group := range f.RowGroups {
				meta := &group.Columns[leaf].MetaData
				meta.Statistics = statistics{NullCount: meta.Statistics.NullCount}
			}
			leaf++
		}
	}
}
