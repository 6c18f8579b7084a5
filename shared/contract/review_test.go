package contract

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

func TestAnImportThatDoesNotPublishLiftsNoHold(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		for name, again := range map[string]func(w *world, rejects string){
			"the same file":    func(w *world, _ string) { w.load(h+"a,0,\n", "publish: never") },
			"its rejects":      func(w *world, rejects string) { w.run(w.request(rejects, h, "publish: never")) },
			"a file with more": func(w *world, _ string) { w.load(h+"a,0,\nb,9,\n", "on_error: ignore") },
		} {
			w := store.in(t, name)
			held := w.is(w.load(h+"a,0,\nb,9,\n", "on_error: redirect; publish: never"), kb.StateHeld)
			again(w, w.rejectsName)
			w.domain = "Other"
			w.says(w.is(w.load(h+"x,0,\n", ""), kb.StatePending).Publication.Reason, held.ImportID)
			if version := w.status().Version; version != 0 {
				t.Errorf("%s: version %d is published", name, version)
			}
		}
	})
}

func TestNothingMendsAChangeThatItCouldNotHaveMade(t *testing.T) {
	const master = h + "a,0,\n"
	holdEdit := func(w *world, written string) {
		_, err := w.Edit(w.ctx, catalog.Write{KnowledgeBase: w.kb, Publish: kb.Never}, w.domain, parseEdit(written))
		w.check(err)
	}
	eachStore(t, func(t *testing.T, store *world) {
		for name, story := range map[string]func(w *world) kb.Result{
			"a pinned value's removal": func(w *world) kb.Result {
				w.edit("set|g")
				holdEdit(w, "remove|g")
				return w.load(master, "mode: replace")
			},
			"a pinned value's type": func(w *world) kb.Result {
				w.edit("set|g?")
				w.load(h+"g,0,\n", "mode: update; publish: never")
				return w.load(master+"g,0,\n", "mode: replace")
			},
			"a shrinking": func(w *world) kb.Result {
				w.load(h+"b,0,\nc,0,\n", "")
				w.load(master, "mode: replace; allow_shrink: true; publish: never")
				return w.load(master, "mode: replace")
			},
			"a value that is only unpinned": func(w *world) kb.Result {
				w.load(h+"x,0,\n", "publish: never")
				return w.edit("unpin|x")
			},
		} {
			w := store.in(t, name)
			w.load(master, "")
			w.is(story(w), kb.StatePending)
			w.stands("held pending")
		}
	})
}

func TestAddDoesNotAnswerForASpellingThatItLacks(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load(h+"Bonn,0,\n", "")
		w.is(w.load(h+"bOnN,0,\n", "mode: update; publish: never"), kb.StateHeld)
		w.is(w.load(h+"Bonn,0,\n", ""), kb.StatePending)
		w.is(w.load(h+"bOnN,0,\n", ""), kb.StatePublished)
	})
}

func TestOnlyASpellingThatThePublishingChangeHasGetsOut(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		for name, story := range map[string]struct {
			follow    func(w *world) kb.Result
			published string
		}{
			"an add":              {func(w *world) kb.Result { return w.load(h+"New York,0,\n", "") }, ""},
			"an edit":             {func(w *world) kb.Result { return w.edit("set|New York") }, ""},
			"an update":           {func(w *world) kb.Result { return w.load(h+"New York,0,\n", "mode: update") }, "New York"},
			"an add of the same":  {func(w *world) kb.Result { return w.load(h+"nEW yORK,0,\n", "") }, "nEW yORK"},
			"an edit of the same": {func(w *world) kb.Result { return w.edit("set|nEW yORK") }, "nEW yORK"},
		} {
			w := store.in(t, name)
			w.is(w.load(h+"nEW yORK,0,\n", "publish: never"), kb.StateHeld)
			if story.follow(w); story.published == "" {
				w.stands("held pending")
			}
			w.holds(catalog.Published, story.published)
		}
	})
}

func TestAShrinkIsJudgedByItsTotalAgainstThePublishedVersion(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		w := store.in(t, "in three held steps")
		w.load(numbered(0, 100), "")
		for _, step := range [][2]int{{0, 50}, {50, 75}, {75, 87}} {
			w.is(w.load(numbered(step[0], step[1]), "mode: remove; publish: never"), kb.StateHeld)
		}
		w.is(w.load(numbered(87, 100), "mode: replace"), kb.StatePending)
		w.stands("held held held pending")
		w.is(w.load(numbered(87, 100), "mode: replace; allow_shrink: true"), kb.StatePublished)

		w = store.in(t, "half, and then half of the rest")
		w.load(numbered(0, 100), "")
		w.load(numbered(0, 50), "mode: remove; publish: never")
		w.says(w.is(w.load(numbered(75, 100), "mode: replace; publish: always"), kb.StateFailed).Error, "75 of the domain's 100 published")
		w.is(w.load(numbered(0, 75), "mode: replace"), kb.StatePublished) // which brings the first half back

		w = store.in(t, "by half in all")
		w.load(numbered(0, 100), "")
		w.load(numbered(0, 30), "mode: remove; publish: never")
		w.load(numbered(30, 50), "mode: remove; publish: never")
		w.is(w.load(numbered(50, 100), "mode: replace"), kb.StatePublished)

		w = store.in(t, "behind held additions")
		w.load(numbered(0, 100), "")
		w.load(numbered(100, 200), "publish: never")
		w.says(w.is(w.load(numbered(100, 200), "mode: replace"), kb.StateFailed).Error, "100 of the domain's 100 published values")
		w.is(w.load(numbered(0, 100), "mode: replace"), kb.StatePublished)
	})
}

func TestACallersShortIDLiftsOnlyByItsRejects(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		request := w.request("a.csv", h+"a,0,\nb,9,\n", "on_error: redirect")
		request.ID = "cities"
		w.is(w.run(request), kb.StateHeld)
		rejects := w.rejectsName
		w.is(w.run(w.request("more-cities.csv", h+"x,0,\n", "")), kb.StatePending)
		w.is(w.run(w.request(rejects, h+"b,0,\n", "")), kb.StatePublished)
	})
}

func TestAHoldLiftsWhenItsChangesAreErased(t *testing.T) {
	const master = h + "a,0,\nb,0,\nc,0,\n"
	eachStore(t, func(t *testing.T, store *world) {
		w := store.in(t, "by the nightly replace")
		w.load(master, "mode: replace")
		w.is(w.load(h+"x,0,\n", "publish: never"), kb.StateHeld)
		w.is(w.load(master+"d,0,\n", "mode: replace"), kb.StatePublished)
		w.holds(catalog.Published, "a b c d")

		w = store.in(t, "bit by bit, and back")
		w.load(master, "")
		w.load(h+"x,0,\na,1,\n", "mode: update; publish: never; rules: {max_length: 5}")
		w.load(h+"x,0,\n", "mode: remove")
		w.load(h+"a,0,\n", "mode: update")
		w.stands("held pending pending")
		last := w.load(h, "rules: {}; publish: never")
		w.stands("pending pending pending pending")
		w.discard(last.ImportID)
		w.stands("held pending pending")

		w = store.in(t, "more than a page")
		w.load(master, "")
		w.load(numbered(0, 5000), "publish: never")
		w.is(w.load(numbered(0, 4999), "mode: remove"), kb.StatePending)
		w.is(w.load(numbered(4999, 5000), "mode: remove"), kb.StatePublished)
		w.holds(catalog.Published, "a b c")
	})
}

func numbered(from, to int) string {
	var file strings.Builder
	file.WriteString(h)
	for i := from; i < to; i++ {
		fmt.Fprintf(&file, "v%05d,0,\n", i)
	}
	return file.String()
}

func TestAReasonFollowsTheHolds(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		first := w.load(h+"a,0,\n", "publish: never")
		w.domain = "Second"
		second := w.load(h+"b,0,\n", "publish: never")
		w.domain = "Clean"
		w.says(w.load(h+"c,0,\n", "").Publication.Reason, first.ImportID)
		w.discard(first.ImportID)
		w.says(w.status().Draft[1].Publication.Reason, second.ImportID)
		w.discard(second.ImportID)
		if reason := w.status().Draft[0].Publication.Reason; strings.Contains(reason, "held") {
			t.Error(reason)
		}
	})
}

func TestOnlyTheReviewedDraftIsPublishedOrDiscarded(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		first := w.load(h+"a,0,\n", "publish: never")
		reviewed := w.diff().DraftID
		failed := w.is(w.load(h+"b,9,\n", ""), kb.StateFailed)
		w.load(h+"b,0,\n", "dry_run: true")
		if status := w.status(); status.DraftID != reviewed || len(status.Failed) != 1 {
			t.Fatalf("after a failure and a dry run: %+v", status)
		}

		seen := map[string]bool{reviewed: true}
		late := w.load(h+"b,0,\n", "publish: never")
		seen[w.status().DraftID] = true
		w.discard(late.ImportID)
		if seen[w.status().DraftID] = true; len(seen) != 3 {
			t.Fatalf("the ids were %v", seen)
		}

		_, published := w.PublishDraft(w.ctx, catalog.PublishRequest{KnowledgeBase: w.kb, IfDraft: reviewed})
		_, discarded := w.DiscardDraft(w.ctx, catalog.DiscardRequest{KnowledgeBase: w.kb, IfDraft: reviewed})
		for _, err := range []error{published, discarded} {
			if w.refuses(err, reviewed); kb.AsProblem(err).Code != kb.Conflict {
				t.Error(err)
			}
		}
		w.stands("held")

		receipt, err := w.PublishDraft(w.ctx, catalog.PublishRequest{KnowledgeBase: w.kb, IfDraft: w.diff().DraftID})
		w.check(err)
		if fmt.Sprint(receipt.Released) != "["+first.ImportID+"]" || len(receipt.Failed) != 1 || receipt.Failed[0].ImportID != failed.ImportID {
			t.Errorf("%+v", receipt)
		}
		if status := w.status(); len(status.Failed) != 0 || seen[status.DraftID] {
			t.Errorf("after the version: %+v", status)
		}
		if waiting := w.count("dqs.outbox WHERE version = 1"); waiting != 1 {
			t.Errorf("the outbox has the version %d times", waiting)
		}
	})
}

func TestHistoryDecodesAndTakesALimit(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(h+"a,0,\n", "")
		w.load(h+"b,0,\n", "")
		_, err := w.Rollback(w.ctx, w.kb, 1, "tester")
		w.check(err)
		for _, mode := range []kb.Mode{"merge", kb.Rollback} {
			request := w.request("a.csv", h, "")
			request.Domain, request.Settings.Mode, request.Settings.Publish = "CITY", mode, "sometimes, or perhaps not at all"
			w.says(w.is(w.run(request), kb.StateFailed).Error, "is not a mode")
		}
		w.domain = "Other"
		w.load(h+"x,0,\n", "publish: never")

		history, err := w.History(w.ctx, w.kb, "")
		w.check(err)
		encoded, err := json.Marshal(history)
		w.check(err)
		var decoded catalog.History
		if w.check(json.Unmarshal(encoded, &decoded)); !reflect.DeepEqual(decoded, history) {
			t.Errorf("%s\ndecodes as %+v", encoded, decoded)
		}

		latest, err := w.FindHistory(w.ctx, catalog.HistoryFilter{KnowledgeBase: w.kb, Limit: 2})
		if w.check(err); !reflect.DeepEqual(latest.Versions, history.Versions[1:]) || !reflect.DeepEqual(latest.Imports, history.Imports[4:]) {
			t.Errorf("the latest two: %+v", latest)
		}
		latest, err = w.FindHistory(w.ctx, catalog.HistoryFilter{KnowledgeBase: w.kb, Domain: "city", Limit: 3})
		if w.check(err); !reflect.DeepEqual(latest.Imports, history.Imports[2:5]) {
			t.Errorf("the latest three of one domain: %+v", latest)
		}
	})
}
