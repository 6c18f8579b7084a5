// Package token issues and checks the bearer tokens of the HTTP API. The store has only their hashes.
package token

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/role"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Token describes an API token, without its secret.
type Token struct {
	Name string `json:"name"`
	Role string `json:"role"`
	Scope
	By        string     `json:"by"`
	At        time.Time  `json:"at"`
	ExpiresAt *time.Time `json:"expiresAt"` // nil if it lasts until it is revoked
}

// Scope is what a token reaches. It is stored as JSON.
type Scope struct {
	KnowledgeBases []string `json:"knowledgeBases"` // none stands for all
	Entities       []string `json:"entities"`       // the sets of those names, in any of its knowledge bases
}

// Reaches reports whether the knowledge base is in the scope.
func (s Scope) Reaches(knowledgeBase string) bool {
	return len(s.KnowledgeBases) == 0 || hasName(s.KnowledgeBases, knowledgeBase)
}

// ReachesSet reports whether the entity set is in the scope.
// The caller must also check its knowledge base with Reaches.
func (s Scope) ReachesSet(name string) bool { return hasName(s.Entities, name) }

// hasName compares names exactly as the store does, so that another spelling of a name cannot bypass the scope.
func hasName(names []string, name string) bool {
	key := text.Key(text.Normalize(name))
	return slices.ContainsFunc(names, func(other string) bool { return text.Key(other) == key })
}

// prefix lets a scanner for leaked secrets recognize our tokens.
const prefix = "dqs_"

// hashOf needs no salt, since a secret has 256 random bits.
func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Create returns the token as it is stored, and its secret.
func Create(ctx context.Context, s *store.Store, wanted Token) (created Token, secret string, err error) {
	if created, err = wanted.checked(); err != nil {
		return created, "", err
	}
	secret = prefix + rand.Text() + rand.Text()
	scope, _ := json.Marshal(created.Scope) // plain fields cannot fail
	row := store.Token{
		Hash: hashOf(secret), Name: created.Name, Role: created.Role, Scope: string(scope),
		CreatedBy: created.By, CreatedAt: created.At,
	}
	if created.ExpiresAt != nil {
		row.ExpiresAt = created.ExpiresAt.UnixMilli()
	}
	return created, secret, s.WriteTokens(ctx, func(t *store.Tx) error {
		switch earlier, err := named(ctx, t, row.Name); {
		case err != nil || earlier.Hash == row.Hash: // only the commit's answer was lost
			return err
		case earlier.Hash != "":
			return problem.New(kb.Conflict, problem.NameTaken,
				"there is already a token %s: revoke it, or choose another name", text.Quote(earlier.Name))
		}
		return t.AddToken(ctx, row)
	})
}

func (k Token) checked() (Token, error) {
	given := role.Named(k.Role)
	if given == role.Nobody {
		return k, problem.New(kb.BadSettings, problem.BadRequest,
			"%s is no role: use viewer, editor or publisher", text.Quote(k.Role))
	}
	k.Name, k.Role, k.At = text.Normalize(k.Name), given.String(), time.Now().UTC().Truncate(time.Millisecond)
	err := definition.CheckName("token", k.Name)
	checkNames := func(what string, names []string) []string {
		checked := []string{}
		for _, name := range names {
			checked, err =
				append(checked, text.Normalize(name)), cmp.Or(err, definition.CheckName(what, text.Normalize(name)))
		}
		return checked
	}
	k.Scope = Scope{checkNames("knowledge base", k.KnowledgeBases), checkNames("set", k.Entities)}
	return k, err
}

func named(ctx context.Context, t *store.Tx, name string) (store.Token, error) {
	all, err := t.Tokens(ctx)
	if at := slices.IndexFunc(all, func(k store.Token) bool { return hasName([]string{k.Name}, name) }); at >= 0 {
		return all[at], err
	}
	return store.Token{}, err
}

func decode(row store.Token) (Token, error) {
	k := Token{Name: row.Name, Role: row.Role, By: row.CreatedBy, At: row.CreatedAt}
	if row.ExpiresAt != 0 {
		k.ExpiresAt = new(time.UnixMilli(row.ExpiresAt).UTC())
	}
	if err := json.Unmarshal([]byte(row.Scope), &k.Scope); err != nil {
		return k, fmt.Errorf("the record of the token %s is damaged: %w", text.Quote(row.Name), err)
	}
	return k, nil
}

// List returns all tokens in order of name, including the expired ones.
func List(ctx context.Context, s *store.Store) (all []Token, err error) {
	err = s.Read(ctx, func(t *store.Tx) error {
		rows, err := t.Tokens(ctx)
		all = make([]Token, len(rows))
		for i := 0; i < len(rows) && err == nil; i++ {
			all[i], err = decode(rows[i])
		}
		return err
	})
	return all, err
}

// Revoke deletes a token, and returns its name as it was stored.
func Revoke(ctx context.Context, s *store.Store, name string) (revoked string, err error) {
	err = s.WriteTokens(ctx, func(t *store.Tx) error {
		row, err := named(ctx, t, name)
		switch {
		case err != nil || row.Hash == "" && revoked != "": // only the commit's answer was lost
			return err
		case row.Hash == "":
			return problem.New(kb.NotFound, problem.NoSuchToken,
				"there is no token of that name: dqs token list shows them")
		}
		revoked = row.Name
		return t.DeleteToken(ctx, row)
	})
	return revoked, err
}
