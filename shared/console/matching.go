package console

import (
	"cmp"
	"slices"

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
	return cmp.Or(badRoles, badColumns, m.Check(v.base), badScore)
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
