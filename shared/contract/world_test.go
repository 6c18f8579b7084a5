// Package contract is the suite that every store must pass. It always runs on
// SQLite, and on the server in DQS_TEST_SQLSERVER too.
package contract

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

const h = "LeadingValue,Type,Synonym\n"

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world is one knowledge base in a store, with the last rejects file.
type world struct {
	t                    failer
	ctx                  context.Context
	location, kb, domain string
	*catalog.Catalog
	db                   *sql.DB
	rejectsName, rejects string
}

func open(t *testing.T, location string) *world {
	t.Helper()
	c, err := catalog.Open(t.Context(), location, catalog.Options{Create: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return &world{t: t, ctx: t.Context(), location: location, kb: "Geo", domain: "City", Catalog: c, db: testkit.Connect(t, location)}
}

func eachStore(t *testing.T, test func(t *testing.T, w *world)) {
	testkit.EachStore(t, func(t *testing.T, location string) { test(t, open(t, location)) })
}

// in returns the same store as seen by another test, in a knowledge base of its own.
func (w *world) in(t failer, knowledgeBase string) *world {
	other := *w
	other.t, other.kb = t, knowledgeBase
	return &other
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

// request takes settings as the lines of a settings file, with "; " between them.
func (w *world) request(name, content, settings string) importer.Request {
	w.t.Helper()
	config, err := kb.ParseConfig("test", []byte(strings.ReplaceAll(settings, "; ", "\n")))
	w.check(err)
	return importer.Request{
		KnowledgeBase: w.kb, Domain: w.domain, Actor: "tester", Settings: config.Over(kb.Settings{Create: new(true)}),
		Source: importer.File(name, func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }),
		Rejects: func(_ context.Context, file importer.RejectsFile, write func(io.Writer) error) (string, error) {
			var b bytes.Buffer
			err := write(&b)
			w.rejectsName, w.rejects = file.Name, b.String()
			return file.Name, err
		},
	}
}

// run imports and then takes the publish step, as the command and the workflow do.
func (w *world) run(request importer.Request) kb.Result {
	w.t.Helper()
	w.rejectsName, w.rejects = "", ""
	result, _, err := importer.Run(w.ctx, w.Catalog, request)
	if w.check(err); result.State == kb.StatePending {
		result, err = w.PublishImport(w.ctx, result.ImportID)
		w.check(err)
	}
	return result
}

func (w *world) load(content, settings string) kb.Result {
	w.t.Helper()
	return w.run(w.request("file.csv", content, settings))
}

func (w *world) export(revision catalog.Revision, format kb.Format) string {
	w.t.Helper()
	var b bytes.Buffer
	_, err := w.Export(w.ctx, &b, catalog.ExportRequest{KnowledgeBase: w.kb, Domain: w.domain, Revision: revision, Format: format})
	if problem := kb.AsProblem(err); problem == nil || problem.Code != kb.NotFound {
		w.check(err)
	}
	return b.String()
}

func (w *world) values(revision catalog.Revision) (values []kb.Value) {
	w.t.Helper()
	for line := range strings.Lines(w.export(revision, kb.JSONL)) {
		var v kb.Value
		w.check(json.Unmarshal([]byte(line), &v))
		values = append(values, v)
	}
	return values
}

// withPins is values, by way of small pages, since an export has no pins.
func (w *world) withPins(revision catalog.Revision) (values []kb.Value) {
	w.t.Helper()
	for filter, more := (catalog.ValueFilter{Limit: 60}), true; more; more = filter.After != "" {
		page, err := w.FindValues(w.ctx, w.place(revision), filter)
		w.check(err)
		values, filter.After = append(values, page.Values...), page.Next
	}
	return values
}

func (w *world) place(revision catalog.Revision) catalog.Place {
	return catalog.Place{KnowledgeBase: w.kb, Domain: w.domain, Revision: revision}
}

// show writes values as "Correct Error! Invalid? synonym>leader".
func show(values []kb.Value) string {
	var shown []string
	for _, v := range values {
		mark := []string{"", "!", "?"}[v.Type]
		if v.CorrectTo != "" && v.Type == kb.Invalid {
			mark = ""
		}
		if v.CorrectTo != "" {
			mark += ">" + v.CorrectTo
		}
		shown = append(shown, v.Text+mark)
	}
	return strings.Join(shown, " ")
}

func (w *world) holds(revision catalog.Revision, want string) {
	w.t.Helper()
	if got := show(w.values(revision)); got != want {
		w.t.Fatalf("revision %d holds %q, want %q", revision, got, want)
	}
}

func (w *world) says(got string, want ...string) {
	w.t.Helper()
	for _, piece := range want {
		if !strings.Contains(got, piece) {
			w.t.Fatalf("want %q in %q", piece, got)
		}
	}
}

func (w *world) is(result kb.Result, state kb.State) kb.Result {
	w.t.Helper()
	if result.State != state {
		w.t.Fatalf("want the state %s: %+v", state, result)
	}
	return result
}

func (w *world) refuses(err error, want string) {
	w.t.Helper()
	if kb.AsProblem(err) == nil {
		w.t.Fatalf("want a Problem, got %v", err)
	}
	w.says(err.Error(), want)
}

func (w *world) status() catalog.Status {
	w.t.Helper()
	all, err := w.Status(w.ctx, w.kb)
	w.check(err)
	return all[0]
}

// stands checks the states of the draft's imports.
func (w *world) stands(want string) {
	w.t.Helper()
	var states []string
	for _, i := range w.status().Draft {
		states = append(states, string(i.State))
	}
	if got := strings.Join(states, " "); got != want {
		w.t.Fatalf("the draft is %q, want %q", got, want)
	}
}

func (w *world) diff() catalog.Diff {
	w.t.Helper()
	diff, err := w.Diff(w.ctx, w.kb, catalog.Published, catalog.Draft)
	w.check(err)
	return diff
}

func (w *world) discard(importID string) []catalog.Import {
	w.t.Helper()
	discarded, err := w.Discard(w.ctx, w.kb, importID, "tester")
	w.check(err)
	return discarded.Imports
}

func (w *world) exec(statement string) {
	w.t.Helper()
	_, err := w.db.Exec(testkit.SQL(w.location, statement))
	w.check(err)
}

func (w *world) count(from string) (n int) {
	w.t.Helper()
	w.check(w.db.QueryRow(testkit.SQL(w.location, "SELECT COUNT(*) FROM "+from)).Scan(&n))
	return n
}
