package console

import (
	"cmp"
	"slices"
	"strconv"

	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// matchColumns is the page on which the columns to compare are chosen.
type matchColumns struct{ *job.Match }

type matchColumnsView struct {
	firstRowsView
	Work *job.Match
}

// compared returns the domains of the policy, or nil if there is none.
func (m matchColumns) compared(v *visit) []string {
	policy, _ := v.base.Policy(m.Policy) // the match says so if it is gone
	return policy.Compares()
}

// show suggests columns only for a policy. Otherwise a column that happens to have a domain,
// such as the city, would be compared alone, and would group strangers.
func (m matchColumns) show(v *visit, page firstRowsView) error {
	roles, domains := []choice{{"", "Not compared"}}, plainChoices(m.compared(v))
	toSuggest := domains
	if m.Policy == "" {
		roles, domains = append(roles, choice{asItIs, "Compare"}), frame{v: v}.PlainDomains()
	}
	for _, domain := range domains {
		roles = append(roles, choice{domain.Value, "Compare as " + domain.Label})
	}
	return render(
		v,
		"match-columns",
		"Choose the columns",
		matchColumnsView{v.withMappings(page, roles, toSuggest, m.Columns), m.Match},
	)
}

func (f frame) PolicyChoices() []choice {
	all := []choice{{"", "Learn from the file"}}
	for _, policy := range f.v.base.Policies {
		all = append(all, choice{policy.Name, "The policy " + policy.Name})
	}
	return all
}

func (m matchColumns) choose(v *visit, shown job.FirstRows) error {
	var badScore, badColumns error
	m.Published, m.OneToOne = v.field("in") == "published", v.ticked("one_to_one")
	m.MinScore, badScore = v.amount("min_score", "the least score")
	m.Policy = v.field("policy")
	badRoles := m.clearOthers(v, len(shown.Header))
	m.Columns, badColumns = v.mappingsInForm(shown.Header)
	badOptions := m.chooseOptions(v, shown.Header)
	return cmp.Or(badRoles, badColumns, badOptions, m.Check(v.base), badScore)
}

// chooseOptions ignores the options that do not apply to a policy, since a policy's page does not offer them.
func (m matchColumns) chooseOptions(v *visit, header []string) (err error) {
	isLearned := m.Policy == ""
	m.Loose, m.KeepPlaceholders = isLearned && v.ticked("loose"), isLearned && v.ticked("keep_placeholders")
	m.MustAgree, m.WithColumns = nil, map[string]string{}
	for i, name := range header {
		option := optionOf(m.Match, i, name)
		if isLearned && v.ticked(option.AgreeField) {
			m.MustAgree = append(m.MustAgree, name)
		}
		second := text.Clean(v.field(option.SecondField))
		if _, isRepeated := m.WithColumns[second]; isRepeated {
			err = badField(option.SecondField, "%s is given for two columns: give it for one", text.Quote(second))
		} else if second != "" {
			m.WithColumns[second] = name
		}
	}
	return err
}

// columnOption is what can be said of a column besides whether it is compared.
type columnOption struct {
	Name                    string
	MustAgree               bool
	Second                  string // its name in the second file
	AgreeField, SecondField string
}

func optionOf(m *job.Match, position int, name string) columnOption {
	number := strconv.Itoa(position)
	option := columnOption{name, slices.Contains(m.MustAgree, name), "", "agree." + number, "second." + number}
	for second, first := range m.WithColumns {
		if first == name {
			option.Second = second
		}
	}
	return option
}

// Options has one for each column of the file.
func (view matchColumnsView) Options() (all []columnOption) {
	for i, c := range view.Columns {
		all = append(all, optionOf(view.Work, i, c.Name))
	}
	return all
}

// clearOthers takes out of the form the columns that a newly chosen policy does not compare, and says so.
func (m matchColumns) clearOthers(v *visit, columns int) (err error) {
	compared := m.compared(v)
	for i := range columns {
		role := v.field(columnField(i))
		isCompared := slices.ContainsFunc(compared, func(domain string) bool { return kb.SameName(domain, role) })
		if role != "" && compared != nil && !isCompared {
			v.r.PostForm.Set(columnField(i), "")
			err = badField(columnField(i), "the policy compares only %s: check the columns again", text.List(compared))
		}
	}
	return err
}
