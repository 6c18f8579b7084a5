package typed

import (
	"fmt"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// MostFields bounds a composite domain, whose checks try its fields in every order.
const MostFields = 8

func checkComposite(d kb.Definition) error {
	if len(d.Fields) == 0 {
		return nil
	}
	for i, field := range d.Fields {
		if slices.ContainsFunc(d.Fields[:i], func(other string) bool { return kb.SameName(field, other) }) {
			return problem.New(kb.BadSettings, problem.BadComposite, "fields has %s twice: keep one", text.Quote(field))
		}
	}
	hasOwnKeys := d.DataType != kb.String || d.Rules != kb.Rules{} || len(d.Ignore)+len(d.Terms) > 0 || d.OutputCase != ""
	switch {
	case len(d.Fields) < 2 || len(d.Fields) > MostFields:
		return problem.New(kb.BadSettings, problem.BadComposite, "a composite domain has 2 to %d fields", MostFields)
	case hasOwnKeys:
		return problem.New(kb.BadSettings, problem.BadComposite,
			"a composite domain has nothing but fields: set %s, rules, ignore, terms and output_case on their domains",
			problem.DataType)
	}
	return nil
}

var escapes = strings.NewReplacer(`\`, `\\`, "|", `\|`)

// Combine returns the one value that a composite domain stores for its fields', as in "Denver | CO".
func Combine(members []string) string {
	escaped := make([]string, len(members))
	for i, member := range members {
		escaped[i] = escapes.Replace(member)
	}
	return strings.Join(escaped, " | ")
}

// Members undoes Combine.
func Members(combination string) (members []string) {
	var member []byte
	for i := 0; i < len(combination); i++ {
		switch c := combination[i]; {
		case c == '|':
			members = append(members, strings.TrimSpace(string(member)))
			member = member[:0]
		case c == '\\' && i+1 < len(combination):
			i++
			member = append(member, combination[i])
		default:
			member = append(member, c)
		}
	}
	return append(members, strings.TrimSpace(string(member)))
}

func canonicalCombination(value string, fields int) (string, error) {
	members := Members(value)
	if len(members) != fields || slices.Contains(members, "") {
		return "", fmt.Errorf("is no combination of %d values: write them with | between", fields)
	}
	return Combine(members), nil
}
