package job

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/cleansing/results"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// None turns off a setting of the settings file that names a column or a separator.
const None = "none"

// NewImportRequest returns what is known of an upload's import. A rejects file is read as its original was.
func NewImportRequest(
	ctx context.Context,
	s steward.Steward,
	base steward.Base,
	domain steward.Ref,
	file File,
) (ImportRequest, error) {
	load := ImportRequest{Input: Input{File: file}, Domain: domain}
	ids := rejects.Of(file.Name)
	if len(ids) == 0 || base.Name == "" {
		return load, nil
	}
	rejecter, err := s.Entry(ctx, base, ids[len(ids)-1])
	if problem.Of(err) != nil { // the import will say that it is unknown
		return load, nil
	}
	load.readAs(rejecter)
	return load, err
}

func (l *ImportRequest) readAs(rejecter steward.Entry) {
	l.Choices.Mode = rejecter.Mode
	if reading := rejecter.About.Reading; reading != nil {
		l.Reading, l.Columns = reading.Settings, reading.Columns
		l.Reading.NoHeader = new(kb.On(l.Reading.NoHeader))
		l.Choices.Wide, l.Choices.Pin = new(kb.On(l.Reading.Wide)), new(kb.On(l.Reading.Pin))
		l.Choices.Cleansed, l.Choices.TypeNames = cmp.Or(l.Reading.Cleansed, None), new(kb.On(l.Reading.TypeNames))
		l.Choices.SynonymSeparator = cmp.Or(l.Reading.SynonymSeparator, None)
	}
}

// SuggestColumns returns the roles that were chosen for those headings before. Failing that it goes by the
// settings, then by the usual names, and then takes the first column for the values.
func (l ImportRequest) SuggestColumns(g FirstRows) []ledger.Column {
	fields := g.Fields
	columns := make([]ledger.Column, len(g.Header))
	for i, name := range g.Header {
		if at := table.FindAgain(g.Header, i, ledger.Names(l.Columns)); at >= 0 {
			columns[i] = l.Columns[at]
		}
		columns[i].Name = name
	}
	if slices.ContainsFunc(columns, func(c ledger.Column) bool { return c.Role != "" }) {
		return columns
	}
	for field, name := range fields {
		at := table.FindAny(g.Header, []string{name})
		if kb.On(g.Settings.NoHeader) && field < len(columns) {
			at = field
		}
		if at >= 0 {
			columns[at].Role, columns[at].Field = ledger.FieldRole, field
		}
	}
	suggestRoles(columns, g.Settings, len(fields) > 0)
	return columns
}

func suggestRoles(columns []ledger.Column, s kb.Settings, isComposite bool) {
	with := func(role ledger.Role) int {
		return slices.IndexFunc(columns, func(c ledger.Column) bool { return c.Role == role })
	}
	give := func(role ledger.Role, names []string) {
		for _, name := range names {
			for _, at := range table.Find(ledger.Names(columns), name) {
				if columns[at].Role == "" && (role == ledger.SynonymRole || with(role) < 0) {
					columns[at].Role = role
				}
			}
		}
	}
	if !isComposite {
		give(ledger.ValueRole, valuelist.NamesOr(valuelist.UsualValue, s.Value))
	}
	give(ledger.TypeRole, valuelist.NamesOr(valuelist.UsualType, s.Type))
	give(ledger.CorrectToRole, valuelist.NamesOr(valuelist.UsualCorrectTo, s.CorrectTo))
	if isComposite {
		return
	}
	give(ledger.SynonymRole, valuelist.NamesOr(valuelist.UsualSynonym, s.Synonym...))
	isFree := func(c ledger.Column) bool { return c.Role == "" && !text.Blank(c.Name) }
	if free := slices.IndexFunc(columns, isFree); free >= 0 && with(ledger.ValueRole) < 0 {
		columns[free].Role = ledger.ValueRole
	}
}

// SuggestCleansed returns the names for which the file has cleansing results, and the one to learn from, or None.
// That is the one in the settings, the one named like the domain, or the only one.
func (l ImportRequest) SuggestCleansed(g FirstRows) (names []string, suggested string) {
	if names = results.Names(g.Header); len(names) == 0 || len(g.Fields) > 0 {
		return nil, None
	}
	switch at := table.FindAny(names, []string{string(g.Settings.Cleansed), l.Domain.Name}); {
	case strings.EqualFold(string(g.Settings.Cleansed), None), g.Settings.Cleansed == "" && g.Settings.Value != "":
	case at >= 0:
		return names, names[at]
	case len(names) == 1:
		return names, names[0]
	}
	return names, None
}

// CheckColumns returns a problem, and the position of the column that it is about, unless the choice makes sense.
func (l ImportRequest) CheckColumns(fields []string) (int, error) {
	if kb.On(l.Choices.Wide) || cmp.Or(l.Choices.Cleansed, None) != None {
		return 0, nil
	}
	refuse := func(format string, args ...any) error {
		return problem.New(kb.BadSettings, problem.BadMapping,
			format, args...)
	}
	for i, c := range l.Columns {
		first := slices.IndexFunc(l.Columns, func(other ledger.Column) bool {
			return other.Role == c.Role && other.Field == c.Field
		})
		switch {
		case c.Role == "":
		case text.Blank(c.Name):
			return i, refuse("column %s has no heading: give it one, or %s", table.Letters(i), problem.SetNoHeader)
		case first < i && c.Role != ledger.SynonymRole:
			return i, refuse("%s and %s have the same use, and only synonyms can have several columns",
				text.Quote(l.Columns[first].Name), text.Quote(c.Name))
		}
	}
	has := func(role ledger.Role, field int) bool {
		return slices.ContainsFunc(l.Columns, func(c ledger.Column) bool { return c.Role == role && c.Field == field })
	}
	for field, name := range fields {
		if !has(ledger.FieldRole, field) {
			return 0, refuse("choose the column that has the field %s", text.Quote(name))
		}
	}
	if len(fields) == 0 && !has(ledger.ValueRole, 0) {
		return 0, refuse("choose “Value” above the column that has the values")
	}
	return 0, nil
}
