package console

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
)

// trend is a column's statuses over some runs, as stacked bars in a box of 100 by 100.
type trend struct {
	Column      string
	Layers      []layer
	First, Last time.Time
	Blanks      int // in the last run
	Summary     string
	Figures     []figures // the newest first
}

// layer is one status in all the bars.
type layer struct {
	Status string
	Path   string
	Last   int // its count in the last run
}

type figures struct {
	At time.Time
	store.RunColumn
}

// trendsOf takes the newest run first. A run that lacks a column leaves a gap in its chart.
func trendsOf(newestFirst []runs.Recorded) (trends []trend) {
	var names []string
	for _, run := range newestFirst {
		for _, column := range run.Columns {
			if !slices.ContainsFunc(names, func(name string) bool { return table.SameColumn(name, column.Name) }) {
				names = append(names, column.Name)
			}
		}
	}
	for _, name := range names {
		trends = append(trends, trendOf(name, newestFirst))
	}
	return trends
}

func trendOf(name string, newestFirst []runs.Recorded) trend {
	const leastSlots, filled = 12, 0.8
	// The statuses that need a person are at the bottom, where their heights can be compared.
	t := trend{Column: name, Layers: []layer{
		{Status: "Invalid"}, {Status: "New"}, {Status: "Suggested"}, {Status: "Corrected"}, {Status: "Correct"},
	}}
	slot := 100 / float64(max(len(newestFirst), leastSlots))
	for age, run := range slices.Backward(newestFirst) {
		at := slices.IndexFunc(run.Columns, func(c store.RunColumn) bool { return table.SameColumn(c.Name, name) })
		if at < 0 {
			continue
		}
		column := run.Columns[at]
		n, top := column.Counts, 100.0
		for i, count := range []int{n.Invalid, n.New, n.Suggested, n.Corrected, n.Correct} {
			if t.Layers[i].Last = count; count > 0 {
				height := percentOf(count, run.Rows())
				top -= height
				t.Layers[i].Path += fmt.Sprintf("M%.2f %.2fh%.2fv%.2fh-%.2[3]fz",
					float64(len(newestFirst)-1-age)*slot, top, slot*filled, height)
			}
		}
		t.Figures = append(t.Figures, figures{run.At, column})
	}
	first, last := t.Figures[0], t.Figures[len(t.Figures)-1]
	t.First, t.Last, t.Blanks = first.At, last.At, last.Blanks
	t.Summary = last.describeGood() + " of the cells are Correct or Corrected"
	if len(t.Figures) > 1 {
		t.Summary += fmt.Sprintf(", against %s in the first of these %d runs", first.describeGood(), len(t.Figures))
	}
	slices.Reverse(t.Figures)
	return t
}

func percentOf(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// describeGood rounds down, so that only a column with nothing to do shows 100%.
func (f figures) describeGood() string {
	n := f.Counts
	good := n.Correct + n.Corrected
	tenths := 1000 * good / max(n.Sum(), 1)
	return strconv.FormatFloat(float64(tenths)/10, 'f', -1, 64) + "%"
}
