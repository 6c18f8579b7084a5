package console

import (
	"context"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/access"
	"dqs/shared/console/internal/serving"
	"dqs/shared/importer"
	"dqs/shared/internal/role"
	"dqs/shared/internal/steward/job"
	"dqs/shared/kb"
	"dqs/shared/testkit"
	"dqs/shared/testkit/provider"
)

// site is a console with a real store and a real provider, and a clock that can be put forward.
type site struct {
	*testing.T
	url      string
	console  *Console
	store    *catalog.Catalog
	provider *mockoidc.MockOIDC
	ahead    atomic.Int64
}

func newSite(t *testing.T, middleware ...func(http.Handler) http.Handler) *site {
	s := &site{T: t}
	var err error
	s.provider, err = provider.Start(middleware...)
	s.must(err)
	t.Cleanup(func() { _ = s.provider.Shutdown() })
	s.store, err = catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	s.must(err)
	t.Cleanup(func() { _ = s.store.Close() })
	files, err := Folder(t.TempDir())
	s.must(err)
	server := httptest.NewUnstartedServer(nil)
	s.url = "http://" + server.Listener.Addr().String()
	s.console, err = New(Options{
		Store: func(context.Context) (*catalog.Catalog, error) { return s.store, nil },
		Files: files,
		Access: Access{
			URL: s.url,
			Key: func(context.Context) ([]byte, error) { return []byte(strings.Repeat("k", 32)), nil },
			Now: func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) },
			Provider: &Provider{
				Issuer: s.provider.Issuer(), ClientID: s.provider.ClientID, Scopes: []string{provider.Scope},
				ClientSecret: func(context.Context) (string, error) { return s.provider.ClientSecret, nil },
			},
		},
	})
	s.must(err)
	server.Config.Handler = s.console
	server.Start()
	t.Cleanup(s.console.Close)
	t.Cleanup(server.Close)
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

type answer struct {
	*http.Response
	body string
}

func (s *site) do(client *http.Client, request *http.Request) answer {
	s.Helper()
	response, err := client.Do(request)
	s.must(err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	s.must(err)
	return answer{response, string(body)}
}

// signIn returns the last answer, and the session if there is one.
func (s *site) signIn(as, next string) (answer, string) {
	s.Helper()
	jar, _ := cookiejar.New(nil)
	client := &http.Client{Jar: jar}
	get := func(address string) answer {
		request, _ := http.NewRequestWithContext(s.Context(), http.MethodGet, address, nil)
		return s.do(client, request)
	}
	last := get(get(s.url+address(signInPath, "next", next)).Request.URL.String() + "&as=" + as)
	own, _ := url.Parse(s.url)
	for _, cookie := range jar.Cookies(own) {
		if strings.Contains(cookie.Name, "session") {
			return last, cookie.String()
		}
	}
	return last, ""
}

func (s *site) session(as string) string {
	_, session := s.signIn(as, "/")
	return session
}

var unfollowing = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// send takes "METHOD /path", and headers' names and values in turn.
func (s *site) send(session, target, form string, headers ...string) answer {
	s.Helper()
	method, path, _ := strings.Cut(target, " ")
	request, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(form))
	s.must(err)
	request.Header.Set("Cookie", session)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	return s.do(unfollowing, request)
}

func (a answer) asksToSignIn() bool {
	return a.StatusCode == http.StatusUnauthorized || strings.HasPrefix(a.Header.Get("Location"), signInPath)
}

// The least roles, written out apart from the routes: a new one fails here until someone has decided.
var leastRoles = map[role.Role]string{
	role.Nobody: "GET /auth/sign-in, GET /auth/callback, /, GET /static/{file}, GET /signed-out",
	role.Viewer: "POST /sign-out, GET /{$}, GET /overview, GET /quality, GET /values, GET /value, GET /domain/history, GET /domain/settings, GET /domain/download, " +
		"POST /domain/download, GET /rejects, GET /rejects/file, GET /job, GET /job/file, POST /job/again, POST /job/cancel, " +
		"GET /review, GET /change, GET /versions, GET /compare, GET /policy, GET /domain/dismissed, GET /domain/rewrite",
	role.Editor: "POST /sample, POST /values, GET /leaders, POST /value, GET /domain/new, POST /domain/new, POST /domain/settings, " +
		"GET /import, POST /import, POST /uploads, PUT /uploads/{id}, POST /rejects, POST /job, " +
		"GET /entities, GET /entities/set, POST /entities/set, GET /entities/entity, POST /entities/entity, " +
		"GET /entities/doubts, POST /entities/doubts, " +
		"GET /cleanse, POST /cleanse, GET /discover, POST /discover, GET /queue, POST /queue, GET /proposals, POST /proposals, GET /match, POST /match, POST /policy, " +
		"POST /domain/dismissed, POST /domain/rewrite",
	role.Publisher: "POST /review, GET /discard, POST /discard, GET /rollback, POST /rollback, GET /kb/delete, POST /kb/delete",
}

func TestEveryRouteChecksTheRoleTheOriginAndTheHost(t *testing.T) {
	s := newSite(t)
	least := map[string]role.Role{}
	for role, patterns := range leastRoles {
		for pattern := range strings.SplitSeq(patterns, ", ") {
			least[pattern] = role
		}
	}
	for _, route := range routes() {
		needed, decided := least[route.pattern]
		if !decided {
			t.Errorf("no role is decided for %s", route.pattern)
		}
		target := strings.NewReplacer("{$}", "", "{file}", "icon.svg", "{id}", job.NewID()).Replace(route.pattern)
		if target == "/" {
			target = "GET /nothing"
		}
		if got := s.send("", target, ""); needed > role.Nobody && !got.asksToSignIn() {
			t.Errorf("%s with no session: %s", target, got.Status)
		}
		var session string
		for held := role.Viewer; held <= role.Publisher; held++ {
			session = s.session(held.String())
			got := s.send(session, target, "")
			if refused := got.StatusCode == http.StatusForbidden; refused != (held < needed) || got.StatusCode >= http.StatusInternalServerError {
				t.Errorf("%s as %s: %s", target, held, got.Status)
			}
			if !strings.Contains(got.Header.Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("%s has no security policy", target)
			}
		}
		for _, foreign := range [][]string{
			{"Host", "evil.example"}, {"Host", strings.Replace(s.url, "http://127.0.0.1", "localhost", 1)},
			{"Origin", "http://127.0.0.1:1"}, {"Origin", "null"},
			{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"}, {"Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "iframe"},
		} {
			if got := s.send(session, target, "", foreign...); !strings.HasPrefix(got.body, "The console does not answer") {
				t.Errorf("%s with %v: %s", target, foreign, got.Status)
			}
		}
		linked := s.send(session, target, "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
		if refused := linked.StatusCode == http.StatusForbidden; refused == strings.HasPrefix(target, "GET") {
			t.Errorf("%s from another site's page: %s", target, linked.Status)
		}
	}
}

func TestASessionMustBeOursWholeAndCurrent(t *testing.T) {
	s, other := newSite(t), newSite(t)
	session := s.session("viewer")
	name, token, _ := strings.Cut(session, "=")
	parts := strings.Split(token, ".")
	claims, _ := base64.RawURLEncoding.DecodeString(parts[1])
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	promoted := encode(strings.Replace(string(claims), `"role":1`, `"role":3`, 1))
	_, foreign, _ := strings.Cut(other.session("publisher"), "=") // even with the same key
	begun := s.send("", "GET "+signInPath, "").Cookies()[0].Value

	for what, forged := range map[string]string{
		"altered": parts[0] + "." + promoted + "." + parts[2], "unsigned": encode(`{"alg":"none"}`) + "." + promoted + ".",
		"foreign": foreign, "a sign-in's": begun, "empty": "",
	} {
		if got := s.send(name+"="+forged, "GET /", ""); !got.asksToSignIn() {
			t.Errorf("%s: %s", what, got.Status)
		}
	}
	for ahead, lasts := range map[time.Duration]bool{access.Lifetime - time.Minute: true, access.Lifetime + time.Minute: false} {
		if s.ahead.Store(int64(ahead)); s.send(session, "GET /", "").asksToSignIn() == lasts {
			t.Errorf("after %v, lasting is not %v", ahead, lasts)
		}
	}
	s.ahead.Store(0)
	if s.send(session, "POST /sign-out", ""); !s.send(session, "GET /", "").asksToSignIn() {
		t.Error("a copy of the cookie outlives the sign-out")
	}
}

func TestASignInIsRefusedUnlessAllOfItHolds(t *testing.T) {
	changing := func(path, key string) func(http.Handler) http.Handler {
		return func(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if query := r.URL.Query(); r.URL.Path == path && query.Has("as") {
					query.Set(key, "another")
					r.URL.RawQuery = query.Encode()
				}
				next.ServeHTTP(w, r)
			})
		}
	}
	foreignKeys := func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != mockoidc.JWKSEndpoint {
				next.ServeHTTP(w, r)
				return
			}
			keys, _ := mockoidc.RandomKeypair(2048)
			encoded, _ := keys.JWKS()
			_, _ = w.Write(encoded)
		})
	}
	late := newSite(t)
	late.provider.FastForward(-time.Hour)
	for says, s := range map[string]*site{
		"none of the groups": newSite(t),
		"another window":     newSite(t, changing(mockoidc.AuthorizationEndpoint, "state")),
		"another sign-in":    newSite(t, changing(mockoidc.AuthorizationEndpoint, "nonce")),
		"signature":          newSite(t, foreignKeys),
		"expired":            late,
	} {
		as := map[bool]string{true: "outsider", false: "publisher"}[says == "none of the groups"]
		if last, session := s.signIn(as, "/"); session != "" || !strings.Contains(last.body, says) {
			t.Errorf("want %q, and no session: %s", says, last.body)
		}
	}
}

func TestASignInLeadsOnlyToOurOwnPages(t *testing.T) {
	s := newSite(t)
	for next, want := range map[string]string{
		"/versions?kb=a+b": "/versions?kb=a+b", "//127.0.0.1:1": "/", `/\127.0.0.1:1`: "/", "http://127.0.0.1:1/": "/", "/\t/127.0.0.1:1": "/", "": "/",
	} {
		if last, _ := s.signIn("viewer", next); last.Request.URL.String() != s.url+want {
			t.Errorf("%q leads to %s", next, last.Request.URL)
		}
	}
}

func TestRequestsHaveLimits(t *testing.T) {
	s := newSite(t)
	editor, upload := s.session("editor"), "PUT /uploads/"+job.NewID()
	for _, step := range []struct {
		target, body string
		want         int
	}{
		{"POST /import", "kb=" + strings.Repeat("x", mostFormBytes), http.StatusRequestEntityTooLarge},
		{"POST /uploads", "bytes=2147483649", http.StatusRequestEntityTooLarge},
		{"PUT /uploads/..%2F..%2Fx", "a", http.StatusNotFound},
		{upload, "a", http.StatusOK},
		{upload, "b", http.StatusConflict},
	} {
		if got := s.send(editor, step.target, step.body); got.StatusCode != step.want {
			t.Errorf("%s: %s", step.target, got.Status)
		}
	}
}

func TestAPersonFetchesOnlyOurFilesThatTheRoleAllows(t *testing.T) {
	s := newSite(t)
	editor, viewer, id := s.session("editor"), s.session("viewer"), job.NewID()
	s.send(editor, "PUT /uploads/"+id, "Value\nconfidential\n")
	look := s.send(editor, "POST /import", "kb=Geo&new_domain=City&file.name=a.csv&file.id="+id).Header.Get("Location")
	for _, target := range []string{look, strings.Replace(look, "/job", "/job/file", 1)} {
		if got := s.send(viewer, "GET "+target, ""); got.StatusCode != http.StatusForbidden {
			t.Errorf("%s: %s", target, got.Status)
		}
	}

	outside := filepath.Join(t.TempDir(), "secret.csv")
	s.must(os.WriteFile(outside, []byte("confidential"), 0o600))
	root := s.console.jobs.Root()
	for _, location := range []string{outside, root + job.UploadKey(id), root + "rejected/../" + job.UploadKey(id)} {
		result, _, err := importer.Run(s.Context(), s.store, importer.Request{
			KnowledgeBase: "Geo", Domain: "City", Settings: kb.Settings{Create: new(true), OnError: kb.Redirect},
			Source: importer.File("a.csv", func(context.Context) (io.ReadCloser, error) {
				return io.NopCloser(strings.NewReader("Value,Type\na,9\n")), nil
			}),
			Rejects: func(context.Context, importer.RejectsFile, func(io.Writer) error) (string, error) {
				return location, nil
			},
		})
		s.must(err)
		if got := s.send(viewer, "GET /rejects/file?kb=Geo&import="+result.ImportID, ""); got.StatusCode != http.StatusNotFound {
			t.Errorf("%s: %s", location, got.Status)
		}
	}
}

func TestAnAddressThatCouldBeOverheardIsRefused(t *testing.T) {
	key := func(context.Context) ([]byte, error) { return nil, nil }
	for _, unsafe := range []Access{
		{URL: "http://dqs.example"}, {URL: "https://dqs.example/console"}, {URL: ""},
		{URL: "https://dqs.example", Provider: &Provider{Issuer: "http://id.example", ClientID: "a"}},
	} {
		unsafe.Key = key
		if _, err := New(Options{Access: unsafe}); kb.AsProblem(err) == nil {
			t.Errorf("%+v: %v", unsafe, err)
		}
	}
}

// deadlineNoter is a connection's answer, which notes how long the server would wait for the request's body.
type deadlineNoter struct {
	http.ResponseWriter
	deadline time.Time
}

func (d *deadlineNoter) SetReadDeadline(deadline time.Time) error {
	d.deadline = deadline
	return nil
}

func TestEveryBodyHasADeadline(t *testing.T) {
	s := newSite(t)
	for _, address := range []string{s.url + "/review", s.url + "/nothing", s.url + signInPath, "http://another.example/"} {
		answer := &deadlineNoter{ResponseWriter: httptest.NewRecorder()}
		s.console.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader("a")))
		if answer.deadline.IsZero() || time.Until(answer.deadline) > serving.RequestTimeout {
			t.Errorf("%s: %v", address, answer.deadline)
		}
	}
}
