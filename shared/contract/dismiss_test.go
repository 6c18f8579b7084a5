package contract

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// dismiss undoes the dismissal of a value that has a dash in front.
func (w *world) dismiss(policy kb.Policy, values ...string) (kb.Result, error) {
	var edits []catalog.Edit
	for _, value := range values {
		e := catalog.Edit{Action: catalog.Dismiss, Value: value}
		if undone, isUndo := strings.CutPrefix(value, "-"); isUndo {
			e = catalog.Edit{Action: catalog.Undismiss, Value: undone}
		}
		edits = append(edits, e)
	}
	return w.Edit(w.ctx, catalog.Write{KnowledgeBase: w.kb, Publish: policy}, w.domain, edits...)
}

func (w *world) dismisses(policy kb.Policy, state kb.State, values ...string) {
	w.t.Helper()
	result, err := w.dismiss(policy, values...)
	w.check(err)
	w.is(result, state)
}

func (w *world) hasDismissed(revision catalog.Revision, want string) {
	w.t.Helper()
	values, err := w.Dismissed(w.ctx, w.place(revision))
	if w.check(err); strings.Join(values, " ") != want {
		w.t.Fatalf("revision %d has dismissed %q, want %q", revision, values, want)
	}
}

func TestADismissalIsVersionedKnowledge(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\na\nb\n", "")
		w.dismisses(kb.NoErrors, kb.StatePublished, "x", "Ünï")
		w.dismisses(kb.NoErrors, kb.StateUnchanged, "X")
		w.is(w.load("Value\na\nc\n", "mode: replace; ignore_pins: true"), kb.StatePublished)
		w.hasDismissed(catalog.Published, "x Ünï")
		w.hasDismissed(1, "")
		w.holds(catalog.Published, "a c")
		if rows := w.count("dqs.published_values"); rows != 2 {
			t.Errorf("the view has %d rows", rows)
		}
		_, err := w.dismiss(kb.NoErrors, "A")
		w.refuses(err, "only an unknown value")
		_, err = w.dismiss(kb.NoErrors, "-y")
		w.refuses(err, "is not dismissed")

		// It ends when the value becomes known, and comes back if that is undone.
		w.is(w.load("Value\nX\n", "publish: never"), kb.StateHeld)
		w.hasDismissed(catalog.Draft, "Ünï")
		w.discard("")
		w.hasDismissed(catalog.Draft, "x Ünï")
		w.edit("set|x")
		w.edit("remove|x")
		w.hasDismissed(catalog.Published, "Ünï")
		_, err = w.Rollback(w.ctx, w.kb, 2, "tester")
		w.check(err)
		w.hasDismissed(catalog.Published, "x Ünï")

		folder, other := filepath.Join(t.TempDir(), "dump"), w.in(t, "other")
		_, err = w.Dump(w.ctx, w.kb, catalog.Published, folder)
		w.check(err)
		other.load("Value\nx\n", "")
		other.dismisses(kb.NoErrors, kb.StatePublished, "a", "z")
		_, err = other.Load(w.ctx, catalog.LoadRequest{Write: catalog.Write{KnowledgeBase: other.kb}, Folder: folder})
		w.check(err)
		other.hasDismissed(catalog.Published, "x Ünï")

		_, err = w.DropDomain(w.ctx, catalog.Write{KnowledgeBase: w.kb}, w.domain)
		w.check(err)
		_, err = w.Rollback(w.ctx, w.kb, 2, "tester")
		w.check(err)
		w.hasDismissed(catalog.Published, "x Ünï")
	})
}

func TestNoUnreviewedDismissalGetsOut(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load("Value\na\nb\nc\n", "")
		w.dismisses(kb.Never, kb.StateHeld, "x", "y")
		w.is(w.load("Value\na\nb\nc\nd\n", "mode: replace"), kb.StatePending)
		w.dismisses(kb.NoErrors, kb.StatePending, "x")
		w.dismisses(kb.NoErrors, kb.StatePublished, "x", "y") // it says all that the held edit said

		w.dismisses(kb.Never, kb.StateHeld, "-x")
		w.is(w.load("Value\ne\n", ""), kb.StatePending)
		w.dismisses(kb.NoErrors, kb.StatePublished, "x") // all is again as published

		// A held import ends a dismissal. Removing its value again does not bring that back.
		w.is(w.load("Value\ny\n", "publish: never"), kb.StateHeld)
		w.is(w.load("Value\ny\n", "mode: remove"), kb.StatePending)
		w.hasDismissed(catalog.Published, "x y")
		w.is(w.load("Value\ny\n", ""), kb.StatePublished)
		w.hasDismissed(catalog.Published, "x")
	})
}

func TestAReviewListsEveryDismissal(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\na\nb\nc\n", "publish: never")
		var values []string
		for i := range 700 {
			values = append(values, fmt.Sprintf("v%03d", i))
		}
		w.dismisses(kb.Never, kb.StateHeld, values...)
		var paged []kb.Dismissal
		filter := catalog.ChangeFilter{KnowledgeBase: w.kb, To: catalog.Draft, Limit: 300}
		for more := true; more; more = filter.After != "" {
			page, err := w.FindChanges(w.ctx, filter)
			if w.check(err); len(page.Changes)+len(page.Dismissals) > filter.Limit {
				t.Fatal("the page is too long")
			}
			paged, filter.After = append(paged, page.Dismissals...), page.Next
		}
		if diff := w.diff(); len(paged) != 700 || diff.Values.Dismissed != 700 || !slices.Equal(paged, diff.Dismissals) {
			t.Errorf("the pages have %d, and the diff %+v", len(paged), diff.Values)
		}
		w.load("Value\n"+strings.Join(values[1:], "\n")+"\n", "publish: never")
		w.hasDismissed(catalog.Draft, "v000")
	})
}
