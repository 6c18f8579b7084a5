package csv

import (
	"slices"

	"dqs/shared/internal/table"
)

// shape is how a file writes its rows, as its top shows. The zero shape suspects nothing.
type shape struct {
	columns    int // of the header
	headerLine int
	usualCells int // more than columns if rows end with a separator; 0 if a space after one says nothing
}

// slipped reports whether a row's cells may be shifted: it has a space after a separator, and also a cell too many.
func (s shape) slipped(row *table.Row) bool {
	return s.usualCells > 0 && len(row.Cells) > s.usualCells && row.Line > s.headerLine
}

func (t trial) shape(options table.Options) shape {
	if t.header < 0 || t.header >= len(t.rows) {
		return shape{}
	}
	header := t.rows[t.header]
	s := shape{columns: len(header.Cells), headerLine: header.Line}
	if options.Wide || t.delimiter == '\t' || header.spaced {
		return s
	}
	var tight []int // the cells of each row without such a space
	var someTight, someSpaced bool
	for _, row := range t.rows[t.header+1:] {
		if !row.spaced {
			tight = append(tight, len(row.Cells))
			someTight = someTight || row.Width() > 1
		}
		someSpaced = someSpaced || row.spaced && len(row.Cells) == s.columns
	}
	if spacesAreHabit := someSpaced && !someTight; spacesAreHabit {
		return s
	}
	s.usualCells = s.columns
	if len(tight) > 0 {
		s.usualCells = max(s.columns, slices.Min(tight))
	}
	return s
}
