package parquet

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// extension copies a file's columns byte for byte, so that they keep any type, and puts more beside them.
type extension struct {
	w       io.Writer
	written int64
	source  *file
	columns []output // the source's, and then the added ones
	added   []chunk

	left   []rowGroup // of the source, from the current one on
	rows   int64      // of the current one, so far
	groups []rowGroup // that have been written
}

func (s *scanner) Extend(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	own := len(s.columns)
	if len(header) <= own || text.Blank(s.columns[own-1].name()) {
		return nil, table.BadFile(problem.UnfitForFormat,
			"the Parquet file has a column with no name: give it one, or write CSV")
	}
	e := &extension{w: w, source: s.file}
	e.left = slices.DeleteFunc(slices.Clone(s.groups), func(group rowGroup) bool { return group.NumRows == 0 })
	for i, c := range s.columns {
		copied := output{name: c.name(), origin: c.field}
		copied.IsRequired = c.isRequired()
		// A column may have been renamed to make room.
		if slices.Contains(header[own:], c.name()) || strings.HasPrefix(header[i], c.name()+"_") {
			copied.name = header[i]
		}
		e.columns = append(e.columns, copied)
	}
	for _, c := range newOutputs(header[own:], layout.Types[own:]) {
		added := chunk{name: c.name, kind: c.Base}
		added.restart()
		e.columns, e.added = append(e.columns, c), append(e.added, added)
	}
	return e, e.write([]byte(magic))
}

func (e *extension) write(content []byte) error {
	n, err := e.w.Write(content)
	e.written += int64(n)
	return err
}

var errRowsDiffer = errors.New("the rows that were written are not those of the Parquet file")

func (e *extension) Write(row *table.Row) error {
	if len(e.left) == 0 {
		return errRowsDiffer
	}
	own := len(e.source.fields)
	for i := range e.added {
		if err := e.added[i].add(row.Cells[own+i], row.Kinds[own+i]); err != nil {
			return err
		}
	}
	if e.rows++; e.rows < e.left[0].NumRows {
		return nil
	}
	group := e.left[0]
	e.left, e.rows = e.left[1:], 0
	return e.writeGroup(group)
}

func (e *extension) writeGroup(own rowGroup) error {
	group := rowGroup{NumRows: own.NumRows, SortingColumns: own.SortingColumns, FileOffset: e.written}
	chunks := own.Columns
	for _, c := range e.columns[:len(e.source.fields)] {
		for _, chunk := range chunks[:c.origin.leaves] {
			if err := e.copyChunk(&group, c.name, chunk.MetaData); err != nil {
				return err
			}
		}
		chunks = chunks[c.origin.leaves:]
	}
	for i := range e.added {
		head, meta, err := e.added[i].finish(e.written)
		if err := cmp.Or(err, e.write(head), e.write(e.added[i].pages)); err != nil {
			return err
		}
		group.add(meta)
		e.added[i].restart()
	}
	e.groups = append(e.groups, group)
	return nil
}

// copyChunk leaves behind a chunk's indexes and filters, which are optional and lie elsewhere.
func (e *extension) copyChunk(to *rowGroup, name string, meta columnMeta) error {
	meta.PathInSchema = append([]string{name}, meta.PathInSchema[min(1, len(meta.PathInSchema)):]...)
	start := meta.start()
	if meta.DictionaryPageOffset > 0 {
		meta.DictionaryPageOffset += e.written - start
	}
	meta.DataPageOffset += e.written - start
	copied, err := io.Copy(e.w, io.NewSectionReader(e.source.content, start, meta.TotalCompressedSize))
	if err != nil {
		return err
	}
	if copied != meta.TotalCompressedSize {
		return damaged(io.ErrUnexpectedEOF)
	}
	e.written += copied
	to.add(meta)
	return nil
}

func (e *extension) Close() error {
	if len(e.left) > 0 {
		return errRowsDiffer
	}
	own := len(e.source.fields)
	added, err := newWriter(io.Discard, e.columns[own:]).finish() // describes a file with only those
	if err != nil {
		return err
	}
	f := footer{
		Version:   e.source.Version,
		Schema:    slices.Clone(e.source.Schema[:1]),
		RowGroups: e.groups,
		Notes:     notesFor(e.columns),
		CreatedBy: e.source.CreatedBy, // by which readers know whose statistics to distrust
	}
	f.Schema[0].NumChildren.Set(int32(len(e.columns)))
	for _, c := range e.columns[:own] {
		f.Schema = append(f.Schema, c.origin.renamed(c.name, c.IsRequired)...)
	}
	f.Schema = append(f.Schema, added.Schema[1:]...)
	if len(e.source.ColumnOrders) > 0 {
		f.ColumnOrders = slices.Concat(e.source.ColumnOrders, added.ColumnOrders)
	}
	for _, group := range e.groups {
		f.NumRows += group.NumRows
	}
	return f.writeTo(e.w)
}
