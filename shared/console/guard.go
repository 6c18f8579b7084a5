package console

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"dqs/shared/console/internal/serving"
	"dqs/shared/internal/role"
)

const mostFormBytes = 1 << 20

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
			v.ctx, cancel = context.WithTimeout(r.Context(), serving.RequestTimeout)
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
	return serving.Guard(c.gate, mux)
}

var errNoSession = errors.New("no session")

// admit checks the session and the role, and only then reads a form.
func (v *visit) admit(least role.Role) error {
	if least == role.Nobody {
		return nil
	}
	session, err := v.gate.Session(v.r)
	if err != nil {
		return err
	}
	if session.Role == role.Nobody {
		return errNoSession
	}
	if ended, err := v.jobs.Has(v.ctx, endedKey(session.ID)); err != nil {
		return err
	} else if ended {
		return errNoSession
	}
	v.session = session
	if err := v.require(least); err != nil || v.r.Method != http.MethodPost {
		return err
	}
	return v.readForm()
}

func (v *visit) readForm() error {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, mostFormBytes)
	err := v.r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal{http.StatusRequestEntityTooLarge, "A form may have 1 MB at most, so nothing was done."}
	} else if err != nil {
		return refusal{http.StatusBadRequest, "The form cannot be read, so nothing was done."}
	}
	return nil
}

func (v *visit) require(least role.Role) error {
	if v.session.Role < least {
		const wording = "This needs the role %s, and yours is %s: ask your administrator."
		return refusal{http.StatusForbidden, fmt.Sprintf(wording, least, v.session.Role)}
	}
	return nil
}
