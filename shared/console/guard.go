package console

import (
	"context"
	"errors"
	"net/http"
	"time"

	"dqs/shared/console/internal/access"
)

const (
	mostFormBytes = 1 << 20
	// patience ends a request well before a gateway would, which waits 30 seconds.
	patience = 20 * time.Second
)

// refusal is an answer that has a status of its own.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

// guarded puts every route behind the same checks.
func (c *Console) guarded(served []route) http.Handler {
	mux := http.NewServeMux()
	for _, route := range served {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			v := &visit{Console: c, w: w, r: r, query: r.URL.Query()}
			var cancel context.CancelFunc
			v.ctx, cancel = context.WithTimeout(r.Context(), patience)
			defer cancel()
			err := v.admit(route.role)
			if err == nil {
				err = route.serve(v)
			}
			if err != nil {
				v.fail(err)
			}
		})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c.protect(w.Header(), "")
		switch {
		case !c.gate.IsHost(r):
			http.Error(w, "The console does not answer under this host name.", http.StatusMisdirectedRequest)
		case c.isForeign(r):
			http.Error(w, "The console does not answer another site's requests.", http.StatusForbidden)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

// protect sets the headers of every answer. uploadsTo is where else a page's script may send to.
func (c *Console) protect(h http.Header, uploadsTo string) {
	h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "+
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self' "+uploadsTo)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	if c.gate.IsSecure() {
		h.Set("Strict-Transport-Security", "max-age=31536000")
	}
}

var crossOrigin = http.NewCrossOriginProtection()

// isForeign lets another site link to a page, and do nothing else.
func (c *Console) isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != c.gate.Origin() {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	isEmbedded := (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
	return isEmbedded || crossOrigin.Check(r) != nil
}

var errNoSession = errors.New("no session")

// admit checks the session and the role, and only then reads a form.
func (v *visit) admit(least access.Role) error {
	if least == access.Nobody {
		return nil
	}
	session, err := v.gate.Session(v.r)
	if err != nil {
		return err
	}
	if session.Role == access.Nobody {
		return errNoSession
	}
	if ended, err := v.jobs.HasEnded(v.ctx, session.ID); err != nil {
		return err
	} else if ended {
		return errNoSession
	}
	v.session = session
	if err := v.require(least); err != nil || v.r.Method != http.MethodPost {
		return err
	}
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, mostFormBytes)
	err = v.r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal{http.StatusRequestEntityTooLarge, "a form may have 1 MB at most, so nothing was done"}
	} else if err != nil {
		return refusal{http.StatusBadRequest, "the form cannot be read, so nothing was done"}
	}
	return nil
}

func (v *visit) require(least access.Role) error {
	if v.session.Role < least {
		return refusal{http.StatusForbidden, "this needs the role " + least.String() + ", and yours is " + v.session.Role.String() + ": ask your administrator"}
	}
	return nil
}
