package definition

import (
	"cmp"
	"maps"
	"slices"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Patch holds the keys of a definition that the settings set. Applying it leaves the other keys unchanged.
type Patch struct {
	DataType   kb.DataType
	Rules      *kb.Rules
	Ignore     []kb.Difference // nil if it is not set, as are the other lists
	Terms      []string
	OutputCase kb.Case
	Fields     []string
	Rewrite    []kb.Rewrite
	Open       *bool
	Optional   []string

	// RuleByRule keeps each rule that Rules does not name. An import sets the
	// lengths and the pattern together, unless it names only other rules.
	RuleByRule bool
}

// PatchOf extracts the settings that define a domain.
func PatchOf(s kb.Settings) (p Patch, err error) {
	p = Patch{Rules: s.Rules, Terms: names(s.Terms), Fields: names(s.Fields)}
	p.Rewrite, p.Open, p.Optional = s.Rewrite, s.Open, names(s.Optional)
	err = cmp.Or(p.DataType.UnmarshalText([]byte(s.DataType)), p.OutputCase.UnmarshalText([]byte(s.OutputCase)))
	if s.Ignore != nil {
		p.Ignore = []kb.Difference{}
	}
	for _, name := range names(s.Ignore) {
		var difference kb.Difference
		err = cmp.Or(err, difference.UnmarshalText([]byte(name)))
		p.Ignore = append(p.Ignore, difference)
	}
	slices.Sort(p.Ignore)
	p.Ignore = slices.Compact(p.Ignore)
	return p, err
}

func names(given []string) []string {
	cleaned := slices.Clone(given)
	for i, name := range cleaned {
		cleaned[i] = text.Normalize(name)
	}
	return slices.DeleteFunc(cleaned, func(name string) bool { return name == "" })
}

func setList[T any](list *[]T, given []T) {
	if given != nil {
		*list = append([]T(nil), given...)
	}
}

// Apply returns d with the patch's keys set. The result is never absent, since setting a key
// implies that the domain should exist.
func (p Patch) Apply(d Named) Named {
	d.Absent = false
	def := &d.Definition
	def.DataType = cmp.Or(p.DataType, def.DataType)
	def.Rules = p.applyRules(def.Rules)
	setList(&def.Ignore, p.Ignore)
	// Names that differ only in case are the same, so they do not count as a change.
	if !slices.EqualFunc(def.Terms, p.Terms, kb.SameName) {
		setList(&def.Terms, p.Terms)
	}
	if !slices.EqualFunc(def.Fields, p.Fields, kb.SameName) {
		setList(&def.Fields, p.Fields)
	}
	if !slices.EqualFunc(def.Optional, p.Optional, kb.SameName) {
		setList(&def.Optional, p.Optional)
	}
	setList(&def.Rewrite, p.Rewrite)
	if p.Open != nil {
		def.Open = *p.Open
	}
	if def.OutputCase = cmp.Or(p.OutputCase, def.OutputCase); def.OutputCase == kb.AsItCame {
		def.OutputCase = ""
	}
	return d
}

func (p Patch) applyRules(stored kb.Rules) kb.Rules {
	if p.Rules == nil {
		return stored
	}
	others := *p.Rules
	others.MinLength, others.MaxLength, others.Pattern = 0, 0, ""
	namesOnlyOthers := others == *p.Rules && others != (kb.Rules{}) && !p.clearsALength()
	if !p.RuleByRule && !namesOnlyOthers {
		stored.MinLength, stored.MaxLength, stored.Pattern = 0, 0, ""
	}
	return p.Rules.Over(stored)
}

// clearsALength reports whether the patch clears a length limit or the pattern.
func (p Patch) clearsALength() bool {
	left := p.Rules.Over(kb.Rules{MinLength: 1, MaxLength: 1, Pattern: "."})
	return left.MinLength == 0 || left.MaxLength == 0 || left.Pattern == ""
}

// Keys returns the names of the keys that the patch sets.
func (p Patch) Keys() map[string]bool {
	keys := map[string]bool{
		"data_type": p.DataType != "", "ignore": p.Ignore != nil, "terms": p.Terms != nil,
		"output_case": p.OutputCase != "",
	}
	keys["rewrite"], keys["open"], keys["optional"] = p.Rewrite != nil, p.Open != nil, p.Optional != nil
	// The patch sets a rule if the rule ends up the same from two different starting values.
	a := p.applyRules(kb.Rules{})
	b := p.applyRules(kb.Rules{
		MinLength: -1, MaxLength: -1, Pattern: "(", NotPattern: "(", Required: true, Min: "?", Max: "?",
	})
	keys["min_length"], keys["max_length"] = a.MinLength == b.MinLength, a.MaxLength == b.MaxLength
	keys["pattern"], keys["not_pattern"] = a.Pattern == b.Pattern, a.NotPattern == b.NotPattern
	keys["required"], keys["min"], keys["max"] = a.Required == b.Required, a.Min == b.Min, a.Max == b.Max
	maps.DeleteFunc(keys, func(_ string, isSet bool) bool { return !isSet })
	return keys
}

// States reports whether the patch sets each key that differs between before
// and after, and sets it as it is in after.
func (p Patch) States(before, after Named) bool {
	return AgreeWhereChanged(before, after, p.Apply(before), after)
}
