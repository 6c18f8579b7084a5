package console

import (
	"cmp"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// titleOf says in a few words what an entry of the ledger is.
func titleOf(e steward.Entry) string {
	about := e.About
	switch e.Mode {
	case kb.Edit:
		return cmp.Or(titleOfEdit(about.Edit), e.Source)
	case kb.Rename:
		return "Rename the domain " + text.Quote(about.Subject) + " to " + text.Quote(about.NewName)
	case kb.Drop:
		return "Delete the domain " + text.Quote(about.Subject)
	case kb.Define:
		if e.Kind == definition.PolicyKind {
			return "Matching policy " + e.Subject
		}
		return "Settings of " + e.Subject
	case kb.Load:
		return "Load of " + about.Subject
	case kb.Rollback:
		return "Rollback to version " + strconv.Itoa(about.Version)
	}
	file := cmp.Or(about.File, "Standard input")
	if about.RejectsOf != "" {
		return "Rejected rows of " + file + ", again"
	}
	return file
}

func titleOfEdit(e ledger.Edit) (title string) {
	value, other := text.Quote(e.Value), text.Quote(e.Other)
	switch catalog.Action(e.Action) {
	case catalog.Set:
		if title = "Set " + value + " as " + e.Type.String(); e.Other != "" {
			title = "Set " + value + " as a synonym of " + other
		}
	case catalog.Rename:
		title = "Rename " + value + " to " + other
	case catalog.Merge:
		title = "Merge " + value + " into " + other
	case catalog.Remove:
		title = "Remove " + value
	case catalog.Dismiss:
		title = "Dismiss " + value
	case catalog.Undismiss:
		title = "Stop dismissing " + value
	case catalog.Unpin:
		title = "Unpin " + value
	}
	if e.More > 0 {
		title += ", and " + count(e.More, "more edit", "more edits")
	}
	return title
}

// subjectOf names the domain or the policy that an entry has changed.
func subjectOf(e steward.Entry) string {
	if e.Kind == definition.PolicyKind {
		return "Policy " + e.Subject
	}
	return e.Subject
}

// describeRejected says what has become of an entry's rejected rows, or returns "" if that does not matter.
func describeRejected(e steward.Entry) string {
	if e.Rows.Rejected == 0 || e.LeftNothing() {
		return ""
	}
	rejected, settled := count(e.Rows.Rejected, "row was", "rows were")+" rejected", e.Rejected
	if e.About.RejectsOf != "" {
		rejected += " again"
	}
	if settled.Latest == "" {
		return rejected + "."
	}
	var fates []string
	for _, fate := range []struct {
		rows int
		is   string
	}{{settled.Fixed, "fixed"}, {settled.LeftOut, "left out"}, {settled.Open, "still open"}} {
		if fate.rows > 0 {
			fates = append(fates, number(fate.rows)+" "+fate.is)
		}
	}
	return rejected + ": " + strings.Join(fates, ", ") + "."
}

// describeNote also words a version that nobody gave a note.
func describeNote(v steward.Version) string {
	switch {
	case v.Restores > 0:
		return strings.TrimSuffix("Rollback to version "+strconv.Itoa(v.Restores)+": "+v.Note, ": ")
	case v.Note != "":
		return v.Note
	case v.IsAutomatic:
		return "Published automatically"
	}
	return "Published with no note"
}

// stand is where an entry is, and why.
type stand struct{ Label, Tone, Why string }

func standing(e steward.Entry) stand {
	switch e.State {
	case kb.StateHeld:
		return stand{"Needs review", "warn", "It is not published until someone has looked at it."}
	case kb.StatePending:
		return stand{"Waiting", "plain", "It goes out with the next version."}
	case kb.StatePublished:
		return stand{"In version " + strconv.Itoa(e.Publication.Version), "good", ""}
	case kb.StateFailed:
		return stand{"Failed", "bad", say(e.About.Failure)}
	case kb.StateUnchanged:
		return stand{"No change", "plain", ""}
	case kb.StateDiscarded:
		return stand{"Discarded", "plain", say(problem.Plain(e.Publication.Reason))}
	}
	return stand{"Skipped", "plain", "A newer file had already been imported when this one arrived."}
}
