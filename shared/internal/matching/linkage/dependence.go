package linkage

import "math/rand/v2"

// dependence is how often each other column agrees among the pairs that agree in one
// and are plainly two things, as towns do given one postcode. It is all 0 for a column of which that says nothing.
type dependence []shares

// dependences has, by column, those given that it is equal and given that it is only alike.
type dependences struct{ ifEqual, ifAlike []dependence }

// isAlike is for cells that are not equal.
func isAlike(l Level) bool { return l >= Almost && l <= Partly }

func isApart(l Level) bool { return l == Different || l == Slightly }

// findDependences finds the columns that say the same thing twice. random has the patterns of random pairs.
func (r *records) findDependences(picker *rand.Rand, random []pattern) (d dependences) {
	const picks = 3000
	c := r.newComparer()
	for i := range r.columns {
		var equal, alike []pattern
		for _, both := range r.pairsEqualIn(i, picks, picker) {
			equal = append(equal, c.pattern(both.records()))
		}
		for _, p := range random {
			if isAlike(p.at(i)) {
				alike = append(alike, p)
			}
		}
		d.ifEqual = append(d.ifEqual, r.dependenceOn(i, equal))
		d.ifAlike = append(d.ifAlike, r.dependenceOn(i, alike))
	}
	return d
}

func (r *records) dependenceOn(column int, pairs []pattern) dependence {
	const leastPairs, leastShare = 10, 0.1
	d, parting := make(dependence, len(r.columns)), r.parting(pairs)
	for other := range d {
		var twoThings float64
		for _, p := range pairs {
			if level := p.at(other); other != column && level != Blank && r.areTwoThings(p, parting, column, other) {
				d[other][level]++
				twoThings++
			}
		}
		if d[other] = d[other].normalized(); twoThings < max(leastPairs, leastShare*float64(len(pairs))) {
			d[other] = shares{}
		}
	}
	return d
}

// parting returns, by column, whether it has many values and differs in nearly all of the pairs.
// Such a column parts things that are alike in the rest, as a first name does a household.
func (r *records) parting(pairs []pattern) []bool {
	const leastValues, leastShare = 20, 0.8
	parts := make([]bool, len(r.columns))
	for i, c := range r.columns {
		apart := 0
		for _, p := range pairs {
			if isApart(p.at(i)) {
				apart++
			}
		}
		// One with no value twice may be a row's number, in which duplicates differ too.
		parts[i] = float64(apart) > leastShare*float64(len(pairs)) && c.values() > leastValues && c.values()-1 < c.filled
	}
	return parts
}

// areTwoThings judges a pair by all but two of its columns.
func (r *records) areTwoThings(p pattern, parting []bool, but, andBut int) bool {
	apart, alike := 0, 0
	for i := range r.columns {
		switch level := p.at(i); {
		case i == but || i == andBut || level == Blank:
		case isApart(level) && parting[i]:
			return true
		case isApart(level):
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
