package console

import (
	"net/http"
	"net/url"
	"strings"

	"dqs/shared/kb"
)

const (
	signInPath    = "/auth/sign-in"
	useTheAddress = "open the address that dqs serve printed when it started"
)

// Entrance returns the address at which a person gets in.
func (c *Console) Entrance() string { return address(c.gate.Origin()+"/", "token", c.gate.Token()) }

func (v *visit) askToSignIn() {
	switch {
	case v.gate.Token() != "" && v.r.URL.Path == "/" && v.query.Has("token"):
		_ = v.goTo(address(signInPath, "token", v.query.Get("token"))) // cannot fail
	case v.gate.Token() != "":
		v.showMessage(http.StatusUnauthorized, messageView{Message: useTheAddress})
	case v.isArriving():
		_ = v.goTo(address(signInPath, "next", v.r.URL.RequestURI())) // cannot fail
	default:
		signIn := address(signInPath, "next", v.r.URL.RequestURI())
		v.showMessage(http.StatusUnauthorized, messageView{Message: "your session has ended, so nothing was done: sign in again", SignInURL: signIn})
	}
}

// isArriving is false for a request from one of our pages, whose forms may not lead to the provider.
func (v *visit) isArriving() bool {
	return v.r.Method == http.MethodGet && v.r.Header.Get("Accept") != "application/json" && v.r.Header.Get("Sec-Fetch-Site") != "same-origin"
}

func (v *visit) signIn() error {
	if v.gate.HasProvider() {
		provider, err := v.gate.BeginSignIn(v.ctx, v.w, ownPage(v.query.Get("next")), v.query.Has("afresh") || v.gate.HasSignedOut(v.r))
		if err != nil {
			return err
		}
		return v.goTo(provider)
	}
	if v.gate.Token() == "" {
		return errNoSuchPage
	}
	admitted, err := v.gate.AdmitByToken(v.ctx, v.w, v.query.Get("token"))
	switch {
	case err != nil:
		return err
	case !admitted:
		return errNoSession
	}
	return v.goTo("/")
}

// ownPage returns next if it can lead nowhere but to this console, and fits a cookie.
func ownPage(next string) string {
	const mostBytes = 2000
	parsed, err := url.ParseRequestURI(next)
	if err != nil || parsed.Scheme != "" || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) || len(next) > mostBytes {
		return "/"
	}
	return next
}

var signInAfresh = address(signInPath, "afresh", "1")

func (v *visit) finishSignIn() error {
	if !v.gate.HasProvider() {
		return errNoSuchPage
	}
	next, err := v.gate.FinishSignIn(v.w, v.r.WithContext(v.ctx))
	if problem := kb.AsProblem(err); problem != nil {
		v.showMessage(http.StatusUnauthorized, messageView{Message: problem.Message, SignInURL: signInAfresh})
		return nil
	} else if err != nil {
		return err
	}
	return v.goTo(next)
}

func (v *visit) signOut() error {
	if err := v.jobs.EndSession(v.ctx, v.session.ID); err != nil {
		return err
	}
	v.gate.Forget(v.w)
	return v.goTo("/signed-out")
}

func (v *visit) showSignedOut() error {
	view := messageView{Message: "to come back, " + useTheAddress}
	if v.gate.Token() == "" {
		view = messageView{Message: "your session has ended", SignInURL: signInAfresh}
	}
	return render(v, "message", "You are signed out", view)
}
