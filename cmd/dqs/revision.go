package main

import (
	"strconv"

	"dqs/shared/catalog"
)

// revisionFlags choose another revision than the published one.
type revisionFlags struct {
	Draft bool           `xor:"revision" help:"Use the draft instead of the published version."`
	At    *versionNumber `xor:"revision" placeholder:"N" help:"Use version N."`
}

func (f revisionFlags) revision() catalog.Revision {
	switch {
	case f.Draft:
		return catalog.Draft
	case f.At != nil:
		return catalog.Revision(*f.At)
	}
	return catalog.Published
}

// version is 0 for the published one, and for the draft.
func (f revisionFlags) version() int { return max(int(f.revision()), 0) }

type versionNumber int

func (n *versionNumber) UnmarshalText(text []byte) error {
	number, err := strconv.Atoi(string(text))
	if err != nil || number < 1 {
		return usageError("it takes a version, from 1")
	}
	*n = versionNumber(number)
	return nil
}
