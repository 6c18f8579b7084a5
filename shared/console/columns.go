package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/kb"
)

// importColumns is the page on which an import's columns are chosen.
type importColumns struct{ *job.Preview }

var importRoles = []choice{
	{"", "Not read"},
	{string(ledger.ValueRole), "Value"},
	{string(ledger.SynonymRole), "Its synonym"},
	typeChoice,
	correctToChoice,
}

var (
	typeChoice      = choice{string(ledger.TypeRole), "Its type: 0 Correct, 1 Error, 2 Invalid"}
	correctToChoice = choice{string(ledger.CorrectToRole), "Correct it to"}
)

// roleInForm is what a list's option sends for a column's role.
func roleInForm(c ledger.Column) string {
	if c.Role == ledger.FieldRole {
		return string(c.Role) + "." + strconv.Itoa(c.Field)
	}
	return string(c.Role)
}

// rolesFor returns what a column can be in a domain that has those fields, or none.
func rolesFor(fields []string) []choice {
	if len(fields) == 0 {
		return importRoles
	}
	roles := []choice{importRoles[0]}
	for i, name := range fields {
		roles = append(roles, choice{roleInForm(ledger.Column{Role: ledger.FieldRole, Field: i}), name})
	}
	return append(roles, typeChoice, correctToChoice)
}

type columnsView struct {
	firstRowsView
	Domain      steward.Ref
	TypeIsOpen  bool
	IsComposite bool
	Results     []string // the names for which the file has cleansing results
	Cleansed    string
	Separator   string
}

func (p importColumns) show(v *visit, page firstRowsView) error {
	var fields []string
	var suggested []ledger.Column
	var results []string
	var cleansed string
	if page.FirstRows != nil {
		fields = page.FirstRows.Fields
		suggested = p.SuggestColumns(*page.FirstRows)
		results, cleansed = p.SuggestCleansed(*page.FirstRows)
	}
	isFixed := page.Reading.DataType != p.Choices.DataType // by the settings file
	return render(v, "columns", "Choose the columns", columnsView{
		firstRowsView: v.withColumns(page, rolesFor(fields), func(i int) string { return roleInForm(suggested[i]) }),
		Domain:        p.Domain,
		TypeIsOpen:    p.Domain.ID == 0 && !isFixed,
		IsComposite:   len(fields) > 0,
		Results:       results,
		Cleansed:      cleansed,
		Separator:     strings.TrimSuffix(page.Reading.SynonymSeparator, job.None),
	})
}

// choose sets each column and switch, so that nothing applies which the page did not show.
func (p importColumns) choose(v *visit, shown job.FirstRows) error {
	header, fields := shown.Header, shown.Fields
	p.IsRepeated, p.Columns = false, make([]ledger.Column, len(header))
	for i, name := range header {
		p.Columns[i].Name = name
		sent := v.field(columnField(i))
		if slices.ContainsFunc(rolesFor(fields), func(c choice) bool { return c.Value == sent }) {
			role, field, _ := strings.Cut(sent, ".")
			p.Columns[i].Role, p.Columns[i].Field = ledger.Role(role), wholeNumber(field)
		}
	}
	cleansed := cmp.Or(v.field("cleansed"), job.None)
	p.Choices = kb.Settings{
		Wide:             new(v.ticked("wide") && len(fields) == 0 && cleansed == job.None),
		AllowShrink:      new(v.ticked("allow_shrink")),
		IgnorePins:       new(v.ticked("ignore_pins")),
		Pin:              new(v.ticked("pin")),
		Cleansed:         kb.Column(cleansed),
		TypeNames:        new(v.ticked("type_names")),
		SynonymSeparator: cmp.Or(v.field("synonym_separator"), job.None),
	}
	position, badColumns := p.CheckColumns(fields)
	return cmp.Or(
		p.Choices.Mode.UnmarshalText([]byte(v.field("mode"))),
		p.Choices.DataType.UnmarshalText([]byte(v.field("data_type"))),
		problem.About(columnField(position), badColumns),
	)
}
