package signin

import (
	"context"
	"crypto/rand"
	_ "embed" // for the page
	"errors"
	"html/template"
	"net/http"

	"dqs/shared/console/internal/access"
	"dqs/shared/console/internal/serving"
)

//go:embed failure.html
var failureHTML string

var failurePage = template.Must(
	template.New("").Funcs(template.FuncMap{"static": serving.StaticURL}).Parse(failureHTML))

// failure is the page for a sign-in that did not succeed.
type failure struct {
	status           int
	Heading, Message string
	Button, URL      string // what the person can do next, if anything
}

const notSignedIn = "You are not signed in"

var (
	notFound   = failure{status: http.StatusNotFound, Heading: "Not found", Message: "There is no such page."}
	wrongToken = failure{
		status: http.StatusUnauthorized, Heading: notSignedIn, Message: "To get in, " + access.TokenAdvice + ".",
	}
)

func (f failure) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(f.status)
	_ = failurePage.Execute(w, f) // fails only if the browser has gone
}

// fail explains a refusal. A fault's own words go only to the log, since they may name a server.
func (h handler) fail(w http.ResponseWriter, r *http.Request, err error, retryURL string) {
	if refusal, refused := errors.AsType[access.Refusal](err); refused {
		failure{
			status: http.StatusUnauthorized, Heading: notSignedIn, Message: string(refusal),
			Button: "Sign in", URL: access.SignInAfreshURL,
		}.send(w)
		return
	}
	if errors.Is(context.Cause(r.Context()), context.Canceled) {
		return // the browser has gone
	}
	reference := rand.Text()[:8]
	h.log.Error("a sign-in failed", "reference", reference, "path", r.URL.Path, "error", err.Error())
	page := failure{
		status: http.StatusInternalServerError, Heading: "Something went wrong",
		Message: "Try again, and if that fails too, ask your administrator to look for " + reference + " in the log.",
		Button:  "Try again", URL: retryURL,
	}
	if errors.Is(err, access.ErrProvider) {
		page.status, page.Heading = http.StatusBadGateway, "The sign-in service is not working"
		page.Message = "It did not answer in time, or it answered with an error. " + page.Message
	}
	page.send(w)
}
