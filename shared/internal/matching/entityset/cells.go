package entityset

import (
	"encoding/binary"

	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/table"
)

// A record's cells are stored end to end. Each has a uvarint, which is four times its length plus its mark, and
// then its bytes. A night's run reads millions of cells, and this way each is a part of the string that was read.

// The marks are for the kinds of cell that make a difference to matching.
const (
	plainMark = iota
	numberMark
	brokenMark
	marks = 4
)

func appendCell(packed []byte, cell string, kind table.Kind) []byte {
	mark := plainMark
	switch kind {
	case table.Number:
		mark = numberMark
	case table.Broken:
		mark = brokenMark
	}
	return append(binary.AppendUvarint(packed, uint64(len(cell)*marks+mark)), cell...)
}

// cellAt returns a blank for a column that the record does not have.
func cellAt(packed string, column int) (string, table.Kind) {
	for packed != "" {
		head, width := binary.Uvarint([]byte(packed[:min(len(packed), binary.MaxVarintLen32)]))
		end := width + int(head/marks)
		if column == 0 {
			return packed[width:end], [marks]table.Kind{table.Text, table.Number, table.Broken}[head%marks]
		}
		packed, column = packed[end:], column-1
	}
	return "", table.Text
}

// areAlike reports whether two records have the same cells. A number equals its text unless a domain reads the two
// differently, so a table and its export have the same rows.
func areAlike(ours, theirs string, columns []method.Column) bool {
	if ours == theirs {
		return true
	}
	for i, c := range columns {
		cell, kind := cellAt(ours, i)
		other, otherKind := cellAt(theirs, i)
		if cell != other || c.Standard(cell, kind) != c.Standard(other, otherKind) {
			return false
		}
	}
	return true
}

// rearranged reorders a record's cells. positions gives each new column's earlier position.
func rearranged(packed string, positions []int) string {
	var cells []byte
	for _, position := range positions {
		cell, kind := cellAt(packed, position)
		cells = appendCell(cells, cell, kind)
	}
	return string(cells)
}
