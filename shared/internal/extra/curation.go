package extra

import (
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/kb"
)

// Curation holds the options of a manual change.
type Curation struct {
	ID, Request string // see draft.Operation
	// Approve is called under the lock with what would be written. If it returns an error, the
	// change stops. It may be nil.
	Approve func(Plan) error

	// LeavesNoDomain removes a new domain if the change is undone. Otherwise the domain stays, with only its data type.
	LeavesNoDomain bool

	// These are for edits of values.

	// NewDomain, if set, defines the domain should the draft not have it.
	NewDomain *kb.Settings
	// FollowsSynonyms applies when an edit names a synonym as a leading value: that synonym's leading value is used.
	FollowsSynonyms bool
	// RemovesCombinations also removes a composite's combinations that would lose a member.
	RemovesCombinations bool
}

// Plan is what a change by hand would write.
type Plan struct {
	Changes []draft.Change
	// NewLeaders are the leading values that are added only because a synonym names them.
	NewLeaders []string
}
