package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

// site is an API on a store with the knowledge bases Geo and Payroll. Every answer is checked against the description.
type site struct {
	t       *testing.T
	store   *catalog.Catalog
	server  *server
	schemas *jsonschema.Compiler
	log     bytes.Buffer
	token   string // a publisher's, which reaches the set Customers
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func onEachStore(t *testing.T, test func(*testing.T, *site)) {
	testkit.EachStore(t, func(t *testing.T, location string) { test(t, newSite(t, location)) })
}

func newSite(t *testing.T, location string) *site {
	store, err := catalog.Open(t.Context(), location, catalog.Options{Create: true})
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	s := &site{t: t, store: store, schemas: jsonschema.NewCompiler()}
	s.server = newServer(Options{
		Store: func(context.Context) (*catalog.Catalog, error) { return store, nil }, Log: slog.New(slog.NewTextHandler(&s.log, nil)),
	})
	// The schemas are still closed here, so a field that they lack fails a test.
	s.server.finishDescription()
	encoded, err := json.Marshal(s.server.description.OpenAPI())
	must(t, err)
	description, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	must(t, errors.Join(err, s.schemas.AddResource("openapi.json", description)))

	s.load("Geo", "City", "Value,Synonym\nNew York,NYC\nKöln,Cologne\nBonn,\n")
	s.load("Payroll", "Grade", "Value\nA\n")
	for _, set := range [][2]string{{"Geo", "Customers"}, {"Geo", "Suspects"}, {"Payroll", "Customers"}} {
		request := match.Request{KnowledgeBase: set[0], On: []cleanse.Mapping{{Column: "First"}, {Column: "Last"}}}
		request.Entities = &match.Entities{Name: set[1], Key: "Id"}
		found, err := match.Find(t.Context(), store, request, match.File{Name: "a.csv", Content: strings.NewReader("Id,First,Last\na,Margaret,Thornbury\nb,Oswald,Fairweather\n")})
		must(t, err)
		found.Close()
	}
	s.token = s.newToken("app", "publisher", Scope{Entities: []string{"Customers"}})
	return s
}

// load imports a file, and publishes the draft.
func (s *site) load(knowledgeBase, domain, content string) {
	s.t.Helper()
	open := func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
	result, _, err := importer.Run(s.t.Context(), s.store, importer.Request{
		KnowledgeBase: knowledgeBase, Domain: domain, Source: importer.File("a.csv", open), Settings: kb.Settings{Create: new(true)},
	})
	if err != nil || result.Outcome != kb.Clean {
		s.t.Fatal(result, err)
	}
	_, err = s.store.Publish(s.t.Context(), knowledgeBase, "tester", true)
	must(s.t, err)
}

func (s *site) newToken(name, role string, scope Scope) string {
	_, secret, err := CreateToken(s.t.Context(), s.store, Token{Name: name, Role: role, Scope: scope})
	must(s.t, err)
	return secret
}

type reply struct {
	*httptest.ResponseRecorder
	t    *testing.T
	what string
}

// send takes a request as "POST /path {body}", and headers as "Name: value".
func (s *site) send(token, request string, headers ...string) reply {
	s.t.Helper()
	parts := append(strings.SplitN(request, " ", 3), "")
	r := httptest.NewRequest(parts[0], "/", strings.NewReader(parts[2]))
	r.URL.Path, r.URL.RawQuery, _ = strings.Cut(parts[1], "?")
	if r.URL.Path != healthPath {
		r.URL.Path = root + r.URL.Path
	}
	if token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	got := reply{httptest.NewRecorder(), s.t, fmt.Sprintf("%.300q", request)}
	s.server.mux.ServeHTTP(got, r)
	s.checkIsDescribed(r, got)
	return got
}

func (s *site) ask(request string, headers ...string) reply {
	s.t.Helper()
	return s.send(s.token, request, headers...)
}

func (s *site) checkIsDescribed(r *http.Request, got reply) {
	s.t.Helper()
	at, contentType := "/components/schemas/Problem", failureType
	switch escape := strings.NewReplacer("/", "~1").Replace; got.Code {
	case http.StatusNotModified:
		return
	case http.StatusOK:
		contentType = "application/json"
		at = "/paths/" + escape(r.URL.Path) + "/" + strings.ToLower(r.Method) + "/responses/200/content/application~1json/schema"
	}
	schema, err := s.schemas.Compile("openapi.json#" + at)
	must(s.t, err)
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(got.Body.Bytes()))
	if err := cmp.Or(err, schema.Validate(body)); err != nil || got.Header().Get("Content-Type") != contentType {
		s.t.Errorf("%s: %d as %s, %v:\n%s", got.what, got.Code, got.Header().Get("Content-Type"), err, got.Body)
	}
}

func (r reply) is(status int, parts ...string) reply {
	r.t.Helper()
	isLacking := func(part string) bool { return !strings.Contains(r.Body.String(), part) }
	if r.Code != status || slices.ContainsFunc(parts, isLacking) {
		r.t.Errorf("%s: got %d, want %d with %q:\n%.600s", r.what, r.Code, status, parts, r.Body)
	}
	return r
}

func (r reply) text(field string) string {
	r.t.Helper()
	var fields map[string]any
	must(r.t, json.Unmarshal(r.Body.Bytes(), &fields))
	return fmt.Sprint(fields[field])
}

func edits(list string) string {
	return `POST /edits {"knowledgeBase":"Geo","domain":"City","edits":[` + list + `]}`
}

func (s *site) publish() reply {
	s.t.Helper()
	return s.ask(`POST /publish {"knowledgeBase":"Geo","ifDraft":"` + s.ask("GET /draft?kb=Geo").text("draftId") + `"}`)
}
