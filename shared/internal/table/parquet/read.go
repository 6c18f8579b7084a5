// Package parquet reads and writes Parquet files.
package parquet

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"

	"dqs/shared/internal/spool"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Format is Parquet.
type Format struct{}

// Open reads the footer, which is at the file's end.
func (Format) Open(content *bufio.Reader, options table.Options) (*table.Table, error) {
	copied, err := spool.Copy(content)
	if err != nil {
		return nil, err
	}
	t, err := open(copied, options)
	if err != nil {
		_ = copied.Close() // err says more
	}
	return t, err
}

func open(copied *spool.File, options table.Options) (t *table.Table, err error) {
	defer refuseOnPanic(&err)
	content := copied.Content()
	file, err := parquet.OpenFile(content, content.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged(err)
	}
	if err := checkLimits(file); err != nil {
		return nil, err
	}
	source := &scanner{Closer: copied, file: file}
	var header []string
	for _, column := range file.Root().Columns() {
		header = append(header, column.Name())
		source.fields = append(source.fields, newField(column))
	}
	if !options.Accepts(header) {
		return nil, table.BadFile("the file has no column %s; it has %s. Name the column to read", table.EitherOf(options.Wanted), text.List(header))
	}
	return table.Named(source, header, table.Layout{Format: kb.CSV, Delimiter: ',', Raw: options.Raw}, options)
}

func checkLimits(file *parquet.File) error {
	var unpacked int64
	for _, group := range file.Metadata().RowGroups {
		for _, chunk := range group.Columns {
			if unpacked += min(max(chunk.MetaData.TotalUncompressedSize, 0), table.MaxBytes+1); unpacked > table.MaxBytes {
				return table.ErrTooBig
			}
		}
	}
	if len(file.Root().Columns()) > table.MaxColumns {
		return table.TooManyColumns(1)
	}
	return nil
}

// scanner yields the rows. A row's line is its number.
type scanner struct {
	io.Closer
	file   *parquet.File
	fields []field

	groups int // that have been begun
	rows   parquet.Rows
	left   int64 // in the current group
	batch  []parquet.Row
	unread []parquet.Row
	leaves [][]parquet.Value // of the current row, by leaf column
	line   int
}

func (*scanner) Format() kb.Format { return kb.Parquet }

func (s *scanner) Next(row *table.Row) (err error) {
	defer refuseOnPanic(&err)
	for len(s.unread) == 0 {
		if err := s.readBatch(); err != nil {
			return err
		}
	}
	s.leaves = s.leaves[:0]
	for _, values := range s.unread[0].Range {
		s.leaves = append(s.leaves, values)
	}
	s.unread = s.unread[1:]
	s.line++
	*row = table.Row{Line: s.line, Cells: row.Cells[:0], Kinds: row.Kinds[:0]}
	size, leaves := 0, s.leaves
	for i := range s.fields {
		f := &s.fields[i]
		cell, kind := f.cell(leaves[:f.leaves])
		leaves = leaves[f.leaves:]
		row.Cells = append(row.Cells, cell)
		row.Kinds = append(row.Kinds, kind)
		size += len(cell)
	}
	if size > table.MaxRowBytes {
		return table.RowTooLong(s.line)
	}
	return nil
}

func (s *scanner) readBatch() error {
	const batchRows = 256
	if s.left == 0 {
		return s.nextGroup()
	}
	s.batch = slices.Grow(s.batch[:0], batchRows)[:min(batchRows, s.left)]
	read, err := s.rows.ReadRows(s.batch)
	s.unread = s.batch[:read]
	s.left -= int64(read)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return damaged(err)
	case read == 0:
		return damaged(io.ErrUnexpectedEOF)
	}
	return nil
}

func (s *scanner) nextGroup() error {
	if s.rows != nil {
		_ = s.rows.Close() // only read from
		s.rows = nil
	}
	groups := s.file.RowGroups()
	if s.groups == len(groups) {
		return io.EOF
	}
	s.rows = groups[s.groups].Rows()
	s.left = groups[s.groups].NumRows()
	s.groups++
	return nil
}

func damaged(err error) error {
	return table.BadFile("the Parquet file is cut off, damaged or encrypted (%.200v): write it again", err)
}

// refuseOnPanic is needed because the library trusts a file's own numbers.
func refuseOnPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
