package match

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/table"
)

// WritePairs writes each pair of a cluster's rows that match, and for each
// column both cells, how far they agree, and what that counts for.
func (m *Matches) WritePairs(ctx context.Context, to Output) error {
	header := []string{"RecordId_1", "RecordId_2", "ClusterId", "MatchingScore", "RuleId"}
	types := []table.ColumnType{table.Int32, table.Int32, table.Int32, table.Fraction, table.Int32}
	for _, c := range m.columns {
		name := c.Name
		for slices.Contains(header, name+"_1") {
			name += inputSuffix
		}
		header = append(header, name+"_1", name+"_2", name+"_Agreement", name+"_Weight")
		types = append(types, table.AnyText, table.AnyText, table.AnyText, table.Fraction)
	}
	out, err := m.sink(ctx, to, false)(header, types)
	if err != nil {
		return err
	}
	e := explainer{Matches: m, parts: make([]linkage.Part, len(m.columns))}
	for pivot := range linkage.Row(m.rows.len()) {
		for a, b := range m.links.Pairs(pivot) {
			if err := cmp.Or(e.explain(a, b), context.Cause(ctx)); err != nil {
				return err
			}
			if err := out.Write(&e.line); err != nil {
				return err
			}
		}
	}
	return out.Close()
}

// explainer makes one line of the pairs at a time.
type explainer struct {
	*Matches
	parts               []linkage.Part
	first, second, line table.Row
}

func (e *explainer) explain(a, b linkage.Row) error {
	line := &e.line
	line.Cells, line.Kinds = line.Cells[:0], line.Kinds[:0]
	addID(line, a)
	addID(line, b)
	addID(line, e.links.Rows[a].Pivot)
	addScore(line, e.links.Explain(a, b, e.parts))
	err := cmp.Or(e.rows.fetch(a, &e.first), e.rows.fetch(b, &e.second))
	for i, part := range e.parts {
		add(line, e.first.Cell(e.rows.comparedAt(a, i)), table.Text)
		add(line, e.second.Cell(e.rows.comparedAt(b, i)), table.Text)
		add(line, part.Agreement, table.Text)
		if part.Agreement == "" {
			add(line, "", table.Null)
		} else {
			addFraction(line, part.Weight)
		}
	}
	return err
}
