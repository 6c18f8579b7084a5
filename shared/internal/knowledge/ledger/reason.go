package ledger

import (
	"fmt"
	"path"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Code says why an entry stands where it does. Codes are stored. An entry that
// left the draft under schema 1 has none.
type Code string

// The codes.
const (
	PolicyNever  Code = "policy-never"
	RowsRejected Code = "rows-rejected"
	NothingNew   Code = "nothing-new"
	StepNotRun   Code = "step-not-run"
	BehindHold   Code = "behind-hold"
	Unblocked    Code = "unblocked"
	Mended       Code = "mended"
	Erased       Code = "erased"
	Released     Code = "released"
	Discarded    Code = "discarded"
	Failed       Code = "failed"
	Overtaken    Code = "overtaken"
	DryRun       Code = "dry-run"
)

// reason is a code and its explanation for people.
type reason struct {
	code Code
	text string
}

// ownReason says why an entry's policy does not publish it.
func ownReason(e Entry) reason {
	if e.Policy == kb.Never {
		return reason{PolicyNever, "the publish policy is never"}
	}
	return reason{RowsRejected, text.Count(e.Rows.Rejected, "row was", "rows were") + " rejected"}
}

func nothingNew() reason { return reason{NothingNew, "there is nothing new to publish"} }

func stepNotRun() reason { return reason{StepNotRun, "the publish step has not run"} }

func behind(hold Entry) reason {
	file := text.Quote(path.Base(hold.Source))
	kind, name := definition.OfStoredName(hold.Domain)
	into := text.Quote(name)
	if kind == definition.PolicyKind {
		into = "the policy " + into
	}
	return reason{BehindHold, fmt.Sprintf("import %s of %s into %s is held for review", hold.ImportID, file, into)}
}

func unblocked() reason {
	return reason{Unblocked, "nothing holds it back, and the next publication will release it"}
}

func mendedBy(mender Entry) reason {
	return reason{Mended, fmt.Sprintf("import %s mended it, and the next publication will release it", mender.ImportID)}
}

func erased() reason {
	return reason{Erased, "all that it changed is again as published, so it needs no review"}
}

func releasedIn(version int) reason {
	return reason{Released, fmt.Sprintf("published in version %d", version)}
}

func discardedBy(actor string) reason { return reason{Discarded, "discarded by " + actor} }

func failed() reason { return reason{Failed, "the import failed"} }

func overtakenBy(newer Entry) reason {
	const wording = "the file was skipped: import %s of %s arrived after it, and is already imported"
	return reason{Overtaken, fmt.Sprintf(wording, newer.ImportID, text.Quote(newer.Source))}
}

func dryRun() reason { return reason{DryRun, "this was a dry run"} }

// NothingToPublish says why an unchanged draft has left that version the published one.
func NothingToPublish(version int) kb.Publication {
	return kb.Publication{Version: version, Reason: nothingNew().text, ReasonCode: string(NothingNew)}
}

// Settled is the result of an import for which the publish step has nothing to do.
func (e Entry) Settled() kb.Result {
	if e.State == kb.StatePublished {
		e.Publication.Reason = "already " + releasedIn(e.Publication.Version).text
	}
	return e.Result
}
