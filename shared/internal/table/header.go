package table

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
)

// noHeaderError lets a workbook go on to its next sheet.
type noHeaderError struct{ error }

func (e noHeaderError) Unwrap() error { return e.error }

// LacksHeader reports whether Search failed only because it found no header.
func LacksHeader(err error) bool {
	_, lacks := errors.AsType[noHeaderError](err)
	return lacks
}

// Search returns the table of a format whose header is one of its rows.
func Search(source Source, layout Layout, options Options) (*Table, error) {
	t := &Table{Layout: layout, options: options, source: source}
	top, err := t.readTop()
	if err != nil {
		return nil, err
	}
	at, err := findHeader(top, t.options, !t.isWorkbook())
	if err != nil {
		return nil, err
	}
	if at > 0 {
		t.Warn(problem.Say("line %d is taken for the header, and what is above it is not read", top[at].Line))
	}
	t.place.top, t.place.at = top, at
	t.margins = &margins{}
	if options.NoHeader && !t.isRejectsHeader(top[0]) {
		t.number(top)
		return t, nil
	}
	header, rest := joinHeader(top[at:], options)
	t.ahead = rest
	err = t.takeHeader(header)
	t.margins.header = t.Header
	t.margins.afterHeader = true
	t.margins.keepsHeaders = options.Copying || len(t.Header) == 1
	return t, err
}

// readTop returns the rows among which the header is, from the first that is not blank.
func (t *Table) readTop() (top []Row, err error) {
	var row Row
	for read, counted := 0, 0; counted < HeaderWindow; read++ {
		row.Flaw = nil
		switch err := t.source.Next(&row); {
		case isEOF(err):
			t.source = failedSource{t.source, err}
			return top, nil
		case err != nil:
			return nil, err
		case read > MaxRows:
			return nil, errTooManyBlanks
		case read == 0 && t.hasMessages(row.Cells):
			t.options = t.options.OfRejects()
		}
		isGap := len(row.Cells) == 0
		switch {
		case row.Line < t.options.HeaderRow:
			t.place.keepAbove(&row)
		case len(top) == 0 && row.Width() == 0:
		case isGap && len(top[len(top)-1].Cells) == 0:
		default:
			top = append(top, row.clone())
			counted += min(len(row.Cells), 1)
		}
	}
	return top, nil
}

// findHeader returns the header's position in top.
func findHeader(top []Row, options Options, isText bool) (int, error) {
	switch {
	case options.HeaderRow > 0:
		return 0, checkHeaderRow(top, options)
	case len(top) == 0:
		return 0, noHeaderError{ErrEmpty}
	case options.Positional():
		return 0, nil
	case options.Guessing():
		return guessHeader(top, isText), nil
	}
	isCandidate := func(row Row) bool { return FindAny(row.Cells, options.Wanted) >= 0 }
	at := slices.IndexFunc(top, isCandidate)
	if at < 0 {
		return 0, noHeader(top, options)
	}
	// That name alone is a title, if a wider header comes next.
	if below := slices.IndexFunc(top[at+1:], func(row Row) bool { return row.Width() > 0 }); below >= 0 {
		next := top[at+1+below]
		if top[at].Width() == 1 && len(next.filled()) > 1 && isCandidate(next) {
			at += 1 + below
		}
	}
	for other := at + 1; other < len(top); other++ {
		if isCandidate(top[other]) && isRival(top, at, other, options) {
			return 0, BadFile(problem.UnclearHeader,
				"the header could be line %d (%s) or line %d (%s): %s", top[at].Line, text.List(top[at].filled()),
				top[other].Line, text.List(top[other].filled()), problem.SetHeaderRow)
		}
	}
	return at, nil
}

// isRival tells another header from a row that only has a column's name for a value.
func isRival(top []Row, at, other int, options Options) bool {
	first, second := top[at], top[other]
	if joinedFiles := slices.EqualFunc(first.filled(), second.filled(), SameColumn); joinedFiles {
		return false
	}
	if options.known(second.Cells) > options.known(first.Cells) {
		return true
	}
	column := FindAny(second.Cells, options.Wanted)
	for i := at + 1; i < len(top); i++ {
		if recurs := i != other && isOneOf(options.Wanted, top[i].Cell(column)); recurs {
			return false
		}
	}
	hasRows := other+1 < len(top) && top[other+1].Width() > 0
	startsTable := top[other-1].Width() == 0 && hasRows && len(second.filled()) >= len(first.filled())
	return options.known(first.Cells) == 1 && startsTable || slices.ContainsFunc(first.Cells, isFilter) && other == at+1
}

// isFilter knows a pivot table's (All) or (Multiple Items).
func isFilter(cell string) bool { return strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")") }

func checkHeaderRow(top []Row, options Options) error {
	switch {
	case len(top) == 0 || top[0].Line != options.HeaderRow:
		return noHeaderError{BadFile(problem.UnclearHeader,
			"line %d is empty: %s to the header's line", options.HeaderRow, problem.SetHeaderRow)}
	case !options.Accepts(top[0].Cells):
		return noHeaderError{BadFile(problem.NoSuchColumn,
			"line %d has no column %s, only %s%s", options.HeaderRow, EitherOf(options.Wanted),
			text.List(top[0].filled()), problem.NameColumnOrHeaderRow)}
	}
	return nil
}

func noHeader(top []Row, options Options) error {
	widest := slices.MaxFunc(top, func(a, b Row) int { return cmp.Compare(a.Width(), b.Width()) })
	cells := widest.Cells[:widest.Width()]
	if strings.Contains(strings.Join(cells, ""), "\x00") {
		return BadFile(problem.UnknownFormat,
			"this is not text, or it is UTF-16 without a BOM (%s utf-16le); %s", problem.SetEncoding, FormatsRead)
	}
	return noHeaderError{BadFile(problem.NoSuchColumn,
		"none of the top %d rows has the column %s; line %d has %s%s", HeaderWindow, EitherOf(options.Wanted),
		widest.Line, text.List(cells), problem.NameColumnOrHeader)}
}

// number names the columns of a file without a header. In a text file the first row sets the width, so that a cell
// shifted beyond it is noticed.
func (t *Table) number(top []Row) {
	width := len(top[0].Cells)
	for _, row := range top {
		if t.isWorkbook() {
			width = max(width, row.Width())
		}
	}
	t.Header = Numbers(min(width, MaxColumns))
	t.Numbered = true
	t.ahead = top
}

func (t *Table) takeHeader(header Row) error {
	header = header.clone()
	shortenTimestamps(&header)
	header.Cells = t.withoutMessages(header.Cells)
	if header.Width() > MaxColumns {
		return TooManyColumns(header.Line)
	}
	t.Header = header.Cells[:header.Width()]
	for i, name := range t.Header {
		if text.HasInvisibleEnd(name) {
			t.Header[i] = text.TrimEnds(name)
		}
	}
	return nil
}
