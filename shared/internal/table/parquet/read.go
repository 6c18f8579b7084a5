// Package parquet reads and writes Parquet files.
package parquet

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/spool"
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
	t, err := open(copied.Content(), copied, options)
	if err != nil {
		_ = copied.Close() // err says more
	}
	return t, err
}

func open(content *io.SectionReader, closer io.Closer, options table.Options) (t *table.Table, err error) {
	defer refuseOnPanic(&err)
	file, err := openFooter(content)
	if err != nil {
		return nil, err
	}
	return tableOf(&scanner{Closer: closer, file: file, end: len(file.RowGroups())}, options)
}

func openFooter(content *io.SectionReader) (*parquet.File, error) {
	file, err := parquet.OpenFile(content, content.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged(err)
	}
	return file, nil
}

func tableOf(source *scanner, options table.Options) (*table.Table, error) {
	if err := source.checkLimits(); err != nil {
		return nil, err
	}
	source.groups = source.start
	var header []string
	for _, column := range source.file.Root().Columns() {
		header = append(header, column.Name())
		source.fields = append(source.fields, newField(column))
	}
	if !options.Accepts(header) {
		return nil, table.BadFile(problem.NoSuchColumn,
			"the file has no column %s; it has %s%s", table.EitherOf(options.Wanted), text.List(header),
			problem.NameColumn)
	}
	return table.Named(source, header, table.Layout{Format: kb.CSV, Delimiter: ',', Raw: options.Raw}, options)
}

// rowGroups returns those that are read.
func (s *scanner) rowGroups() []format.RowGroup { return s.file.Metadata().RowGroups[s.start:s.end] }

func (s *scanner) checkLimits() error {
	var unpacked int64
	for _, group := range s.rowGroups() {
		for _, chunk := range group.Columns {
			if unpacked += min(max(chunk.MetaData.TotalUncompressedSize, 0), table.MaxBytes+1); unpacked > table.MaxBytes {
				return table.ErrTooBig
			}
		}
	}
	if len(s.file.Root().Columns()) > table.MaxColumns {
		return table.TooManyColumns(1)
	}
	return nil
}

// scanner yields the rows. A row's line is its number.
type scanner struct {
	io.Closer
	file       *parquet.File
	fields     []field
	start, end int    // of the row groups that are read
	wanted     []bool // by field; nil for all

	groups int // that have been begun
	rows   parquet.RowReadSeekCloser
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
	for values := s.unread[0]; len(values) > 0; {
		end := 1
		for end < len(values) && values[end].Column() == values[0].Column() {
			end++
		}
		s.leaves, values = append(s.leaves, values[:end]), values[end:]
	}
	s.unread = s.unread[1:]
	s.line++
	*row = table.Row{Line: s.line, Cells: row.Cells[:0], Kinds: row.Kinds[:0]}
	size, leaves := 0, s.leaves
	for i := range s.fields {
		f := &s.fields[i]
		cell, kind := "", table.Null
		if s.wanted == nil || s.wanted[i] {
			cell, kind = f.cell(leaves[:f.leaves])
			leaves = leaves[f.leaves:]
		}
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
	if s.groups == s.end {
		return io.EOF
	}
	group := s.file.RowGroups()[s.groups]
	s.rows = parquet.NewColumnChunkRowReader(s.wantedChunks(group.ColumnChunks()))
	s.left = group.NumRows()
	s.groups++
	return nil
}

func (s *scanner) Narrow(columns []int) {
	s.wanted = make([]bool, len(s.fields))
	for _, column := range columns {
		s.wanted[column] = true
	}
}

func (s *scanner) wantedChunks(all []parquet.ColumnChunk) (wanted []parquet.ColumnChunk) {
	for i, f := range s.fields {
		if s.wanted == nil || s.wanted[i] {
			wanted = append(wanted, all[:f.leaves]...)
		}
		all = all[f.leaves:]
	}
	return wanted
}

func damaged(err error) error {
	return table.BadFile(problem.DamagedFile,
		"the Parquet file is cut off, damaged or encrypted (%.200v): write it again", err)
}

// refuseOnPanic is needed because the library trusts a file's own numbers.
func refuseOnPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
