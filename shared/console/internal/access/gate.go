// Package access decides who is let into the console, and as what.
package access

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/golang-jwt/jwt/v5"

	"dqs/shared/internal/role"
	"dqs/shared/kb"
)

// Config says how people get in: by Provider if it is set, and otherwise by Token.
// With neither, another process at the same URL signs them in.
type Config struct {
	// URL is the console's address, with no path. No other host name is answered.
	URL string
	// Key returns the secret that signs sessions, of 32 bytes or more. A new one ends them all.
	Key func(context.Context) ([]byte, error)

	Token    string // whoever has it is a publisher
	User     string // the name of whoever has Token
	Provider *Provider

	Now func() time.Time // nil for the clock
}

// Lifetime is how long a session lasts.
const Lifetime = 8 * time.Hour

// Session is a person who was let in.
type Session struct {
	ID   string
	Name string
	Role role.Role
}

// Gate issues and checks sessions. They are signed cookies, so that a function
// with no database can issue them.
type Gate struct {
	config  Config
	address *url.URL

	discovered atomic.Pointer[oidc.Provider] // nil until the provider has answered
}

// NewGate refuses a Config under which a session could be overheard.
func NewGate(config Config) (*Gate, error) {
	address, err := url.Parse(strings.ToLower(strings.TrimSuffix(config.URL, "/")))
	switch {
	case err != nil || address.Host == "" || *address != url.URL{Scheme: address.Scheme, Host: address.Host}:
		return nil, kb.Problemf(kb.BadSettings,
			"the console's address must be like https://dqs.example.com, with no path")
	case !isPrivate(address):
		return nil, kb.Problemf(kb.BadSettings,
			"the console's address must start with https://, unless it is on loopback")
	case config.Key == nil:
		return nil, errors.New("the console needs a key for its sessions")
	}
	address.Host = strings.TrimSuffix(address.Host, map[string]string{"http": ":80", "https": ":443"}[address.Scheme])
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Gate{config: config, address: address}, config.Provider.check()
}

// isPrivate reports whether nobody on the way can read what is sent there.
func isPrivate(address *url.URL) bool {
	isLoopback := address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
	return address.Scheme == "https" || address.Scheme == "http" && isLoopback
}

// Origin is the console's address.
func (g *Gate) Origin() string { return g.address.String() }

// IsHost reports whether a request is meant for the console.
func (g *Gate) IsHost(r *http.Request) bool { return strings.EqualFold(r.Host, g.address.Host) }

// IsSecure reports whether the console is behind HTTPS.
func (g *Gate) IsSecure() bool { return g.address.Scheme == "https" }

// HasProvider reports whether people sign in through this Gate.
func (g *Gate) HasProvider() bool { return g.config.Provider != nil }

// TokenAdvice is for a person who has come without the token.
const TokenAdvice = "open the address that dqs serve printed when it started"

// Token returns the one that lets a person in, or "" if they sign in.
func (g *Gate) Token() string {
	if g.HasProvider() {
		return ""
	}
	return g.config.Token
}

const sessionCookie = "session"

type sessionClaims struct {
	jwt.RegisteredClaims
	Role role.Role `json:"role"`
}

// Session returns the zero value unless the request has one that is ours and has not expired.
func (g *Gate) Session(r *http.Request) (Session, error) {
	var claims sessionClaims
	if valid, err := g.readCookie(r, sessionCookie, &claims); !valid {
		return Session{}, err
	}
	return Session{ID: claims.ID, Name: claims.Subject, Role: claims.Role}, nil
}

// AdmitByToken starts a session if token is the one of the printed address.
func (g *Gate) AdmitByToken(ctx context.Context, w http.ResponseWriter, token string) (bool, error) {
	expected := g.Token()
	if expected == "" || subtle.ConstantTimeCompare([]byte(token), []byte(expected)) != 1 {
		return false, nil
	}
	return true, g.admit(ctx, w, g.config.User, role.Publisher)
}

func (g *Gate) admit(ctx context.Context, w http.ResponseWriter, name string, granted role.Role) error {
	claims := sessionClaims{RegisteredClaims: g.claims(sessionCookie, Lifetime), Role: granted}
	claims.ID = rand.Text()
	claims.Subject = name
	g.clearCookie(w, signedOutCookie)
	return g.setCookie(ctx, w, sessionCookie, claims, Lifetime)
}

// signedOutCookie is not a secret. It only makes the provider ask who is signing in, instead of remembering them.
const signedOutCookie = "signed-out"

// Forget takes the session out of the browser.
func (g *Gate) Forget(w http.ResponseWriter) {
	g.clearCookie(w, sessionCookie)
	mark := g.cookie(signedOutCookie)
	mark.Value, mark.MaxAge = "1", int((30 * 24 * time.Hour).Seconds())
	http.SetCookie(w, mark)
}

// HasSignedOut reports whether this browser has signed out, through Forget, and has not signed in since.
func (g *Gate) HasSignedOut(r *http.Request) bool {
	return len(r.CookiesNamed(g.cookie(signedOutCookie).Name)) > 0
}
