package linkage

import (
	"slices"
	"strings"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/text/fold"
)

// This file finds the rows that only resemble each other, so that a run can suggest matching them loosely.

// countWords goes by the spaces, so that an e-mail address is one word. It leaves out numbers.
func countWords(cell string) (count int) {
	for word := range strings.FieldsSeq(cell) {
		if !fold.IsNumber(word) {
			count++
		}
	}
	return count
}

// freeTextColumns takes a lone column for free text if it has words at all, since little else can be found in one.
func (c *collector) freeTextColumns() (columns []int) {
	for i, words := range c.words {
		if words >= leastFreeTextWords*c.filled[i] || len(c.words) == 1 && words >= c.filled[i] {
			columns = append(columns, i)
		}
	}
	return columns
}

func resemblesIn(p compare.Pattern, columns []int) bool {
	return slices.ContainsFunc(columns, func(i int) bool { return p[i] >= compare.Almost && p[i] <= compare.Partly })
}

func (s screened) countResembling(links *Links) (rows int) {
	for row, a := range links.ofRow {
		if s.resembles[a] && !links.Rows[row].Score.IsMatch {
			rows++
		}
	}
	return rows
}
