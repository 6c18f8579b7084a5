package linkage

import (
	"cmp"
	"context"
	"slices"
)

// mostCompared is how many pairs of one rule are all compared. Beyond it, the largest blocks are searched instead.
const mostCompared = 20_000_000

// candidatesOf returns the pairs for which a rule may hold.
func (p *Policy) candidatesOf(ctx context.Context, r rule) ([]pair, error) {
	blockOf, count := p.blocksOf(r)
	blocks := groupBy(blockOf, count)
	var bySize [][]record
	for block := uint32(1); block < uint32(count); block++ {
		if members := blocks.of(block); len(members) > 1 {
			bySize = append(bySize, members)
		}
	}
	slices.SortStableFunc(bySize, func(a, b []record) int { return len(a) - len(b) })
	var pairs []pair
	for i, members := range bySize {
		ours, theirs := p.byFile(members)
		more := len(ours) * len(theirs)
		if p.files == 1 {
			more /= 2
		}
		if len(pairs)+more > mostCompared {
			p.Sampled = append(p.Sampled, r.name)
			return p.appendNearest(ctx, pairs, r, bySize[i:], blockOf)
		}
		pairs = appendAll(slices.Grow(pairs, more), ours, theirs)
	}
	return pairs, context.Cause(ctx)
}

// byFile returns the two sides of a block's pairs.
func (r *rows) byFile(members []record) (ours, theirs []record) {
	if r.files == 1 {
		return members, members
	}
	second, _ := slices.BinarySearchFunc(members, 1, func(a record, file uint8) int { return cmp.Compare(r.sources[a], file) })
	return members[:second], members[second:]
}

func appendAll(pairs []pair, ours, theirs []record) []pair {
	for _, a := range ours {
		later, _ := slices.BinarySearch(theirs, a+1)
		for _, b := range theirs[later:] {
			pairs = append(pairs, pairOf(a, b))
		}
	}
	return pairs
}

// blocksOf numbers the records by the fields that must be equal for the rule to
// hold. Block 0 has those for which it cannot, since such a field is blank.
func (p *Policy) blocksOf(r rule) (blockOf []uint32, count int) {
	needed := slices.DeleteFunc(slices.Clone(r.terms), func(t term) bool {
		return !t.needsEquality() || !t.Prerequisite && 100-t.Weight() >= r.least-rounding
	})
	blocks := newRows(1)
	blockOf = make([]uint32, p.len())
	var values []value
	for a := range blockOf {
		if slices.ContainsFunc(needed, func(t term) bool { return t.cells[a] == 0 && !t.BlanksMatch }) {
			continue
		}
		values = values[:0]
		for _, t := range needed {
			values = append(values, t.cells[a])
		}
		blocks.add(0, values)
		blockOf[a] = blocks.ofRow[len(blocks.ofRow)-1] + 1
	}
	return blockOf, blocks.len() + 1
}

// appendNearest searches large blocks as a Learner searches a file, and also pairs the neighbours in each field's order.
func (p *Policy) appendNearest(ctx context.Context, pairs []pair, r rule, large [][]record, blockOf []uint32) ([]pair, error) {
	isLarge := make([]bool, p.len())
	for _, members := range large {
		for _, a := range members {
			isLarge[a] = true
		}
	}
	words := newRecords(p.rows, len(r.terms))
	cells, values := make([]string, len(r.terms)), []value(nil)
	for a := range isLarge {
		clear(cells)
		for i := 0; isLarge[a] && i < len(cells); i++ {
			cells[i] = r.terms[i].text(r.terms[i].cells[a])
		}
		values = words.appendValues(values[:0], cells)
		words.keep(values)
	}
	words.seal()
	nearest, err := words.candidates(ctx, func(a, b record) bool { return blockOf[a] == blockOf[b] && p.mayPair(a, b) })
	for _, t := range r.terms {
		for i := 0; !t.needsEquality() && i < len(large); i++ {
			nearest = p.appendInOrder(nearest, t, large[i])
		}
	}
	return append(pairs, words.distinct([][]pair{nearest})...), err
}

func (p *Policy) appendInOrder(pairs []pair, t term, members []record) []pair {
	const window = 5
	sorted := slices.Clone(members)
	slices.SortFunc(sorted, func(a, b record) int {
		ours, theirs := t.cells[a], t.cells[b]
		return cmp.Or(cmp.Compare(t.amounts[ours], t.amounts[theirs]), cmp.Compare(t.text(ours), t.text(theirs)), cmp.Compare(a, b))
	})
	for i, a := range sorted {
		for _, b := range sorted[i+1 : min(i+1+window, len(sorted))] {
			if p.mayPair(a, b) {
				pairs = append(pairs, pairOf(a, b))
			}
		}
	}
	return pairs
}
