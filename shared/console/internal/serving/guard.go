// Package serving has what the console's pages and its sign-in share: the checks
// on every request, the headers of every answer, and the static files.
package serving

import (
	"net/http"
	"time"

	"dqs/shared/console/internal/access"
)

// RequestTimeout ends a request well before a gateway would, which waits 30 seconds.
const RequestTimeout = 20 * time.Second

// Guard sets the security headers, and refuses requests for another host or from another site.
func Guard(gate *access.Gate, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength != 0 {
			ExpectBody(w)
		}
		setSecurityHeaders(w.Header(), gate.IsSecure())
		switch {
		case !gate.IsHost(r):
			http.Error(w, "The console does not answer under this host name.", http.StatusMisdirectedRequest)
		case isForeign(r, gate.Origin()):
			http.Error(w, "The console does not answer another site's requests.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// ExpectBody gives the rest of a request's body RequestTimeout to arrive. Even if nobody reads the body,
// the server would wait for it for ever, and hold the connection.
func ExpectBody(w http.ResponseWriter) {
	// Only a gateway's request has no deadline to set, and its body is already there.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(RequestTimeout))
}

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"

func setSecurityHeaders(h http.Header, overHTTPS bool) {
	h.Set("Content-Security-Policy", contentPolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	if overHTTPS {
		h.Set("Strict-Transport-Security", "max-age=31536000")
	}
}

// AllowUploadsTo lets the script of this one page send to another origin as well.
func AllowUploadsTo(h http.Header, origin string) {
	h.Set("Content-Security-Policy", contentPolicy+" "+origin)
}

var crossOrigin = http.NewCrossOriginProtection()

// isForeign lets another site link to a page, and do nothing else.
func isForeign(r *http.Request, ownOrigin string) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != ownOrigin {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	isEmbedded := (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
	return isEmbedded || crossOrigin.Check(r) != nil
}
