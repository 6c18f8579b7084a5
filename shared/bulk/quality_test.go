package bulk_test

import (
	"strings"
	"testing"

	"dqs/shared/bulk"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

func TestTheTotalsAreJudgedAndRecordedOnce(t *testing.T) {
	for condition, passes := range map[string]bool{"Town:blank>101": true, "Town:blank>100": false} {
		w, named := newWorld(t), request()
		w.put("orders/a.csv", orders(700))
		w.put("orders/b.csv", orders(7))
		w.put("orders/empty.csv", "")
		named.RunName, named.FailIf = new("nightly"), []string{condition}
		pieces := w.begin(named)
		w.finish(pieces)
		r := w.finish(nil) // as after a redrive
		equal(t, "passed", *r.Passed, passes)
		equal(t, "has outputs", len(w.outputs(r)) > 0, passes)
		equal(t, "names outputs", len(r.Cleansed[0].Outputs) > 0, passes)
		for range 2 {
			w.check(bulk.Record(t.Context(), w.store, w.files, runName))
		}
		page, err := cleanse.Runs(t.Context(), w.store, cleanse.RunFilter{KnowledgeBase: "Geo"})
		w.check(err)
		runs := page.Runs
		equal(t, "runs, rows and blanks", []int{len(runs), runs[0].Rows, runs[0].Columns["Town"].Blank}, []int{1, 707, 101})
		equal(t, "recorded as passed", runs[0].Passed, passes)
		var queue strings.Builder
		_, err = cleanse.WriteQueue(t.Context(), w.store, cleanse.QueueRequest{KnowledgeBase: "Geo", Domain: "City", NoBOM: true}, &queue)
		w.check(err)
		equal(t, "the queue", queue.String(), w.get(r.NewValues["City"]))
	}
}

func TestABadConditionStopsARunBeforeItBegins(t *testing.T) {
	w, bad := newWorld(t), request()
	w.put("orders/a.csv", orders(7))
	bad.FailIf = []string{"City:New>0"}
	_, err := w.worker().Plan(t.Context(), runName, bad)
	equal(t, "the reason", kb.ReasonOf(err), "bad-condition")
}

func TestARunOfWhichNoFileCanBeReadPassesNoGate(t *testing.T) {
	w, gated := newWorld(t), request()
	w.put("orders/empty.csv", "")
	gated.FailIf = []string{"Invalid>0"}
	r := w.finish(w.begin(gated))
	equal(t, "passed", *r.Passed, false)
	equal(t, "the warnings", r.Warnings, []string{"the totals leave out 1 file that has failed"})
}

func TestAnEmptyNameDoesNotTurnRecordingOff(t *testing.T) {
	w, unnamed := newWorld(t), request()
	w.put("orders/a.csv", orders(7))
	unnamed.RunName = new("")
	_, err := w.worker().Plan(t.Context(), runName, unnamed)
	equal(t, "the reason", kb.ReasonOf(err), "bad-name")
}
