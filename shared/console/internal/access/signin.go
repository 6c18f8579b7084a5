package access

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/oauth2"

	"dqs/shared/internal/text"
)

const (
	// SignInPath is where a sign-in starts.
	SignInPath = "/auth/sign-in"
	// SignInAfreshURL starts one in which the provider asks again who the person is.
	SignInAfreshURL = SignInPath + "?afresh=1"
	// CallbackPath is where the provider sends people back to.
	CallbackPath = "/auth/callback"
)

const (
	signInCookie   = "sign-in"
	signInLifetime = 15 * time.Minute
)

// signInClaims tie the provider's answer to the browser that asked.
type signInClaims struct {
	jwt.RegisteredClaims
	State    string `json:"state"`
	Nonce    string `json:"nonce"`
	Verifier string `json:"verifier"`
	Next     string `json:"next"`
}

// BeginSignIn returns the provider's page. With afresh, that asks again who the person is.
func (g *Gate) BeginSignIn(ctx context.Context, w http.ResponseWriter, next string, afresh bool) (string, error) {
	client, err := g.client(ctx)
	if err != nil {
		return "", err
	}
	claims := signInClaims{
		RegisteredClaims: g.claims(signInCookie, signInLifetime),
		State:            rand.Text(),
		Nonce:            rand.Text(),
		Verifier:         oauth2.GenerateVerifier(),
		Next:             next,
	}
	options := []oauth2.AuthCodeOption{oidc.Nonce(claims.Nonce), oauth2.S256ChallengeOption(claims.Verifier)}
	if afresh {
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	}
	err = g.setCookie(ctx, w, signInCookie, claims, signInLifetime)
	return client.oauth.AuthCodeURL(claims.State, options...), err
}

// FinishSignIn starts a session, or returns a Refusal or a fault. Whenever the
// answer belongs to this browser's sign-in, it also returns the page that BeginSignIn was given.
func (g *Gate) FinishSignIn(w http.ResponseWriter, r *http.Request) (next string, err error) {
	var begun signInClaims
	valid, err := g.readCookie(r, signInCookie, &begun)
	if err != nil {
		return "", err
	}
	if !valid || r.URL.Query().Get("state") != begun.State {
		return "", Refusal("This sign-in took too long, or was begun in another window.")
	}
	g.clearCookie(w, signInCookie)
	return begun.Next, g.admitByAnswer(r.Context(), w, r.URL.Query(), begun)
}

func (g *Gate) admitByAnswer(ctx context.Context, w http.ResponseWriter, answer url.Values, begun signInClaims) error {
	if failure := answer.Get("error"); failure == "server_error" || failure == "temporarily_unavailable" {
		return providerFault("signing in", errors.New(failure))
	} else if failure != "" {
		return refusef("The sign-in service answered %s.", text.Quote(failure))
	}
	client, err := g.client(ctx)
	if err != nil {
		return err
	}
	who, err := client.redeem(ctx, answer.Get("code"), begun, g.config.Provider.groupsClaim())
	if err != nil {
		return err
	}
	granted, err := who.role(g.config.Provider)
	if err != nil {
		return err
	}
	return g.admit(ctx, w, who.name(), granted)
}
