package csv

import (
	"unicode/utf8"

	"dqs/shared/internal/table"
)

// class is what a byte means in a plain record.
type class uint8

const (
	ordinary    class = iota
	endsCell          // the separator
	endsLine          // LF or CR
	notPlain          // it may be a quote or an escape
	notVerbatim       // another separator, which we would put in quotes
	notASCII
)

func classesFor(delimiter byte) *[256]class {
	var classes [256]class
	for c := utf8.RuneSelf; c < len(classes); c++ {
		classes[c] = notASCII
	}
	for _, c := range []byte(separators) {
		classes[c] = notVerbatim
	}
	classes['"'], classes['\\'] = notPlain, notPlain
	classes['\n'], classes['\r'] = endsLine, endsLine
	classes[delimiter] = endsCell
	return &classes
}

// scanPlain reads a record that is one line of bare cells, which most are, in one pass. For any other it returns false.
func (s *scanner) scanPlain(row *table.Row) bool {
	line, classes := s.in.Pending, s.classes
	cells, start, isASCII, isVerbatim := row.Cells[:0], 0, true, true
	for at := 0; at < len(line); at++ {
		class := classes[line[at]]
		if class == ordinary {
			continue
		}
		switch class {
		case notPlain:
			return false
		case notVerbatim:
			isVerbatim = false
			continue
		case notASCII:
			isASCII = false
			continue
		}
		cell := line[start:at]
		if cell != "" && cell[0] <= '@' {
			if startsSpecially[cell[0]] {
				return false
			}
			isVerbatim = isVerbatim && !runsAsFormula(cell)
		}
		cells, start = append(cells, cell), at+1
		if class == endsLine {
			row.Cells = cells
			return s.acceptPlain(row, at, isASCII, isVerbatim)
		}
	}
	return false
}

func (s *scanner) acceptPlain(row *table.Row, length int, isASCII, isVerbatim bool) bool {
	in := s.in
	record, rest := in.Pending[:length], in.Pending[length+1:]
	if in.Pending[length] == '\r' {
		if rest == "" || rest[0] != '\n' {
			return false
		}
		rest = rest[1:]
	}
	if length > table.MaxRowBytes || !isASCII && in.Check(record) != nil {
		return false
	}
	row.Line, row.Kinds, row.Verbatim = in.Line, nil, ""
	if isVerbatim {
		row.Verbatim = record
	}
	s.seen = seen{}
	in.Line++
	in.Pending = rest
	return true
}
