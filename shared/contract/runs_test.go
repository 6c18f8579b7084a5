package contract

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func (w *world) cleansing(run string) cleanse.Request {
	return cleanse.Request{KnowledgeBase: w.kb, Map: []cleanse.Mapping{{Column: "City", Domain: w.domain}}, InputName: "a.csv", Run: run}
}

func (w *world) tryCleanse(request cleanse.Request, content string) (cleanse.Result, error) {
	return cleanse.Run(w.ctx, w.Catalog, request, strings.NewReader(content), io.Discard)
}

func (w *world) mustCleanse(request cleanse.Request, content string) cleanse.Result {
	w.t.Helper()
	result, err := w.tryCleanse(request, content)
	w.check(err)
	return result
}

func (w *world) record(run, content string) cleanse.Result {
	w.t.Helper()
	return w.mustCleanse(w.cleansing(run), content)
}

func (w *world) runs(name string) []cleanse.RecordedRun {
	w.t.Helper()
	page, err := cleanse.Runs(w.ctx, w.Catalog, cleanse.RunFilter{KnowledgeBase: w.kb, Name: name, Limit: 100})
	w.check(err)
	return page.Runs
}

type queued struct {
	value, suggestion string
	count             int
}

func (w *world) queue() (queue []queued) {
	w.t.Helper()
	var file bytes.Buffer
	_, err := cleanse.WriteQueue(w.ctx, w.Catalog, cleanse.QueueRequest{KnowledgeBase: w.kb, Domain: w.domain, NoBOM: true}, &file)
	w.check(err)
	rows, err := csv.NewReader(&file).ReadAll()
	w.check(err)
	for _, row := range rows[1:] {
		count, _ := strconv.Atoi(row[3])
		queue = append(queue, queued{row[0], row[2], count})
	}
	return queue
}

// waits takes the queue as "Ulm:2 Bon>Bonn:1".
func (w *world) waits(want string) {
	w.t.Helper()
	var got []string
	for _, q := range w.queue() {
		got = append(got, fmt.Sprint(strings.TrimSuffix(q.value+">"+q.suggestion, ">"), ":", q.count))
	}
	if strings.Join(got, " ") != want {
		w.t.Fatalf("the queue is %q, want %q", got, want)
	}
}

func (w *world) editInDraft(edits ...catalog.Edit) {
	w.t.Helper()
	write := w.write()
	write.Publish = kb.Never
	_, err := w.Edit(w.ctx, write, w.domain, edits...)
	w.check(err)
}

func TestARunKeepsItsCountsAndTheViewHasThem(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(h+"Bonn,0,Bon\ntbd,1,\nDQS_NULL,0,n/a\n", "")
		request := w.cleansing("nightly")
		request.Map = append(request.Map, cleanse.Mapping{Column: "born", Domain: "City"})
		w.mustCleanse(w.cleansing(""), "City\nKiel\n")
		w.mustCleanse(request, "Born,City\n"+strings.Repeat("Bonn,Bon\n,Ulm\nn/a,tbd\n", 1000))
		run := w.runs("")[0]
		got := fmt.Sprint(len(w.runs("")), run.Name, run.Version, run.Rows, run.Passed, run.Counts, run.Columns)
		w.says(got, "1nightly1 3000 true {0 1000 1000 0 1000} map[Born:{City {2000 1000 0 0 0} 2000} City:{City {0 1000 1000 0 1000} 0}]")
		w.waits("Ulm:1000")
		inView := `dqs.run_columns WHERE knowledge_base = 'Geo' AND name = 'nightly' AND version = 1 AND [rows] = 3000 AND passed = 1
			AND [at] >= '` + run.At.Format("2006-01-02T15:04:05") + `' AND [at] < '` + run.At.Add(time.Second).Format("2006-01-02T15:04:05") + `'
			AND (column_name = 'Born' AND blank = 2000 AND correct = 2000 OR column_name = 'City' AND [new] = 1000 AND invalid = 1000)`
		if w.count(inView) != 2 || time.Since(run.At).Abs() > time.Hour {
			t.Errorf("the view has %d such rows of a run at %v", w.count(inView), run.At)
		}
	})
}

func TestARepeatedRequestIsRecordedOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\nBonn\n", "")
		request := w.cleansing("nightly")
		request.RequestID, request.FailIf = "monday", []string{"rows<2"}
		for range 2 {
			if result, err := w.tryCleanse(request, "City\nUlm\n"); kb.ReasonOf(err) != "gate-failed" || *result.Passed {
				t.Fatal(result, err)
			}
		}
		w.says(fmt.Sprint(len(w.runs("")), w.runs("")[0].Passed, w.runs("")[0].Failures), "1 false [{rows<2 1 1 2}]")
		w.waits("Ulm:1")

		// The attempt whose rows get out is the one that counts, and no later one replaces it.
		w.mustCleanse(request, "City\nUlm\nUlm\n")
		w.says(fmt.Sprint(w.mustCleanse(request, "City\nUlm\nUlm\nUlm\nHof\n").Warnings), "already recorded")
		w.says(fmt.Sprint(len(w.runs("")), w.runs("")[0].Passed, w.runs("")[0].Rows), "1 true 2")
		w.waits("Ulm:2")

		request.Run = "another job of that night"
		w.mustCleanse(request, "City\nUlm\nHof\n")
		w.waits("Ulm:3 Hof:1")

		w.breakNextCommit(true, func() {})
		w.record("with no id", "City\nHof\n")
		w.breakNextCommit(false, func() {})
		w.record("with no id", "City\nHof\n")
		if got := len(w.runs("with no id")); got != 2 {
			t.Errorf("%d runs after a lost answer and a failed commit", got)
		}
	})
}

func TestRunsAtOnceLoseNoCount(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\nBonn\n", "")
		var calls sync.WaitGroup
		for i := range 8 {
			calls.Go(func() {
				request := w.cleansing(fmt.Sprint("job ", i/2))
				request.RequestID = "monday"
				if _, err := w.tryCleanse(request, "City\nHof\n"+strings.Repeat("Ulm\n", 1+i/2)); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		w.waits("Ulm:10 Hof:4")
		if got := len(w.runs("")); got != 4 {
			t.Errorf("%d runs", got)
		}
	})
}

func TestRecordingDoesNotWaitForAnImport(t *testing.T) {
	w := open(t, testkit.SQLServer(t))
	w.load("Value\nBonn\n", "")
	recorder := open(t, w.location)
	// The import has its lock and has written its rows until the run has ended.
	store.Behind(w.Catalog).InterceptCommits(func(tx *sql.Tx) error {
		recorder.record("nightly", "City\nUlm\n")
		return tx.Commit()
	})
	w.load("Value\nKiel\n", "publish: never")
	recorder.waits("Ulm:1")
}

func TestARunThatCannotBeRecordedFailsAndCanBeRepeated(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\nBonn\n", "")
		s := store.Behind(w.Catalog)
		s.InterceptCommits(func(*sql.Tx) error { return errors.New("the disk is on fire") })
		_, err := w.tryCleanse(w.cleansing("nightly"), "City\nUlm\n")
		if w.says(fmt.Sprint(err), "was not recorded"); !errors.Is(err, kb.ErrStore) || len(w.runs("")) != 0 {
			t.Error(err, w.runs(""))
		}
		w.waits("")
		s.InterceptCommits((*sql.Tx).Commit)
		w.record("nightly", "City\nUlm\n")
		w.waits("Ulm:1")
	})
}

func TestADeletedKnowledgeBaseTakesItsRunsAndQueuesAlong(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\nBonn\n", "publish: never")
		request := w.cleansing("trial")
		request.Draft = true
		w.mustCleanse(request, "City\nUlm\n")
		w.discard("")
		_, err := w.DropKnowledgeBase(w.ctx, w.kb, "tester")
		w.check(err)
		if left := w.count("dqs.runs") + w.count("dqs.run_counts") + w.count("dqs.queued_values"); left != 0 {
			t.Errorf("%d rows are left", left)
		}
	})
}
