//go:build e2e

package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"dqs/shared/testkit"
	"dqs/shared/testkit/browser"
)

const publicClient, clientWithSecret = false, true

func deployConsole(t *testing.T, store string, withClientSecret bool) *site {
	s := deploy(t, store)
	check(t, servers.ServeConsole(t.Context(), s.Deployment, withClientSecret))
	return s
}

func (s *site) signIn(role, page string) *browser.Browser {
	s.t.Helper()
	b := browser.Start(s.t)
	b.Open(s.Web.URL + page)
	b.Follow("Sign in as " + role)
	return b
}

// statusOf sends a form with the browser's session.
func statusOf(b *browser.Browser, path, form string) int {
	return browser.Evaluate[int](b, `fetch(%s, {method: "POST", body: new URLSearchParams(%s)}).then((answer) => answer.status)`, path, form)
}

func TestAnEditorImportsAndAPublisherPublishesInTheConsole(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deployConsole(t, store, publicClient)
		s.put("config/Geo.yaml", "publish: always\ndomains: {City: {value: Town, type: Kind}}\n")

		editor := s.signIn("editor", "/import")
		// More than a request through Lambda can hold.
		editor.Attach("File", "Städte & Orte.csv", []byte("Note,Town,Kind\n,Bonn,0\n,Ulm,x\n"+strings.Repeat(strings.Repeat("n", 9000)+",Bonn,0\n", 800)))
		editor.Fill("Knowledge base", "Geo")
		editor.Fill("Name of the new domain", "City")
		editor.Follow("Continue", "Preview the changes", "Import into the draft", "Fix the rejected rows")
		editor.Press("Download them")
		if name, content := editor.Downloaded(".rejected-"); !strings.HasPrefix(name, "Städte & Orte.csv") || !strings.Contains(content, ",Ulm,x,") {
			t.Errorf("%s: %q", name, content)
		}
		editor.Fill("Kind, line 3", "0")
		editor.Follow("Preview the fixed rows", "Import into the draft", "Review the draft")
		editor.Misses("Publish the draft")
		draft := "kb=Geo&do=publish&to=1&draft=" + s.draftID()
		for _, path := range []string{"/review", "/discard", "/rollback"} {
			if status := statusOf(editor, path+"?kb=Geo&to=1", draft); status != http.StatusForbidden {
				t.Errorf("an editor's %s: %d", path, status)
			}
		}

		viewer := s.signIn("viewer", "/values?kb=Geo&domain=City")
		viewer.Sees("Bonn", "Ulm")
		for _, path := range []string{"/values", "/value", "/domain/settings", "/domain/new", "/uploads", "/import", "/review"} {
			if status := statusOf(viewer, path+"?kb=Geo&domain=City", draft+"&value=Hof&action=correct&bytes=1"); status != http.StatusForbidden {
				t.Errorf("a viewer's %s: %d", path, status)
			}
		}
		if published := s.published("City"); published != "" {
			t.Fatalf("%q is published", published)
		}

		publisher := s.signIn("publisher", "/review?kb=Geo")
		publisher.Sees("editor@example.com", "Ulm Not there Correct")
		publisher.Follow("Publish the draft")
		publisher.Sees("Version 1", "publisher@example.com")
		if published := s.published("City"); published != "Bonn Ulm" {
			t.Errorf("%q is published", published)
		}
		jobs := tour{site: s, untaken: transitions(t)}
		for _, arn := range s.Workflow.Started() {
			execution := s.await(arn)
			equal(t, "the error of a job's execution", execution.Error, "")
			jobs.strikeOff(execution)
		}
		if slices.ContainsFunc(jobs.untaken, followsAConsoleJob) {
			t.Errorf("transitions that were never taken: %v", jobs.untaken)
		}

		viewer.Follow("Download")
		viewer.Choose("Format", "CSV")
		viewer.Follow("Download the values")
		if _, content := viewer.Downloaded("City.csv"); !strings.HasSuffix(content, "Bonn,0,\nUlm,0,\n") {
			t.Errorf("%q", content)
		}
		if dropped, err := s.Drop.Versions(t.Context(), "incoming/"); err != nil || len(dropped) > 0 {
			t.Error(dropped, err)
		}
		viewer.Follow("Back to the domains", "Sign out", "Sign in", "Sign in as outsider")
		viewer.Sees("none of the groups")
	})
}

func TestTheSignInFunctionReadsItsClientSecret(t *testing.T) {
	t.Parallel()
	deployConsole(t, testkit.SQLite(t), clientWithSecret).signIn("viewer", "/").Sees("viewer@example.com")
}

func TestTheConsoleFunctionRefusesABadSession(t *testing.T) {
	t.Parallel()
	s := deployConsole(t, testkit.SQLite(t), publicClient)
	sign := func(key []byte, issuer string, lasts time.Duration) string {
		claims := jwt.MapClaims{"iss": issuer, "aud": "session", "exp": time.Now().Add(lasts).Unix(), "jti": "A", "sub": "test", "role": 3}
		token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(key)
		check(t, err)
		return token
	}
	send := func(target, token string) int {
		method, path, _ := strings.Cut(target, " ")
		request, err := http.NewRequestWithContext(t.Context(), method, s.Web.URL+path, nil)
		check(t, err)
		request.AddCookie(&http.Cookie{Name: "dqs-session-" + request.URL.Port(), Value: token})
		request.Header.Set("Accept", "application/json")
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		check(t, response.Body.Close())
		return response.StatusCode
	}
	good, longer := sign(s.Web.SessionKey, s.Web.URL, time.Hour), sign(s.Web.SessionKey, s.Web.URL, 2*time.Hour)
	if status := send("GET /", good); status != http.StatusOK {
		t.Fatalf("a good session: %d", status)
	}
	for what, token := range map[string]string{
		"expired":         sign(s.Web.SessionKey, s.Web.URL, -time.Minute),
		"altered":         longer[:strings.LastIndex(longer, ".")] + good[strings.LastIndex(good, "."):],
		"another key's":   sign([]byte(strings.Repeat("k", 64)), s.Web.URL, time.Hour),
		"another stack's": sign(s.Web.SessionKey, "http://127.0.0.1:1", time.Hour),
	} {
		if status := send("GET /", token); status != http.StatusUnauthorized {
			t.Errorf("%s: %d", what, status)
		}
	}
	if send("POST /sign-out", good); send("GET /", good) != http.StatusUnauthorized {
		t.Error("a session outlives its sign-out")
	}
}
