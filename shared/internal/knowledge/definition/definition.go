// Package definition says what a domain is, apart from its values, what a matching
// policy is, and how two such definitions differ. It does no I/O.
package definition

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/kb"
)

// Named is everything that a version records about a matching policy, or about a domain apart from its values.
type Named struct {
	Kind       Kind
	Name       string
	Absent     bool // dropped, or not yet created
	Definition kb.Definition
}

// Kind tells a domain from a matching policy. Both are stored, versioned and reviewed in the same way.
type Kind uint8

// The kinds.
const (
	DomainKind Kind = iota
	PolicyKind
)

// Describe returns the public form of a change.
func Describe(before, after Named) kb.DefinitionChange {
	change := kb.DefinitionChange{
		Domain:  after.StoredName(),
		Created: before.Absent,
		Dropped: after.Absent,
		Before:  before.Definition,
		After:   after.Definition,
	}
	if after.Kind == PolicyKind {
		change.Policy = after.Name
	}
	switch {
	case after.Absent:
		change.Domain = before.StoredName()
	case !before.Absent && before.Name != after.Name:
		change.FormerName = before.StoredName()
	}
	return change
}

// Bare returns the definition with which a domain is created. It is the only
// part of a domain that belongs to no version, and so has nothing but the type.
func Bare(dataType kb.DataType) kb.Definition {
	return kb.Definition{DataType: cmp.Or(dataType, kb.String)}
}

// Unruled returns the parts of a definition that say how values are spelled, without the rules that restrict them.
func Unruled(d kb.Definition) kb.Definition {
	return kb.Definition{DataType: d.DataType, Fields: d.Fields, Optional: d.Fields}
}

// AgreeWhereChanged reports whether a and b are alike in each key that differs
// between before and after.
func AgreeWhereChanged(before, after, a, b Named) bool {
	return a.Absent && b.Absent || !slices.ContainsFunc(keys, func(key key) bool {
		return key(before) != key(after) && key(a) != key(b)
	})
}

// Equal reports whether two domains are alike in every key, or both absent.
func Equal(a, b Named) bool {
	return a.Absent && b.Absent || !slices.ContainsFunc(keys, func(key key) bool { return key(a) != key(b) })
}

// key reads one thing that can change on its own, as text to compare.
type key func(Named) string

var keys = []key{
	func(d Named) string { return d.Name },
	func(d Named) string { return strconv.FormatBool(d.Absent) },
	func(d Named) string { return string(d.Definition.DataType) },
	func(d Named) string { return strconv.Itoa(d.Definition.Rules.MinLength) },
	func(d Named) string { return strconv.Itoa(d.Definition.Rules.MaxLength) },
	func(d Named) string { return d.Definition.Rules.Pattern },
	func(d Named) string { return d.Definition.Rules.NotPattern },
	func(d Named) string { return strconv.FormatBool(d.Definition.Rules.Required) },
	func(d Named) string { return string(d.Definition.Rules.Min) },
	func(d Named) string { return string(d.Definition.Rules.Max) },
	func(d Named) string { return fmt.Sprint(d.Definition.Ignore) },
	func(d Named) string { return strings.Join(d.Definition.Terms, "/") },
	func(d Named) string { return string(d.Definition.OutputCase) },
	func(d Named) string { return strings.Join(d.Definition.Fields, "/") },
	func(d Named) string { return fmt.Sprintf("%q", d.Definition.Rewrite) },
	func(d Named) string { return strconv.FormatBool(d.Definition.Open) },
	func(d Named) string { return strings.Join(d.Definition.Optional, "/") },
	func(d Named) string { return encodeRules(d.Definition.Matching) },
}
