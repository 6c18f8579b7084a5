// Package method has the options that say how rows are matched, and turns them into columns and a matcher.
package method

import (
	"slices"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/kb"
)

// Method has either On or a Policy. An entity set stores it as JSON.
type Method struct {
	On               []Mapping `json:"on,omitempty"`
	MustAgree        []string  `json:"mustAgree,omitempty"`
	Loose            bool      `json:"loose,omitempty"`
	KeepPlaceholders bool      `json:"keepPlaceholders,omitempty"`

	Policy string    `json:"policy,omitempty"`
	Map    []Mapping `json:"map,omitempty"`

	MinScore float64 `json:"minScore,omitempty"`

	// These say how the cells of a column that has a domain are read.
	DateOrder   kb.DateOrder   `json:"dateOrder,omitempty"`
	DecimalMark kb.DecimalMark `json:"decimalMark,omitempty"`
}

// Mapping is a column, and the domain that cleanses it, if any.
type Mapping struct {
	Column string `json:"column"`
	Domain string `json:"domain,omitempty"`
}

// NeedsKnowledge reports whether a domain or a policy is named.
func (m Method) NeedsKnowledge() bool {
	return m.Policy != "" || slices.ContainsFunc(m.On, func(on Mapping) bool { return on.Domain != "" })
}

// TakesPlaceholdersAsValues is false if N/A and the like count as blanks. A policy knows no placeholders.
func (m Method) TakesPlaceholdersAsValues() bool { return m.KeepPlaceholders || m.Policy != "" }

// compared returns On, and after it the other columns that must agree.
func (m Method) compared() []Mapping {
	all := slices.Clone(m.On)
	for _, name := range m.MustAgree {
		if IndexOf(all, name) < 0 {
			all = append(all, Mapping{Column: name})
		}
	}
	return all
}

// IndexOf returns the position of a column's mapping, or -1 if it has none.
func IndexOf(mappings []Mapping, column string) int {
	return slices.IndexFunc(mappings, func(m Mapping) bool { return table.SameColumn(m.Column, column) })
}

// Check returns a Problem if the options do not go together.
func (m Method) Check() error {
	var fault string
	switch {
	case len(m.MustAgree) > 0 && m.Policy != "":
		fault = "under a policy, make a column that must agree a prerequisite of its rules"
	case (len(m.compared()) == 0) == (m.Policy == ""):
		fault = "name either the columns to match on, or a policy"
	case m.Policy != "" && (m.Loose || m.KeepPlaceholders):
		fault = "a policy has its own way to compare cells, so it cannot match loosely and knows no placeholders"
	case len(m.Map) > 0 && m.Policy == "":
		fault = "a map is for a policy: without one, give a column its domain where you name it, as COLUMN=DOMAIN"
	case len(m.compared()) > compare.MostColumns:
		return problem.New(kb.BadSettings, problem.BadRequest, "match on at most %d columns", compare.MostColumns)
	case !(m.MinScore >= 0 && m.MinScore <= 100):
		fault = "the least score is a number up to 100"
	case m.MinScore > 0 && m.MinScore < 1:
		fault = "a matching score is in percent, so the least one is a number from 1 to 100, such as 80"
	default:
		return nil
	}
	return problem.New(kb.BadSettings, problem.BadRequest, "%s", problem.Plain(fault))
}
