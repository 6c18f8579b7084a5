package console

import (
	"net/http"
	"slices"

	"dqs/shared/console/internal/access"
)

const signInPath = access.SignInPath

// Entrance returns the address at which a person gets in.
func (c *Console) Entrance() string { return address(c.gate.Origin()+"/", "token", c.gate.Token()) }

func (v *visit) askToSignIn() {
	switch {
	case v.gate.Token() != "" && v.r.URL.Path == "/" && v.query.Has("token"):
		_ = v.goTo(address(signInPath, "token", v.query.Get("token"))) // cannot fail
	case v.gate.Token() != "":
		v.showMessage(http.StatusUnauthorized, messageView{Message: access.TokenAdvice})
	case v.r.URL.Path == "/sign-out":
		// The provider may still remember the person, so the browser has to learn that they signed out.
		v.gate.Forget(v.w)
		view := messageView{Message: "your session had already ended", SignInURL: access.SignInAfreshURL}
		v.showMessage(http.StatusUnauthorized, view)
	case v.isArriving():
		_ = v.goTo(address(signInPath, "next", v.r.URL.RequestURI())) // cannot fail
	default:
		v.showMessage(http.StatusUnauthorized, messageView{
			Message:   "your session has ended, so nothing was done: sign in again",
			SignInURL: address(signInPath, "next", v.pageToReturnTo()),
		})
	}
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

func (v *visit) signOut() error {
	if err := v.jobs.EndSession(v.ctx, v.session.ID); err != nil {
		return err
	}
	v.gate.Forget(v.w)
	return v.goTo("/signed-out")
}

func (v *visit) showSignedOut() error {
	view := messageView{Message: "to come back, " + access.TokenAdvice}
	if v.gate.Token() == "" {
		view = messageView{Message: "your session has ended", SignInURL: access.SignInAfreshURL}
	}
	return render(v, "message", "You are signed out", view)
}
