package extra

import (
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/kb"
)

// Curation is for a change by hand.
type Curation struct {
	ID, Request string // see draft.Operation
	// Approve sees under the lock what would be written. An error of it stops the change. It may be nil.
	Approve func(Plan) error

	// LeavesNoDomain has a new domain go again if the change is undone. Otherwise it stays, with nothing but its type.
	LeavesNoDomain bool

	// These are for edits of values.

	// NewDomain, if set, defines the domain should the draft not have it.
	NewDomain *kb.Settings
	// FollowsSynonyms takes a synonym that is named as a leading value for its own leading value.
	FollowsSynonyms bool
	// RemovesCombinations also removes those of a composite that would lose a member.
	RemovesCombinations bool
}

// Plan is what a change by hand would write.
type Plan struct {
	Changes []draft.Change
	// NewLeaders are the leading values that are added only because a synonym names them.
	NewLeaders []string
}
