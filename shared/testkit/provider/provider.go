// Package provider is an OpenID provider on loopback, for the project's own tests
// and make local. Its page lets anyone sign in with any role.
package provider

import (
	"cmp"
	"html/template"
	"net"
	"net/http"
	"slices"
	"sync"

	"github.com/oauth2-proxy/mockoidc"
)

// Scope is the one that brings the groups.
const Scope = "groups"

// Middleware stands in front of the provider's endpoints, to watch or to break them.
type Middleware = func(http.Handler) http.Handler

// Options make the provider behave like one or another of the real ones.
type Options struct {
	// PublicClient means that the client has no secret, and must not send one.
	PublicClient bool
	// AuthMethods are the ways to send a secret that the provider lists and accepts.
	// If there are none, it lists none and accepts Basic, which is the standard's default.
	AuthMethods []string
	// Person, if set, signs in whichever role is chosen on the page.
	Person *Person
}

var page = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><title>Sign in</title><main><h1>A local sign-in, for trying things out</h1>
{{range .Roles}}<p><a href="{{$.URL}}&as={{.}}">Sign in as {{.}}</a></p>{{end}}</main></html>`))

// Start returns a running provider whose client has a secret. A role's person is <role>@example.com.
func Start(middleware ...Middleware) (*mockoidc.MockOIDC, error) {
	return Options{}.Start(middleware...)
}

// Start returns a running provider with these options.
func (o Options) Start(middleware ...Middleware) (*mockoidc.MockOIDC, error) {
	p, err := mockoidc.NewServer(nil)
	if err != nil {
		return nil, err
	}
	own := []Middleware{o.listAuthMethods, o.checkTokenRequests(p), o.askWho(p)}
	for _, wrap := range slices.Concat(middleware, own) {
		err = cmp.Or(err, p.AddMiddleware(wrap))
	}
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err := cmp.Or(err, listenErr); err != nil {
		return nil, err
	}
	return p, p.Start(listener, nil)
}

func (o Options) askWho(p *mockoidc.MockOIDC) Middleware {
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
				p.QueueUser(o.user(role))
			}
			next.ServeHTTP(w, r)
		})
	}
}

func (o Options) user(role string) mockoidc.User {
	if o.Person != nil {
		return o.Person
	}
	return &mockoidc.MockUser{
		Subject: role, Email: role + "@example.com", EmailVerified: true, Groups: []string{"staff", "dqs-" + role},
	}
}
