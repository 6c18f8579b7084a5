package console

import (
	"context"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"dqs/shared/console/internal/access"
)

var signInButton = regexp.MustCompile(`href="([^"]+)">Sign in<`)

func TestSigningInAfterASessionExpiredLeadsToAPage(t *testing.T) {
	s := newSite(t)
	session := s.session("editor")
	for form, want := range map[string]string{
		"POST /sign-out": "/", "POST /sample": "/", "POST /import?kb=Geo": "/import?kb=Geo",
	} {
		s.ahead.Store(int64(access.Lifetime + time.Minute))
		refused := s.send(session, form, "")
		button := signInButton.FindStringSubmatch(refused.body)
		if button == nil {
			t.Fatalf("%s offers no sign-in: %s", form, refused.body)
		}
		link, err := url.Parse(html.UnescapeString(button[1]))
		s.must(err)
		s.ahead.Store(0)
		last, _ := s.signIn("editor", link.Query().Get("next"))
		if last.StatusCode != http.StatusOK || last.Request.URL.RequestURI() != want {
			t.Errorf("%s leads to %s: %s", form, last.Request.URL, last.Status)
		}
	}
}

func TestSigningOutOfAnExpiredSessionMakesTheProviderAskAgain(t *testing.T) {
	s := newSite(t)
	session := s.session("viewer")
	s.ahead.Store(int64(access.Lifetime + time.Minute))
	var kept []string
	for _, cookie := range s.send(session, "POST /sign-out", "").Cookies() {
		if cookie.MaxAge > 0 {
			kept = append(kept, cookie.Name+"="+cookie.Value)
		}
	}
	providerPage := s.send(strings.Join(kept, "; "), "GET "+signInPath, "").Header.Get("Location")
	if !strings.Contains(providerPage, "prompt=login") {
		t.Errorf("the sign-in goes to %s", providerPage)
	}
}

func TestWithoutFilesAConsoleServesOnlyTheSignIn(t *testing.T) {
	const origin = "http://127.0.0.1:8080"
	key := func(context.Context) ([]byte, error) { return []byte(strings.Repeat("k", 32)), nil }
	c, err := New(Options{Access: Access{URL: origin, Key: key, Token: "right"}})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for path, want := range map[string]int{
		"/auth/sign-in?token=right": http.StatusSeeOther, "/": http.StatusNotFound, "/values": http.StatusNotFound,
	} {
		got := httptest.NewRecorder()
		if c.ServeHTTP(got, httptest.NewRequest(http.MethodGet, origin+path, nil)); got.Code != want {
			t.Errorf("%s: got %d, want %d", path, got.Code, want)
		}
	}
}
