package table

import (
	"slices"

	"dqs/shared/internal/text"
)

// place is where Search found the header.
type place struct {
	top   []Row
	at    int
	above []Row // the first few of those that header_row has passed over
}

func (p *place) keepAbove(row *Row) {
	if row.Width() > 0 && len(p.above) < HeaderWindow {
		p.above = append(p.above, row.clone())
	}
}

// HeaderLine returns the header's line, or 0 if it is no row of the file. The table may not have been read from.
func (t *Table) HeaderLine() int {
	if t.Numbered || len(t.place.top) == 0 {
		return 0
	}
	return t.place.top[t.place.at].Line
}

// AboveHeader returns the first rows above the header that are not blank.
func (t *Table) AboveHeader() []Row {
	rows := slices.Concat(t.place.above, t.place.top[:t.place.at])
	return slices.DeleteFunc(rows, func(row Row) bool { return row.Width() == 0 })
}

// insideTable reports whether the row right above the header is as full as it is.
func (p place) insideTable() bool {
	if p.at == 0 {
		return false
	}
	cells := len(p.top[p.at].filled())
	return cells > 1 && len(p.top[p.at-1].filled()) >= cells
}

// MayDescribe reports whether what was taken for t's header may only be a line in
// a list that explains the columns of other. Neither may have been read from.
func (t *Table) MayDescribe(other *Table) bool {
	options := t.options
	if options.Positional() || options.Guessing() || options.HeaderRow > 0 || options.known(t.Header) > 1 {
		return false
	}
	if t.place.insideTable() && !other.place.insideTable() {
		return true
	}
	column := FindAny(t.Header, options.Wanted)
	headings := slices.DeleteFunc(slices.Clone(other.Header), func(name string) bool {
		return text.Blank(name) || isOneOf(options.Wanted, name)
	})
	listed := 0
	for _, heading := range headings {
		if slices.ContainsFunc(t.place.top, func(row Row) bool { return SameColumn(row.Cell(column), heading) }) {
			listed++
		}
	}
	return listed > 0 && 2*listed >= len(headings)
}
