package linkage

import (
	"context"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
)

// largestScanned is the largest block of which every record is compared with a row from outside.
const largestScanned = 1000

// ruleSearch finds the records with which one rule may hold.
type ruleSearch struct {
	rule
	equal   []term
	keys    *rows
	blocks  groups
	inLarge *blocking.WordSearch // nil if no block is large
}

// Finder implements SetMatcher.
func (p *Policy) Finder(ctx context.Context, options Options, _ Earlier) (*Finder, error) {
	p.begin(options)
	var searches []ruleSearch
	for _, r := range p.rules {
		searches = append(searches, p.newSearch(r))
	}
	return p.newFinder(func(cells []string) (nearest []record, _ scorer) {
		for _, search := range searches {
			nearest = append(nearest, search.nearest(cells)...)
		}
		nearest = distinct(nearest)
		return nearest, p.excerpt(cells, nearest).begin(options)
	}), context.Cause(ctx)
}

func (p *Policy) newSearch(r rule) ruleSearch {
	blockOf, keys := p.blocksOf(r)
	s := ruleSearch{rule: r, equal: r.equalTerms(), keys: keys, blocks: groupBy(blockOf, keys.len()+1)}
	var inLarge []record
	for key := range record(keys.len()) {
		if members := s.blocks.of(key + 1); len(members) > largestScanned {
			inLarge = append(inLarge, members...)
		}
	}
	if inLarge != nil {
		table := p.tableOf(r, inLarge)
		s.inLarge = blocking.NewWordSearch(table, table.NewDictionary())
	}
	return s
}

func (s ruleSearch) nearest(cells []string) []record {
	var values []value
	for _, t := range s.equal {
		key := fieldKey(cells[t.column])
		v := value(t.keys.Find(key))
		if v == 0 && key != "" {
			return nil
		}
		values = append(values, v)
	}
	key, isKnown := s.keys.byKey[string(pack(nil, 0, values))]
	if !isKnown {
		return nil
	}
	if members := s.blocks.of(key + 1); len(members) <= largestScanned {
		return members
	}
	var keys []string
	for _, t := range s.terms {
		keys = append(keys, compare.Key(cells[t.column]))
	}
	return s.inLarge.Nearest(keys)
}

// excerpt returns a Policy of a row from outside and then those records, each of which stays a record of its own.
func (p *Policy) excerpt(cells []string, records []record) *Policy {
	small := p.empty()
	small.sources = slices.Repeat([]uint8{0}, 1+len(records))
	for i, f := range small.fields {
		f.cells = append(f.cells, f.valueOf(cells[i]))
		for _, a := range records {
			f.cells = append(f.cells, f.valueOf(p.fields[i].text(p.fields[i].cells[a])))
		}
	}
	return small
}
