package linkage

import (
	"cmp"
	"slices"
	"strings"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/text/placeholder"
)

// Placeholder is a text that was taken for a blank.
type Placeholder struct {
	Column int
	Text   string // the first of its spellings in the alphabet
	Rows   int
}

// IsPlaceholder reports whether a cell only stands in for a missing value.
func IsPlaceholder(cell string) bool {
	return len(cell) <= longestPlaceholder && isPlaceholder(cell, compare.Key(cell))
}

const longestPlaceholder = 100

func isPlaceholder(cell, key string) bool {
	return len(cell) <= longestPlaceholder &&
		(placeholder.IsWord(cell) || placeholder.IsDate(key) || placeholder.IsRepeatedDigit(cell) ||
			placeholder.IsAddress(cell))
}

// placeholders counts those that were found in one column, by their keys.
type placeholders map[string]*Placeholder

// note counts the cell if it is a placeholder, and reports whether it is.
func (p placeholders) note(cell, key string) bool {
	const mostListed = 1000
	if !isPlaceholder(cell, key) {
		return false
	}
	found := p[key]
	if found == nil && len(p) < mostListed {
		found = &Placeholder{Text: strings.Clone(cell)}
		p[strings.Clone(key)] = found
	}
	if found != nil {
		if found.Rows++; cell < found.Text {
			found.Text = strings.Clone(cell)
		}
	}
	return true
}

// Placeholders returns the placeholders that were treated as blanks, the most frequent first.
func (c *collector) Placeholders() (all []Placeholder) {
	for i, column := range c.columns {
		for _, found := range column.placeholders {
			all = append(all, Placeholder{i, found.Text, found.Rows})
		}
	}
	slices.SortFunc(all, func(a, b Placeholder) int {
		return cmp.Or(b.Rows-a.Rows, a.Column-b.Column, cmp.Compare(a.Text, b.Text))
	})
	return all
}
