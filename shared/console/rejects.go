package console

import (
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/kb"
)

// askedRejects returns the import of the address, and its rejects file.
func (v *visit) askedRejects() (catalog.Import, job.File, error) {
	page, err := v.askedImport("", 1)
	if err != nil {
		return catalog.Import{}, job.File{}, err
	}
	i := page.Imports[0]
	file, isKept := v.jobs.RejectsAt(i.Rejects)
	if !isKept {
		return i, file, kb.Problemf(kb.NotFound, "the console does not have this import's rejected rows")
	}
	return i, file, nil
}

func (v *visit) sendRejects() error {
	_, file, err := v.askedRejects()
	if err != nil {
		return err
	}
	return v.send(file)
}

type rejectsView struct {
	job.RejectedRows
	Import   catalog.Import
	Mendable bool
}

func (rejectsView) Field(row, column int) string { return cellField(row, column) }

func cellField(row, column int) string {
	return "cell." + strconv.Itoa(row) + "." + strconv.Itoa(column)
}

func (rejectsView) LeaveOutField(row int) string { return leaveOutField(row) }

func leaveOutField(row int) string { return "out." + strconv.Itoa(row) }

func (v *visit) showRejects() error {
	i, file, err := v.askedRejects()
	if err != nil {
		return err
	}
	// Mended and imported, the rejects of an import that left nothing would look like a success.
	leftNothing := i.State == kb.StateFailed || i.State == kb.StateDiscarded
	view := rejectsView{Import: i, Mendable: frame{v: v}.CanEdit() && !leftNothing}
	if view.RejectedRows, err = v.jobs.Rejected(v.ctx, file, v.asked("from")); err != nil {
		return err
	}
	return render(v, "rejects", "Rejected rows", view)
}

// mendRejects previews the rejects file, with this page's rows as they were typed.
func (v *visit) mendRejects() error {
	i, file, err := v.askedRejects()
	if err != nil {
		return err
	}
	shown, err := v.jobs.Rejected(v.ctx, file, v.asked("from"))
	if err != nil {
		return err
	}
	preview := job.Job{Kind: job.Preview, KnowledgeBase: v.status.Name, Domain: i.Domain, File: file, Settings: kb.Settings{Mode: i.Mode}}
	if original, err := v.jobs.Job(v.ctx, i.ImportID); err == nil {
		preview.Settings = original.Settings
	} else if kb.AsProblem(err) == nil {
		return err
	}
	preview.Settings.Create = new(false)
	for _, row := range shown.Rows {
		preview.Mend = append(preview.Mend, v.mended(row))
	}
	return v.startJob(preview)
}

// withoutBreaks is what a text field makes of a cell.
var withoutBreaks = strings.NewReplacer("\r", "", "\n", "", "\x00", "\ufffd")

func (v *visit) mended(row job.RejectedRow) job.MendedRow {
	mended := job.MendedRow{Row: row.Row, LeaveOut: v.ticked(leaveOutField(row.Row)), Cells: map[int]string{}}
	for column, cell := range row.Cells {
		field := cellField(row.Row, column)
		if v.r.PostForm.Has(field) && v.field(field) != withoutBreaks.Replace(cell) {
			mended.Cells[column] = v.field(field)
		}
	}
	return mended
}
