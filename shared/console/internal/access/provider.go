package access

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"dqs/shared/internal/role"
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

// groups returns the name of each role's group.
func (p *Provider) groups() [role.Publisher + 1]string {
	return [...]string{
		role.Viewer:    cmp.Or(p.Viewers, "dqs-viewer"),
		role.Editor:    cmp.Or(p.Editors, "dqs-editor"),
		role.Publisher: cmp.Or(p.Publishers, "dqs-publisher"),
	}
}

func (p *Provider) groupsClaim() string { return cmp.Or(p.GroupsClaim, "groups") }

// highestRole also accepts a group's top-level path, such as /dqs-viewer, which is what Keycloak sends.
// A subgroup of the same name, such as /other/dqs-viewer, is a different group.
func (p *Provider) highestRole(received []string) role.Role {
	for held := role.Publisher; held > role.Nobody; held-- {
		if group := p.groups()[held]; slices.Contains(received, group) || slices.Contains(received, "/"+group) {
			return held
		}
	}
	return role.Nobody
}
