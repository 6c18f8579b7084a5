package linkage

import (
	"cmp"
	"slices"
)

// Finder looks for the rows that are like one from outside. Several goroutines may use it at once.
type Finder struct {
	copies groups
	near   nearness
}

// nearness returns the records that are worth comparing with a row from outside, and a scorer.
// For that scorer the row is record 0, and the others follow in order.
type nearness func(cells []string) ([]record, scorer)

func (r *rows) newFinder(near nearness) *Finder { return &Finder{groupBy(r.ofRow, r.len()), near} }

// Near is some rows that are alike in every column, and their score against the one from outside.
type Near struct {
	Rows  []Row
	Score Score
}

// Find returns the nearest rows, the best first. They need not be matches.
func (f *Finder) Find(cells []string) (found []Near) {
	records, scorer := f.near(cells)
	for i, a := range records {
		found = append(found, Near{f.copies.of(a), scorer.score(0, record(i+1), nil)})
	}
	slices.SortStableFunc(found, func(a, b Near) int { return cmp.Compare(b.Score.strength(), a.Score.strength()) })
	return found
}

func distinct(records []record) []record {
	slices.Sort(records)
	return slices.Compact(records)
}
