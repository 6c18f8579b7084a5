package similar

// matcher measures distances from one query. An edit inserts, deletes or
// replaces a symbol or swaps two neighbours, and no symbol is edited twice
// (the "optimal string alignment" form of Damerau-Levenshtein).
//
// It keeps a column of the edit table as bits, 64 rows to a word, as Myers
// did, with Hyyrö's term for swaps.
type matcher struct {
	alphabet  int
	query     []uint32
	positions [][]uint64 // by word, then by symbol: where the query has it
	column    []word
}

// word is 64 rows of a column: where the distance rises or falls from the row
// above, where the diagonal step was free, and where the last symbol matched.
type word struct{ rises, falls, free, equal uint64 }

func (m *matcher) setQuery(query []uint32) {
	for i, symbol := range m.query {
		m.positions[i/64][symbol] = 0
	}
	m.query, m.column = append(m.query[:0], query...), m.column[:0]
	for i, symbol := range query {
		if i/64 == len(m.positions) {
			m.positions = append(m.positions, make([]uint64, m.alphabet))
		}
		if i%64 == 0 {
			m.column = append(m.column, word{})
		}
		m.positions[i/64][symbol] |= 1 << (i % 64)
	}
}

// distance returns the edits between the query and other, or any number above
// most as soon as it is certain to be.
func (m *matcher) distance(other []uint32, most int) int {
	for i := range m.column {
		m.column[i] = word{rises: ^uint64(0)}
	}
	// No cell on the diagonal that ends in the answer is greater than the answer.
	row := len(m.query) - len(other)
	edits := max(row, -row)
	for _, symbol := range other {
		growsIn, shrinksIn, swapIn := uint64(1), uint64(0), uint64(0)
		for i := range m.column {
			w, equal := &m.column[i], m.positions[i][symbol]
			swappable := ^w.free & equal
			reached := equal | shrinksIn
			free := ((reached&w.rises + w.rises) ^ w.rises) | reached | w.falls | (swappable<<1|swapIn)&w.equal
			grows, shrinks := w.falls|^(free|w.rises), free&w.rises
			above := grows<<1 | growsIn
			*w = word{rises: shrinks<<1 | shrinksIn | ^(free | above), falls: free & above, free: free, equal: equal}
			growsIn, shrinksIn, swapIn = grows>>63, shrinks>>63, swappable>>63
		}
		if row >= 0 {
			if edits += int(^m.column[row/64].free >> (row % 64) & 1); edits > most {
				break
			}
		}
		row++
	}
	return edits
}
