package signin_test

import (
	"context"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"dqs/shared/testkit/provider"
)

const providerAtFault = "The sign-in service is not working"

var endpoints = []string{
	mockoidc.DiscoveryEndpoint, mockoidc.TokenEndpoint, mockoidc.JWKSEndpoint, mockoidc.UserinfoEndpoint,
}

// siteBrokenOnce has broken answer the first request for an endpoint.
func siteBrokenOnce(t *testing.T, endpoint string, broken http.HandlerFunc) *site {
	var happened atomic.Bool
	options := provider.Options{PublicClient: true, Person: groupsInUserInfo}
	return newSite(t, options, before(endpoint, func(w http.ResponseWriter, r *http.Request) bool {
		if happened.Swap(true) {
			return false
		}
		broken(w, r)
		return true
	}))
}

func TestAFailingProviderIsBlamedAndTryingAgainWorks(t *testing.T) {
	const detail = "db-7 is down"
	for _, endpoint := range endpoints {
		t.Run(path.Base(endpoint), func(t *testing.T) {
			s := siteBrokenOnce(t, endpoint, func(w http.ResponseWriter, _ *http.Request) {
				http.Error(w, detail, http.StatusInternalServerError)
			})
			got := s.signIn(t.Context(), startURL)
			s.wantFailure(got, http.StatusBadGateway, providerAtFault)
			if strings.Contains(got.text(), detail) || !strings.Contains(s.log.String(), detail) {
				t.Errorf("the detail belongs in the log, and only there:\n%s\n%s", got.text(), &s.log)
			}
			s.wantViewer(s.tryAgain(got))
		})
	}
}

func TestAHungProviderIsBlamedAtTheDeadline(t *testing.T) {
	for _, endpoint := range endpoints {
		t.Run(path.Base(endpoint), func(t *testing.T) {
			ctx, end := context.WithCancelCause(t.Context())
			defer end(nil)
			s := siteBrokenOnce(t, endpoint, func(http.ResponseWriter, *http.Request) {
				end(context.DeadlineExceeded)
				<-t.Context().Done()
			})
			s.wantFailure(s.signIn(ctx, startURL), http.StatusBadGateway, providerAtFault, "Try again")
		})
	}
}

func TestOneHungDiscoveryDelaysNobodyElse(t *testing.T) {
	hanging := make(chan struct{})
	s := siteBrokenOnce(t, mockoidc.DiscoveryEndpoint, func(http.ResponseWriter, *http.Request) {
		close(hanging)
		<-t.Context().Done()
	})
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	first := make(chan answer, 1)
	go func() { first <- s.serve(request(ctx, startURL)) }()
	<-hanging
	s.wantViewer(s.signIn(t.Context(), startURL))
	leave()
	// Had the second caller waited for it, the first would have timed out and been logged.
	if got := <-first; got.Body.Len() > 0 || s.log.Len() > 0 {
		t.Errorf("the first caller was no longer waiting:\n%s\n%s", got.text(), &s.log)
	}
}

func TestAnErrorInTheCallbackIsAFaultOrARefusal(t *testing.T) {
	for code, want := range map[string]struct {
		status int
		says   string
	}{
		"temporarily_unavailable": {http.StatusBadGateway, providerAtFault},
		"access_denied":           {http.StatusUnauthorized, `answered "access_denied"`},
	} {
		s := siteBrokenOnce(t, mockoidc.AuthorizationEndpoint, func(w http.ResponseWriter, r *http.Request) {
			callback := r.FormValue("redirect_uri") + "?error=" + code + "&state=" + r.FormValue("state")
			http.Redirect(w, r, callback, http.StatusFound)
		})
		s.wantFailure(s.signIn(t.Context(), startURL), want.status, want.says)
	}
}
