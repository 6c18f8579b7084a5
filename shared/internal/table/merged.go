package table

import (
	"slices"

	"dqs/shared/internal/text"
)

// joinHeader makes one row of a header with merged cells, and returns the rows
// below it. The header goes as far down as the wanted column's heading does.
func joinHeader(rows []Row, options Options) (header Row, rest []Row) {
	header = headings(rows[0], options)
	wanted := max(FindAny(header.Cells, options.Wanted), 0)
	lastLine := header.Line
	for _, merge := range header.Merges {
		if merge.Column == wanted {
			lastLine = merge.LastLine
		}
	}
	known := slices.Concat(options.Wanted, options.Known)
	for rest = rows[1:]; len(rest) > 0 && rest[0].Line <= lastLine; rest = rest[1:] {
		for column, lower := range headings(rest[0], options).Cells {
			upperSaysMore := isOneOf(known, header.Cell(column)) && !isOneOf(known, lower)
			if !text.Blank(lower) && !upperSaysMore {
				header.Set(column, lower, Text)
			}
		}
	}
	return header, rest
}

// headings fills in a row's merged cells. A merged cell names all its columns only if that name may be repeated.
func headings(row Row, options Options) Row {
	row = row.clone()
	for _, merge := range row.Merges {
		last := merge.Column
		if isOneOf(options.Repeatable, merge.Text) {
			last = min(merge.LastColumn, MaxColumns-1)
		}
		for column := merge.Column; column <= last; column++ {
			row.Set(column, merge.Text, Text)
		}
	}
	return row
}
