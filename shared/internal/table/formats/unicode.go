package formats

import (
	"unicode/utf8"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// unicodeOnly refuses text that is not UTF-8. SQLite can hold it, but nobody could read a file that has it.
type unicodeOnly struct {
	table.Writer
	header []string
	rows   int
}

func (w *unicodeOnly) Write(row *table.Row) error {
	w.rows++
	for i, cell := range row.Cells {
		if !utf8.ValidString(cell) {
			return problem.New(kb.Refused, problem.UnfitForFormat,
				"row %d: the text in the column %s is not UTF-8: fix it, or CAST the column AS BLOB to copy its bytes",
				w.rows, text.Quote(w.header[i]))
		}
	}
	return w.Writer.Write(row)
}
