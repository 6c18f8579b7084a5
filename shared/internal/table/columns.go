package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dqs/shared/internal/text"
)

// SameColumn compares column names, ignoring case, spaces, "_", "-" and what is invisible.
func SameColumn(a, b string) bool { return columnKey(a) == columnKey(b) }

func columnKey(name string) string {
	return text.Key(text.Normalize(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' || text.IsInvisible(r) {
			return -1
		}
		return r
	}, name)))
}

// Find returns the positions of the columns with that name.
func Find(header []string, name string) []int {
	var found []int
	key := columnKey(name)
	for i, column := range header {
		if columnKey(column) == key {
			found = append(found, i)
		}
	}
	return found
}

// FindAgain returns where another header has the column at that position, or -1. Columns that share
// a name are paired in order.
func FindAgain(header []string, position int, other []string) int {
	earlier := len(Find(header[:position], header[position]))
	if found := Find(other, header[position]); earlier < len(found) {
		return found[earlier]
	}
	return -1
}

// FindAny returns the position of the first of the names that the header has, or -1.
func FindAny(header, names []string) int {
	for _, name := range names {
		if found := Find(header, name); len(found) > 0 {
			return found[0]
		}
	}
	return -1
}

func isOneOf(names []string, cell string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return SameColumn(name, cell) })
}

// Numbers returns the header "1", "2", … of a file that has none.
func Numbers(width int) []string {
	header := make([]string, width)
	for i := range header {
		header[i] = strconv.Itoa(i + 1)
	}
	return header
}

// Letters returns a spreadsheet's name for a column: A for 0, and AA for 26.
func Letters(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return Letters(column/26-1) + Letters(column%26)
}

// EitherOf quotes the names for a message.
func EitherOf(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, " or ")
}
