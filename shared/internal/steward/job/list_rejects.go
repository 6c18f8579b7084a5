package job

import (
	"context"
	"errors"
	"io"
	"iter"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

// ListRejects builds a Rejected from the rejects file of an import that did not run as a job, such as one by the import
// function. That file is the only record of the rejected rows.
type ListRejects struct {
	ImportID string
	File     File
	Reading  kb.Settings
	Result   Rejected
}

func newListRejects(e steward.Entry, file File) *ListRejects {
	work := &ListRejects{ImportID: e.ImportID, File: file}
	if reading := e.About.Reading; reading != nil {
		work.Reading = kb.Settings{Delimiter: reading.Settings.Delimiter, Raw: reading.Settings.Raw}
	}
	return work
}

func (*ListRejects) kind() string { return "list-rejects" }

func (l *ListRejects) run(ctx context.Context, r run) error {
	options := table.OptionsFor(l.File.Name, l.Reading).OfRejects()
	options.Wanted, options.HeaderRow, options.Copying = []string{table.MessageColumn}, 1, true
	return r.readTable(ctx, Input{File: l.File}, options, func(rows *table.Table) (err error) {
		form := rejects.Form{Header: rows.Header[:len(rows.Header)-1], Layout: rows.Layout}
		l.Result, err = r.listRejected(ctx, keyOf(r.ID, ""), form, rejectedIn(rows))
		l.Result.WhyHasLine = true
		return err
	})
}

// rejectedIn takes the last column for the messages. Each row has its line in the rejects file.
func rejectedIn(rows *table.Table) iter.Seq2[rejects.Row, error] {
	return func(yield func(rejects.Row, error) bool) {
		for {
			row, err := rows.Next()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(rejects.Row{}, err)
				}
				return
			}
			message := row.Cell(len(rows.Header) - 1)
			table.RestoreFaults(row, message)
			rejected := rejects.Row{
				Line:    row.Line,
				Cells:   row.Cells,
				Kinds:   row.Kinds,
				Culprit: -1,
				Why:     problem.Verbatim(message),
			}
			if row.Flaw != nil {
				rejected.Culprit = rejects.Misplaced
			}
			if !yield(rejected, nil) {
				return
			}
		}
	}
}
