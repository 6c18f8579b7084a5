package typed

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"unicode/utf8"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// rules are a domain's, ready to be applied.
type rules struct {
	kb.Rules
	none                bool
	pattern, notPattern *regexp.Regexp
	compare             func(a, b string) int // of two canonical values
}

func compile(definition kb.Definition) (r rules, err error) {
	r = rules{Rules: definition.Rules, none: definition.Rules == kb.Rules{}, compare: compareNumbers}
	if r.MinLength < 0 || r.MaxLength < 0 || r.MaxLength > 0 && r.MinLength > r.MaxLength {
		return r, kb.Problemf(kb.BadSettings, "no value fits min_length %d and max_length %d", r.MinLength, r.MaxLength)
	}
	if r.pattern, err = compilePattern("pattern", r.Pattern); err != nil {
		return r, err
	}
	if r.notPattern, err = compilePattern("not_pattern", r.NotPattern); err != nil {
		return r, err
	}
	if definition.DataType == kb.Date {
		r.compare = strings.Compare
	}
	if err := cmp.Or(canonicalBound(&r.Min, "min", definition.DataType), canonicalBound(&r.Max, "max", definition.DataType)); err != nil {
		return r, err
	}
	if r.Min != "" && r.Max != "" && r.compare(string(r.Min), string(r.Max)) > 0 {
		return r, kb.Problemf(kb.BadSettings, "no value fits min %s and max %s", r.Min, r.Max)
	}
	return r, nil
}

func compilePattern(key, pattern string) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	// Compiled bare first: "a)|(b" would pass, unanchored, inside the group.
	compiled, err := regexp.Compile(pattern)
	if err == nil {
		compiled, err = regexp.Compile(`\A(?:` + pattern + `)\z`)
	}
	if err != nil {
		return nil, kb.Problemf(kb.BadSettings, "the %s is not a regular expression: %v", key, err)
	}
	return compiled, nil
}

func canonicalBound(bound *kb.Bound, key string, dataType kb.DataType) error {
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
		return kb.Problemf(kb.BadSettings, "%s is for numbers and dates: give the domain such a data_type, or use %s_length", key, key)
	}
	if err != nil {
		return kb.Problemf(kb.BadSettings, "the %s %s does not fit the data_type %s: write it like 12.5, or like 2024-01-31", key, text.Quote(string(*bound)), dataType)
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
	if r.none {
		return nil
	}
	switch length := utf8.RuneCountInString(value); {
	case length < r.MinLength:
		return fmt.Errorf("%s is shorter than the domain's min_length of %d", text.Quote(value), r.MinLength)
	case r.MaxLength > 0 && length > r.MaxLength:
		return fmt.Errorf("%s is longer than the domain's max_length of %d", text.Quote(value), r.MaxLength)
	case r.pattern != nil && !r.pattern.MatchString(value):
		return fmt.Errorf("%s does not match the domain's pattern %s", text.Quote(value), r.Pattern)
	case c.Forbids(value):
		return fmt.Errorf("%s matches the domain's not_pattern %s", text.Quote(value), r.NotPattern)
	case r.Min != "" && r.compare(value, string(r.Min)) < 0:
		return fmt.Errorf("%s is under the domain's min of %s", text.Quote(value), r.Min)
	case r.Max != "" && r.compare(value, string(r.Max)) > 0:
		return fmt.Errorf("%s is over the domain's max of %s", text.Quote(value), r.Max)
	}
	return nil
}
