package job

import (
	"cmp"
	"context"
	"io"
	"iter"
	"maps"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
)

// Fixes are what a person has made of an import's rejected rows, by their position from 0.
type Fixes map[int]Fix

// Fix is what a person has made of one rejected row.
type Fix struct {
	LeaveOut bool           `json:"leaveOut,omitempty"`
	Cells    map[int]string `json:"cells,omitempty"` // those that were changed, by column
}

func fixesKey(by string, e steward.Entry) string {
	return "console/fixes/" + idOf(e.ImportID+"/"+by) + ".json"
}

// Fixes returns the fixes that a person has typed so far. The map is never nil.
func (m Manager) Fixes(ctx context.Context, by string, e steward.Entry) (Fixes, error) {
	fixes, _, err := load[Fixes](ctx, m, fixesKey(by, e))
	if fixes == nil {
		fixes = Fixes{}
	}
	return fixes, err
}

// KeepFixes replaces a person's saved fixes, so that they survive leaving the page.
func (m Manager) KeepFixes(ctx context.Context, by string, e steward.Entry, fixes Fixes) error {
	maps.DeleteFunc(fixes, func(_ int, fix Fix) bool { return !fix.LeaveOut && len(fix.Cells) == 0 })
	return save(ctx, m, fixesKey(by, e), fixes)
}

// CanBeFixed reports whether the import's own rejects file has the open rows. If an import stored nothing, fixing and
// importing its rejected rows would wrongly look like a success.
func CanBeFixed(e steward.Entry) bool { return e.Rejected.IsOpenIn(e.ImportID) }

// PreviewFixes starts the preview of all the open rows, read as they were the first time, with the fixes in place.
func (m Manager) PreviewFixes(
	ctx context.Context,
	order Order,
	e steward.Entry,
	rejected Rejected,
	fixes Fixes,
) (string, error) {
	if !CanBeFixed(e) {
		return "", ledger.ErrNotOpen
	}
	file, _ := m.RejectsAt(e.Rejects)
	input := Input{File: file, Fixed: &Fixed{e.ImportID, rejected, fixes}}
	preview := &Preview{
		ImportRequest: ImportRequest{Input: input, Domain: steward.Ref{ID: e.DomainID, Name: e.Subject}},
	}
	if preview.readAs(e); preview.Columns == nil { // an earlier release has not kept them
		return m.Start(ctx, order, LookFor(preview))
	}
	return m.Start(ctx, order, preview)
}

// Fixed are an import's rejected rows together with their fixes.
type Fixed struct {
	ImportID string
	Rejected Rejected
	Fixes    Fixes
}

// open returns the rows as a table, each with the line that it had in the original file.
func (f Fixed) open(ctx context.Context, files Files, options table.Options) (*table.Table, error) {
	header := table.Row{Cells: f.Rejected.Header}
	source := &fixedSource{fixes: f.Fixes}
	source.next, source.stop = iter.Pull2(f.Rejected.Rows.From(ctx, files, 0))
	return table.Named(source, header.Cells[:header.Width()], f.Rejected.Layout, options)
}

type fixedSource struct {
	fixes    Fixes
	position int
	next     func() (rejects.Row, error, bool)
	stop     func()
}

func (s *fixedSource) Next(row *table.Row) error {
	for {
		rejected, err, isThere := s.next()
		if err != nil || !isThere {
			return cmp.Or(err, io.EOF)
		}
		fix := s.fixes[s.position]
		if s.position++; fix.LeaveOut {
			continue
		}
		*row = table.Row{Line: rejected.Line, Cells: rejected.Cells, Kinds: rejected.Kinds}
		if rejected.Culprit == rejects.Misplaced && len(fix.Cells) == 0 {
			row.Flaw = rejected.Why
		}
		for column, cell := range fix.Cells {
			row.Set(column, cell, table.Text)
		}
		return nil
	}
}

func (s *fixedSource) Close() error {
	s.stop()
	return nil
}
