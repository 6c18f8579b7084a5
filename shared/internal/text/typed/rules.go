package typed

import (
	"cmp"
	"math/big"
	"regexp"
	"strings"
	"unicode/utf8"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// rules holds a domain's rules, compiled and ready to apply.
type rules struct {
	kb.Rules
	none                bool
	pattern, notPattern *regexp.Regexp
	compare             func(a, b string) int // of two canonical values
}

func compile(definition kb.Definition) (r rules, err error) {
	r = rules{Rules: definition.Rules, none: definition.Rules == kb.Rules{}, compare: compareNumbers}
	if r.MinLength < 0 || r.MaxLength < 0 || r.MaxLength > 0 && r.MinLength > r.MaxLength {
		return r, refuse(problem.MinLength, problem.BadRules, "no value fits %s %d and %s %d",
			problem.MinLength, r.MinLength, problem.MaxLength, r.MaxLength)
	}
	if r.pattern, err = compilePattern(problem.Pattern, r.Pattern); err != nil {
		return r, err
	}
	if r.notPattern, err = compilePattern(problem.NotPattern, r.NotPattern); err != nil {
		return r, err
	}
	if definition.DataType == kb.Date {
		r.compare = strings.Compare
	}
	if err := cmp.Or(canonicalBound(&r.Min, problem.Min, definition.DataType),
		canonicalBound(&r.Max, problem.Max, definition.DataType)); err != nil {
		return r, err
	}
	if r.Min != "" && r.Max != "" && r.compare(string(r.Min), string(r.Max)) > 0 {
		return r, refuse(problem.Min, problem.BadRules, "no value fits %s %s and %s %s",
			problem.Min, r.Min, problem.Max, r.Max)
	}
	return r, nil
}

// refuse returns the problem with one key of a definition.
func refuse(key problem.Term, reason problem.Reason, format string, args ...any) error {
	return problem.About(string(key), problem.New(kb.BadSettings, reason, format, args...))
}

func compilePattern(key problem.Term, pattern string) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	// Compile the pattern on its own first: inside the group, "a)|(b" would compile and escape the anchors.
	compiled, err := regexp.Compile(pattern)
	if err == nil {
		compiled, err = regexp.Compile(`\A(?:` + pattern + `)\z`)
	}
	if err != nil {
		return nil, refuse(key, problem.BadPattern, "the %s is not a regular expression: %s", key, explainSyntax(err))
	}
	return compiled, nil
}

func canonicalBound(bound *kb.Bound, key problem.Term, dataType kb.DataType) error {
	var canonical string
	var err error
	switch {
	case *bound == "":
		return nil
	case dataType == kb.Date:
		canonical, err = canonicalDate(string(*bound), "")
	case dataType == kb.Integer || dataType == kb.Decimal:
		canonical, err = canonicalNumber(string(*bound), kb.Point, false)
	default:
		return refuse(key, problem.BadRules, "%s is for numbers and dates: give the domain such a %s, or use %s",
			key, problem.DataType, key+"_length")
	}
	if err != nil {
		example := "12.5"
		if dataType == kb.Date {
			example = "2024-01-31"
		}
		return refuse(key, problem.BadRules, "the %s %s does not fit the %s %s: write it like %s",
			key, text.Quote(string(*bound)), problem.DataType, dataType, example)
	}
	*bound = kb.Bound(canonical)
	return nil
}

func compareNumbers(a, b string) int {
	var x, y big.Rat
	x.SetString(a) // a canonical number always parses
	y.SetString(b)
	return x.Cmp(&y)
}

// Forbids reports whether a value matches not_pattern.
func (c *Checker) Forbids(value string) bool {
	return c.rules.notPattern != nil && c.rules.notPattern.MatchString(value)
}

// CheckRules says which rule a canonical value breaks, or returns nil.
func (c *Checker) CheckRules(value string) error {
	r := &c.rules
	if r.none || value == text.Null {
		return nil
	}
	switch length := utf8.RuneCountInString(value); {
	case length < r.MinLength:
		return problem.Flawf(
			"%s is shorter than the domain's %s of %d", text.Quote(value), problem.MinLength, r.MinLength)
	case r.MaxLength > 0 && length > r.MaxLength:
		return problem.Flawf(
			"%s is longer than the domain's %s of %d", text.Quote(value), problem.MaxLength, r.MaxLength)
	case r.pattern != nil && !r.pattern.MatchString(value):
		return problem.Flawf("%s does not match the domain's %s %s", text.Quote(value), problem.Pattern, r.Pattern)
	case c.Forbids(value):
		return problem.Flawf("%s matches the domain's %s %s", text.Quote(value), problem.NotPattern, r.NotPattern)
	case r.Min != "" && r.compare(value, string(r.Min)) < 0:
		return problem.Flawf("%s is under the domain's %s of %s", text.Quote(value), problem.Min, r.Min)
	case r.Max != "" && r.compare(value, string(r.Max)) > 0:
		return problem.Flawf("%s is over the domain's %s of %s", text.Quote(value), problem.Max, r.Max)
	}
	return nil
}
