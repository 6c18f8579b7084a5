package csv

import (
	"errors"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/kb"
)

var quoteRemedy = problem.Say(
	`close it, or double the quotes that are text (""). If quotes mean nothing in this file, `+
		`%s to none; if it writes \", to backslash`, problem.SetQuote)

var errUnclosed = errors.New("unclosed")

// quoted reads a cell that starts with a quote, and returns where it ends.
func (s *scanner) quoted(rest string) (cell string, end int, err error) {
	start := strings.IndexByte(rest, '"') + 1
	length := s.quotedLength(rest[start:])
	switch {
	case length < 0 && s.in.AtEnd:
		return "", 0, errUnclosed
	case length < 0:
		return "", len(rest), errShort
	}
	inside, after := rest[start:start+length], start+length+1
	end = after + s.cellEnd(rest[after:])
	switch {
	case strings.TrimLeft(rest[after:end], " \t") == "":
		s.seen.quotedCells++
		s.seen.quoted = inside
		s.seen.quotes += 2 + strings.Count(inside, `"`)
		return s.unescape(inside, true), end, nil
	case s.cellEnd(inside) == len(inside):
		return rest[:end], end, nil // "Big" Apple has one reading only: the quotes are text
	}
	return "", 0, errUnclosed
}

// quotedLength returns where the closing quote is, or -1.
func (s *scanner) quotedLength(rest string) int {
	for at := 0; at < len(rest); at += 2 {
		found := strings.IndexByte(rest[at:], '"')
		if s.quote == kb.BackslashQuote {
			found = strings.IndexAny(rest[at:], `"\`)
		}
		if found < 0 {
			break
		}
		if at += found; rest[at] == '"' && !strings.HasPrefix(rest[at:], `""`) {
			return at
		}
	}
	return -1
}

// escaped reads a bare cell, in which a backslash may keep a separator as text.
func (s *scanner) escaped(rest string) (cell string, end int) {
	for ; end < len(rest) && s.cellEnd(rest[end:end+1]) > 0; end++ {
		if s.isEscape(rest[end:]) {
			end++
		}
	}
	return s.unescape(rest[:end], false), end
}

// isEscape leaves any other backslash as text, such as that of \N.
func (s *scanner) isEscape(rest string) bool {
	return len(rest) > 1 && rest[0] == '\\' && (rest[1] == '"' || rest[1] == '\\' || rest[1] == s.delimiter)
}

func (s *scanner) unescape(written string, quoted bool) string {
	if s.quote != kb.BackslashQuote {
		return strings.ReplaceAll(written, `""`, `"`)
	}
	var cell strings.Builder
	for i := 0; i < len(written); i++ {
		if s.isEscape(written[i:]) || quoted && strings.HasPrefix(written[i:], `""`) {
			i++
		}
		cell.WriteByte(written[i])
	}
	return cell.String()
}

// checkQuotes refuses a record that reads otherwise under another setting of quote.
func (s *scanner) checkQuotes(record string) error {
	if strings.Contains(record, `\"`) && strings.Count(record, `"`) != s.seen.quotes {
		return table.BadFile(problem.BadQuotes,
			`line %d: a quote follows a backslash: %s to backslash if \" means a quote, `+
				`or to double if the backslash is text`, s.in.Line, problem.SetQuote)
	}
	// Where a writer has quoted a second cell, it knows what quotes are for.
	if s.seen.quotedCells == 1 && swallowsRows(record, s.seen.quoted, s.delimiter, s.shape.columns) {
		return table.BadFile(problem.BadQuotes,
			"line %d: a quoted cell of several lines starts here, but those lines look like rows of their own: "+
				"%s to none if quotes mean nothing in this file, or to double if it is one cell", s.in.Line,
			problem.SetQuote)
	}
	return nil
}

// swallowsRows reports whether a record, in which inside is quoted, would be
// several rows of a table with that many columns if its quotes were text.
func swallowsRows(record, inside string, delimiter byte, columns int) bool {
	separator := string(delimiter)
	isProse := delimiter != '\t' && strings.Count(inside, separator+" ") == strings.Count(inside, separator)
	if columns < 2 || !strings.ContainsAny(inside, "\r\n") || !strings.Contains(inside, separator) || isProse {
		return false
	}
	var cells []int
	for line := range strings.FieldsFuncSeq(record, func(r rune) bool { return r == '\r' || r == '\n' }) {
		cells = append(cells, 1+strings.Count(line, separator))
	}
	wholeAtBothEnds := cells[0] == columns && cells[len(cells)-1] == columns
	allAlike := slices.Min(cells) == slices.Max(cells) && cells[0] < columns
	return wholeAtBothEnds || allAlike
}
