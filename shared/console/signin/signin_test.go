package signin_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"dqs/shared/console/internal/serving"
	"dqs/shared/console/signin"
	"dqs/shared/internal/role"
	"dqs/shared/testkit/provider"
)

// groupsInUserInfo is a viewer as Okta describes one.
var groupsInUserInfo = &provider.Person{UserInfo: `{"groups": ["dqs-viewer"]}`}

func TestEachKindOfClientSignsInWithOneTokenRequest(t *testing.T) {
	for name, test := range map[string]struct {
		options   provider.Options
		wantBasic bool
	}{
		"public":            {provider.Options{PublicClient: true, AuthMethods: []string{provider.Basic}}, false},
		"no methods listed": {provider.Options{}, true},
		"only Basic":        {provider.Options{AuthMethods: []string{provider.Basic}}, true},
		"only the form":     {provider.Options{AuthMethods: []string{"private_key_jwt", provider.Post}}, false},
		"both":              {provider.Options{AuthMethods: []string{provider.Post, provider.Basic}}, true},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			watch := before(mockoidc.TokenEndpoint, func(_ http.ResponseWriter, r *http.Request) bool {
				requests.Add(1)
				if _, _, basic := r.BasicAuth(); basic != test.wantBasic {
					t.Errorf("Basic was used: %v", basic)
				}
				return false
			})
			test.options.Person = groupsInUserInfo
			s := newSite(t, test.options, watch)
			s.wantViewer(s.signIn(t.Context(), startURL))
			if requests.Load() != 1 {
				t.Errorf("the code was sent %d times", requests.Load())
			}
		})
	}
}

func TestOnlyThePrintedTokenAdmits(t *testing.T) {
	s := newSiteWith(t, signin.Access{Token: "right", User: "ann"})
	session := s.session(s.serve(request(t.Context(), "/auth/sign-in?token=right")))
	if session.Name != "ann" || session.Role != role.Publisher {
		t.Errorf("got %+v", session)
	}
	for _, path := range []string{"/auth/sign-in?token=wrong", "/auth/sign-in"} {
		s.wantFailure(s.serve(request(t.Context(), path)), http.StatusUnauthorized, "dqs serve printed")
	}
	s.wantFailure(s.serve(request(t.Context(), "/auth/callback")), http.StatusNotFound)
}

func TestWithNeitherTokenNorProviderThereIsNoSignIn(t *testing.T) {
	s := newSiteWith(t, signin.Access{})
	s.wantFailure(s.serve(request(t.Context(), "/auth/sign-in?token=")), http.StatusNotFound,
		"Not found", serving.StaticURL("console.css"))
}

func TestEveryPathHasTheConsolesGuards(t *testing.T) {
	s := newSite(t, provider.Options{})
	for _, path := range []string{"/auth/sign-in", "/auth/callback", "/auth/other"} {
		policy := s.serve(request(t.Context(), path)).Header().Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("%s has the policy %q", path, policy)
		}
		otherHost, otherOrigin := request(t.Context(), path), request(t.Context(), path)
		otherHost.Host = "other.example"
		otherOrigin.Header.Set("Origin", "https://other.example")
		s.wantFailure(s.serve(otherHost), http.StatusMisdirectedRequest)
		s.wantFailure(s.serve(otherOrigin), http.StatusForbidden)
	}
}
