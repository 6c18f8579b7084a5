package importer

import (
	"slices"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// This file is for columns that a steward has chosen one by one, so that two with the same heading can differ.

// namingColumns returns the settings with the chosen columns' names, by which the header is found.
func namingColumns(s kb.Settings, chosen []ledger.Column) kb.Settings {
	const none = "none"
	if chosen == nil {
		return s
	}
	s.Value, s.Type, s.CorrectTo, s.Synonym = none, none, none, kb.Columns{none}
	if kb.On(s.Wide) {
		return s
	}
	for _, c := range chosen {
		switch name := kb.Column(c.Name); c.Role {
		case ledger.ValueRole:
			s.Value = name
		case ledger.TypeRole:
			s.Type = name
		case ledger.CorrectToRole:
			s.CorrectTo = name
		case ledger.SynonymRole:
			s.Synonym = append(s.Synonym, name)
		}
	}
	return s
}

// fieldHeadings returns the heading under which each of a composite's fields is looked for.
func fieldHeadings(fields []string, chosen []ledger.Column) []string {
	headings := slices.Clone(fields)
	for _, c := range chosen {
		if c.Role == ledger.FieldRole && c.Field < len(fields) {
			headings[c.Field] = c.Name
		}
	}
	return headings
}

// locateChosen finds the chosen columns in a file.
// fields is the number of a composite's fields, or 0 for any other domain.
func locateChosen(rows *table.Table, chosen []ledger.Column, fields int) (columns, error) {
	found := columns{
		value: unmapped, kind: unmapped, correctTo: unmapped, fields: slices.Repeat([]int{unmapped}, fields),
	}
	for i, c := range chosen {
		position := table.FindAgain(ledger.Names(chosen), i, rows.Header)
		if rows.Numbered {
			position = i
		}
		switch {
		case c.Role == "":
		case position == unmapped:
			return found, table.BadFile(problem.NoSuchColumn,
				"there is no column %s; the header has %s", text.Quote(c.Name), text.List(rows.Header))
		case c.Role == ledger.ValueRole:
			found.value = position
		case c.Role == ledger.TypeRole:
			found.kind = position
		case c.Role == ledger.CorrectToRole:
			found.correctTo = position
		case c.Role == ledger.SynonymRole:
			found.synonyms = append(found.synonyms, position)
		case c.Field < fields:
			found.fields[c.Field] = position
		}
	}
	if slices.Contains(found.fields, unmapped) || fields == 0 && found.value == unmapped {
		return found, problem.New(kb.BadSettings, problem.BadMapping,
			"the chosen columns do not fit the domain as it is now: choose them again")
	}
	return found, nil
}

// reading returns how the file was read, so that its rejects can be read in the same way.
func (j job) reading(f *file) *ledger.Reading {
	s := j.Settings
	reading := &ledger.Reading{Settings: kb.Settings{
		Delimiter: s.Delimiter, Encoding: s.Encoding, NoHeader: s.NoHeader, Wide: s.Wide, Raw: s.Raw,
		NullText: s.NullText, DateOrder: s.DateOrder, DecimalMark: s.DecimalMark, Pin: s.Pin,
		Cleansed: s.Cleansed, TypeNames: s.TypeNames, SynonymSeparator: s.SynonymSeparator,
	}}
	for position, name := range f.header {
		reading.Columns = append(reading.Columns, f.columns.describe(position, name))
	}
	return reading
}

func (c columns) describe(position int, name string) ledger.Column {
	column := ledger.Column{Name: name}
	switch field := slices.Index(c.fields, position); {
	case field >= 0:
		column.Role, column.Field = ledger.FieldRole, field
	case position == c.value:
		column.Role = ledger.ValueRole
	case position == c.kind:
		column.Role = ledger.TypeRole
	case position == c.correctTo:
		column.Role = ledger.CorrectToRole
	case c.wide || slices.Contains(c.synonyms, position):
		column.Role = ledger.SynonymRole
	}
	return column
}
