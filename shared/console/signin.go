package console

import (
	"io"
	"net/http"
	"slices"

	"dqs/shared/console/internal/access"
	"dqs/shared/internal/problem"
)

const signInPath = access.SignInPath

// Entrance returns the address at which a person gets in.
func (c *Console) Entrance() string { return address(c.gate.Origin()+"/", "token", c.gate.Token()) }

func (v *visit) askToSignIn() {
	switch {
	case v.gate.Token() != "" && v.r.URL.Path == "/" && v.query.Has("token"):
		_ = v.goTo(address(signInPath, "token", v.query.Get("token"))) // cannot fail
	case v.gate.Token() != "":
		v.showMessage(http.StatusUnauthorized,
			v.withUnsentForm(messageView{Message: say(problem.Plain(access.TokenAdvice))}))
	case v.r.URL.Path == "/sign-out":
		// The provider may still remember the person, so the browser has to learn that they signed out.
		v.gate.Forget(v.w)
		view := messageView{Message: "Your session had already ended.", SignInURL: access.SignInAfreshURL}
		v.showMessage(http.StatusUnauthorized, view)
	case v.isArriving():
		_ = v.goTo(address(signInPath, "next", v.r.URL.RequestURI())) // cannot fail
	default:
		v.showMessage(http.StatusUnauthorized, v.withUnsentForm(messageView{
			Message:   "Your session has ended, so nothing was done: sign in again.",
			SignInURL: address(signInPath, "next", v.pageToReturnTo()),
		}))
	}
}

// withUnsentForm hands back what a person has typed, so that they can send it once they are signed in again.
func (v *visit) withUnsentForm(view messageView) messageView {
	if v.r.Method == http.MethodPost && v.pageToReturnTo() != "/" && v.readForm() == nil {
		view.Unsent = v.postedFields()
	}
	return view
}

// pageToReturnTo is the request's own address, unless that only takes a form or an upload.
func (v *visit) pageToReturnTo() string {
	isItsPage := func(r route) bool { return r.pattern == "GET "+v.r.URL.Path }
	if v.r.Method == http.MethodGet || slices.ContainsFunc(routes(), isItsPage) {
		return v.r.URL.RequestURI()
	}
	return "/"
}

// isArriving is false for a request from one of our pages, whose forms may not lead to the provider.
func (v *visit) isArriving() bool {
	return v.r.Method == http.MethodGet && v.r.Header.Get("Accept") != "application/json" &&
		v.r.Header.Get("Sec-Fetch-Site") != "same-origin"
}

func (v *visit) serveSignIn() error {
	v.signIn.ServeHTTP(v.w, v.r)
	return nil
}

// endedKey is a file that makes a session's cookie worthless, wherever a copy of it may be.
func endedKey(session string) string { return "console/ended/" + session }

func (v *visit) signOut() error {
	if err := v.jobs.Put(v.ctx, endedKey(v.session.ID), func(io.Writer) error { return nil }); err != nil {
		return err
	}
	v.gate.Forget(v.w)
	return v.goTo("/signed-out")
}

func (v *visit) showSignedOut() error {
	view := messageView{Message: "To come back, " + access.TokenAdvice + "."}
	if v.gate.Token() == "" {
		view = messageView{Message: "Your session has ended.", SignInURL: access.SignInAfreshURL}
	}
	return render(v, "message", "You are signed out", view)
}
