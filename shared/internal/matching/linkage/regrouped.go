package linkage

import (
	"context"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/model"
)

// Regrouped is a set after a run. It is for one goroutine.
type Regrouped struct {
	// Groups has, by row, the first row of its group.
	Groups []Row
	// Weights are those that a Learner has used, and nil for any other matcher.
	Weights *model.Weights

	findings
}

// Key returns a row's cell in the form in which it was compared.
func (r *Regrouped) Key(row Row, column int) string { return r.key(r.ofRow[row], column) }

// Links describes some of the rows, in that order. Those that share a group are a cluster.
func (r *Regrouped) Links(ctx context.Context, rows []Row) (_ *Links, err error) {
	labels := make([]Row, len(rows))
	for i, row := range rows {
		labels[i] = r.Groups[row]
	}
	var originals, roots []record
	var pairs []blocking.Pair
	byGroup, ofRow := groupBy(labels, len(r.Groups)), make([]record, len(rows))
	latest := make([]record, r.len()) // by original: one more than its latest new number
	var members []record
	for group := range Row(len(r.Groups)) {
		root := record(len(originals))
		members = members[:0]
		for _, i := range byGroup.of(group) {
			a := r.ofRow[rows[i]]
			if latest[a] <= root {
				members, originals, roots =
					append(members, record(len(originals))), append(originals, a), append(roots, root)
				latest[a] = record(len(originals))
			}
			ofRow[i] = latest[a] - 1
		}
		pairs = appendPairsWithin(pairs, members)
	}
	links := r.renumbered(originals, ofRow).alone()
	if links.matches, err = matchesAmong(ctx, pairs, links.newScorer); err != nil {
		return nil, err
	}
	cluster.BestFirst(links.matches)
	links.gather(roots, groupBy(ofRow, len(originals)), func(record) bool { return true })
	links.matches = nil
	links.index()
	return links, context.Cause(ctx)
}
