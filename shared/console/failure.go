package console

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

var headings = map[int]string{
	http.StatusUnauthorized:        "You are not signed in",
	http.StatusForbidden:           "You may not do this",
	http.StatusNotFound:            "Not found",
	http.StatusServiceUnavailable:  "The knowledge base is busy",
	http.StatusInternalServerError: "Something went wrong",
}

var errNoSuchPage = problem.New(kb.NotFound, problem.BadRequest, "there is no such page")

func (v *visit) showNoSuchPage() error { return errNoSuchPage }

type messageView struct {
	Message   string
	SignInURL string
	Unsent    []choice // the fields of a form that was not taken for lack of a session
}

// fail shows what a route returned. A fault's own words are for the log, since they may name a server.
func (v *visit) fail(err error) {
	refused, isRefusal := errors.AsType[refusal](err)
	mistake := problem.Of(err)
	switch {
	case errors.Is(err, errNoSession):
		v.askToSignIn()
		return
	case isRefusal:
	case mistake != nil:
		refused = refusal{problem.HTTPStatus(mistake.Code), say(mistake.Message)}
	case errors.Is(err, context.DeadlineExceeded):
		refused = refusal{http.StatusServiceUnavailable,
			"This took too long, perhaps behind a large import, and was given up: go back, and try again in a minute."}
	case v.r.Context().Err() != nil:
		return // the browser has gone
	default:
		reference := rand.Text()[:8]
		v.jobs.Log.Error("a request failed", "reference", reference, "path", v.r.URL.Path, "error", err.Error())
		refused = refusal{http.StatusInternalServerError, adviceOnFault(reference)}
	}
	v.showMessage(refused.status, messageView{Message: refused.message})
}

func (v *visit) showMessage(status int, view messageView) {
	v.complain = complaint{status: status}
	heading, known := headings[status]
	if !known {
		heading = "This cannot be done"
	}
	if v.r.Header.Get("Accept") == "application/json" { // the page's script
		http.Error(v.w, view.Message, status)
	} else if err := render(v, "message", heading, view); err != nil {
		http.Error(v.w, heading, status)
	}
}

func adviceOnFault(reference string) string {
	return "Try again, and if that fails too, ask your administrator to look for " + reference + " in the log."
}
