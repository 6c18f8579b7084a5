package bulk_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"dqs/shared/bulk"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

const (
	drop      = "drop"
	runName   = "december"
	partBytes = 4 << 10
)

// world is a store whose first version of Geo has its snapshot, and the buckets.
type world struct {
	t     *testing.T
	store *catalog.Catalog
	files folder
}

func newWorld(t *testing.T) world {
	store, err := catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	w := world{t, store, folder(t.TempDir())}
	w.check(err)
	t.Cleanup(func() { _ = store.Close() })
	w.publish("Value,Synonym\nKöln,Cologne\nBonn,\n")
	return w
}

func (w world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) publish(cities string) {
	ctx := w.t.Context()
	source := importer.File("cities.csv", func(context.Context) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(cities)), nil
	})
	_, _, err := importer.Run(ctx, w.store, importer.Request{
		KnowledgeBase: "Geo", Domain: "City", Settings: kb.Settings{Create: new(true)}, Source: source,
	})
	w.check(err)
	_, err = w.store.Publish(ctx, "Geo", "tester", true)
	w.check(err)
	w.check(w.store.WriteSnapshots(ctx, w.files, func(catalog.Snapshot) error { return nil }))
}

func (w world) put(key, content string) { w.check(w.files.write(drop, key, []byte(content))) }

func (w world) get(key string) string {
	content, _, err := w.files.read(results, key)
	w.check(err)
	return string(content)
}

// orders has cells with line breaks in them, at which a file must not be split.
func orders(rows int) string {
	towns := []string{"Bonn", "cologne", "Ulm", "", "KÖLN", "Ulm", "Kiel"}
	var content strings.Builder
	content.WriteString("Order,Town,Note\n")
	for row := range rows {
		fmt.Fprintf(&content, "%d,%s,\"ring twice,\nand say \"\"hello\"\"\"\n", row, towns[row%len(towns)])
	}
	return content.String()
}

func request() bulk.Request {
	return bulk.Request{
		Bucket: drop, Prefix: "orders", KnowledgeBase: "geo", Map: map[string]string{"Town": "City"},
		NoBOM: true, PartBytes: partBytes,
	}
}

// worker is a new one for each step, since the steps may share nothing but files.
func (w world) worker() *bulk.Runner { return &bulk.Runner{Storage: w.files} }

// begin takes a run as far as the pieces to cleanse.
func (w world) begin(request bulk.Request) (pieces []int) {
	w.t.Helper()
	large, err := w.worker().Plan(w.t.Context(), runName, request)
	w.check(err)
	for _, file := range large {
		w.check(w.worker().Split(w.t.Context(), runName, file))
	}
	pieces, err = w.worker().Gather(w.t.Context(), runName)
	w.check(err)
	return pieces
}

// report is report.json, as a user's program would read it.
type report struct {
	bulk.Summary
	Failed []struct {
		Key, Error string
		ErrorCode  kb.Code
	}
	Cleansed []struct {
		Key, Unsplit string
		Rows         int
		Outputs      []string
	}
	SkippedKeys []string
}

// finish cleanses those pieces, and ends the run.
func (w world) finish(pieces []int) (r report) {
	w.t.Helper()
	for _, piece := range pieces {
		_, err := w.worker().Cleanse(w.t.Context(), runName, piece)
		w.check(err)
	}
	summary, err := w.worker().Report(w.t.Context(), runName)
	w.check(err)
	w.check(json.Unmarshal([]byte(w.get(summary.Report)), &r))
	equal(w.t, "the report's summary", r.Summary, summary)
	return r
}

// joined returns CSV outputs as one file, with one header.
func (w world) joined(outputs []string) (all string) {
	for i, key := range outputs {
		header, rows, _ := strings.Cut(w.get(key), "\n")
		if i == 0 {
			all = header + "\n"
		}
		all += rows
	}
	return all
}

// outputs returns the keys in the run's folder of rows.
func (w world) outputs(r report) []string {
	keys, err := w.files.keys(results, r.Output)
	w.check(err)
	return keys
}

// cleansedAlone is what package cleanse makes of a file, from the database and in one go.
func (w world) cleansedAlone(content string, version int) (rows, newValues string, result cleanse.Result) {
	var output, unknown strings.Builder
	result, err := cleanse.Run(w.t.Context(), w.store, cleanse.Request{
		KnowledgeBase: "Geo", Version: version, Map: []cleanse.Mapping{{Column: "Town", Domain: "City"}},
		InputName: "orders.csv", NoBOM: true,
		NewValues: func(_ string, write func(io.Writer, string) error) error { return write(&unknown, "City.csv") },
	}, strings.NewReader(content), &output)
	w.check(err)
	return output.String(), unknown.String(), result
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %.600s, want %.600s", what, fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
	}
}
