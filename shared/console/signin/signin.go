// Package signin serves the console's /auth/sign-in and /auth/callback. The console
// includes it. A program that only signs people in can use it alone, and then links no database driver.
package signin

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"dqs/shared/console/internal/access"
	"dqs/shared/console/internal/serving"
)

type (
	// Access says how people get in. It is the same type as console.Access.
	Access = access.Config
	// Provider is an OpenID Connect provider. It is the same type as console.Provider.
	Provider = access.Provider
)

type handler struct {
	gate *access.Gate
	log  *slog.Logger
}

// New returns a kb.Problem if config is unsafe. The log may be nil.
// The handler's pages take their style sheet from the console at the same address.
func New(config Access, log *slog.Logger) (http.Handler, error) {
	gate, err := access.NewGate(config)
	if err != nil {
		return nil, err
	}
	h := handler{gate: gate, log: cmp.Or(log, slog.New(slog.DiscardHandler))}
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { notFound.send(w) })
	switch {
	case gate.HasProvider():
		mux.HandleFunc("GET "+access.SignInPath, h.sendToProvider)
		mux.HandleFunc("GET "+access.CallbackPath, h.returnFromProvider)
	case gate.Token() != "":
		mux.HandleFunc("GET "+access.SignInPath, h.admitByToken)
	}
	return serving.Guard(gate, withTimeout(mux)), nil
}

func withTimeout(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), serving.RequestTimeout)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (h handler) sendToProvider(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	afresh := query.Has("afresh") || h.gate.HasSignedOut(r)
	providerPage, err := h.gate.BeginSignIn(r.Context(), w, ownPage(query.Get("next")), afresh)
	if err != nil {
		h.fail(w, r, err, r.URL.RequestURI())
		return
	}
	http.Redirect(w, r, providerPage, http.StatusSeeOther)
}

func (h handler) returnFromProvider(w http.ResponseWriter, r *http.Request) {
	next, err := h.gate.FinishSignIn(w, r)
	if err != nil {
		// A code works only once, so trying again means starting again.
		h.fail(w, r, err, access.SignInPath+"?next="+url.QueryEscape(next))
		return
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}

func (h handler) admitByToken(w http.ResponseWriter, r *http.Request) {
	admitted, err := h.gate.AdmitByToken(r.Context(), w, r.URL.Query().Get("token"))
	switch {
	case err != nil:
		h.fail(w, r, err, r.URL.RequestURI())
	case !admitted:
		wrongToken.send(w)
	default:
		http.Redirect(w, r, "/", http.StatusSeeOther)
	}
}

// ownPage returns next if it can lead nowhere but to this console, and fits a cookie.
func ownPage(next string) string {
	const mostBytes = 2000
	parsed, err := url.ParseRequestURI(next)
	leadsElsewhere := err != nil || parsed.Scheme != "" || strings.HasPrefix(next, "//") || strings.Contains(next, `\`)
	if leadsElsewhere || len(next) > mostBytes {
		return "/"
	}
	return next
}
