// Package definition says what a domain is, apart from its values, and how two
// such definitions differ. It does no I/O.
package definition

import (
	"cmp"
	"slices"
	"strconv"

	"dqs/shared/kb"
)

// Bare returns the definition with which a domain is created. It is the only
// part of a domain that belongs to no version, and so has nothing but the type.
func Bare(dataType kb.DataType) kb.Definition {
	return kb.Definition{DataType: cmp.Or(dataType, kb.String)}
}

// Patch is the keys of a definition that an import sets. The others stay.
type Patch struct {
	DataType kb.DataType
	Rules    *kb.Rules // sets all three, so that an empty one clears them
}

// PatchOf takes from the settings those that define a domain.
func PatchOf(s kb.Settings) Patch { return Patch{DataType: s.DataType, Rules: s.Rules} }

// Apply returns d with the patch's keys.
func (p Patch) Apply(d kb.Definition) kb.Definition {
	d.DataType = cmp.Or(p.DataType, d.DataType)
	if p.Rules != nil {
		d.Rules = *p.Rules
	}
	return d
}

// States reports whether the patch sets each key that differs between before
// and after, and sets it as it is in after.
func (p Patch) States(before, after kb.Definition) bool {
	return AgreeWhereChanged(before, after, p.Apply(before), after)
}

// AgreeWhereChanged reports whether a and b are alike in each key that differs
// between before and after.
func AgreeWhereChanged(before, after, a, b kb.Definition) bool {
	return !slices.ContainsFunc(keys, func(key key) bool {
		return key(before) != key(after) && key(a) != key(b)
	})
}

// Equal reports whether two definitions are alike in every key.
func Equal(a, b kb.Definition) bool {
	return !slices.ContainsFunc(keys, func(key key) bool { return key(a) != key(b) })
}

// key reads one thing that can change on its own, as text to compare.
type key func(kb.Definition) string

var keys = []key{
	func(d kb.Definition) string { return string(d.DataType) },
	func(d kb.Definition) string { return strconv.Itoa(d.Rules.MinLength) },
	func(d kb.Definition) string { return strconv.Itoa(d.Rules.MaxLength) },
	func(d kb.Definition) string { return d.Rules.Pattern },
}
