package api

import (
	"bytes"
	"context"
	"fmt"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"dqs/shared/console"
	"dqs/shared/internal/role"
	"dqs/shared/testkit"

	"github.com/danielgtaylor/huma/v2"
)

// everyRoute has a request to Geo for each route, with its least role and the status that this role gets.
var everyRoute = []struct {
	request string
	least   role.Role
	status  int
}{
	{"GET /healthz", role.Nobody, 200},
	{"GET /knowledge-bases?kb=Geo", role.Viewer, 200},
	{"GET /versions?kb=Geo", role.Viewer, 200},
	{"GET /draft?kb=Geo", role.Viewer, 200},
	{"GET /runs?kb=Geo", role.Viewer, 200},
	{"GET /values?kb=Geo&domain=City", role.Viewer, 200},
	{"GET /value?kb=Geo&domain=City&value=nyc", role.Viewer, 200},
	{`POST /cleanse {"knowledgeBase":"Geo","map":{"City":"City"},"records":[{"City":"NYC"}]}`, role.Viewer, 200},
	{`POST /entities/find {"knowledgeBase":"Geo","entities":"Customers","fields":{"First":"Margaret","Last":"Thornbury"}}`, role.Viewer, 200},
	{"GET /entity?kb=Geo&entities=Customers&key=a", role.Viewer, 200},
	{edits(`{"op":"set","value":"Ulm"}`), role.Editor, 200},
	{`POST /publish {"knowledgeBase":"Geo","ifDraft":"stale"}`, role.Publisher, 409},
}

func TestEveryRouteHasAnEntry(t *testing.T) {
	listed := map[string]bool{}
	for _, route := range everyRoute {
		parts := strings.FieldsFunc(route.request, func(r rune) bool { return r == ' ' || r == '?' })
		listed[parts[0]+" "+parts[1]] = true
	}
	for path, item := range newServer(Options{}).description.OpenAPI().Paths {
		for _, operation := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if operation != nil && !listed[operation.Method+" "+strings.TrimPrefix(path, root)] {
				t.Errorf("everyRoute lacks %s %s", operation.Method, path)
			}
		}
	}
}

// consoleCookie is that of a publisher's session, which the console itself accepts.
func (s *site) consoleCookie() string {
	files, err := console.Folder(s.t.TempDir())
	must(s.t, err)
	pages, err := console.New(console.Options{Store: s.server.Store, Files: files, Access: console.Access{
		URL: "http://127.0.0.1:8080", Token: "entrance", User: "steward",
		Key: func(context.Context) ([]byte, error) { return bytes.Repeat([]byte("k"), 64), nil },
	}})
	must(s.t, err)
	defer pages.Close()
	redirect, entered, home := httptest.NewRecorder(), httptest.NewRecorder(), httptest.NewRecorder()
	pages.ServeHTTP(redirect, httptest.NewRequest(get, pages.Entrance(), nil))
	pages.ServeHTTP(entered, httptest.NewRequest(get, "http://127.0.0.1:8080"+redirect.Header().Get("Location"), nil))
	r := httptest.NewRequest(get, "http://127.0.0.1:8080/", nil)
	for _, cookie := range entered.Result().Cookies() {
		r.AddCookie(cookie)
	}
	if pages.ServeHTTP(home, r); !strings.Contains(home.Body.String(), "Payroll") {
		s.t.Fatalf("the cookie opens no page: %d", home.Code)
	}
	return "Cookie: " + r.Header.Get("Cookie")
}

func TestEveryRouteWithEveryKindOfCaller(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		customers, cookie := []string{"Customers"}, s.consoleCookie()
		foreign := s.newToken("foreign", "publisher", Scope{KnowledgeBases: []string{"Payroll"}, Entities: customers})
		tokens := map[role.Role]string{}
		for held := role.Viewer; held <= role.Publisher; held++ {
			tokens[held] = s.newToken(held.String(), held.String(), Scope{KnowledgeBases: []string{"GEO"}, Entities: customers})
		}
		for _, route := range everyRoute {
			for held, token := range tokens {
				if held < route.least {
					s.send(token, route.request).is(403, "role-too-low")
				} else {
					s.send(token, route.request).is(route.status)
				}
			}
			if route.least == role.Nobody {
				s.send("", route.request).is(route.status)
				continue
			}
			s.send("", route.request).is(401, "bad-token")
			s.send("", route.request, cookie).is(401)
			s.send(s.token+"x", route.request).is(401)
			s.send("", route.request+"&unknown=,").is(401)
			outside := s.send(foreign, route.request).is(404)
			missing := s.send(s.token, strings.ReplaceAll(route.request, "Geo", "Atlantis")).is(404)
			if outside.Body.String() != missing.Body.String() || strings.Contains(missing.Body.String(), "Payroll") {
				t.Errorf("%s tells what exists: %s%s", route.request, outside.Body, missing.Body)
			}
		}
	})
}

func TestATokenLearnsNoNameOutsideItsScope(t *testing.T) {
	s := newSite(t, testkit.SQLite(t))
	token := s.newToken("geo", "viewer", Scope{KnowledgeBases: []string{"Geo"}, Entities: []string{"Customers", "Planned"}})
	if listed := s.send(token, "GET /knowledge-bases?limit=1").is(200, `"Geo"`); listed.text("next") != "" {
		t.Error("the list hints at more:", listed.Body)
	}
	outside := s.send(token, "GET /entity?kb=Geo&entities=Suspects&key=a").is(404).Body.String()
	if missing := s.send(token, "GET /entity?kb=Geo&entities=Planned&key=a").Body.String(); missing != outside || strings.Contains(missing, "Suspects") {
		t.Error(outside, missing)
	}
	s.send(token, "GET /entity?kb=Payroll&entities=Customers&key=a").is(404)
	s.send(s.newToken("no sets", "publisher", Scope{}), "GET /entity?kb=Geo&entities=Customers&key=a").is(404)
	// A second key in another case must not get past the check of the first.
	s.send(token, `POST /cleanse {"knowledgeBase":"Geo","KNOWLEDGEBASE":"Payroll","map":{"G":"Grade"},"records":[]}`).is(422)
}

func TestAnExpiredOrRevokedTokenIsRefused(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		const request = "GET /versions?kb=Geo"
		for days, status := range map[int]int{-1: 401, 1: 200} {
			wanted := Token{Name: fmt.Sprint("for ", days), Role: "viewer", ExpiresAt: new(time.Now().AddDate(0, 0, days))}
			_, secret, err := CreateToken(t.Context(), s.store, wanted)
			must(t, err)
			s.send(secret, request).is(status)
		}
		s.ask(request).is(200)
		_, err := RevokeToken(t.Context(), s.store, "APP")
		must(t, err)
		successor := s.newToken("app", "viewer", Scope{})
		time.Sleep(2100 * time.Millisecond)
		s.ask(request).is(401)
		s.send(successor, request).is(200)
	})
}

func TestAFaultShowsOnlyAReferenceAndLogsNoToken(t *testing.T) {
	location := testkit.SQLite(t)
	s := newSite(t, location)
	var stored string
	must(t, testkit.Connect(t, location).QueryRow("SELECT hash || name || scope FROM dqs_api_tokens").Scan(&stored))
	_, err := testkit.Connect(t, location).Exec("DROP TABLE dqs_run_counts; DROP TABLE dqs_runs")
	must(t, err)
	got := s.ask("GET /runs?kb=Geo").is(500)
	reference := regexp.MustCompile(`reference=(\w+)`).FindStringSubmatch(s.log.String())
	if got.is(500, reference[1]); strings.Contains(got.Body.String(), "dqs_runs") || strings.Contains(s.log.String()+stored, s.token[4:]) {
		t.Error(got.Body, &s.log)
	}
}
