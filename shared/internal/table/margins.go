package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/text"
)

// margins knows what stands around a table in a text file or a sheet: the lines
// that SQL tools add, and people's notes.
type margins struct {
	header []string // nil if the file has none

	started    bool // a row that is not blank has followed the header
	rows       int
	afterBlank bool
	afterCount bool
	setApart   int // rows after an empty one, the first row included

	passedOver []string
	counts     Notice
	note       string
	lastLine   int
	lastStart  string // the first cell of that line
}

var (
	// englishCount is the last line of sqlcmd, SSMS, psql, SQL*Plus or mysql.
	englishCount = regexp.MustCompile(`^(\(\d+ rows?(\(s\))?( affected)?\)|\d+ rows? (selected\.?|in set \(.*\)))$`)
	anyCount     = regexp.MustCompile(`^\((\d+) ?\pL[^\d]*\)$`)
	total        = regexp.MustCompile(`^(?i) *(grand |sub)?(totals?|sum)\b`)
	// completionTime follows SSMS's count, in any language.
	completionTime = regexp.MustCompile(`^[^:]+: \d{4}-\d\d-\d\dT[\d:.]+[+-][\d:]+$`)
)

// passOver reports whether a row of that width is no data. It must see every row.
func (m *margins) passOver(row *Row, width int) bool {
	if width == 0 {
		m.afterBlank = true
		return false
	}
	first := !m.started
	m.started = true
	switch {
	case first && m.isUnderline(row):
		m.passedOver = append(m.passedOver, fmt.Sprintf("line %d only underlines the header, and is not read", row.Line))
		return true
	case m.isCount(row, width), m.afterCount && width == 1 && completionTime.MatchString(text.TrimEnds(row.Cells[0])):
		if m.counts.Count() {
			m.counts.First = fmt.Sprintf("line %d: %s is a SQL tool's message, and is not read", row.Line, text.Quote(row.Cells[0]))
		}
		m.afterCount = true
		return true
	}
	if m.afterBlank {
		m.setApart++
		if m.rows > 0 && m.note == "" {
			m.note = fmt.Sprintf("line %d: %s follows an empty row, and is read like any other: remove it if it is a note or a total",
				row.Line, text.Quote(row.filled()[0]))
		}
	}
	m.rows++
	m.lastLine, m.lastStart = row.Line, row.Cells[0]
	m.afterBlank = false
	m.afterCount = false
	return false
}

// isUnderline takes a lone cell of dashes for a value if it is shorter than its heading.
func (m *margins) isUnderline(row *Row) bool {
	if len(m.header) == 0 {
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

func (m *margins) warnings(blanksAreRows bool) []string {
	warnings := slices.Concat(m.passedOver, Warnings(m.counts))
	if doubleSpaced := m.setApart == m.rows; m.note != "" && !doubleSpaced && !blanksAreRows {
		return append(warnings, m.note)
	}
	if total.MatchString(m.lastStart) {
		return append(warnings, fmt.Sprintf("line %d: %s is read like any other row: remove it if it is a total", m.lastLine, text.Quote(m.lastStart)))
	}
	return warnings
}
