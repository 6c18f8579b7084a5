package match

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

// Output is where rows go. After any error it is incomplete, and must be dropped.
type Output struct {
	io.Writer
	Format kb.Format // else as Name implies; else CSV
	Name   string
	// Table, if set, is written in place of a file.
	Table *tables.Table
}

// Check returns a Problem if the format cannot be written, so that a caller can find out before a long run.
func (o Output) Check() error { return formats.CheckWritten(formats.LayoutFor(o.Format, o.Name)) }

// addedColumns returns the columns that matching adds after the input's columns.
func (m *Matches) addedColumns() (names []string, types []table.ColumnType) {
	names = []string{"RecordId", "ClusterId", "ClusterSize", "IsPivot", "MatchingScore", "RuleId"}
	types = []table.ColumnType{table.Int32, table.Int32, table.Int32, table.YesOrNo, table.Fraction, table.Int32}
	if len(m.rows.files) > 1 {
		names, types = append(names, "Source"), append(types, table.Int32)
	}
	if m.request.Conflicts {
		names, types = append(names, conflictsColumn), append(types, table.AnyText)
	}
	if m.request.Entities != nil {
		names, types = append(names, "EntityId"), append(types, table.Int64)
	}
	return names, types
}

// sink keeps the bytes of a file's own columns where it can, if the output will have every row of one file in order.
func (m *Matches) sink(ctx context.Context, to Output, isCopy bool) table.Sink {
	if to.Table != nil {
		return extra.Of(to.Table).Sink(ctx)
	}
	layout, first := formats.LayoutFor(to.Format, to.Name), m.rows.files[0].Table
	layout.Raw = kb.On(m.request.Input.Raw)
	layout.NoBOM = m.request.NoBOM
	if isCopy && len(m.rows.files) == 1 {
		return formats.Copy(to, layout, first)
	}
	return formats.File(to, formats.Like(first, layout))
}

// newWriter starts an output of rows with their links.
func (m *Matches) newWriter(ctx context.Context, to Output, isCopy bool) (table.Writer, error) {
	if err := m.checkIsRepeat(to.Table); err != nil {
		return nil, err
	}
	added, types := m.addedColumns()
	return m.sink(ctx, to, isCopy)(makeRoom(m.rows.header, added), slices.Concat(m.rows.types(), types))
}

// WriteRows writes every row in order, with its place in its cluster.
func (m *Matches) WriteRows(ctx context.Context, to Output) error {
	out, err := m.newWriter(ctx, to, true)
	if err != nil {
		return err
	}
	replay, err := m.rows.spool.Replay()
	var row table.Row
	for at := linkage.Row(0); err == nil && int(at) < m.rows.len(); at++ {
		if _, err = replay.Read(&row); err == nil {
			m.rows.complete(at, &row)
			err = cmp.Or(m.writeLinked(out, &row, at), context.Cause(ctx))
		}
	}
	if err != nil {
		return err
	}
	return out.Close()
}

// writeLinked writes a row, with added columns that give the cluster and the score of the row numbered at.
func (m *Matches) writeLinked(out table.Writer, row *table.Row, at linkage.Row) error {
	link := m.links.Rows[at]
	addID(row, at)
	addID(row, link.Pivot)
	addInteger(row, len(m.links.Cluster(link.Pivot)))
	add(row, strconv.FormatBool(link.Pivot == at), table.Boolean)
	addScore(row, link.Score)
	if len(m.rows.files) > 1 {
		addInteger(row, m.rows.fileOf(at)+1)
	}
	if m.request.Conflicts {
		m.addConflicts(row, at)
	}
	switch {
	case m.request.Entities == nil:
	case m.ids[at] == 0:
		add(row, "", table.Null)
	default:
		add(row, strconv.FormatInt(int64(m.ids[at]), 10), table.Number)
	}
	return out.Write(row)
}

func (m *Matches) addConflicts(row *table.Row, at linkage.Row) {
	var names []string
	for _, column := range m.links.Conflicts(at) {
		names = append(names, m.columns[column].Name)
	}
	if len(names) == 0 {
		add(row, "", table.Null)
	} else {
		add(row, strings.Join(names, ", "), table.Text)
	}
}

func add(row *table.Row, cell string, kind table.Kind) { row.Set(len(row.Cells), cell, kind) }

func addInteger(row *table.Row, number int) { add(row, strconv.Itoa(number), table.Number) }

func addID(row *table.Row, of linkage.Row) { addInteger(row, int(of)+1) }

func addFraction(row *table.Row, number float32) {
	add(row, strconv.FormatFloat(rounded(number), 'f', -1, 64), table.Number)
}

// addScore fills MatchingScore and RuleId.
func addScore(row *table.Row, score linkage.Score) {
	addFraction(row, score.Percent)
	if score.Rule == 0 {
		add(row, "", table.Null)
	} else {
		addInteger(row, int(score.Rule))
	}
}

// WriteClusters is like WriteRows, but writes only the rows that have a match, a cluster at a time.
// Clusters with conflicts come first, and then the least certain ones. Each cluster starts with its pivot.
func (m *Matches) WriteClusters(ctx context.Context, to Output) error {
	out, err := m.newWriter(ctx, to, false)
	if err != nil {
		return err
	}
	var row table.Row
	for _, pivot := range m.leastSureFirst() {
		for _, at := range m.inOrderOfReview(pivot) {
			if err := cmp.Or(m.rows.fetch(at, &row), context.Cause(ctx)); err != nil {
				return err
			}
			if err := m.writeLinked(out, &row, at); err != nil {
				return err
			}
		}
	}
	return out.Close()
}

func (m *Matches) leastSureFirst() (pivots []linkage.Row) {
	least := make([]float32, m.rows.len())
	for pivot := range linkage.Row(len(least)) {
		members := m.links.Cluster(pivot)
		if len(members) < 2 {
			continue
		}
		pivots, least[pivot] = append(pivots, pivot), 100
		for _, at := range members {
			least[pivot] = min(least[pivot], m.links.Rows[at].Score.Percent)
		}
		if m.links.IsDoubtful(pivot) { // and so less sure than any score can make it
			least[pivot] -= 101
		}
	}
	slices.SortStableFunc(pivots, func(a, b linkage.Row) int { return cmp.Compare(least[a], least[b]) })
	return pivots
}

// inOrderOfReview returns a cluster's pivot, and then its other rows, the least sure first.
func (m *Matches) inOrderOfReview(pivot linkage.Row) []linkage.Row {
	others := slices.DeleteFunc(slices.Clone(m.links.Cluster(pivot)), func(at linkage.Row) bool { return at == pivot })
	slices.SortStableFunc(others, func(a, b linkage.Row) int {
		return cmp.Compare(m.links.Rows[a].Score.Percent, m.links.Rows[b].Score.Percent)
	})
	return append([]linkage.Row{pivot}, others...)
}
