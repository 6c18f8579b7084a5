package match

import (
	"context"
	"iter"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
)

// asData returns the matches for a use case that keeps them, to be reviewed and written later.
func (m *Matches) asData(ctx context.Context, warnings []problem.Message) extra.Matches {
	found := extra.Matches{Header: m.rows.header, Warnings: warnings}
	first := m.rows.files[0]
	for i, c := range m.columns {
		compared := extra.ComparedColumn{Name: c.Name, Headings: c.Headings, Place: first.places[first.compared[i]]}
		found.Compared = append(found.Compared, compared)
	}
	found.Clusters = func(yield func(extra.Cluster, error) bool) {
		for _, pivot := range m.leastSureFirst() {
			cluster := extra.Cluster{Kept: m.links.Keep(pivot), Members: m.members(pivot)}
			if !yield(cluster, context.Cause(ctx)) {
				return
			}
		}
	}
	return found
}

func (m *Matches) members(pivot linkage.Row) iter.Seq2[extra.Member, error] {
	return func(yield func(extra.Member, error) bool) {
		var row table.Row
		for _, at := range m.inOrderOfReview(pivot) {
			err := m.rows.fetch(at, &row)
			if !yield(extra.Member{Row: at, File: m.rows.fileOf(at), Cells: row.Cells}, err) {
				return
			}
		}
	}
}

// prepareAgain needs no knowledge, so what has been changed or published since makes no difference.
func (m *Matches) prepareAgain(earlier extra.EarlierMatches) linkage.Matcher {
	for _, c := range earlier.Compared {
		m.columns = append(m.columns, method.Column{Name: c.Name, Headings: c.Headings})
	}
	m.keepsPlaceholders = m.request.method().TakesPlaceholdersAsValues()
	return &linkage.Restorer{Clusters: earlier.Clusters, Rows: earlier.Rows}
}
