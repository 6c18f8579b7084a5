package access

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// providerHTTP has a timeout of its own because go-oidc fetches signing keys in the
// background, with no deadline. One hung fetch would otherwise block every later sign-in.
var providerHTTP = &http.Client{Timeout: 10 * time.Second}

// client makes the console's requests to the provider.
type client struct {
	oauth    oauth2.Config
	provider *oidc.Provider
	now      func() time.Time
}

// discover keeps the provider's description of itself. Until one has arrived, each
// caller asks for its own, so that nobody waits behind a request that hangs.
func (g *Gate) discover(ctx context.Context) (*oidc.Provider, error) {
	if known := g.discovered.Load(); known != nil {
		return known, nil
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, providerHTTP), g.config.Provider.Issuer)
	if err != nil {
		return nil, providerFault("reading its configuration", err)
	}
	g.discovered.Store(provider)
	return provider, nil
}

func (g *Gate) client(ctx context.Context) (*client, error) {
	provider, err := g.discover(ctx)
	if err != nil {
		return nil, err
	}
	settings := g.config.Provider
	oauth := oauth2.Config{
		ClientID:    settings.ClientID,
		Endpoint:    provider.Endpoint(),
		RedirectURL: g.Origin() + CallbackPath,
		Scopes:      slices.Concat([]string{oidc.ScopeOpenID, "email", "profile"}, settings.Scopes),
	}
	if settings.ClientSecret != nil {
		if oauth.ClientSecret, err = settings.ClientSecret(ctx); err != nil {
			return nil, err
		}
	}
	if oauth.Endpoint.AuthStyle, err = authStyle(provider, oauth.ClientSecret); err != nil {
		return nil, err
	}
	return &client{oauth: oauth, provider: provider, now: g.config.Now}, nil
}

// authStyle says how the client identifies itself. Left to guess, x/oauth2 sends
// the code twice, and a provider may spend it on the first, wrong request.
func authStyle(provider *oidc.Provider, secret string) (oauth2.AuthStyle, error) {
	if secret == "" {
		return oauth2.AuthStyleInParams, nil
	}
	var supported struct {
		Methods []string `json:"token_endpoint_auth_methods_supported"`
	}
	if err := provider.Claims(&supported); err != nil {
		return 0, providerFault("reading its configuration", err)
	}
	// Basic is the standard's default, so the form is only for a provider that does not list Basic.
	hasBasic := slices.Contains(supported.Methods, "client_secret_basic")
	if !hasBasic && slices.Contains(supported.Methods, "client_secret_post") {
		return oauth2.AuthStyleInParams, nil
	}
	return oauth2.AuthStyleInHeader, nil
}

// redeem exchanges a code for what the provider says about the person.
func (c *client) redeem(ctx context.Context, code string, begun signInClaims, groupsClaim string) (person, error) {
	ctx = oidc.ClientContext(ctx, providerHTTP)
	tokens, err := c.oauth.Exchange(ctx, code, oauth2.VerifierOption(begun.Verifier))
	if err != nil {
		return person{}, providerFault("redeeming the code", err)
	}
	who, err := c.readIDToken(ctx, tokens, begun.Nonce)
	if err != nil {
		return person{}, err
	}
	if who.has(groupsClaim) || who.isHeldElsewhere(groupsClaim) || c.provider.UserInfoEndpoint() == "" {
		return who, nil
	}
	return c.addUserInfo(ctx, tokens, who)
}

func (c *client) readIDToken(ctx context.Context, tokens *oauth2.Token, nonce string) (person, error) {
	signed, _ := tokens.Extra("id_token").(string)
	token, err := c.provider.Verifier(&oidc.Config{ClientID: c.oauth.ClientID, Now: c.now}).Verify(ctx, signed)
	switch {
	case err != nil && strings.Contains(err.Error(), "fetching keys"): // go-oidc gives this error no type
		return person{}, providerFault("checking the ID token", err)
	case err != nil:
		return person{}, refusef("The sign-in service's token cannot be trusted (%v).", err)
	case token.Nonce != nonce:
		return person{}, Refusal("The sign-in service's token is for another sign-in.")
	case token.Subject == "":
		return person{}, Refusal("The sign-in service's token does not say who you are.")
	}
	who := person{subject: token.Subject}
	err = token.Claims(&who.claims)
	return who, err
}

// addUserInfo is for providers such as Okta, which leave the groups out of the ID token.
func (c *client) addUserInfo(ctx context.Context, tokens *oauth2.Token, who person) (person, error) {
	info, err := c.provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return person{}, providerFault("asking for UserInfo", err)
	}
	if info.Subject != who.subject {
		return person{}, Refusal("The sign-in service's UserInfo is about another person than its ID token.")
	}
	err = info.Claims(&who.claims) // decoding into a map keeps the keys that UserInfo lacks
	return who, err
}
