package token

import (
	"context"
	"strings"
	"sync"
	"time"

	"dqs/shared/internal/parallel"
	"dqs/shared/internal/store"
)

// trustedFor is how long a token is accepted without asking the store again.
// A revoked token works for that long at most.
const trustedFor = 2 * time.Second

// Checker checks secrets against one store. The zero value is ready, and safe for concurrent use.
type Checker struct {
	known sync.Map // a Checked by its hash; only tokens that the store has had
	// lookups keeps all of a busy token's requests from opening a connection at the moment when its trust ends.
	lookups parallel.Pooled[string, store.Token]
}

// Checked is a token whose secret was shown.
type Checked struct {
	Token
	// ID distinguishes the token from an earlier token of the same name.
	ID string

	readAt time.Time
}

// IsWellFormed reports whether a text could be a secret at all.
func IsWellFormed(secret string) bool {
	const longest = 128
	return strings.HasPrefix(secret, prefix) && len(secret) <= longest
}

// Check returns nil for a secret that is wrong, expired or revoked.
func (c *Checker) Check(ctx context.Context, s *store.Store, secret string) (*Checked, error) {
	// Use the wall clock, which keeps running while a function is frozen.
	hash, now := hashOf(secret), time.Now().Round(0)
	remembered, _ := c.known.Load(hash)
	checked, _ := remembered.(*Checked)
	if checked == nil || now.Sub(checked.readAt).Abs() > trustedFor {
		row, err := c.find(ctx, s, hash)
		if err != nil || row.Hash == "" {
			c.known.Delete(hash)
			return nil, err
		}
		checked = &Checked{ID: hash, readAt: now}
		if checked.Token, err = decode(row); err != nil {
			return nil, err
		}
		c.known.Store(hash, checked)
	}
	if checked.ExpiresAt != nil && !now.Before(*checked.ExpiresAt) {
		return nil, nil
	}
	return checked, nil
}

func (c *Checker) find(ctx context.Context, s *store.Store, hash string) (store.Token, error) {
	return c.lookups.Ask(ctx, hash, func(ctx context.Context) (row store.Token, err error) {
		err = s.Read(ctx, func(t *store.Tx) (err error) {
			row, err = t.FindToken(ctx, hash)
			return err
		})
		return row, err
	})
}
