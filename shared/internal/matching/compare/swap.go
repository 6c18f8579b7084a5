package compare

import "slices"

// swappable returns, for each column, those with which its cells may have been swapped by mistake.
// Two columns that often have the same value in one row, as a billing and a shipping town do, are not.
func (t *Table) swappable() [][]*Column {
	all, sampled := make([][]*Column, len(t.Columns)), min(t.Len(), swapSample)
	for i, column := range t.Columns {
		for _, other := range t.Columns {
			same := 0
			for a := range Record(sampled) {
				if column.Cells[a] != 0 && column.hashOf(a) == other.hashOf(a) {
					same++
				}
			}
			if other != column && float64(same) < mostRepeated*float64(sampled) {
				all[i] = append(all[i], other)
			}
		}
	}
	return all
}

func (c *Column) hashOf(a Record) uint32 { return c.hashes[c.Cells[a]] }

// isSwapped reports whether another column has nothing but this one's two texts, the other way round.
// It is enough that one of them is, so that correcting half of a swap does not turn the rest into a difference.
func (c *Comparer) isSwapped(i int, a, b Record) bool {
	column := c.table.Columns[i]
	if column.kinds[column.Cells[a]] == aNumber || column.kinds[column.Cells[b]] == aNumber {
		return false // small numbers meet by chance
	}
	ours, theirs := column.hashOf(a), column.hashOf(b)
	return slices.ContainsFunc(c.swappable[i], func(other *Column) bool {
		inOurs := other.hashOf(a)
		if inOurs != ours && inOurs != theirs {
			return false
		}
		return other.hashOf(b) == ours || other.hashOf(b) == theirs && inOurs == theirs
	})
}
