package provider

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"

	"github.com/oauth2-proxy/mockoidc"
)

// The ways in which a client can send its secret.
const (
	Basic = "client_secret_basic"
	Post  = "client_secret_post"
)

// listAuthMethods puts Options.AuthMethods in the discovery document.
func (o Options) listAuthMethods(next http.Handler) http.Handler {
	const key = "token_endpoint_auth_methods_supported"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != mockoidc.DiscoveryEndpoint {
			next.ServeHTTP(w, r)
			return
		}
		original := httptest.NewRecorder()
		next.ServeHTTP(original, r)
		var document map[string]json.RawMessage
		if err := json.Unmarshal(original.Body.Bytes(), &document); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		delete(document, key)
		if len(o.AuthMethods) > 0 {
			document[key], _ = json.Marshal(o.AuthMethods) // strings cannot fail
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(document) // fails only if the client has gone
	})
}

// checkTokenRequests spends a code on the first request that has it, even on a wrong one, as a strict provider does.
func (o Options) checkTokenRequests(p *mockoidc.MockOIDC) Middleware {
	var spentCodes sync.Map
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != mockoidc.TokenEndpoint {
				next.ServeHTTP(w, r)
				return
			}
			_, spent := spentCodes.LoadOrStore(r.PostFormValue("code"), true)
			switch {
			case spent:
				refuse(w, "invalid_grant")
			case !o.isFromClient(p, r):
				refuse(w, "invalid_client")
			default:
				// mockoidc itself knows only a secret in the form.
				r.Form.Set("client_id", p.ClientID)
				r.Form.Set("client_secret", p.ClientSecret)
				next.ServeHTTP(w, r)
			}
		})
	}
}

func (o Options) isFromClient(p *mockoidc.MockOIDC, r *http.Request) bool {
	id, secret, usesBasic := r.BasicAuth()
	switch {
	case o.PublicClient:
		return !usesBasic && r.PostForm.Get("client_id") == p.ClientID && !r.PostForm.Has("client_secret")
	case usesBasic:
		accepted := len(o.AuthMethods) == 0 || slices.Contains(o.AuthMethods, Basic)
		return accepted && id == url.QueryEscape(p.ClientID) && secret == url.QueryEscape(p.ClientSecret)
	}
	return slices.Contains(o.AuthMethods, Post) &&
		r.PostForm.Get("client_id") == p.ClientID && r.PostForm.Get("client_secret") == p.ClientSecret
}

func refuse(w http.ResponseWriter, code string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusBadRequest)
	_, _ = fmt.Fprintf(w, `{"error": %q}`, code) // fails only if the client has gone
}
