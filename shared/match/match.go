// Package match finds the rows that are the same thing, in one file or between two.
// The rows are kept on disk, so memory use depends on the columns that are compared.
package match

import (
	"context"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Matches are what Find has found. They are for one goroutine, and must be closed.
type Matches struct {
	Result Result

	request           Request
	columns           []method.Column
	keepsPlaceholders bool
	rows              *rows
	links             *linkage.Links
	ids               []entity.ID // by row, for an entity set
}

// Find reads one file or two, and clusters the rows. With Entities it also changes that set.
// A bad file or request is a kb.Problem. Unless the request NeedsStore, c may be nil.
func Find(ctx context.Context, c *catalog.Catalog, request Request, files ...File) (*Matches, error) {
	m := &Matches{request: request}
	find := m.find
	if request.Entities != nil {
		find = m.findEntities
	}
	if err := find(ctx, c, files); err != nil {
		if m.rows != nil {
			m.Close()
		}
		return nil, err
	}
	return m, nil
}

func (m *Matches) find(ctx context.Context, c *catalog.Catalog, files []File) error {
	matcher, options, err := m.prepare(ctx, c, len(files))
	if err != nil {
		return err
	}
	if m.rows, err = readRows(ctx, m.request, feeding(matcher, m.columns), files); err != nil {
		return err
	}
	if m.links, err = matcher.Link(ctx, options); err != nil {
		return err
	}
	m.count()
	warnings := slices.Concat(m.rows.warnings, m.describe(matcher))
	m.Result.Warnings = problem.Strings(warnings)
	if take := extra.Of(&m.request).Found; take != nil {
		return take(m.asData(ctx, warnings))
	}
	return nil
}

// Close removes the temporary files.
func (m *Matches) Close() { m.rows.close() }

// TakeOut puts each row with one of those RecordIds in a cluster of its own, whatever it matches.
// The remaining rows of the affected clusters are clustered again.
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
