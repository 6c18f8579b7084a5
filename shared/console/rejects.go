package console

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

func (v *visit) sendRejects(entry steward.Entry) error {
	file, err := v.jobs.RejectsFile(v.ctx, entry)
	if err != nil {
		return err
	}
	return v.send(file)
}

type rejectsView struct {
	Entry   steward.Entry
	Fixable bool
	Header  []string
	Rows    []rejectedRow
	Hidden  int // columns
	all     job.Rejected
	Pager   pager
}

type rejectedRow struct {
	Position int // among the rejected ones, from 0
	Label    string
	Why      problem.Message
	LeaveOut bool
	Cells    []rejectedCell
}

type rejectedCell struct {
	Column               int
	Heading, Text, Typed string // Text is cut short if it is long
	IsCulprit            bool
}

// HasLines reports whether a field of one line would hide something.
func (c rejectedCell) HasLines() bool { return strings.ContainsAny(c.Text, "\r\n") }

func (r rejectedRow) Field(cell rejectedCell) string {
	return fmt.Sprintf("cell.%d.%d", r.Position, cell.Column)
}

func (r rejectedRow) LeaveOutField() string { return "out." + strconv.Itoa(r.Position) }

// askedRejects returns the page of the address, or else the id of a job to wait for.
func (v *visit) askedRejects(entry steward.Entry, fixes job.Fixes) (view rejectsView, waitFor string, err error) {
	const mostRows, mostCells, mostBytes = 50, 1500, 100_000
	view = rejectsView{Entry: entry, Fixable: frame{v: v}.CanEdit() && job.CanBeFixed(entry)}
	rejected, waitFor, err := v.jobs.Rejected(v.ctx, v.order(v.base.Name), entry)
	if err != nil || waitFor != "" {
		return view, waitFor, err
	}
	view.all = rejected
	columns := columnsToFix(entry, len(rejected.Header))
	for _, column := range columns {
		view.Header = append(view.Header, cmp.Or(job.Shortened(rejected.Header[column], 120), "No heading"))
	}
	view.Hidden = len(rejected.Header) - len(columns)
	first, next, bytes := v.asked("from"), "", 0
	for row, err := range rejected.Rows.From(v.ctx, v.jobs, first) {
		position := first + len(view.Rows)
		if err != nil {
			return view, "", err
		}
		if len(view.Rows) == mostRows || len(view.Rows)*len(columns) > mostCells || bytes > mostBytes {
			next = strconv.Itoa(position)
			break
		}
		view.Rows = append(view.Rows, view.rowOf(position, row, columns, fixes[position]))
		for _, cell := range view.Rows[len(view.Rows)-1].Cells {
			bytes += len(cell.Text)
		}
	}
	if view.Pager = v.pagerByCursor("from", next, len(view.Rows), rejected.Rows.Len); view.Fixable {
		view.Pager.Form = "fixes"
	}
	return view, "", nil
}

// columnsToFix returns, in order, the columns that the import read and as many other columns as fit on a page.
func columnsToFix(entry steward.Entry, width int) []int {
	const most = 40
	var read, others []int
	for column := range width {
		if r := entry.About.Reading; r != nil && column < len(r.Columns) && r.Columns[column].Role == "" {
			others = append(others, column)
		} else {
			read = append(read, column)
		}
	}
	return slices.Sorted(slices.Values(slices.Concat(read, others)[:min(width, most)]))
}

func (view rejectsView) rowOf(position int, row rejects.Row, columns []int, fix job.Fix) rejectedRow {
	const mostRunes = 2000
	shown := rejectedRow{
		Position: position,
		Label:    "row " + strconv.Itoa(position+1),
		Why:      row.Why,
		LeaveOut: fix.LeaveOut,
	}
	if !view.all.WhyHasLine {
		shown.Label, shown.Why = "line "+strconv.Itoa(row.Line), row.WithLine()
	}
	for i, column := range columns {
		cell := rejectedCell{Column: column, Heading: view.Header[i], IsCulprit: column == row.Culprit}
		cell.Text = job.Shortened(row.Cells[column], mostRunes)
		var isFixed bool
		if cell.Typed, isFixed = fix.Cells[column]; !isFixed {
			cell.Typed = cell.Text
		}
		shown.Cells = append(shown.Cells, cell)
	}
	return shown
}

func (v *visit) showRejects(entry steward.Entry) error {
	switch settled := entry.Rejected; {
	case settled.Open > 0 && settled.OpenIn != entry.ImportID:
		return v.goTo(v.address("/rejects", "import", settled.OpenIn))
	case entry.State == kb.StateDiscarded, entry.State != kb.StateFailed && settled.Open == 0:
		return v.goTo(v.address("/change", "import", entry.ImportID))
	}
	fixes, err := v.jobs.Fixes(v.ctx, v.session.Name, entry)
	if err != nil {
		return err
	}
	view, waitFor, err := v.askedRejects(entry, fixes)
	if err != nil || waitFor != "" {
		return v.goToJob(waitFor, err)
	}
	return render(v, "rejects", "Rejected rows", view)
}

// fixRejects keeps what this page's rows were given. Then it turns the page, or previews all the rows.
func (v *visit) fixRejects(entry steward.Entry) error {
	fixes, err := v.jobs.Fixes(v.ctx, v.session.Name, entry)
	if err != nil {
		return err
	}
	shown, waitFor, err := v.askedRejects(entry, fixes)
	if err != nil || waitFor != "" {
		return v.goToJob(waitFor, err)
	}
	for _, row := range shown.Rows {
		fixes[row.Position] = v.fixInForm(row)
	}
	if err := v.jobs.KeepFixes(v.ctx, v.session.Name, entry, fixes); err != nil {
		return err
	}
	if next := v.turned(); next != "" {
		return v.goTo(next)
	}
	return v.goToJob(v.jobs.PreviewFixes(v.ctx, v.order(v.base.Name), entry, shown.all, fixes))
}

func (v *visit) fixInForm(row rejectedRow) job.Fix {
	fix := job.Fix{LeaveOut: v.ticked(row.LeaveOutField()), Cells: map[int]string{}}
	for _, cell := range row.Cells {
		typed := plainBreaks.Replace(v.field(row.Field(cell)))
		if v.r.PostForm.Has(row.Field(cell)) && typed != plainBreaks.Replace(cell.Text) {
			fix.Cells[cell.Column] = typed
		}
	}
	return fix
}
