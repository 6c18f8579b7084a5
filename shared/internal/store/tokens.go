package store

import (
	"context"
	"time"
)

// Token lets a program use the HTTP API.
type Token struct {
	Hash, Name, Role string
	Scope            string // as JSON
	CreatedBy        string
	CreatedAt        time.Time
	ExpiresAt        int64 // in Unix milliseconds; 0 for never
}

const tokenColumns = `hash, name, role, scope, created_by, created_at, expires_at`

func (k *Token) fields() []any {
	return []any{&k.Hash, &k.Name, &k.Role, &k.Scope, &k.CreatedBy, (*millis)(&k.CreatedAt), &k.ExpiresAt}
}

// WriteTokens is Write under the lock of all tokens.
func (s *Store) WriteTokens(ctx context.Context, work func(*Tx) error) error {
	return s.writeData(ctx, "tokens", work)
}

// Tokens returns all tokens, sorted by name.
func (t *Tx) Tokens(ctx context.Context) ([]Token, error) {
	return list(ctx, t, (*Token).fields, `SELECT `+tokenColumns+` FROM dqs.api_tokens ORDER BY name_key`)
}

// FindToken returns the zero value if none has that hash.
func (t *Tx) FindToken(ctx context.Context, hash string) (Token, error) {
	found, err := list(ctx, t, (*Token).fields, `SELECT `+tokenColumns+` FROM dqs.api_tokens WHERE hash = ?`, hash)
	return append(found, Token{})[0], err
}

// AddToken stores a token, whose name must not be in use.
func (t *Tx) AddToken(ctx context.Context, k Token) error {
	k.CreatedBy = Storable(k.CreatedBy)
	args := append(k.fields(), nameKey(k.Name))
	_, err := t.exec(ctx,
		`INSERT INTO dqs.api_tokens (`+tokenColumns+`, name_key) VALUES (`+placeholders(len(args))+`)`, args...)
	return err
}

// DeleteToken deletes a token, which must exist.
func (t *Tx) DeleteToken(ctx context.Context, k Token) error {
	deleted, err := t.exec(ctx, `DELETE FROM dqs.api_tokens WHERE hash = ?`, k.Hash)
	return expect(1, deleted, err)
}
