package tables_test

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/match"
	"dqs/shared/tables"
	"dqs/shared/testkit"
)

// world is a database with users' tables, and a store that knows two cities.
type world struct {
	*testing.T
	url      string
	isServer bool
	db       *sql.DB
	store    *catalog.Catalog
}

func onEachDatabase(t *testing.T, test func(w world)) {
	testkit.EachStore(t, func(t *testing.T, url string) { test(newWorld(t, url)) })
}

func newWorld(t *testing.T, url string) world {
	w := world{T: t, url: url, isServer: testkit.IsServer(url), db: testkit.Connect(t, url)}
	var err error
	w.store, err = catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	w.check(err)
	t.Cleanup(func() { _ = w.store.Close() })
	values := func(context.Context) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("Value,Synonym\nNew York,NYC\nBonn,\n")), nil
	}
	result, _, err := importer.Run(t.Context(), w.store, importer.Request{
		KnowledgeBase: "K", Domain: "City", Settings: kb.Settings{Create: new(true)}, Source: importer.File("a.csv", values),
	})
	w.check(err)
	_, err = w.store.PublishImport(t.Context(), result.ImportID)
	w.check(err)
	return w
}

func (w world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// either returns what fits the database.
func (w world) either(server, sqlite string) string {
	if w.isServer {
		return server
	}
	return sqlite
}

func (w world) exec(statements ...string) {
	w.Helper()
	for _, statement := range statements {
		_, err := w.db.Exec(statement)
		w.check(err)
	}
}

// rows returns a query's result as "a,b;c,NULL".
func (w world) rows(query string) string {
	w.Helper()
	rows, err := w.db.Query(query)
	w.check(err)
	columns, _ := rows.Columns()
	var lines []string
	for rows.Next() {
		cells, targets := make([]sql.NullString, len(columns)), []any{}
		for i := range cells {
			targets = append(targets, &cells[i])
		}
		w.check(rows.Scan(targets...))
		var texts []string
		for _, cell := range cells {
			texts = append(texts, map[bool]string{true: cell.String, false: "NULL"}[cell.Valid])
		}
		lines = append(lines, strings.Join(texts, ","))
	}
	w.check(rows.Err())
	return strings.Join(lines, ";")
}

func (w world) has(query, want string) {
	w.Helper()
	if got := w.rows(query); got != want {
		w.Errorf("%s\n got %.500s\nwant %.500s", query, got, want)
	}
}

func (w world) tableNames() string {
	return w.rows(w.either("SELECT LOWER(name) FROM sys.tables ORDER BY 1", "SELECT lower(name) FROM sqlite_schema WHERE type = 'table' ORDER BY 1"))
}

// request cleanses the column City of a query, or else of a CSV file.
func (w world) request(source string) (cleanse.Request, io.Reader) {
	request := cleanse.Request{KnowledgeBase: "K", Map: []cleanse.Mapping{{Column: "City", Domain: "City"}}, InputName: "in.csv"}
	if strings.HasPrefix(source, "SELECT") {
		request.Query = &tables.Query{URL: w.url, SQL: source}
	}
	return request, strings.NewReader(source)
}

// stage cleanses into a table, and leaves the commit to the caller.
func (w world) stage(source, into string, options tables.Options) (*tables.Load, error) {
	options.Source = source
	load, err := tables.Open(w.Context(), w.url, options)
	if err != nil {
		return nil, err
	}
	w.Cleanup(load.Close)
	request, input := w.request(source)
	if request.Into, err = load.Table(w.Context(), into); err == nil {
		_, err = cleanse.Run(w.Context(), w.store, request, input, nil)
	}
	return load, err
}

func (w world) cleanse(source, into string, options tables.Options) (tables.Written, error) {
	load, err := w.stage(source, into, options)
	if load != nil {
		defer load.Close()
	}
	if err != nil {
		return tables.Written{}, err
	}
	written, err := load.Commit(w.Context())
	return append(written, tables.Written{})[0], err
}

func (w world) mustCleanse(source, into string, options tables.Options) tables.Written {
	w.Helper()
	written, err := w.cleanse(source, into, options)
	w.check(err)
	return written
}

func (w world) refuses(source, into string, options tables.Options, reason string, says ...string) {
	w.Helper()
	_, err := w.cleanse(source, into, options)
	if kb.ReasonOf(err) != reason {
		w.Errorf("%q into %s: got %q, %v; want %s", source, into, kb.ReasonOf(err), err, reason)
	}
	for _, part := range says {
		if !strings.Contains(fmt.Sprint(err), part) {
			w.Errorf("%q is not in: %v", part, err)
		}
	}
}

// match matches on City.
func (w world) match(rowsInto, survivorsInto string, options tables.Options, queries ...string) error {
	load, err := tables.Open(w.Context(), w.url, options)
	w.check(err)
	defer load.Close()
	rows, err := load.Table(w.Context(), rowsInto)
	w.check(err)
	survivors, err := load.Table(w.Context(), survivorsInto)
	if err != nil {
		return err
	}
	var files []match.File
	for _, query := range queries {
		files = append(files, match.File{Name: "query", Query: &tables.Query{URL: w.url, SQL: query}})
	}
	found, err := match.Find(w.Context(), nil, match.Request{On: []cleanse.Mapping{{Column: "City"}}}, files...)
	w.check(err)
	defer found.Close()
	if err = found.WriteRows(w.Context(), match.Output{Table: rows}); err == nil {
		err = found.WriteSurvivors(w.Context(), match.Output{Table: survivors}, match.MostComplete)
	}
	if err == nil {
		_, err = load.Commit(w.Context())
	}
	return err
}

var (
	creating  = tables.Options{}
	appending = tables.Options{IfExists: tables.Append}
	replacing = tables.Options{IfExists: tables.Replace}
)

// verdicts declares the columns that cleansing adds.
const verdicts = `City_Output nvarchar(50), City_Status nvarchar(16), City_Confidence real, City_Reason nvarchar(200), [Record Status] nvarchar(16)`
