package signin_test

import (
	"bytes"
	"context"
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"dqs/shared/console/internal/access"
	"dqs/shared/console/signin"
	"dqs/shared/internal/role"
	"dqs/shared/testkit/provider"
)

const (
	consoleURL = "http://127.0.0.1:8080" // nothing listens there, since the tests call the handler
	startURL   = "/auth/sign-in?next=%2Fversions"
)

// site is the sign-in handler in front of a running provider.
type site struct {
	t       *testing.T
	config  signin.Access
	handler http.Handler
	log     bytes.Buffer
}

func newSite(t *testing.T, options provider.Options, middleware ...provider.Middleware) *site {
	t.Helper()
	running, err := options.Start(middleware...)
	must(t, err)
	t.Cleanup(func() { _ = running.Shutdown() })
	client := &signin.Provider{Issuer: running.Issuer(), ClientID: running.ClientID, Scopes: []string{provider.Scope}}
	if !options.PublicClient {
		client.ClientSecret = func(context.Context) (string, error) { return running.ClientSecret, nil }
	}
	return newSiteWith(t, signin.Access{Provider: client})
}

func newSiteWith(t *testing.T, config signin.Access) *site {
	t.Helper()
	config.URL = consoleURL
	config.Key = func(context.Context) ([]byte, error) { return bytes.Repeat([]byte("k"), 32), nil }
	s := &site{t: t, config: config}
	var err error
	s.handler, err = signin.New(config, slog.New(slog.NewTextHandler(&s.log, nil)))
	must(t, err)
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func request(ctx context.Context, path string, cookies ...*http.Cookie) *http.Request {
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, consoleURL+path, nil)
	for _, cookie := range cookies {
		r.AddCookie(cookie)
	}
	return r
}

type answer struct{ *httptest.ResponseRecorder }

func (s *site) serve(r *http.Request) answer {
	got := answer{httptest.NewRecorder()}
	s.handler.ServeHTTP(got, r)
	return got
}

// signIn goes to the provider and back as a browser would, and returns the handler's last answer.
func (s *site) signIn(ctx context.Context, start string) answer {
	s.t.Helper()
	begun := s.serve(request(ctx, start))
	if begun.Code != http.StatusSeeOther {
		return begun
	}
	chosen, err := http.NewRequestWithContext(ctx, http.MethodGet, begun.Header().Get("Location")+"&as=viewer", nil)
	must(s.t, err)
	response, err := http.DefaultTransport.RoundTrip(chosen)
	must(s.t, err)
	must(s.t, response.Body.Close())
	callback, err := url.Parse(response.Header.Get("Location"))
	must(s.t, err)
	return s.serve(request(ctx, callback.RequestURI(), begun.Result().Cookies()...))
}

// session is what a console at the same address makes of an answer's cookies.
func (s *site) session(got answer) access.Session {
	s.t.Helper()
	gate, err := access.NewGate(s.config)
	must(s.t, err)
	session, err := gate.Session(request(s.t.Context(), "/", got.Result().Cookies()...))
	must(s.t, err)
	return session
}

// wantFailure checks the page, and that nobody was let in.
func (s *site) wantFailure(got answer, status int, phrases ...string) {
	s.t.Helper()
	if held := s.session(got).Role; got.Code != status || held != role.Nobody {
		s.t.Errorf("got status %d as %s, want %d as nobody", got.Code, held, status)
	}
	for _, phrase := range phrases {
		if !strings.Contains(got.text(), phrase) {
			s.t.Errorf("the page lacks %q:\n%s", phrase, got.text())
		}
	}
}

func (a answer) text() string { return html.UnescapeString(a.Body.String()) }

var retryButton = regexp.MustCompile(`href="([^"]+)">Try again<`)

func (s *site) tryAgain(got answer) answer {
	s.t.Helper()
	link := retryButton.FindStringSubmatch(got.text())
	if link == nil {
		s.t.Fatalf("the page does not offer to try again:\n%s", got.text())
	}
	return s.signIn(s.t.Context(), link[1])
}

func (s *site) wantViewer(got answer) {
	s.t.Helper()
	if held, next := s.session(got).Role, got.Header().Get("Location"); held != role.Viewer || next != "/versions" {
		s.t.Errorf("got %s at %q, want a viewer at /versions:\n%s\n%s", held, next, got.text(), &s.log)
	}
}

// before runs intercept on each request for one of the provider's endpoints. That may answer in its place.
func before(path string, intercept func(http.ResponseWriter, *http.Request) (answered bool)) provider.Middleware {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != path || !intercept(w, r) {
				next.ServeHTTP(w, r)
			}
		})
	}
}
