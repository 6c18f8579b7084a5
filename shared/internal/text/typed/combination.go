package typed

import (
	"errors"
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
	for _, name := range d.Optional {
		if !slices.ContainsFunc(d.Fields, func(field string) bool { return kb.SameName(field, name) }) {
			return problem.New(kb.BadSettings, problem.BadComposite,
				"optional has %s, which is not one of the domain's fields", text.Quote(name))
		}
	}
	if len(d.Fields) == 0 {
		return nil
	}
	for i, field := range d.Fields {
		if slices.ContainsFunc(d.Fields[:i], func(other string) bool { return kb.SameName(field, other) }) {
			return problem.New(kb.BadSettings, problem.BadComposite, "fields has %s twice: keep one", text.Quote(field))
		}
	}
	hasOwnKeys := d.DataType != kb.String || d.Rules != kb.Rules{} ||
		len(d.Ignore)+len(d.Terms)+len(d.Rewrite) > 0 || d.OutputCase != "" || d.Open
	switch {
	case len(d.Fields) < 2 || len(d.Fields) > MostFields:
		return problem.New(kb.BadSettings, problem.BadComposite, "a composite domain has 2 to %d fields", MostFields)
	case hasOwnKeys:
		return problem.New(kb.BadSettings, problem.BadComposite,
			"a composite domain has nothing but fields, which may be optional: "+
				"set %s, rules, ignore, terms, rewrite, open and output_case on their domains", problem.DataType)
	}
	return nil
}

// OptionalFields says of each of a composite's fields whether it may be blank. It is nil for any other domain.
func OptionalFields(d kb.Definition) (optional []bool) {
	for _, field := range d.Fields {
		optional = append(optional, slices.ContainsFunc(d.Optional, func(name string) bool {
			return kb.SameName(field, name)
		}))
	}
	return optional
}

var escapes = strings.NewReplacer(`\`, `\\`, "|", `\|`)

// Combine joins the fields' values into the one value that a composite domain stores, as in "Denver | CO". A blank
// member leaves nothing between its bars, as in "Paris | | France".
func Combine(members []string) string {
	var parts []string
	for i, member := range members {
		if i > 0 {
			parts = append(parts, "|")
		}
		if member != "" {
			parts = append(parts, escapes.Replace(member))
		}
	}
	return strings.Join(parts, " ")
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

func canonicalCombination(value string, optional []bool) (string, error) {
	members := Members(value)
	if len(members) != len(optional) {
		return "", fmt.Errorf("is no combination of %d values: write them with | between", len(optional))
	}
	for field, member := range members {
		switch {
		case member == "" && !optional[field]:
			return "", fmt.Errorf("has nothing for field %d, which is not optional", field+1)
		case text.IsNull(member):
			return "", fmt.Errorf("has %s, which cannot be a member: make the field optional, and leave it blank",
				text.Null)
		}
	}
	if strings.Join(members, "") == "" {
		return "", errors.New("has no member")
	}
	return Combine(members), nil
}
