package table

import (
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Copy returns the options for a file whose rows are copied, and which must have those columns.
func Copy(name string, s kb.Settings, columns []string) Options {
	options := OptionsFor(name, s)
	options.Wanted, options.Known = columns[:1], columns[1:]
	options.Copying = true
	return options
}

// Pick returns the positions of the columns, each of which the header must have once, and calls Use with them.
func (t *Table) Pick(columns []string) (positions []int, err error) {
	for _, name := range columns {
		found := Find(t.Header, name)
		switch {
		case len(found) == 0:
			return nil, BadFile(problem.NoSuchColumn,
				"there is no column %s; the header has %s", text.Quote(name), text.List(t.Header))
		case len(found) > 1:
			return nil, BadFile(problem.RepeatedColumn, "two columns are called %s: rename one", text.Quote(name))
		case slices.Contains(positions, found[0]):
			return nil, problem.New(kb.BadSettings, problem.BadMapping,
				"the column %s is mapped twice: name it once", text.Quote(name))
		}
		positions = append(positions, found[0])
	}
	t.Use(positions...)
	return positions, nil
}

// NextSound is like Next, but returns a Problem for a row whose cells may have shifted out of their columns.
func (t *Table) NextSound() (*Row, error) {
	row, err := t.Next()
	if err == nil && row.Flaw != nil {
		return nil, BadFile(problem.BadRow, "line %d: %s", row.Line, row.Flaw)
	}
	return row, err
}

// Extended returns a header with more columns, none of which it may have.
func Extended(header, added []string) ([]string, error) {
	for i, name := range added {
		if slices.Contains(header, name) || slices.Contains(added[:i], name) {
			return nil, BadFile(problem.RepeatedColumn,
				"the file already has a column %s: use the original, or rename that column", text.Quote(name))
		}
	}
	return slices.Concat(header, added), nil
}
