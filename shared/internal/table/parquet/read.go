// Package parquet reads and writes Parquet files.
package parquet

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"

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
	file, err := openFile(content)
	if err != nil {
		return nil, err
	}
	return tableOf(&scanner{Closer: closer, file: file, groups: file.RowGroups}, options)
}

func tableOf(source *scanner, options table.Options) (*table.Table, error) {
	if err := source.checkSize(); err != nil {
		return nil, err
	}
	source.keepsStored, source.mayLoseIndex = options.KeepsStored, options.Copying
	layout := table.Layout{Format: kb.CSV, Delimiter: ',', Raw: options.Raw}
	var header []string
	for i := range source.file.fields {
		f := &source.file.fields[i]
		t := f.columnType()
		t.IsRequired = t.IsRequired && len(options.NullText) == 0
		header, layout.Types = append(header, f.name()), append(layout.Types, t)
		source.columns = append(source.columns, column{field: f, values: make([][]parquet.Value, f.leaves)})
	}
	if !options.Accepts(header) {
		return nil, table.BadFile(problem.NoSuchColumn,
			"the file has no column %s; it has %s%s", table.EitherOf(options.Wanted), text.List(header),
			problem.NameColumn)
	}
	return table.Named(source, header, layout, options)
}

func (s *scanner) checkSize() error {
	var unpacked int64
	for _, group := range s.groups {
		for _, chunk := range group.Columns {
			unpacked += min(max(chunk.MetaData.TotalUncompressedSize, 0), table.MaxBytes+1)
			if unpacked > table.MaxBytes {
				return table.ErrTooBig
			}
		}
	}
	return nil
}

// scanner yields the rows. A row's line is its number.
type scanner struct {
	io.Closer
	file         *file
	groups       []rowGroup // that are read
	columns      []column
	keepsStored  bool
	mayLoseIndex bool // the rows are copied cell by cell

	begun    int   // groups
	left     int64 // rows of the current one
	line     int
	warnings []problem.Message
}

type column struct {
	*field
	need    need
	readers []*leafReader     // by leaf
	values  [][]parquet.Value // by leaf, of the current row
}

// need is how much a column's cells are needed.
type need uint8

const (
	needed    need = iota
	wanted         // only to be shown, so that it is given up if it cannot be read
	notNeeded      // and so not decoded
)

func (*scanner) Format() kb.Format { return kb.Parquet }

func (s *scanner) Narrow(columns []int) {
	s.mayLoseIndex = false
	s.needOnly(columns, notNeeded)
}

func (s *scanner) Prefer(columns []int) { s.needOnly(columns, wanted) }

func (s *scanner) needOnly(columns []int, others need) {
	for i := range s.columns {
		if !slices.Contains(columns, i) {
			s.columns[i].need = others
		}
	}
}

func (s *scanner) Next(row *table.Row) (err error) {
	defer refuseOnPanic(&err)
	for s.left == 0 {
		if err := s.nextGroup(); err != nil {
			return err
		}
	}
	s.left--
	s.line++
	row.Reset(s.line)
	size := 0
	for i := range s.columns {
		cell, kind, err := s.read(&s.columns[i])
		if err != nil {
			return err
		}
		row.Cells, row.Kinds = append(row.Cells, cell), append(row.Kinds, kind)
		if s.keepsStored {
			row.Store(i, s.columns[i].stored(kind))
		}
		if size += len(cell); size > table.MaxRowBytes {
			return table.RowTooLong(s.line)
		}
	}
	return nil
}

func (s *scanner) read(c *column) (cell string, kind table.Kind, err error) {
	if c.need == notNeeded {
		return "", table.Null, nil
	}
	for leaf, reader := range c.readers {
		if c.values[leaf], err = reader.appendRow(c.values[leaf][:0]); err != nil {
			return "", table.Null, s.fail(c, err)
		}
	}
	cell, kind = c.cell(c.values)
	return cell, kind, nil
}

// fail gives the column up if it is not needed.
func (s *scanner) fail(c *column, err error) error {
	if errors.Is(err, errRowTooLong) {
		err = table.BadFile(problem.TooLarge, "a row from line %d on is longer than 1 MiB, which is the limit", s.line)
	}
	if err = problem.In("column "+text.Quote(c.name()), damaged(err)); c.need == needed {
		return err
	}
	c.need, c.readers = notNeeded, nil
	s.warnings = append(s.warnings,
		problem.Say("%s. It is not mapped, so it is left unread, and blank in rejected rows", err))
	return nil
}

func (s *scanner) nextGroup() error {
	for _, c := range s.columns {
		if c.need != notNeeded && slices.ContainsFunc(c.readers, func(r *leafReader) bool { return !r.isSpent() }) {
			return damaged(errors.New("the column " + text.Quote(c.name()) + " has too many rows"))
		}
	}
	if s.begun == len(s.groups) {
		return io.EOF
	}
	group := s.groups[s.begun]
	s.begun, s.left = s.begun+1, group.NumRows
	chunks := group.Columns
	for i := range s.columns {
		c := &s.columns[i]
		c.readers = c.readers[:0]
		for at, leaf := range c.appendLeaves(nil) {
			if c.need != notNeeded && s.left > 0 {
				c.readers = append(c.readers, newLeafReader(leaf, chunks[at].MetaData))
			}
		}
		chunks = chunks[c.leaves:]
	}
	return nil
}

func (s *scanner) Warnings() []problem.Message {
	warnings := slices.Clone(s.warnings)
	for _, c := range s.columns {
		if c.doubt != "" && c.need == needed {
			warnings = append(warnings, problem.Say("the column %s holds %s, which anywhere but in Parquet "+
				"become the bare numbers that stand for them", text.Quote(c.name()), problem.Plain(c.doubt)))
		}
	}
	if index := s.file.rangeIndex(); index != "" && s.mayLoseIndex {
		warnings = append(warnings, problem.Say(
			"pandas has noted its index %s as a range, and not as a column, so only "+
				"a Parquet file with just these rows keeps it: write the file again with index=True",
			text.Quote(index)))
	}
	if s.file.hasOldTimestamp {
		warnings = append(warnings, problem.Say(
			"Spark wrote timestamps before 1900 by its old calendar, so anywhere but "+
				"in Parquet they may be off by minutes or days: "+
				"write the file again with its rebase modes set to CORRECTED"))
	}
	return warnings
}
