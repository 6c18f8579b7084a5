package kb

import (
	"bytes"
	"encoding/json"
)

// Rules limit a domain's Correct values. Lengths count characters.
type Rules struct {
	MinLength int    `json:"min_length,omitempty" yaml:"min_length,omitempty"`
	MaxLength int    `json:"max_length,omitempty" yaml:"max_length,omitempty"`
	Pattern   string `json:"pattern,omitempty" yaml:"pattern,omitempty"`

	NotPattern string `json:"not_pattern,omitempty" yaml:"not_pattern,omitempty"`
	Required   bool   `json:"required,omitempty" yaml:"required,omitempty"` // cleansing calls a blank Invalid
	Min        Bound  `json:"min,omitempty" yaml:"min,omitempty"`
	Max        Bound  `json:"max,omitempty" yaml:"max,omitempty"`

	cleared ruleSet // those that a setting names and leaves empty
}

// Bound is a number or a date, written as a domain stores it.
type Bound string

// UnmarshalJSON accepts a string or a number.
func (b *Bound) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(b))
	}
	return json.Unmarshal(data, (*json.Number)(b))
}

type ruleSet struct{ minLength, maxLength, pattern, notPattern, required, min, max bool }

// writtenRules tells a key that is empty from one that is missing.
type writtenRules struct {
	MinLength  *int    `json:"min_length,omitempty" yaml:"min_length"`
	MaxLength  *int    `json:"max_length,omitempty" yaml:"max_length"`
	Pattern    *string `json:"pattern,omitempty" yaml:"pattern"`
	NotPattern *string `json:"not_pattern,omitempty" yaml:"not_pattern"`
	Required   *bool   `json:"required,omitempty" yaml:"required"`
	Min        *Bound  `json:"min,omitempty" yaml:"min"`
	Max        *Bound  `json:"max,omitempty" yaml:"max"`
}

func take[T comparable](written *T) (value T, cleared bool) {
	if written == nil {
		return value, false
	}
	return *written, *written == value
}

func (w writtenRules) rules() (r Rules) {
	r.MinLength, r.cleared.minLength = take(w.MinLength)
	r.MaxLength, r.cleared.maxLength = take(w.MaxLength)
	r.Pattern, r.cleared.pattern = take(w.Pattern)
	r.NotPattern, r.cleared.notPattern = take(w.NotPattern)
	r.Required, r.cleared.required = take(w.Required)
	r.Min, r.cleared.min = take(w.Min)
	r.Max, r.cleared.max = take(w.Max)
	return r
}

// UnmarshalYAML has the one signature under which the decoder still refuses unknown keys.
func (r *Rules) UnmarshalYAML(decode func(any) error) error {
	var written writtenRules
	err := decode(&written)
	*r = written.rules()
	return err
}

// UnmarshalJSON refuses a rule that it does not know, since a dropped one would let wrong values through.
func (r *Rules) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var written writtenRules
	err := decoder.Decode(&written)
	*r = written.rules()
	return err
}

func named[T comparable](value T, cleared bool) *T {
	var none T
	if value == none && !cleared {
		return nil
	}
	return &value
}

// MarshalJSON also writes the rules that a setting clears. Cleared lengths and a cleared pattern are left out if no
// other rule is named: an import then clears them anyway, and its id is hashed without them.
func (r Rules) MarshalJSON() ([]byte, error) {
	written := writtenRules{
		NotPattern: named(r.NotPattern, r.cleared.notPattern),
		Required:   named(r.Required, r.cleared.required),
		Min:        named(r.Min, r.cleared.min),
		Max:        named(r.Max, r.cleared.max),
	}
	namesOthers := written != writtenRules{}
	written.MinLength = named(r.MinLength, r.cleared.minLength && namesOthers)
	written.MaxLength = named(r.MaxLength, r.cleared.maxLength && namesOthers)
	written.Pattern = named(r.Pattern, r.cleared.pattern && namesOthers)
	return json.Marshal(written)
}

func over[T comparable](value T, cleared bool, base T) T {
	if named(value, cleared) == nil {
		return base
	}
	return value
}

// Over returns base with the rules that r names.
func (r Rules) Over(base Rules) Rules {
	return Rules{
		MinLength:  over(r.MinLength, r.cleared.minLength, base.MinLength),
		MaxLength:  over(r.MaxLength, r.cleared.maxLength, base.MaxLength),
		Pattern:    over(r.Pattern, r.cleared.pattern, base.Pattern),
		NotPattern: over(r.NotPattern, r.cleared.notPattern, base.NotPattern),
		Required:   over(r.Required, r.cleared.required, base.Required),
		Min:        over(r.Min, r.cleared.min, base.Min),
		Max:        over(r.Max, r.cleared.max, base.Max),
	}
}

// Whole returns r as a setting that names every rule, and so clears those that are empty.
func (r Rules) Whole() Rules {
	r.cleared = ruleSet{true, true, true, true, true, true, true}
	return r
}
