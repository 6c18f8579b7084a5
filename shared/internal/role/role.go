// Package role says how much a person or a token may do.
package role

import (
	"slices"
	"strings"
)

// Role is a level of access. Each role includes the rights of the roles before it.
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

// Named returns the role with that name, or Nobody if there is none.
func Named(name string) Role { return Role(max(slices.Index(names, strings.ToLower(name)), 0)) }
