package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
)

// margins knows what stands around a table in a text file or a sheet: the lines
// that SQL tools add, and people's notes.
type margins struct {
	header []string // nil if the file has none
	// keepsHeaders says that a row which repeats the header is not rejected.
	keepsHeaders bool

	rows        int
	afterBlank  bool
	afterCount  bool
	afterHeader bool // the first, or a repeated one
	setApart    int  // rows after an empty one, the first row included

	underlines, counts, headers Notice
	note                        problem.Message
	lastLine                    int
	lastStart                   string // the first cell of that line
}

var (
	// englishCount is the last line of sqlcmd, SSMS, psql, SQL*Plus or mysql.
	englishCount = regexp.MustCompile(`^(\(\d+ rows?(\(s\))?( affected)?\)|\d+ rows? (selected\.?|in set \(.*\)))$`)
	anyCount     = regexp.MustCompile(`^\((\d+) ?\pL[^\d]*\)$`)
	// sqlcmdMessage may stand anywhere among its rows.
	sqlcmdMessage = regexp.MustCompile(`^(Changed database context to '.*'|Warning: Null value is eliminated by an aggregate or other SET operation)\.$`)
	total         = regexp.MustCompile(`^(?i) *(grand |sub)?(totals?|sum)\b`)
	// completionTime follows SSMS's count, in any language.
	completionTime = regexp.MustCompile(`^[^:]+: \d{4}-\d\d-\d\dT[\d:.]+[+-][\d:]+$`)
)

// passOver reports whether a row of that width is no data. It must see every row.
func (m *margins) passOver(row *Row, width int) bool {
	if width == 0 {
		m.afterBlank = true
		return false
	}
	isMessage := width == 1 && m.isMessage(row)
	switch {
	case m.isUnderline(row):
		if m.underlines.Count() {
			m.underlines.First = problem.Say(
				"line %d only underlines the header or the table, and is not read", row.Line)
		}
		m.afterHeader = false
		return true
	case isMessage:
		if m.counts.Count() {
			m.counts.First = problem.Say(
				"line %d: %s is a SQL tool's message, and is not read", row.Line, text.Quote(row.Cells[0]))
		}
		m.afterCount = true
		return true
	}
	m.afterHeader = len(m.header) > 0 && row.Cells[0] == m.header[0] && slices.Equal(row.Cells[:width], m.header)
	if m.afterHeader && m.keepsHeaders && m.headers.Count() {
		m.headers.First = problem.Say(
			"line %d looks like the header, and is read like any other row: remove it if it is one", row.Line)
	}
	if m.afterCount && !m.afterBlank && m.rows > 0 && m.note == nil {
		m.note = problem.Say(
			"line %d: %s follows a SQL tool's message, and is read like any other row: remove it if it is one too",
			row.Line, text.Quote(row.filled()[0]))
	}
	if m.afterBlank {
		m.setApart++
		if m.rows > 0 && m.note == nil {
			m.note = problem.Say(
				"line %d: %s follows an empty row, and is read like any other: remove it if it is a note or a total",
				row.Line, text.Quote(row.filled()[0]))
		}
	}
	m.rows++
	m.lastLine, m.lastStart = row.Line, row.Cells[0]
	m.afterBlank = false
	m.afterCount = false
	return false
}

// isMessage reports whether a row of one cell is a message from a SQL tool.
func (m *margins) isMessage(row *Row) bool {
	cell := row.Cells[0]
	mayBeSqlcmds := strings.HasPrefix(cell, "Changed ") || strings.HasPrefix(cell, "Warning: ")
	return m.isCount(row, 1) ||
		mayBeSqlcmds && sqlcmdMessage.MatchString(text.TrimEnds(cell)) ||
		m.afterCount && completionTime.MatchString(text.TrimEnds(cell))
}

// isUnderline reports whether a row is a line of dashes drawn by a SQL tool. A lone cell of dashes counts as a value if
// it is shorter than its heading.
func (m *margins) isUnderline(row *Row) bool {
	if isBox := strings.HasPrefix(row.Cells[0], "+--"); len(m.header) == 0 || !m.afterHeader && !isBox {
		return false
	}
	cells := row.filled()
	line := strings.Join(cells, "")
	if strings.Trim(line, "-+: ") != "" {
		return false
	}
	dashes := strings.Count(line, "-")
	if len(cells) > 1 {
		return dashes > len(cells)
	}
	return dashes >= max(3, len([]rune(text.TrimEnds(m.header[0]))))
}

// IsCount reports whether a row is an English SQL tool's count of rows.
func IsCount(row *Row) bool { return new(margins).isCount(row, row.Width()) }

// isCount knows a count in another language by its number, which must be right.
func (m *margins) isCount(row *Row, width int) bool {
	if width != 1 || row.Cells[0][0] > '9' {
		return false
	}
	cell := strings.TrimSpace(row.Cells[0])
	if cell[0] != '(' && !strings.Contains(cell, " row") {
		return false
	}
	if englishCount.MatchString(cell) {
		return true
	}
	match := anyCount.FindStringSubmatch(cell)
	return m.afterBlank && match != nil && match[1] == strconv.Itoa(m.rows)
}

func (m *margins) warnings(blanksAreRows bool) []problem.Message {
	warnings := Warnings(m.underlines, m.counts, m.headers)
	if doubleSpaced := m.setApart == m.rows; m.note != nil && !doubleSpaced && !blanksAreRows {
		return append(warnings, m.note)
	}
	count := anyCount.FindStringSubmatch(m.lastStart)
	if total.MatchString(m.lastStart) || count != nil && count[1] == strconv.Itoa(m.rows-1) {
		return append(warnings, problem.Say(
			"line %d: %s is read like any other row: remove it if it is a total", m.lastLine,
			text.Quote(m.lastStart)))
	}
	return warnings
}
