package job

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// MendedRow is what a person made of one rejected row.
type MendedRow struct {
	Row      int            `json:"row"` // from 0
	LeaveOut bool           `json:"leaveOut,omitempty"`
	Cells    map[int]string `json:"cells,omitempty"` // those that were changed, by column
}

// RejectedRows is a page of a rejects file.
type RejectedRows struct {
	Header []string // without the messages' column
	Rows   []RejectedRow
	Next   int // the row that the next page starts with, or 0
}

// RejectedRow is one, with why it was rejected.
type RejectedRow struct {
	Row     int
	Cells   []string
	Message string
}

// Line says where the row was in its file, as in "line 4".
func (r RejectedRow) Line() string {
	line, _, _ := strings.Cut(r.Message, ":")
	return line
}

// Blames reports whether the message names a cell.
func (r RejectedRow) Blames(cell string) bool {
	return strings.Contains(r.Message, text.Quote(text.Clean(cell)))
}

// readRejects hands a rejects file's table to use. Its last column has the messages.
func (s Shelf) readRejects(ctx context.Context, rejects File, use func(*table.Table) error) error {
	file, err := s.Open(ctx, rejects.Key)
	if kb.AsProblem(err) != nil {
		return kb.Problemf(kb.NotFound, "the rejected rows are no longer kept: import the original file again to see them")
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // only read from
	// Raw, so that what is not mended is written back exactly.
	options := table.Options{Name: rejects.Name, Wanted: []string{table.MessageColumn}, Quote: kb.DoubleQuote, HeaderRow: 1, Raw: true, Copying: true}
	rows, err := formats.Open(ctx, file, options)
	if err != nil {
		return err
	}
	defer rows.Close()
	return use(rows)
}

// Rejected returns the rows from first on that fit a page.
func (s Shelf) Rejected(ctx context.Context, rejects File, first int) (page RejectedRows, err error) {
	const mostRows, mostCells, mostBytes = 50, 2000, 100_000
	err = s.readRejects(ctx, rejects, func(rows *table.Table) error {
		last := len(rows.Header) - 1
		page.Header = rows.Header[:last]
		for number, bytes := 0, 0; ; number++ {
			row, err := rows.Next()
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			case number < first:
				continue
			case len(page.Rows) == mostRows || len(page.Rows)*last > mostCells || bytes > mostBytes:
				page.Next = number
				return nil
			}
			cells := make([]string, last)
			for i := range cells {
				cells[i] = row.Cell(i)
				bytes += len(cells[i])
			}
			page.Rows = append(page.Rows, RejectedRow{Row: number, Cells: cells, Message: row.Cell(last)})
		}
	})
	return page, err
}

// openMended reads the job's file with its mended rows in place.
func (r run) openMended(ctx context.Context) (io.ReadCloser, error) {
	if len(r.job.Mend) == 0 {
		return r.open(ctx)
	}
	reader, writer := io.Pipe()
	go func() {
		writer.CloseWithError(r.readRejects(ctx, r.job.File, func(rows *table.Table) error { return writeMended(writer, rows, r.job.Mend) }))
	}()
	return reader, nil
}

func writeMended(w io.Writer, rows *table.Table, mended []MendedRow) error {
	out, err := formats.NewWriter(w, rows.Layout, rows.Header)
	for number := 0; err == nil; number++ {
		var row *table.Row
		if row, err = rows.Next(); err != nil {
			break
		}
		at, isMended := slices.BinarySearchFunc(mended, number, func(m MendedRow, number int) int { return cmp.Compare(m.Row, number) })
		if isMended && mended[at].LeaveOut {
			continue
		}
		if isMended {
			for column, cell := range mended[at].Cells {
				row.Set(column, cell, table.Text)
			}
		}
		err = out.Write(row.Cells, nil)
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return out.Close()
}
