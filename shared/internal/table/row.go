package table

import (
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
)

// Kind is what a cell was in a format that has more than text.
type Kind uint8

// The kinds of cell.
const (
	Text      Kind = iota
	Number         // written with a decimal point
	Boolean        // true or false
	Null           // a null, a missing key, or a word of null_text
	Nested         // a JSON object or array, as its source
	Broken         // a workbook's error such as #N/A, an infinity, or bytes
	Timestamp      // a date and a time with no zone, written in full even at midnight
	Subsecond      // a workbook's time or timestamp with milliseconds, which a spreadsheet mostly hides
	Kinds          // how many there are
)

// Row is one record. Line is where it starts, or its row in a sheet.
type Row struct {
	Line   int
	Cells  []string
	Kinds  []Kind          // nil if all cells are Text
	Stored []Stored        // nil unless Options.KeepsStored is set and the format has any
	Merges []Merge         // that cover a part of the row
	Flaw   problem.Message // why its cells may not be in their columns
	// Verbatim is the row's line, if it is just the cells with the separator between, as we would write them.
	Verbatim string
}

// Stored is a cell as its file has it, where the text alone is not enough to write it back as it was.
// Only the format that made it can read it. The zero value says that the text is all there is.
type Stored struct{ Form, Value string }

// Merge is a workbook's merged cell.
type Merge struct {
	Line, LastLine     int
	Column, LastColumn int
	Text               string
	Kind               Kind
	Stored             Stored
}

// Cell returns column i. A short row has blank cells, and so has column -1.
func (r *Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// Kind returns the kind of column i.
func (r *Row) Kind(i int) Kind {
	if i < 0 || i >= len(r.Kinds) {
		return Text
	}
	return r.Kinds[i]
}

// Value returns column i as a domain has it.
func (r *Row) Value(i int) string { return Value(r.Cell(i), r.Kind(i)) }

// StoredAt returns how column i is stored.
func (r *Row) StoredAt(i int) Stored {
	if i < 0 || i >= len(r.Stored) {
		return Stored{}
	}
	return r.Stored[i]
}

// Store says how column i, which has been Set, is stored.
func (r *Row) Store(i int, stored Stored) {
	if stored == (Stored{}) && i >= len(r.Stored) {
		return
	}
	for len(r.Stored) <= i {
		r.Stored = append(r.Stored, Stored{})
	}
	r.Stored[i] = stored
}

// Reset empties the row, and keeps its memory.
func (r *Row) Reset(line int) {
	*r = Row{Line: line, Cells: r.Cells[:0], Kinds: r.Kinds[:0], Stored: r.Stored[:0]}
}

// Set fills column i, and lengthens the row if need be.
func (r *Row) Set(i int, cell string, kind Kind) {
	for len(r.Cells) <= i {
		r.Cells = append(r.Cells, "")
	}
	for len(r.Kinds) <= i {
		r.Kinds = append(r.Kinds, Text)
	}
	r.Verbatim = ""
	r.Cells[i] = cell
	r.Kinds[i] = kind
	r.Store(i, Stored{})
}

// Width counts the cells up to the last one that is not blank.
func (r *Row) Width() int {
	width := len(r.Cells)
	for width > 0 && text.Blank(r.Cells[width-1]) {
		width--
	}
	return width
}

// filled returns the cells that are not blank.
func (r *Row) filled() []string { return slices.DeleteFunc(slices.Clone(r.Cells), text.Blank) }

func (r *Row) clone() Row {
	clone := *r
	clone.Cells = slices.Clone(r.Cells)
	clone.Kinds = slices.Clone(r.Kinds)
	clone.Stored = slices.Clone(r.Stored)
	clone.Merges = slices.Clone(r.Merges)
	return clone
}

// Unusable says why column i cannot be a value, or returns "".
func (r *Row) Unusable(i int) string { return unusable(r.Cell(i), r.Kind(i)) }

// Uncalculated is the Broken cell of a formula that has no saved result.
const Uncalculated = "#UNCALCULATED"

func unusable(cell string, kind Kind) string {
	switch {
	case kind == Broken && cell == Uncalculated:
		return "a formula has no saved result (" + Uncalculated + "): open the workbook in a spreadsheet, and save it"
	case kind == Broken && strings.HasPrefix(cell, binaryPrefix):
		return text.Quote(cell) + " is bytes and not text: convert the column to text"
	case kind == Broken:
		return "a cell holds the error " + text.Quote(cell) + " instead of a value: fix it"
	case kind == Nested:
		return text.Quote(cell) + " is a JSON object or array: give each value a record or a key of its own"
	}
	return ""
}

// Slipped is the Flaw of a row in which a separator may belong to a value, and
// after is what follows it.
func Slipped(after string) problem.Message {
	return problem.Say(
		"the row has a cell too many, and %s starts with a space: "+
			"put a value that contains the separator in quotes, or take the space out", text.Quote(after))
}
