package csv

import (
	"errors"
	"io"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/textfile"
	"dqs/shared/kb"
)

const longestRecord = table.MaxRowBytes + len("\r\n")

// scanner splits delimited text. encoding/csv cannot serve: it reads CR line
// ends as one record, and either refuses 27" TV or lets an unclosed quote
// swallow the rest of the file.
type scanner struct {
	in        *textfile.Input
	delimiter byte
	quote     kb.Quote
	raw       bool
	shape     shape
	seen      seen // in the last record
	classes   *[256]class
}

// seen is how a record was written, which its cells no longer show.
type seen struct {
	quotedCells int
	quoted      string // what is inside the last of them
	quotes      int    // that enclose a cell, or are doubled inside one
	spaced      int    // the first column with a space between the separator and bare text, or 0
}

func newScanner(in *textfile.Input, delimiter byte, options table.Options) *scanner {
	return &scanner{
		in: in, delimiter: delimiter, quote: options.Quote, raw: options.Raw, classes: classesFor(delimiter),
	}
}

// errShort means that the record goes on beyond what has been read.
var errShort = errors.New("short")

func (s *scanner) Next(row *table.Row) error {
	in := s.in
	if s.scanPlain(row) {
		return nil
	}
	row.Verbatim = ""
	for {
		if in.Pending == "" && in.AtEnd {
			return io.EOF
		}
		length, lines, err := s.scan(row)
		if err == nil && length <= longestRecord {
			return s.accept(row, length, lines)
		}
		tooLong := err == nil || len(in.Pending) > longestRecord
		switch {
		case err != nil && !errors.Is(err, errShort):
			return err
		case tooLong && lines > 1:
			return table.BadFile(problem.BadQuotes,
				"line %d: a quote is not closed within 1 MiB, which is the limit for a row: %s", in.Line, quoteRemedy)
		case tooLong:
			return table.RowTooLong(in.Line)
		}
		if err := in.Fill(); err != nil {
			return err
		}
	}
}

func (s *scanner) accept(row *table.Row, length, lines int) error {
	in := s.in
	record := in.Pending[:length]
	row.Line = in.Line
	row.Kinds = nil
	if err := in.Check(record); err != nil {
		return err
	}
	if s.quote == "" && (lines > 1 || strings.IndexByte(record, '\\') >= 0) {
		if err := s.checkQuotes(record); err != nil {
			return err
		}
	}
	if s.seen.spaced > 0 && s.shape.slipped(row) {
		row.Flaw = table.Slipped(row.Cells[s.seen.spaced])
	}
	in.Line += lines
	in.Pending = in.Pending[length:]
	return nil
}

// scan splits the first pending record, and returns its length and lines.
func (s *scanner) scan(row *table.Row) (length, lines int, err error) {
	rest := s.in.Pending
	row.Cells = row.Cells[:0]
	s.seen = seen{}
	escapes := s.quote == kb.BackslashQuote
	for {
		end := s.cellEnd(rest)
		cell := rest[:end]
		if end > 0 && (startsSpecially[cell[0]] || escapes) {
			cell, end, err = s.special(rest, end, len(row.Cells))
			if lines += textfile.CountLines(rest[:end]); errors.Is(err, errUnclosed) {
				err = table.BadFile(problem.BadQuotes,
					"line %d: a cell starts with a quote that is not closed: %s", s.in.Line+lines, quoteRemedy)
			}
			if err != nil {
				return 0, lines, err
			}
		}
		row.Cells = append(row.Cells, cell)
		rest = rest[end:]
		switch {
		case rest != "" && rest[0] == s.delimiter:
			rest = rest[1:]
			continue
		case (rest == "" || rest == "\r") && !s.in.AtEnd:
			return 0, lines, errShort
		case strings.HasPrefix(rest, "\r\n"):
			rest = rest[2:]
		case rest != "":
			rest = rest[1:]
		}
		return len(s.in.Pending) - len(rest), lines + 1, nil
	}
}

var startsSpecially = [256]bool{'"': true, ' ': true, '\'': true, '=': true}

func (s *scanner) cellEnd(rest string) int {
	for i := range len(rest) {
		if c := rest[i]; c == s.delimiter || c == '\n' || c == '\r' {
			return i
		}
	}
	return len(rest)
}

// special reads a cell that may be quoted, escaped or guarded. Bare, it would end at end.
func (s *scanner) special(rest string, end, column int) (string, int, error) {
	cell := rest[:end]
	start := strings.TrimLeft(cell, " ")
	var err error
	switch {
	case s.quote != kb.NoQuote && strings.HasPrefix(start, `"`):
		cell, end, err = s.quoted(rest)
	case s.quote != kb.NoQuote && !s.raw && isTextFormula(cell):
		s.seen.quotes += strings.Count(cell, `"`)
	default:
		if s.quote == kb.BackslashQuote {
			cell, end = s.escaped(rest)
		}
		if start != "" && rest[0] == ' ' && s.seen.spaced == 0 {
			s.seen.spaced = column
		}
	}
	if s.raw {
		return cell, end, err
	}
	return unguard(cell), end, err
}
