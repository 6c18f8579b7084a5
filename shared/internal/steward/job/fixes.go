package job

import (
	"context"
	"errors"
	"io"
	"maps"

	"dqs/shared/internal/parallel"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

// Fixes are what a person has made of an import's rejected rows, by their position from 0.
type Fixes map[int]Fix

// Fix is what a person has made of one rejected row.
type Fix struct {
	LeaveOut bool           `json:"leaveOut,omitempty"`
	Cells    map[int]string `json:"cells,omitempty"` // those that were changed, by column
}

func fixesKey(by string, e steward.Entry) string {
	return "console/fixes/" + idAfter(e.ImportID+"/"+by) + ".json"
}

// Fixes returns those that a person has typed so far. It is never nil.
func (d Desk) Fixes(ctx context.Context, by string, e steward.Entry) (Fixes, error) {
	fixes, _, err := load[Fixes](ctx, d, fixesKey(by, e))
	if fixes == nil {
		fixes = Fixes{}
	}
	return fixes, err
}

// KeepFixes replaces them, so that they outlast a page.
func (d Desk) KeepFixes(ctx context.Context, by string, e steward.Entry, fixes Fixes) error {
	maps.DeleteFunc(fixes, func(_ int, fix Fix) bool { return !fix.LeaveOut && len(fix.Cells) == 0 })
	return save(ctx, d, fixesKey(by, e), fixes)
}

// CanBeFixed reports whether the import's own rejects file has the rows that are open.
// Those of an import that has left nothing would look like a success, fixed and imported.
func CanBeFixed(e steward.Entry) bool { return e.Rejected.Open > 0 && e.Rejected.OpenIn == e.ImportID }

// PreviewFixes starts the preview of all the open rows, read as they were the first time, with the fixes in place.
func (d Desk) PreviewFixes(ctx context.Context, order Order, e steward.Entry, fixes Fixes) (string, error) {
	if !CanBeFixed(e) {
		return "", problem.New(kb.Conflict, problem.RejectsMisused,
			"these rows are no longer open, so nothing was done")
	}
	file, err := d.RejectsFile(ctx, e)
	if err != nil {
		return "", err
	}
	preview := &Preview{Load: Load{Input: Input{File: file, Fixes: fixes}, Domain: steward.Ref{ID: e.DomainID, Name: e.Subject}}}
	if preview.readAs(e); preview.Columns == nil { // an earlier release has not kept them
		return d.Start(ctx, order, LookFor(preview))
	}
	return d.Start(ctx, order, preview)
}

func (r run) openFixed(ctx context.Context, in Input) io.ReadCloser {
	reader, writer := io.Pipe()
	write := func(rows *table.Table) error { return writeFixed(writer, rows, in.Fixes) }
	go func() {
		writer.CloseWithError(parallel.Safely(func() error { return r.readRejects(ctx, in.File, write) }))
	}()
	return reader
}

func writeFixed(w io.Writer, rows *table.Table, fixes Fixes) error {
	out, err := formats.NewWriter(w, rows.Layout, rows.Header)
	for number := 0; err == nil; number++ {
		var row *table.Row
		if row, err = rows.Next(); err != nil || fixes[number].LeaveOut {
			continue
		}
		for column, cell := range fixes[number].Cells {
			row.Set(column, cell, table.Text)
		}
		err = out.Write(row.Cells, nil)
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return out.Close()
}
