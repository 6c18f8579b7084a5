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
	for i, column := range c.columns {
		if column.words >= leastFreeTextWords*column.filled || len(c.columns) == 1 && column.words >= column.filled {
			columns = append(columns, i)
		}
	}
	return columns
}

func resemblesIn(p compare.Pattern, columns []int) bool {
	return slices.ContainsFunc(columns, func(i int) bool { return p[i] >= compare.Almost && p[i] <= compare.Partly })
}

// countResembling counts the unmatched rows that resemble another row. labels has the label of each row's cluster.
func (s screened) countResembling(r *rows, labels []Row) (count int) {
	clusters := groupBy(labels, len(labels))
	for row, a := range r.ofRow {
		if s.resembles[a] && len(clusters.of(labels[row])) == 1 {
			count++
		}
	}
	return count
}
