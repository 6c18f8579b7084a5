package table

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// MessageColumn is the last column of a rejects file.
const MessageColumn = "ExceptionMessage"

var ourMessage = regexp.MustCompile(`^line \d+: `)

func (t *Table) hasMessages(cells []string) bool {
	return t.options.Mending != NotMended && len(Find(cells, MessageColumn)) > 0
}

// isRejectsHeader knows the header that we gave the rejects of a file without
// one, even if the column of messages has been deleted.
func (t *Table) isRejectsHeader(row Row) bool {
	isNumbers := slices.Equal(row.Cells[:row.Width()], Numbers(row.Width()))
	return t.hasMessages(row.Cells) || t.options.Mending == NamedRejects && isNumbers
}

// withoutMessages recognizes a rejects file by its header, and returns the original's.
func (t *Table) withoutMessages(header []string) []string {
	if !t.hasMessages(header) {
		t.Rejects = t.options.Mending == NamedRejects
		t.messageColumn = math.MaxInt
		return header
	}
	t.Rejects = true
	t.messageColumn = Find(header, MessageColumn)[0]
	return slices.Delete(header, t.messageColumn, t.messageColumn+1)
}

// dropMessage removes a rejects file's message from a row. Someone who fixes a row in a text editor may shift the
// message to another column. The message is still removed, and a cell that moved into its place is kept.
func dropMessage(row *Row, column int) (message string) {
	last := row.Width() - 1
	shifted := last > 0 && last != column &&
		ourMessage.MatchString(row.Cells[last]) && !ourMessage.MatchString(row.Cell(column))
	switch {
	case shifted:
		message = row.Cells[last]
		row.Cells = row.Cells[:last]
	case column < len(row.Cells):
		message = row.Cells[column]
		row.Cells = slices.Delete(row.Cells, column, column+1)
		if column < len(row.Kinds) {
			row.Kinds = slices.Delete(row.Kinds, column, column+1)
		}
	}
	return message
}

// RestoreFaults marks a cell that is still the #N/A, the JSON array or the shifted cell for which the row was rejected.
// In a rejects file each of these would otherwise be read as plain text.
func RestoreFaults(row *Row, message string) {
	for i, cell := range row.Cells {
		if cell == "" || !strings.ContainsAny(cell[:1], "#[{ ") {
			continue
		}
		if strings.Contains(message, Slipped(cell).String()) {
			row.Flaw = Slipped(cell)
		}
		for _, kind := range []Kind{Broken, Nested} {
			// An earlier release may have worded the advice after the last colon otherwise.
			if why := unusable(cell, kind); strings.Contains(message, why[:strings.LastIndexByte(why, ':')]) {
				row.Set(i, cell, kind)
			}
		}
	}
}
