// Package role says how much a person or a token may do.
package role

import (
	"slices"
	"strings"
)

// Role includes the ones before it.
type Role int

// The roles.
const (
	Nobody Role = iota
	Viewer
	Editor
	Publisher
)

var names = []string{"nobody", "viewer", "editor", "publisher"}

func (r Role) String() string { return names[r] }

// Named returns Nobody for a name that is no role's.
func Named(name string) Role { return Role(max(slices.Index(names, strings.ToLower(name)), 0)) }
