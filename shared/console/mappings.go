package console

import (
	"cmp"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/table"
)

// asItIs is the role of a column that is used with no domain. No domain has that name.
const asItIs = "/"

// roleOf is what a list's option sends for a mapping: a domain's name, or a composite's and its field's.
func (v *visit) roleOf(m job.Mapping) string {
	if m.Field != (steward.Ref{}) {
		return v.base.NameNow(m.Domain) + "/" + v.base.NameNow(m.Field)
	}
	return cmp.Or(v.base.NameNow(m.Domain), asItIs)
}

// mappingsInForm returns the columns that have been given a role.
func (v *visit) mappingsInForm(header []string) (mappings []job.Mapping, err error) {
	for i, name := range header {
		role := v.field(columnField(i))
		if role == "" {
			continue
		}
		mapping := job.Mapping{Column: name}
		domain, field, _ := strings.Cut(role, "/")
		var badDomain, badField error
		mapping.Domain, badDomain = v.refTo(domain)
		mapping.Field, badField = v.refTo(field)
		if err := cmp.Or(badDomain, badField); err != nil {
			return mappings, problem.About(columnField(i), err)
		}
		mappings = append(mappings, mapping)
	}
	return mappings, nil
}

func (v *visit) refTo(name string) (steward.Ref, error) {
	if name == "" {
		return steward.Ref{}, nil
	}
	domain, err := v.base.Domain(name)
	return domain.Ref, err
}

// withMappings gives each column its earlier role.
// If no column had a role, each column gets the role in toSuggest that has the column's name.
func (v *visit) withMappings(view firstRowsView, roles, toSuggest []choice, mappings []job.Mapping) firstRowsView {
	if view.FirstRows == nil {
		return view
	}
	header := view.FirstRows.Header
	chosen := make([]string, len(header))
	for _, m := range mappings {
		if at := slices.Index(header, m.Column); at >= 0 {
			chosen[at] = v.roleOf(m)
		}
	}
	if strings.Join(chosen, "") == "" {
		for _, role := range toSuggest {
			if at := table.FindAny(header, []string{role.Value}); at >= 0 {
				chosen[at] = role.Value
			}
		}
	}
	return v.withColumns(view, roles, func(position int) string { return chosen[position] })
}
