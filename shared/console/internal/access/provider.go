package access

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"

	"dqs/shared/kb"
)

// Provider is an OpenID Connect provider, and what its groups mean.
type Provider struct {
	Issuer       string
	ClientID     string
	ClientSecret func(context.Context) (string, error) // nil for a public client
	Scopes       []string                              // beyond openid, email and profile

	GroupsClaim string // "groups" if empty
	Viewers     string // "dqs-viewer" if empty
	Editors     string // "dqs-editor" if empty
	Publishers  string // "dqs-publisher" if empty
}

func (p *Provider) check() error {
	if p == nil {
		return nil
	}
	if issuer, err := url.Parse(p.Issuer); err != nil || !isPrivate(issuer) {
		return kb.Problemf(kb.BadSettings, "the OpenID issuer must start with https://, unless it is on loopback")
	}
	if p.ClientID == "" {
		return kb.Problemf(kb.BadSettings, "an OpenID issuer needs a client id")
	}
	return nil
}

// groups returns each role's.
func (p *Provider) groups() [Publisher + 1]string {
	return [...]string{
		Viewer:    cmp.Or(p.Viewers, "dqs-viewer"),
		Editor:    cmp.Or(p.Editors, "dqs-editor"),
		Publisher: cmp.Or(p.Publishers, "dqs-publisher"),
	}
}

// roleOf returns the highest that the token's groups give.
func (p *Provider) roleOf(token *oidc.IDToken) (Role, error) {
	var claims map[string]json.RawMessage
	if err := token.Claims(&claims); err != nil {
		return Nobody, err
	}
	var groups kb.Words
	// A claim that is missing, or of another shape, names no group.
	_ = json.Unmarshal(claims[cmp.Or(p.GroupsClaim, "groups")], &groups)
	role := Publisher
	for role > Nobody && !slices.Contains(groups, p.groups()[role]) {
		role--
	}
	return role, nil
}

// nameOf returns the name for the ledger. It is no address that the provider says it has not checked.
func nameOf(token *oidc.IDToken) (string, error) {
	var claims struct {
		Email    string          `json:"email"`
		Verified json.RawMessage `json:"email_verified"` // a boolean, or from some providers a string
		Username string          `json:"preferred_username"`
	}
	err := token.Claims(&claims)
	if verified := string(claims.Verified); verified == `false` || verified == `"false"` {
		claims.Email = ""
	}
	return cmp.Or(claims.Email, claims.Username, token.Subject), err
}
