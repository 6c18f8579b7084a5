package console

import (
	"cmp"
	"slices"
	"strconv"

	"dqs/shared/console/internal/job"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// What an import may make of a column.
const (
	valueColumn     = "value"
	typeColumn      = "type"
	synonymColumn   = "synonym"
	correctToColumn = "correct_to"
)

var importRoles = []choice{
	{"", "Not read"},
	{valueColumn, "Value"},
	{synonymColumn, "Its synonym"},
	{typeColumn, "Its type: 0 Correct, 1 Error, 2 Invalid"},
	{correctToColumn, "Correct it to"},
}

// column is one of a file's, with what is to be made of it.
type column struct{ Field, Name, Role string }

func columnField(position int) string { return "column." + strconv.Itoa(position) }

type columnsView struct {
	glimpseView
	Columns    []column
	Roles      []choice
	IsNew      bool // the domain
	TypeIsOpen bool
	Fields     []string // if it is a composite
}

func (v *visit) showColumns(glimpse glimpseView) error {
	domain, exists := v.findDomain(glimpse.Domain)
	view := columnsView{glimpseView: glimpse, IsNew: !exists, Fields: definitionOf(domain).Fields}
	if view.Fields == nil {
		view.Roles = importRoles
	}
	isFixed := glimpse.Reading.DataType != glimpse.Settings.DataType // by the settings file
	view.TypeIsOpen = view.IsNew && !isFixed
	if glimpse.Glimpse != nil {
		header := glimpse.Glimpse.Header
		for i, role := range suggestRoles(header, glimpse.Reading) {
			view.Columns = append(view.Columns, column{columnField(i), header[i], role})
		}
	}
	return render(v, "columns", "Choose the columns", view)
}

// suggestRoles goes by the settings, else by the usual names, and else takes the first column for the values.
func suggestRoles(header []string, s kb.Settings) []string {
	roles := make([]string, len(header))
	give := func(role string, set kb.Columns, usual []string) {
		names := usual
		if set = slices.DeleteFunc(slices.Clone(set), func(c kb.Column) bool { return c == "" }); len(set) > 0 {
			names = nil
		}
		for _, name := range set {
			names = append(names, string(name))
		}
		for _, name := range names {
			for _, at := range table.Find(header, name) {
				if roles[at] == "" && (role == synonymColumn || !slices.Contains(roles, role)) {
					roles[at] = role
				}
			}
		}
	}
	give(valueColumn, kb.Columns{s.Value}, valuelist.UsualValue)
	give(typeColumn, kb.Columns{s.Type}, valuelist.UsualType)
	give(correctToColumn, kb.Columns{s.CorrectTo}, valuelist.UsualCorrectTo)
	give(synonymColumn, s.Synonym, valuelist.UsualSynonym)
	if free := slices.Index(roles, ""); free >= 0 && !slices.Contains(roles, valueColumn) {
		roles[free] = valueColumn
	}
	return roles
}

func (v *visit) chooseImport(next *job.Job, header []string) (err error) {
	domain, _ := v.findDomain(next.Domain)
	next.Settings, err = v.importInForm(next.Settings, header, len(definitionOf(domain).Fields) > 0)
	return err
}

// importInForm sets each column and switch, so that nothing applies which the page did not show.
func (v *visit) importInForm(s kb.Settings, header []string, isComposite bool) (kb.Settings, error) {
	const none = "none"
	s.Wide = new(v.ticked("wide"))
	s.AllowShrink = new(v.ticked("allow_shrink"))
	s.IgnorePins = new(v.ticked("ignore_pins"))
	s.Pin = new(v.ticked("pin"))
	if err := cmp.Or(s.Mode.UnmarshalText([]byte(v.field("mode"))), s.DataType.UnmarshalText([]byte(v.field("data_type")))); err != nil {
		return s, err
	}
	s.Value, s.Type, s.CorrectTo = none, none, none
	single := map[string]*kb.Column{valueColumn: &s.Value, typeColumn: &s.Type, correctToColumn: &s.CorrectTo}
	for i, name := range header {
		role := v.field(columnField(i))
		switch target := single[role]; {
		case role == "" || *s.Wide:
		case text.Blank(name):
			return s, kb.Problemf(kb.BadSettings, "column %s has no heading: give it one, or tick “The file has no header”", table.Letters(i))
		case target == nil:
			if !slices.ContainsFunc(s.Synonym, func(other kb.Column) bool { return table.SameColumn(string(other), name) }) {
				s.Synonym = append(s.Synonym, kb.Column(name))
			}
		case *target != none:
			return s, kb.Problemf(kb.BadSettings, "%s and %s have the same use, and only synonyms can have several columns", text.Quote(string(*target)), text.Quote(name))
		default:
			*target = kb.Column(name)
		}
	}
	if len(s.Synonym) == 0 {
		s.Synonym = kb.Columns{none}
	}
	if s.Value == none && !*s.Wide && !isComposite {
		return s, kb.Problemf(kb.BadSettings, "choose “Value” above the column that has the values")
	}
	return s, nil
}
