// Package provider is an OpenID provider on loopback, for the project's own tests
// and make local. Its page lets anyone sign in with any role.
package provider

import (
	"cmp"
	"html/template"
	"net"
	"net/http"
	"sync"

	"github.com/oauth2-proxy/mockoidc"
)

// Scope is the one that brings the groups.
const Scope = "groups"

var page = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><title>Sign in</title><main><h1>A local sign-in, for trying things out</h1>
{{range .Roles}}<p><a href="{{$.URL}}&as={{.}}">Sign in as {{.}}</a></p>{{end}}</main></html>`))

// Start returns a running provider. A role's person is <role>@example.com.
func Start(middleware ...func(http.Handler) http.Handler) (*mockoidc.MockOIDC, error) {
	p, err := mockoidc.NewServer(nil)
	if err != nil {
		return nil, err
	}
	for _, wrap := range append(middleware, askWho(p)) {
		err = cmp.Or(err, p.AddMiddleware(wrap))
	}
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err := cmp.Or(err, listenErr); err != nil {
		return nil, err
	}
	return p, p.Start(listener, nil)
}

func askWho(p *mockoidc.MockOIDC) func(http.Handler) http.Handler {
	var oneAtATime sync.Mutex
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			role := r.URL.Query().Get("as")
			if r.URL.Path == mockoidc.AuthorizationEndpoint && role == "" {
				_ = page.Execute(w, struct { // fails only if the browser has gone
					URL   string
					Roles []string
				}{r.URL.RequestURI(), []string{"publisher", "editor", "viewer", "outsider"}})
				return
			}
			if role != "" {
				p.QueueUser(&mockoidc.MockUser{Subject: role, Email: role + "@example.com", EmailVerified: true, Groups: []string{"staff", "dqs-" + role}})
			}
			next.ServeHTTP(w, r)
		})
	}
}
