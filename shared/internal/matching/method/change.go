package method

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Over returns the method of a run that gives these options to a set with a stored one.
// Options that name the columns or a policy are complete. Any others are added to the stored ones.
func (m Method) Over(stored Method) Method {
	m.DateOrder, m.DecimalMark = cmp.Or(m.DateOrder, stored.DateOrder), cmp.Or(m.DecimalMark, stored.DecimalMark)
	if len(m.On) == 0 && m.Policy == "" {
		m.On, m.Policy, m.MinScore = stored.On, stored.Policy, cmp.Or(m.MinScore, stored.MinScore)
		m.Loose, m.KeepPlaceholders = m.Loose || stored.Loose, m.KeepPlaceholders || stored.KeepPlaceholders
		m.MustAgree = append(without(stored.MustAgree, m.MustAgree, table.SameColumn), m.MustAgree...)
		if len(m.Map) == 0 {
			m.Map = stored.Map
		}
	}
	if !m.NeedsKnowledge() {
		m.DateOrder, m.DecimalMark = "", ""
	}
	return m
}

// Equal disregards the order of the columns, and how their names are spelled.
func (m Method) Equal(other Method) bool {
	return sameSet(m.compared(), other.compared(), Mapping.Equal) && sameSet(m.Map, other.Map, Mapping.Equal) &&
		sameSet(m.MustAgree, other.MustAgree, table.SameColumn) && kb.SameName(m.Policy, other.Policy) &&
		m.Loose == other.Loose && m.KeepPlaceholders == other.KeepPlaceholders && m.MinScore == other.MinScore &&
		m.DateOrder == other.DateOrder && m.DecimalMark == other.DecimalMark
}

// Equal disregards how the names are spelled.
func (m Mapping) Equal(other Mapping) bool {
	return table.SameColumn(m.Column, other.Column) && kb.SameName(m.Domain, other.Domain)
}

func without[T any](all, unwanted []T, same func(a, b T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(a T) bool {
		return slices.ContainsFunc(unwanted, func(b T) bool { return same(a, b) })
	})
}

func sameSet[T any](ours, theirs []T, same func(a, b T) bool) bool {
	return len(without(ours, theirs, same))+len(without(theirs, ours, same)) == 0
}

// Describe words the method for a message.
func (m Method) Describe() string {
	parts := []string{"on " + Describe(m.compared())}
	if m.Policy != "" {
		parts = []string{"by the policy " + text.Quote(m.Policy)}
	}
	addIf := func(isSet bool, part string) {
		if isSet {
			parts = append(parts, part)
		}
	}
	addIf(len(m.Map) > 0, "with "+Describe(m.Map))
	addIf(len(m.MustAgree) > 0, text.List(m.MustAgree)+" must agree")
	addIf(m.Loose, "loosely")
	addIf(m.KeepPlaceholders, "keeping placeholders")
	addIf(m.MinScore != 0, fmt.Sprint("from a score of ", m.MinScore))
	addIf(m.DateOrder != "", "with the date order "+string(m.DateOrder))
	addIf(m.DecimalMark != "", "with the decimal mark "+text.Quote(string(m.DecimalMark)))
	return strings.Join(parts, "; ")
}

// Describe lists columns with their domains.
func Describe(mappings []Mapping) string {
	var all []string
	for _, m := range mappings {
		if m.Domain == "" {
			all = append(all, text.Quote(m.Column))
		} else {
			all = append(all, text.Quote(m.Column+"="+m.Domain))
		}
	}
	return strings.Join(all, ", ")
}
