package compare

import (
	"slices"
	"sync"
)

// swaps has, for each column, those with which its cells may have been swapped by mistake.
type swaps struct {
	once     sync.Once
	byColumn [][]int
}

// swappable leaves out two columns that often have the same value in one row, as a billing and a shipping town do.
func (t *Table) swappable() [][]int {
	t.swaps.once.Do(func() {
		t.swaps.byColumn = make([][]int, len(t.Columns))
		for i, column := range t.Columns {
			for k, other := range t.Columns {
				if i != k && !t.repeat(column, other) {
					t.swaps.byColumn[i] = append(t.swaps.byColumn[i], k)
				}
			}
		}
	})
	return t.swaps.byColumn
}

func (t *Table) repeat(column, other *Column) bool {
	same, sampled := 0, min(t.Len(), swapSample)
	for a := range Record(sampled) {
		if column.Cells[a] != 0 && column.hashOf(a) == other.hashOf(a) {
			same++
		}
	}
	return float64(same) >= mostRepeated*float64(sampled)
}

func (c *Column) hashOf(a Record) uint32 { return c.hashes[c.Cells[a]] }

// isSwapped reports whether column i's two texts appear the other way round in another column. One crossed text is
// enough if that column has no third text, so that fixing half of a swap does not turn the rest into a difference.
func (c *Comparer) isSwapped(i int, a, b Record) bool {
	column := c.table.Columns[i]
	if column.kinds[column.Cells[a]] == aNumber || column.kinds[column.Cells[b]] == aNumber {
		return false // small numbers meet by chance
	}
	ours, theirs := column.hashOf(a), column.hashOf(b)
	return slices.ContainsFunc(c.swappable[i], func(k int) bool {
		other := c.table.Columns[k]
		inOurs := other.hashOf(a)
		if inOurs != ours && inOurs != theirs {
			return false
		}
		return other.hashOf(b) == ours || other.hashOf(b) == theirs && inOurs == theirs
	})
}
