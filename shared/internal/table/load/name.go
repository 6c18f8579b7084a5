package load

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// mostNameUnits is SQL Server's limit for the name of a schema, a table or a column.
const mostNameUnits = 128

// name is a table's name, without quotes. The schema may be "".
type name struct{ schema, table string }

const namePart = `(\[(?:[^\]]|\]\])+\]|"(?:[^"]|"")+"|[^.\["][^.]*)`

var nameForm = regexp.MustCompile(`^(?:` + namePart + `\.)?` + namePart + `$`)

// parseName reads TABLE or SCHEMA.TABLE, in which either part may be in brackets or double quotes.
func parseName(written string) (name, error) {
	if parts := nameForm.FindStringSubmatch(written); parts != nil {
		n := name{unquoted(parts[1]), unquoted(parts[2])}
		if isPlainText(n.table) && (n.schema == "" || isPlainText(n.schema)) {
			return n, n.checkNotReserved()
		}
	}
	return name{}, problem.New(kb.BadSettings, problem.BadTableName,
		"%s is no table's name: write TABLE or SCHEMA.TABLE, with up to 128 characters in each, and put a part "+
			"that has a dot in [brackets]. The URL names the database", text.Quote(written))
}

func unquoted(part string) string {
	switch {
	case strings.HasPrefix(part, "["):
		return strings.ReplaceAll(part[1:len(part)-1], "]]", "]")
	case strings.HasPrefix(part, `"`):
		return strings.ReplaceAll(part[1:len(part)-1], `""`, `"`)
	}
	return part
}

// isPlainText allows no space at either end, because SQL Server ignores a last one when it compares.
func isPlainText(s string) bool {
	return s != "" && s == strings.TrimSpace(s) && utf8.ValidString(s) && text.Units(s) <= mostNameUnits &&
		!strings.ContainsFunc(s, unicode.IsControl)
}

func (n name) checkNotReserved() error {
	switch lower := strings.ToLower(n.table); {
	case strings.EqualFold(n.schema, "dqs") || strings.HasPrefix(lower, "dqs_"):
		return problem.New(kb.Refused, problem.BadTableName,
			"the schema dqs and names that start with dqs_ belong to the store: give the table %s another name", n)
	case strings.HasPrefix(lower, "#"):
		return problem.New(kb.Refused, problem.BadTableName,
			"%s would be a temporary table, which ends with the run: give it another name", n)
	}
	return nil
}

// key is the same for two spellings of one table.
func (n name) key() string { return strings.ToLower(n.plain()) }

func (n name) plain() string {
	if n.schema == "" {
		return n.table
	}
	return n.schema + "." + n.table
}

// String is for messages.
func (n name) String() string { return text.Quote(n.plain()) }

func doubleQuoted(identifier string) string {
	return `"` + strings.ReplaceAll(identifier, `"`, `""`) + `"`
}
