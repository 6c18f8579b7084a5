package access

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/oauth2"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// CallbackPath is where the provider sends people back to.
const CallbackPath = "/auth/callback"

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

// discovery keeps what the provider says of itself, once it has answered.
type discovery struct {
	mutex    sync.Mutex
	provider *oidc.Provider
}

func (d *discovery) of(ctx context.Context, issuer string) (_ *oidc.Provider, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.provider == nil {
		d.provider, err = oidc.NewProvider(ctx, issuer)
	}
	return d.provider, err
}

func (g *Gate) client(ctx context.Context) (*oauth2.Config, *oidc.Provider, error) {
	p := g.config.Provider
	provider, err := g.issuer.of(ctx, p.Issuer)
	if err != nil {
		return nil, nil, fmt.Errorf("asking the OpenID provider: %w", err)
	}
	client := &oauth2.Config{
		ClientID:    p.ClientID,
		Endpoint:    provider.Endpoint(),
		RedirectURL: g.Origin() + CallbackPath,
		Scopes:      slices.Concat([]string{oidc.ScopeOpenID, "email", "profile"}, p.Scopes),
	}
	if p.ClientSecret != nil {
		client.ClientSecret, err = p.ClientSecret(ctx)
	}
	return client, provider, err
}

// BeginSignIn returns the provider's page. With afresh, that asks again who the person is.
func (g *Gate) BeginSignIn(ctx context.Context, w http.ResponseWriter, next string, afresh bool) (string, error) {
	client, _, err := g.client(ctx)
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
	return client.AuthCodeURL(claims.State, options...), g.setCookie(ctx, w, signInCookie, claims, signInLifetime)
}

// FinishSignIn starts a session, and returns what BeginSignIn was given. A
// refusal is a kb.Problem.
func (g *Gate) FinishSignIn(w http.ResponseWriter, r *http.Request) (next string, err error) {
	var begun signInClaims
	valid, err := g.readCookie(r, signInCookie, &begun)
	answer := r.URL.Query()
	switch {
	case err != nil:
		return "", err
	case !valid || answer.Get("state") != begun.State:
		return "", kb.Problemf(kb.Refused, "this sign-in took too long, or was begun in another window")
	case answer.Get("error") != "":
		return "", kb.Problemf(kb.Refused, "the sign-in service answered %s", text.Quote(answer.Get("error")))
	}
	g.clearCookie(w, signInCookie)
	token, err := g.redeem(r.Context(), answer.Get("code"), begun)
	if err != nil {
		return "", err
	}
	name, err := nameOf(token)
	if err != nil {
		return "", err
	}
	role, err := g.config.Provider.roleOf(token)
	if err != nil {
		return "", err
	}
	if role == Nobody {
		groups := g.config.Provider.groups()
		return "", kb.Problemf(kb.Refused, "%s is in none of the groups %s: ask your administrator for one", name, text.List(groups[Viewer:]))
	}
	return begun.Next, g.admit(r.Context(), w, name, role)
}

func (g *Gate) redeem(ctx context.Context, code string, begun signInClaims) (*oidc.IDToken, error) {
	client, provider, err := g.client(ctx)
	if err != nil {
		return nil, err
	}
	tokens, err := client.Exchange(ctx, code, oauth2.VerifierOption(begun.Verifier))
	if err != nil {
		return nil, fmt.Errorf("redeeming the provider's code: %w", err)
	}
	signed, _ := tokens.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: client.ClientID, Now: g.config.Now}).Verify(ctx, signed)
	switch {
	case err != nil:
		return nil, kb.Problemf(kb.Refused, "the sign-in service's token cannot be trusted (%v)", err)
	case token.Nonce != begun.Nonce:
		return nil, kb.Problemf(kb.Refused, "the sign-in service's token is for another sign-in")
	}
	return token, nil
}
