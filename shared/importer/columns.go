package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const unmapped = -1

// columns are the positions of the roles.
type columns struct {
	value, kind, correctTo int
	synonyms               []int
	fields                 []int // of a composite, which has no other role
	others                 []int // that are read, and give no value
	wide                   bool  // every cell after the first is a synonym
}

// lookingFor returns the options with the columns that the settings call for.
func lookingFor(options table.Options, s kb.Settings) table.Options {
	options.Wanted = valuelist.NamesOr(valuelist.UsualValue, s.Value)
	options.Repeatable = valuelist.NamesOr(valuelist.UsualSynonym, s.Synonym...)
	options.Known = slices.Concat(valuelist.NamesOr(valuelist.UsualType, s.Type),
		valuelist.NamesOr(valuelist.UsualCorrectTo, s.CorrectTo), options.Repeatable)
	return options
}

func isNone(column kb.Column) bool { return strings.EqualFold(string(column), "none") }

// mapper gives each column at most one role.
type mapper struct {
	header   []string
	numbered bool
	taken    []int
	err      error
}

func mapColumns(header []string, s kb.Settings) (columns, error) {
	if kb.On(s.Wide) {
		isNamed := func(c kb.Column) bool { return c != "" && !isNone(c) }
		if slices.ContainsFunc(append(kb.Columns{s.Value, s.Type, s.CorrectTo}, s.Synonym...), isNamed) {
			return columns{}, problem.New(kb.BadSettings, problem.BadMapping,
				"wide takes column 1 as the leading value and all others as synonyms: do not name columns with it")
		}
		return columns{kind: unmapped, correctTo: unmapped, wide: true}, nil
	}
	if isNone(s.Value) {
		return columns{}, problem.New(kb.BadSettings, problem.BadMapping,
			"the leading value needs a column: value cannot be none")
	}
	m := &mapper{header: header, numbered: kb.On(s.NoHeader)}
	if m.numbered && s.Value == "" {
		s.Value = "1"
	}
	// Named columns first, so that a default never takes one of them.
	value, kind, correctTo, synonyms := m.named(s.Value), m.named(s.Type), m.named(s.CorrectTo), m.named(s.Synonym...)
	if s.Value == "" {
		value = m.usual(valuelist.UsualValue...)
	}
	if s.Type == "" {
		kind = m.usual(valuelist.UsualType...)
	}
	if s.CorrectTo == "" {
		correctTo = m.usual(valuelist.UsualCorrectTo...)
	}
	if len(s.Synonym) == 0 {
		for _, name := range valuelist.UsualSynonym {
			synonyms = append(synonyms, m.usual(name)...)
		}
	}
	mapped := columns{value: m.single(value), kind: m.single(kind), correctTo: m.single(correctTo), synonyms: synonyms}
	if mapped.value == unmapped {
		m.fail(kb.BadSettings, problem.BadMapping, "no column is left for the leading value: set value")
	}
	return mapped, m.err
}

func (m *mapper) fail(code kb.Code, reason problem.Reason, format string, args ...any) {
	m.err = cmp.Or(m.err, problem.New(code, reason, format, args...))
}

func (m *mapper) named(names ...kb.Column) (found []int) {
	for _, name := range names {
		if name == "" || isNone(name) {
			continue
		}
		positions := table.Find(m.header, string(name))
		if m.numbered {
			number, err := strconv.Atoi(string(name))
			if positions = []int{number - 1}; err != nil || number < 1 || number > table.MaxColumns {
				m.fail(kb.BadSettings, problem.BadMapping,
					"with no_header, columns are numbers from 1, not %s", text.Quote(string(name)))
			}
		}
		if len(positions) == 0 {
			m.fail(kb.BadFile, problem.NoSuchColumn, "there is no column %s; the header has %s",
				text.Quote(string(name)), text.List(m.header))
		}
		for _, position := range positions {
			if slices.Contains(m.taken, position) {
				m.fail(kb.BadSettings, problem.BadMapping,
					"the column %s is named twice: give it one role", text.Quote(string(name)))
			}
		}
		found, m.taken = append(found, positions...), append(m.taken, positions...)
	}
	return found
}

// usual tries the names in order, and returns the free columns of the first name that matches any.
func (m *mapper) usual(names ...string) []int {
	for _, name := range names {
		found := slices.DeleteFunc(table.Find(m.header, name), func(position int) bool {
			return slices.Contains(m.taken, position)
		})
		if len(found) > 0 && !m.numbered {
			return found
		}
	}
	return nil
}

func (m *mapper) single(found []int) int {
	if len(found) == 0 {
		return unmapped
	}
	if len(found) > 1 {
		m.fail(kb.BadFile, problem.RepeatedColumn,
			"two columns are called %s: rename or remove one", text.Quote(m.header[found[0]]))
	}
	return found[0]
}

// all returns every mapped position. The list may also contain the constant unmapped.
func (c columns) all() []int {
	return slices.Concat([]int{c.value, c.kind, c.correctTo}, c.synonyms, c.fields, c.others)
}

// overlooked returns the columns that look like synonyms and are not read.
func (c columns) overlooked(header []string) (names []string) {
	for i, name := range header {
		if !c.reads(i) && strings.Contains(strings.ToLower(name), "synonym") {
			names = append(names, name)
		}
	}
	return names
}

// placeholderIn returns a mapped cell that may be only a placeholder for a blank, or "" if there is none.
func (c columns) placeholderIn(cells []string) string {
	for i, cell := range cells {
		if table.IsPlaceholder(cell) && c.reads(i) {
			return strings.TrimSpace(cell)
		}
	}
	return ""
}

// holding returns the mapped column whose cell has that value, or unmapped.
func (c columns) holding(cells []string, value string) int {
	for i, cell := range cells {
		if strings.EqualFold(text.Clean(cell), value) && c.reads(i) {
			return i
		}
	}
	return unmapped
}

func (c columns) reads(column int) bool { return c.wide || slices.Contains(c.all(), column) }
