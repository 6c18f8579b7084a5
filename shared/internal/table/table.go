// Package table makes rows of text out of what a format yields: it finds the
// header, and passes over what is no data. A file that cannot be read as its
// author meant gives a kb.Problem, never a partial table.
package table

import (
	"errors"
	"io"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Table is an open file, positioned after its header.
type Table struct {
	Header   []string // without trailing blanks; numbers if the file has none
	Layout   Layout   // how to write rows back in the same form, with the columns' types
	Numbered bool     // the file has no header
	Rejects  bool     // it is a rejects file, whose messages are taken out
	Sheets   []string // of a workbook, the visible ones

	options Options
	source  Source
	ahead   []Row // read from source, and not yet yielded
	row     Row
	blanks  int

	place         place
	margins       *margins // nil if the format has none
	messageColumn int
	use           use
	torn          torn
	warnings      []problem.Message
	forked        *Table    // what each Fork starts as
	part          io.Closer // of the bytes, if only a Part of a text file is read
}

// Named returns the table of a format that names its columns itself.
func Named(source Source, header []string, layout Layout, options Options) (*Table, error) {
	t := &Table{Layout: layout, options: options, source: source}
	if options.NoHeader {
		t.Header = Numbers(len(header))
		t.Numbered = true
		return t, nil
	}
	return t, t.takeHeader(Row{Line: 1, Cells: header})
}

// Next returns the next row, passing over blank ones, or io.EOF. The row is valid
// until the next call; its strings stay valid.
func (t *Table) Next() (*Row, error) {
	row := &t.row
	for {
		if err := t.read(); err != nil {
			return nil, err
		}
		if !t.options.Copying {
			shortenTimestamps(row)
		}
		if t.Rejects {
			row.Verbatim = ""
			RestoreFaults(row, dropMessage(row, t.messageColumn))
		}
		width := row.Width()
		if width > MaxColumns {
			return nil, TooManyColumns(row.Line)
		}
		if t.margins != nil && t.margins.passOver(row, width) {
			continue
		}
		if len(t.options.NullText) > 0 {
			t.blankNulls(row)
			width = row.Width()
		}
		if width > 0 {
			t.checkWidth(row, width)
			t.fitToUse(row, width)
			return row, nil
		}
		if t.keepsBlank(row) {
			return row, nil
		}
		if t.blanks++; t.blanks > MaxRows {
			return nil, errTooManyBlanks
		}
	}
}

func (t *Table) read() error {
	if len(t.ahead) == 0 {
		t.row.Flaw = nil
		return t.source.Next(&t.row)
	}
	t.row, t.ahead = t.ahead[0], t.ahead[1:]
	return nil
}

func (t *Table) keepsBlank(row *Row) bool {
	if t.options.KeepsInvisible {
		return strings.TrimSpace(strings.Join(row.Cells, "")) != ""
	}
	if !t.options.Copying || len(row.Cells) == 0 {
		return false
	}
	if len(row.Cells) > 1 || row.Kind(0) == Null {
		return true
	}
	// An empty line is no row, unless the file has one column.
	return len(t.Header) == 1 && !t.bordersOnCount()
}

// bordersOnCount reports whether an empty line only sets off a SQL tool's count of rows.
func (t *Table) bordersOnCount() bool {
	if t.margins == nil {
		return false
	}
	if len(t.ahead) == 0 {
		var next Row
		if err := t.source.Next(&next); err != nil {
			t.source = failedSource{t.source, err}
			return t.margins.afterCount
		}
		t.ahead = append(t.ahead, next)
	}
	return t.margins.afterCount || t.margins.isCount(&t.ahead[0], t.ahead[0].Width())
}

// failedSource keeps an error that was met while looking ahead, for its turn.
type failedSource struct {
	Source
	err error
}

func (f failedSource) Next(*Row) error { return f.err }

func (f failedSource) Close() error { return closeSource(f.Source) }

func (f failedSource) Warnings() []problem.Message { return warningsOf(f.Source) }

func warningsOf(source Source) []problem.Message {
	if warner, has := source.(Warner); has {
		return warner.Warnings()
	}
	return nil
}

func closeSource(source Source) error {
	if closer, ok := source.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// Close removes the table's temporary files.
func (t *Table) Close() {
	_ = closeSource(t.source) // only read from, as is a part
	if t.part != nil {
		_ = t.part.Close()
	}
}

// Extender returns the source, if it can be extended in that format.
func (t *Table) Extender(format kb.Format) (Extender, bool) {
	extender, can := t.source.(Extender)
	return extender, can && extender.Format() == format
}

// Narrow spares reading the columns that are not in Use. Their cells may be null from then on.
func (t *Table) Narrow() {
	if narrower, can := t.narrower(); can {
		narrower.Narrow(t.use.columns)
	}
}

func (t *Table) narrower() (Narrower, bool) {
	narrower, can := t.source.(Narrower)
	return narrower, can && !t.Rejects && !t.options.Wide
}

// KeepsStored reports whether rows may have their cells as the file stores them.
func (t *Table) KeepsStored() bool { return t.options.KeepsStored }

// Warn adds to the Warnings.
func (t *Table) Warn(message problem.Message) { t.warnings = append(t.warnings, message) }

// Warnings say what has been passed over or looks wrong, in the rows so far.
func (t *Table) Warnings() []problem.Message {
	if t.part != nil {
		return nil
	}
	all := slices.Concat(t.warnings, warningsOf(t.source))
	if t.margins != nil {
		all = append(all, t.margins.warnings(t.options.Copying && len(t.Header) == 1)...)
	}
	return slices.Concat(all, t.use.warnings(), t.torn.warnings())
}

// isWorkbook reports whether the file is a workbook, in which each cell has an address and so cannot have shifted.
func (t *Table) isWorkbook() bool { return t.Layout.Format == kb.XLSX }

func (t *Table) canSlip() bool { return !t.options.Wide && !t.isWorkbook() }

// blankNulls turns cells that match NullText into nulls. It leaves such a cell alone beyond the last column, where it
// shows that the row's cells have shifted.
func (t *Table) blankNulls(row *Row) {
	for i, cell := range row.Cells {
		if (i < t.usedWidth() || !t.canSlip()) && slices.Contains(t.options.NullText, text.TrimEnds(cell)) {
			row.Set(i, "", Null)
		}
	}
}

func isEOF(err error) bool { return errors.Is(err, io.EOF) }
