package match

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Survivor says which row stands for a cluster. A tie goes to the pivot, or else to the earlier row.
type Survivor string

// The rules. The zero value is Pivot.
const (
	Pivot               Survivor = "pivot"
	MostComplete        Survivor = "most-complete" // with the most filled cells
	Longest             Survivor = "longest"       // with the most characters
	MostCompleteLongest Survivor = "most-complete-longest"
	Merged              Survivor = "merged" // the pivot, with each column's most frequent filled value
)

// UnmarshalText accepts a rule's name.
func (s *Survivor) UnmarshalText(name []byte) error {
	*s = Survivor(strings.ToLower(string(name)))
	if !slices.Contains([]Survivor{"", Pivot, MostComplete, Longest, MostCompleteLongest, Merged}, *s) {
		return problem.New(kb.BadSettings, problem.BadRequest,
			"%s is no rule for survivors: use pivot, most-complete, longest, most-complete-longest or merged",
			text.Quote(string(name)))
	}
	return nil
}

// WriteSurvivors writes one row for each cluster, including clusters of one row, with the columns of WriteRows.
func (m *Matches) WriteSurvivors(ctx context.Context, to Output, rule Survivor) error {
	if err := rule.UnmarshalText([]byte(rule)); err != nil {
		return err
	}
	out, err := m.newWriter(ctx, to, false)
	if err != nil {
		return err
	}
	var row table.Row
	for pivot := range linkage.Row(m.rows.len()) {
		if m.links.Rows[pivot].Pivot != pivot {
			continue
		}
		survivor, err := m.survive(pivot, rule, &row)
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		if err := m.writeLinked(out, &row, survivor); err != nil {
			return err
		}
	}
	return out.Close()
}

// survive fills row with a cluster's survivor, and returns which one that is.
func (m *Matches) survive(pivot linkage.Row, rule Survivor, row *table.Row) (linkage.Row, error) {
	members := m.links.Cluster(pivot)
	if len(members) == 1 || rule == Pivot || rule == "" {
		return pivot, m.rows.fetch(pivot, row)
	}
	members = slices.DeleteFunc(slices.Clone(members), func(at linkage.Row) bool { return at == pivot })
	members = slices.Insert(members, 0, pivot)
	if rule == Merged {
		return pivot, m.merge(members, row)
	}
	best, bestMerit := pivot, [2]int{}
	for _, at := range members {
		if err := m.rows.fetch(at, row); err != nil {
			return 0, err
		}
		if merit := m.meritOf(row, rule); slices.Compare(merit[:], bestMerit[:]) > 0 {
			best, bestMerit = at, merit
		}
	}
	return best, m.rows.fetch(best, row)
}

// isFilled treats a placeholder as a blank if matching does, so that N/A never wins over a real value.
func (m *Matches) isFilled(cell string) bool {
	return !text.Blank(cell) && (m.keepsPlaceholders || !linkage.IsPlaceholder(cell))
}

func (m *Matches) meritOf(row *table.Row, rule Survivor) [2]int {
	filled, length := 0, 0
	for column := range row.Cells {
		if cell := row.Value(column); m.isFilled(cell) {
			filled++
			length += utf8.RuneCountInString(text.TrimEnds(cell))
		}
	}
	switch rule {
	case MostComplete:
		return [2]int{filled}
	case Longest:
		return [2]int{length}
	}
	return [2]int{filled, length}
}

// merge combines a cluster's rows into merged. The pivot must be the first of the members.
func (m *Matches) merge(members []linkage.Row, merged *table.Row) error {
	type filling struct {
		column int
		cell   string
	}
	type vote struct {
		kind         table.Kind
		stored       table.Stored
		count, first int
	}
	votes := map[filling]vote{}
	for order, at := range slices.Backward(members) {
		if err := m.rows.fetch(at, merged); err != nil {
			return err
		}
		for column, cell := range merged.Cells {
			if m.isFilled(merged.Value(column)) {
				f := filling{column, cell}
				votes[f] = vote{merged.Kind(column), merged.StoredAt(column), votes[f].count + 1, order}
			}
		}
	}
	winners := make([]vote, len(merged.Cells))
	for f, v := range votes {
		if winner := winners[f.column]; cmp.Or(v.count-winner.count, winner.first-v.first) > 0 {
			winners[f.column] = v
			merged.Set(f.column, f.cell, v.kind)
			merged.Store(f.column, v.stored)
		}
	}
	return nil
}
