// Package match finds the rows that are the same thing, in one file or between
// two. The rows wait on disk, so memory follows the columns that are compared.
package match

import (
	"context"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Matches are what Find has found. They are for one goroutine, and must be closed.
type Matches struct {
	Result Result

	request Request
	columns []column
	rows    *rows
	links   *linkage.Links
}

// Find reads one file or two, and clusters the rows. A bad file or request is a
// kb.Problem. Unless the request NeedsStore, c may be nil.
func Find(ctx context.Context, c *catalog.Catalog, request Request, files ...File) (*Matches, error) {
	plan, err := newPlan(ctx, c, request, len(files))
	if err != nil {
		return nil, err
	}
	m := &Matches{Result: plan.result, request: request, columns: plan.columns}
	if m.rows, err = readRows(ctx, request, plan, files); err != nil {
		return nil, err
	}
	if m.links, err = plan.matcher.Link(ctx, request.options()); err != nil {
		m.Close()
		return nil, err
	}
	m.count()
	warnings := slices.Concat(m.rows.warnings, m.describe(plan.matcher))
	m.Result.Warnings = problem.Strings(warnings)
	if take := extra.Of(&request).Found; take != nil {
		if err := take(m.asData(ctx, warnings)); err != nil {
			m.Close()
			return nil, err
		}
	}
	return m, nil
}

// Close removes the temporary files.
func (m *Matches) Close() { m.rows.close() }

// TakeOut leaves the rows with those RecordIds alone, whatever they match, and clusters the rest of their clusters again.
func (m *Matches) TakeOut(recordIDs []int) error {
	taken := make([]linkage.Row, len(recordIDs))
	for i, id := range recordIDs {
		if id < 1 || id > m.Result.Rows {
			return problem.New(kb.BadSettings, problem.BadRequest, "there is no record %d", id)
		}
		taken[i] = linkage.Row(id - 1)
	}
	m.links.TakeOut(taken)
	m.count()
	return nil
}
