package api

import (
	"context"

	"dqs/shared/catalog"
	"dqs/shared/internal/store"
	"dqs/shared/internal/token"
)

type (
	// Token describes an API token, without its secret.
	Token = token.Token
	// Scope is what a token reaches: all knowledge bases unless it names some, and only the entity sets that it names.
	Scope = token.Scope
)

// CreateToken returns the token as it is stored, and its secret, which cannot be retrieved later.
func CreateToken(ctx context.Context, c *catalog.Catalog, wanted Token) (created Token, secret string, err error) {
	return token.Create(ctx, store.Behind(c), wanted)
}

// Tokens returns all tokens in order of name, including the expired ones.
func Tokens(ctx context.Context, c *catalog.Catalog) ([]Token, error) {
	return token.List(ctx, store.Behind(c))
}

// RevokeToken deletes a token, and returns its name as it was stored.
// Every server refuses the token within five seconds.
func RevokeToken(ctx context.Context, c *catalog.Catalog, name string) (string, error) {
	return token.Revoke(ctx, store.Behind(c), name)
}
