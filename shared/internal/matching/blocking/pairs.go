package blocking

import (
	"slices"

	"dqs/shared/internal/matching/compare"
)

// Pair packs two records, the lower first.
type Pair uint64

// PairOf returns the Pair of two records, given in either order.
func PairOf(a, b compare.Record) Pair { return Pair(min(a, b))<<32 | Pair(max(a, b)) }

// Records returns the two records, the lower first.
func (p Pair) Records() (a, b compare.Record) { return compare.Record(p >> 32), compare.Record(p) }

// Distinct returns the pairs of all the lists in order, each once. It lets go of the lists, which are large.
func Distinct(lists [][]Pair, records int) []Pair {
	next := make([]int, records+1)
	for _, list := range lists {
		for _, p := range list {
			next[p>>32+1]++
		}
	}
	for a := range records {
		next[a+1] += next[a]
	}
	all := make([]Pair, next[records])
	for _, list := range lists {
		for _, p := range list {
			all[next[p>>32]] = p
			next[p>>32]++
		}
	}
	clear(lists)
	start := 0
	for _, end := range next[:records] {
		slices.Sort(all[start:end])
		start = end
	}
	return slices.Compact(all)
}

// SortByCell sorts records by their values in one column, and keeps the order of those that share one.
func SortByCell(records []compare.Record, c *compare.Column) []compare.Record {
	next := make([]uint32, c.Values()+1)
	for _, a := range records {
		next[c.Cells[a]+1]++
	}
	for v := range c.Values() {
		next[v+1] += next[v]
	}
	sorted := make([]compare.Record, len(records))
	for _, a := range records {
		sorted[next[c.Cells[a]]] = a
		next[c.Cells[a]]++
	}
	return sorted
}
