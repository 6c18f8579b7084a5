package contract

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func TestHolds(t *testing.T) {
	const faulty = h + "a,0,b\nc,0,\nd,9,\n"
	eachStore(t, func(t *testing.T, store *world) {
		held := func(name string) (w *world, id, mendedName, mended string) {
			w = store.in(t, name)
			id = w.is(w.load(faulty, "on_error: redirect"), kb.StateHeld).ImportID
			mendedName, mended = w.rejectsName, strings.Replace(w.rejects, "d,9", "d,0", 1)
			w.says(w.is(w.load(h+"a,0,b\nx,0,\n", ""), kb.StatePending).Publication.Reason, id, "held")
			w.holds(catalog.Published, "")
			return w, id, mendedName, mended
		}

		w, _, _, _ := held("the fixed original")
		w.is(w.load(strings.Replace(faulty, "d,9", "d,1", 1), ""), kb.StatePublished)
		w.holds(catalog.Published, "a b>a c d! x")

		w, _, name, mended := held("the fixed rejects")
		w.domain = "Other"
		w.is(w.run(w.request(name, mended, "")), kb.StatePending)
		w.domain = "City"
		w.is(w.run(w.request(name, mended, "")), kb.StatePublished)

		w, _, name, mended = held("rejects of rejects")
		w.is(w.run(w.request(name, mended+"e,9,,\n", "on_error: redirect")), kb.StateHeld)
		w.is(w.run(w.request(w.rejectsName, strings.Replace(w.rejects, "e,9", "e,0", 1), "")), kb.StatePublished)

		w, _, _, _ = held("always")
		w.is(w.load(h, "publish: always"), kb.StatePublished)

		w, id, name, mended := held("a discarded fix")
		mend := w.run(w.request(name, mended, "publish: never"))
		_, err := w.Discard(w.ctx, w.kb, id, "tester")
		w.refuses(err, "not the latest")
		_, err = w.Discard(w.ctx, w.kb, mend.ImportID, "tester")
		w.check(err)
		w.says(w.load(h+"y,0,\n", "").Publication.Reason, id)
	})
}

func TestThePublishStepAndTaskAreSafeToRepeat(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		first := w.load(h+"a,0,\n", "")
		waiting, _, _ := importer.Run(w.ctx, w.Catalog, w.request("b.csv", h+"b,0,\n", ""))
		again, err := w.PublishImport(w.ctx, first.ImportID)
		w.check(err)
		w.says(again.Publication.Reason, "already published in version 1")
		_, err = w.Discard(w.ctx, w.kb, "", "tester")
		w.check(err)
		w.load(h+"c,0,\n", "publish: never")
		again, err = w.PublishImport(w.ctx, waiting.ImportID)
		w.check(err)
		w.says(w.is(again, kb.StateDiscarded).Publication.Reason, "discarded")
		w.holds(catalog.Published, "a")

		for _, want := range []string{"published in version 2", "nothing new"} {
			release, err := w.Publish(w.ctx, "GEO", "tester", false)
			w.check(err)
			w.says(release.Publication.Reason, want)
		}
		_, err = w.Publish(w.ctx, w.kb, "tester", true)
		w.refuses(err, "nothing to publish")
		_, err = w.PublishImport(w.ctx, "unknown")
		w.refuses(err, "no import")
	})
}

func TestRepeatsAndLateEvents(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		request := w.request("a.csv", h+"a,9,\n", "")
		request.ID = "same"
		w.is(w.run(request), kb.StateFailed)
		request.Source = w.request("a.csv", h+"a,0,\n", "").Source
		if result, repeat, _ := importer.Run(w.ctx, w.Catalog, request); !repeat || result.Rows.Rejected != 1 {
			t.Fatalf("a repeat gave %+v", result)
		}
		request.Rerun = true
		if first, second := w.is(w.run(request), kb.StatePublished), w.run(request); first != second {
			t.Fatalf("%+v, then %+v", first, second)
		}

		start := time.Now().Add(time.Hour)
		drop := func(name, row, mode string, second int, sequencer string, want kb.State) {
			t.Helper()
			request := w.request(name, h+row, "allow_shrink: true; mode: "+mode)
			request.Event = &importer.Event{Time: start.Add(time.Duration(second) * time.Second), Sequencer: sequencer}
			w.is(w.run(request), want)
		}
		drop("u.csv", "a,1,", "update", 10, "0100", kb.StatePublished)
		drop("u.csv", "a,2,", "update", 11, "FF", kb.StateSkipped) // the sequencer outranks the clock
		drop("v.csv", "b,0,", "update", 5, "01", kb.StatePublished)
		drop("all.csv", "c,0,", "replace", 20, "02", kb.StatePublished)
		drop("r.csv", "c,0,", "remove", 19, "FFFF", kb.StateSkipped)
		drop("all2.csv", "x,0,", "replace", 19, "03", kb.StateSkipped)
		drop("all.csv", "d,0,", "add", 1, "01", kb.StatePublished)
		w.holds(catalog.Published, "c d")
	})
}

func TestUnsavedRejectsStopTheImport(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		request := w.request("a.csv", h+"a,0,\nb,9,\n", "on_error: redirect")
		request.Rejects = func(context.Context, importer.RejectsFile, func(io.Writer) error) (string, error) {
			return "", io.ErrUnexpectedEOF
		}
		if _, _, err := importer.Run(w.ctx, w.Catalog, request); !errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, kb.ErrStore) {
			t.Fatalf("got %v", err)
		}
		w.holds(catalog.Draft, "")
	})
}

func TestRulesBelongToAVersion(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load(h+"aa,0,\n", "rules: {max_length: 2}")
		w.is(w.load(h+"bbb,0,\n", ""), kb.StateFailed)
		w.is(w.load(h, "rules: {}; publish: never"), kb.StateHeld)
		_, err := w.Discard(w.ctx, w.kb, "", "tester")
		w.check(err)
		w.is(w.load(h+"bbb,0,\n", ""), kb.StateFailed)
		w.is(w.load(h+"bbb,0,\n", "rules: {max_length: 3}"), kb.StatePublished)
		_, err = w.Rollback(w.ctx, w.kb, 1, "tester")
		w.check(err)
		w.is(w.load(h+"bbb,0,\n", ""), kb.StateFailed)
	})
}

func TestTheViewShowsWhatIsPublished(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(h+"York,0,NYC\n", "")
		w.load(h+"NYC,1,\nUlm,0,\n", "mode: update; publish: never")
		var rows, version int
		var knowledgeBase, domain, correctTo string
		w.check(testkit.Connect(t, w.location).QueryRow(testkit.SQL(w.location, `SELECT (SELECT COUNT(*) FROM dqs.published_values),
			knowledge_base, domain, correct_to, version FROM dqs.published_values WHERE value = 'NYC' AND type = 2`)).
			Scan(&rows, &knowledgeBase, &domain, &correctTo, &version))
		if rows != 2 || knowledgeBase+domain+correctTo != "GeoCityYork" || version != 1 {
			t.Fatal(rows, knowledgeBase, domain, correctTo, version)
		}
	})
}
