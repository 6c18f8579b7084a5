package linkage

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/text"
)

// mostCompared is how many pairs of one rule are all compared. Beyond it, the largest blocks are searched instead.
const mostCompared = 20_000_000

// partners has, for each record, the later ones with which a rule may hold.
type partners [][]record

// partnersOf leaves out the records that are taken. The records of one block share its list, so pairs take no memory.
func (p *Policy) partnersOf(ctx context.Context, r rule, isTaken []bool) (partners, error) {
	blockOf, keys := p.blocksOf(r)
	count := keys.len() + 1
	for a := range blockOf {
		if isTaken[a] {
			blockOf[a] = 0
		}
	}
	blocks := groupBy(blockOf, count)
	var bySize [][]record
	for block := uint32(1); block < uint32(count); block++ {
		if members := blocks.of(block); len(members) > 1 && slices.ContainsFunc(members, p.wanted.Seeks) {
			bySize = append(bySize, members)
		}
	}
	slices.SortStableFunc(bySize, func(a, b []record) int { return len(a) - len(b) })
	all, pairs := make(partners, p.len()), 0
	for i, members := range bySize {
		ours, theirs := p.byFile(members)
		seekers := slices.DeleteFunc(slices.Clone(theirs), func(a record) bool { return !p.wanted.Seeks(a) })
		more := len(ours) * len(seekers)
		if p.files == 1 {
			more -= len(seekers) * len(seekers) / 2 // the pairs of two seekers were counted twice
		}
		if pairs += more; pairs > mostCompared {
			if !slices.Contains(p.Sampled, r.name) {
				p.Sampled = append(p.Sampled, r.name)
			}
			nearest, err := p.nearest(ctx, r, bySize[i:], blockOf)
			for _, pair := range nearest {
				a, b := pair.Records()
				all[a] = append(all[a], b)
			}
			return all, err
		}
		for _, a := range ours {
			others := seekers
			if p.wanted.Seeks(a) {
				others = theirs
			}
			later, _ := slices.BinarySearch(others, a+1)
			all[a] = others[later:]
		}
	}
	return all, context.Cause(ctx)
}

// byFile returns the two sides of a block's pairs.
func (r *rows) byFile(members []record) (ours, theirs []record) {
	if r.files == 1 {
		return members, members
	}
	second, _ := slices.BinarySearchFunc(members, 1, func(a record, file uint8) int {
		return cmp.Compare(r.sources[a], file)
	})
	return members[:second], members[second:]
}

// blocksOf numbers the records by the fields that must be equal for the rule to
// hold. Block 0 has those for which it cannot, since such a field is blank.
// The record of a block's key is one less than its number.
func (p *Policy) blocksOf(r rule) (blockOf []uint32, blocks *rows) {
	needed := r.equalTerms()
	blocks, blockOf = newRows(1), make([]uint32, p.len())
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
	return blockOf, blocks
}

// equalTerms returns those whose fields must be equal for the rule to hold.
func (r rule) equalTerms() []term {
	return slices.DeleteFunc(slices.Clone(r.terms), func(t term) bool {
		return !t.needsEquality() || !t.Prerequisite && 100-t.Weight() >= r.least-rounding
	})
}

// nearest searches large blocks as a Learner searches a file, and also pairs the neighbours in each field's order.
func (p *Policy) nearest(ctx context.Context, r rule, large [][]record, blockOf []uint32) ([]blocking.Pair, error) {
	inOneBlock := func(a, b record) bool { return blockOf[a] == blockOf[b] && p.mayPair(a, b) }
	table := p.tableOf(r, slices.Concat(large...))
	nearest, err := blocking.ByWords(ctx, table, blocking.Among{Allowed: inOneBlock, Seekers: p.wanted.Seekers})
	for _, t := range r.terms {
		for i := 0; !t.needsEquality() && i < len(large); i++ {
			nearest = p.appendInOrder(nearest, t, large[i])
		}
	}
	return blocking.Distinct([][]blocking.Pair{nearest}, p.len()), err
}

// tableOf has a column for each of a rule's terms, which is blank for all but those records.
func (p *Policy) tableOf(r rule, records []record) *compare.Table {
	table := p.emptyTable()
	for _, t := range r.terms {
		keys, cells := text.NewSet(), make([]text.ID, p.len())
		for _, a := range records {
			if key := compare.Key(t.text(t.cells[a])); key != "" {
				cells[a] = keys.Value(keys.Add(key))
			}
		}
		table.Columns = append(table.Columns, compare.NewColumn(keys, cells))
	}
	return table
}

func (p *Policy) appendInOrder(pairs []blocking.Pair, t term, members []record) []blocking.Pair {
	const window = 5
	sorted := slices.Clone(members)
	slices.SortFunc(sorted, func(a, b record) int {
		ours, theirs := t.cells[a], t.cells[b]
		return cmp.Or(cmp.Compare(t.amounts[ours], t.amounts[theirs]),
			cmp.Compare(t.text(ours), t.text(theirs)), cmp.Compare(a, b))
	})
	for i, a := range sorted {
		for _, b := range sorted[i+1 : min(i+1+window, len(sorted))] {
			if p.mayPair(a, b) && (p.wanted.Seeks(a) || p.wanted.Seeks(b)) {
				pairs = append(pairs, blocking.PairOf(a, b))
			}
		}
	}
	return pairs
}
