package linkage

import "math/rand/v2"

// dependences finds the columns that say the same thing twice. Among the pairs that
// agree in one column and are plainly two things, it counts those that agree in another.
func (r *records) dependences(random *rand.Rand) (given [][]float64) {
	const picks, leastPairs, leastShare = 3000, 10, 0.1
	c := r.newComparer()
	for i := range r.columns {
		twoThings, agreeing := make([]float64, len(r.columns)), make([]float64, len(r.columns))
		pairs := r.pairsEqualIn(i, picks, random)
		for _, both := range pairs {
			p := c.pattern(both.records())
			for j := range r.columns {
				if j != i && p.at(j) != Blank && r.areTwoThings(p, i, j) {
					twoThings[j]++
					if p.at(j) <= Almost {
						agreeing[j]++
					}
				}
			}
		}
		rates := make([]float64, len(r.columns))
		for j := range rates {
			if twoThings[j] >= max(leastPairs, leastShare*float64(len(pairs))) {
				rates[j] = agreeing[j] / twoThings[j]
			}
		}
		given = append(given, rates)
	}
	return given
}

// areTwoThings judges a pair by all but two of its columns.
func (r *records) areTwoThings(p pattern, but, andBut int) bool {
	apart, alike := 0, 0
	for i := range r.columns {
		switch level := p.at(i); {
		case i == but || i == andBut || level == Blank:
		case level == Different || level == Slightly:
			apart++
		case level != Partly:
			alike++
		}
	}
	return apart > alike || apart >= 2 && apart >= alike-1
}

// pairsEqualIn picks distinct pairs among those that have the same value in a column.
func (r *records) pairsEqualIn(column, picks int, random *rand.Rand) (pairs []pair) {
	c := r.columns[column]
	var shared []record
	for a, v := range c.cells {
		if v != 0 && c.counts[v] > 1 {
			shared = append(shared, record(a))
		}
	}
	shared = byCounting(shared, c.values(), func(a record) uint32 { return c.cells[a] })
	starts := make(map[value]int)
	for at := len(shared) - 1; at >= 0; at-- {
		starts[c.cells[shared[at]]] = at
	}
	picked := map[pair]bool{}
	for range min(picks, 4*len(shared)) {
		a := shared[random.IntN(len(shared))]
		b := shared[starts[c.cells[a]]+random.IntN(int(c.counts[c.cells[a]]))]
		if both := pairOf(a, b); a != b && !picked[both] {
			picked[both] = true
			pairs = append(pairs, both)
		}
	}
	return pairs
}
