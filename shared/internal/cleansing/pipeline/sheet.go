package pipeline

import (
	"slices"
	"sync"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/memo"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// sheet is the shape of the output: a file's own columns, and then those of each mapped one.
type sheet struct {
	own     int
	header  []string
	types   []table.ColumnType
	columns []column // in the file's order, so that the order of a JSON map cannot matter

	version    *snapshot.Snapshot
	options    judge.Options
	encoder    table.Encoder          // nil if the output has none
	separator  byte                   // of the input
	keepsLines bool                   // the output has that too
	endings    [judge.Statuses][]byte // of a row, encoded
	memo       func() *memo.Memo      // of verdicts, which all workers share
}

type column struct {
	position int
	inJob    int // its place among the Job's columns
	domain   string
	parts    int // into which it is split
}

// newSheet also returns the first worker, whose judges know into which parts a column is split.
func newSheet(job Job, rows *table.Table) (*sheet, *worker, error) {
	positions, err := rows.Pick(job.Columns)
	if err != nil {
		return nil, nil, err
	}
	s := &sheet{own: len(rows.Header), types: rows.Types(), version: job.Version, options: job.Options}
	s.separator = rows.Layout.Delimiter
	s.memo = sync.OnceValue(memo.New)
	for i, position := range positions {
		s.columns = append(s.columns, column{position: position, inJob: i, domain: job.Domains[i]})
	}
	slices.SortFunc(s.columns, func(a, b column) int { return a.position - b.position })
	w, err := s.newWorker()
	if err != nil {
		return nil, nil, err
	}
	var added []string
	for i, c := range s.columns {
		parts := w.panel.Parts(i)
		s.columns[i].parts = len(parts)
		for _, suffix := range append([]string{"Output", "Status", "Confidence", "Reason"}, parts...) {
			added = append(added, text.Normalize(rows.Header[c.position])+"_"+suffix)
		}
		output := outputType(s.types[c.position])
		s.types = append(s.types, output, statusType, table.Fraction, table.AnyText)
		s.types = append(s.types, slices.Repeat([]table.ColumnType{output}, len(parts))...)
	}
	s.types = append(s.types, statusType)
	s.header, err = table.Extended(rows.Header, append(added, "Record Status"))
	return s, w, err
}

var statusType = table.ColumnType{Size: 16}

// outputType returns the type of an output column. If the input is short text, the output has a limit too, so that a
// database can index it. The limit leaves room for any value and any rewritten cell.
func outputType(input table.ColumnType) table.ColumnType {
	const room = 4000
	if input.Base == table.TextColumn && input.Size > 0 && input.Size <= room/4 {
		return table.ColumnType{Size: room}
	}
	return table.AnyText
}

// prepareFor finds out whether rows can be put together as bytes.
func (s *sheet) prepareFor(out table.Writer) {
	if s.encoder, _ = out.(table.Encoder); s.encoder == nil {
		return
	}
	s.keepsLines = s.encoder.Separator() == s.separator
	for status := range judge.Statuses {
		s.endings[status] = s.encoder.AppendRow(nil, []string{status.String()})
	}
}
