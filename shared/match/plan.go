package match

import (
	"context"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
)

// plan is what is read of each row, and who gets it.
type plan struct {
	columns []method.Column
	key     string // the column of an entity set's keys, or ""
	take    func(file int, f openFile, row *table.Row) error
}

// feeding returns the plan that hands each row to a matcher.
func feeding(matcher linkage.Matcher, columns []method.Column) plan {
	cells := make([]string, len(columns))
	return plan{columns: columns, take: func(file int, f openFile, row *table.Row) error {
		for i, c := range columns {
			cells[i] = c.Standard(row.Value(f.compared[i]), row.Kind(f.compared[i]))
		}
		matcher.Add(file, cells)
		return nil
	}}
}

// prepare settles the columns, and returns the matcher.
func (m *Matches) prepare(
	ctx context.Context, c *catalog.Catalog, files int,
) (linkage.Matcher, linkage.Options, error) {
	r := m.request
	if earlier := extra.Of(&r).Again; earlier != nil {
		return m.prepareAgain(*earlier), linkage.Options{}, nil
	}
	if err := r.check(files); err != nil {
		return nil, linkage.Options{}, err
	}
	var s *store.Store
	if r.NeedsStore() {
		s = store.Behind(c)
	}
	p, err := r.method().Plan(ctx, s, r.knowledge())
	if err != nil {
		return nil, linkage.Options{}, err
	}
	m.follow(p)
	options := p.Options()
	options.OneToOne, options.Seed = r.OneToOne, extra.Of(&r).Seed
	return p.NewMatcher(files), options, nil
}

func (m *Matches) follow(p method.Plan) {
	m.columns, m.keepsPlaceholders = p.Columns, p.TakesPlaceholdersAsValues()
	if v := p.Version; v != nil {
		m.Result = Result{
			KnowledgeBase: v.KnowledgeBase, Version: v.Version, Draft: m.request.Draft, Policy: v.Policy.Name,
		}
	}
}
