package table

import (
	"slices"
	"strings"

	"dqs/shared/internal/text"
)

// guessHeader passes over the titles and notes above a table, and returns the header's position in top.
func guessHeader(top []Row, isText bool) int {
	if at := firstWideRow(top); at > 0 && couldBeHeader(top[at], top[at+1:], isText) {
		return at
	}
	return 0
}

// couldBeHeader tells a header under a title from a value in one column that has the separator in it,
// as "1,5" and "Washington, D.C." do.
func couldBeHeader(row Row, below []Row, isText bool) bool {
	if !slices.ContainsFunc(row.filled(), func(cell string) bool { return !isFigure(cell) }) {
		return false
	}
	rows, split := 0, 0
	for _, other := range below {
		if other.Width() > 0 {
			rows++
			split += min(len(other.Cells)-1, 1)
		}
	}
	isOneColumn := isText && len(row.Cells) > 1 && (2*split <= rows || strings.HasPrefix(row.Cells[1], " "))
	return rows > 0 && !isOneColumn
}

func firstWideRow(top []Row) int {
	cells := func(row Row) int { return len(row.filled()) }
	fullest := cells(slices.MaxFunc(top, func(a, b Row) int { return cells(a) - cells(b) }))
	// A title fills half of the table's columns at most, but a header may also leave some without a name.
	firstWide := max(0, slices.IndexFunc(top, func(row Row) bool { return 2*cells(row) > fullest }))
	firstFull := slices.IndexFunc(top, func(row Row) bool { return cells(row) == fullest })
	if firstFull > firstWide && startsTable(top, firstFull) {
		return firstFull
	}
	return firstWide
}

// startsTable reports whether a row has only words, and either follows an empty row or has numbers under it.
func startsTable(top []Row, at int) bool {
	row, below := top[at], top[at+1:]
	if slices.ContainsFunc(row.Cells, isFigure) || len(below) == 0 {
		return false
	}
	if top[at-1].Width() == 0 || top[at-1].Line < row.Line-1 {
		return true
	}
	const rowsToCheck = 3
	below = below[:min(len(below), rowsToCheck)]
	for column := range row.Width() {
		if !slices.ContainsFunc(below, func(other Row) bool { return !isFigure(other.Cell(column)) }) {
			return true
		}
	}
	return false
}

// isFigure reports whether a cell looks like a number, a date or a time.
func isFigure(cell string) bool {
	return strings.ContainsAny(cell, "0123456789") && text.Blank(strings.Trim(cell, "0123456789 .,:/+-"))
}
