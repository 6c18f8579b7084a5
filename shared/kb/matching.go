package kb

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// MatchingRule is one rule of a matching policy. Two rows match if any rule of the policy holds.
type MatchingRule struct {
	Name string `json:"name,omitempty" yaml:"name,omitempty"`
	// MinScore is in percent, or 0 for DefaultMinScore.
	MinScore float64 `json:"min_score,omitempty" yaml:"min_score,omitempty"`
	// BlanksMatch applies to each of the rule's fields.
	BlanksMatch bool                     `json:"blanks_match,omitempty" yaml:"blanks_match,omitempty"`
	Fields      map[string]MatchingField `json:"fields" yaml:"fields"` // by domain
}

// DefaultMinScore is the MinScore of a MatchingRule that sets none.
const DefaultMinScore = 80

// MatchingField says how a rule compares one domain's cells. It sets one of Similar, Exact and Prerequisite.
type MatchingField struct {
	Similar      float64 `json:"similar,omitempty" yaml:"similar,omitempty"` // a weight, as is Exact
	Exact        float64 `json:"exact,omitempty" yaml:"exact,omitempty"`
	Prerequisite bool    `json:"prerequisite,omitempty" yaml:"prerequisite,omitempty"`

	// Within is a difference, days for dates, or a share such as 5%.
	Within      Bound `json:"within,omitempty" yaml:"within,omitempty"`
	BlanksMatch bool  `json:"blanks_match,omitempty" yaml:"blanks_match,omitempty"`
}

// Weight is 0 for a prerequisite.
func (f MatchingField) Weight() float64 { return f.Similar + f.Exact }

// plainField has a MatchingField's keys, and none of its methods.
type plainField MatchingField

const prerequisite = "prerequisite"

// UnmarshalYAML also accepts the one word prerequisite.
func (f *MatchingField) UnmarshalYAML(decode func(any) error) error {
	var word string
	if decode(&word) != nil {
		return decode((*plainField)(f))
	}
	if word != prerequisite {
		return Problemf(BadSettings,
			"a policy's field is written {similar: 60}, {exact: 40} or prerequisite, not %.40q", word)
	}
	f.Prerequisite = true
	return nil
}

// MarshalYAML writes a field on one line.
func (f MatchingField) MarshalYAML() (any, error) {
	if f == (MatchingField{Prerequisite: true}) {
		return prerequisite, nil
	}
	// The flow style is asked for at once, because Encode cannot read every block of text that it would write.
	var parent yaml.Node
	err := parent.Encode(struct {
		Field plainField `yaml:"field,flow"`
	}{plainField(f)})
	if err != nil {
		return nil, err
	}
	return parent.Content[1], nil
}

// String says all of a rule in one line.
func (r MatchingRule) String() string {
	var fields []string
	for _, domain := range slices.Sorted(maps.Keys(r.Fields)) {
		fields = append(fields, domain+" "+r.Fields[domain].describe(r.BlanksMatch))
	}
	return fmt.Sprintf("%s, from %v: %s",
		cmp.Or(r.Name, "No name"), cmp.Or(r.MinScore, DefaultMinScore), strings.Join(fields, "; "))
}

func (f MatchingField) describe(blanksMatch bool) string {
	words := prerequisite
	switch {
	case f.Similar != 0:
		words = fmt.Sprint("similar ", f.Similar)
	case f.Exact != 0:
		words = fmt.Sprint("exact ", f.Exact)
	}
	if f.Within != "" {
		words += ", within " + string(f.Within)
	}
	if f.BlanksMatch || blanksMatch {
		words += ", blanks match"
	}
	return words
}
