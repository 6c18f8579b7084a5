// Package store keeps knowledge bases in SQL, and decides nothing about them.
// Statements are written once, with "dqs." before table names and "?" for
// parameters; a dialect supplies the rest.
package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db      *sql.DB
	dialect dialect
	commit  func(*sql.Tx) error
	scratch string // a folder that goes when the store is closed
}

func newStore(db *sql.DB, dialect dialect) *Store {
	const mostIdle = 16 // with the usual two, a busy server would log in again for most requests
	db.SetMaxIdleConns(mostIdle)
	return &Store{db: db, dialect: dialect, commit: (*sql.Tx).Commit}
}

// Access is what a caller may do to a store's schema.
type Access uint8

// The kinds of access. Except under Create, a missing SQLite file is an empty store.
const (
	Create   Access = iota // as Install, and make the SQLite file if there is none
	Install                // add our tables to a database that has none, or upgrade them
	Upgrade                // upgrade our tables, and leave any other database alone
	ReadOnly               // write nothing, except to upgrade a SQLite file of ours
)

func (a Access) installs() bool { return a == Create || a == Install }

// Options say how to open a store.
type Options struct {
	Access Access
	// Refresh returns a server's URL anew, in case its password was rotated. It may be nil.
	Refresh func(ctx context.Context) (string, error)
	// RejudgeDrafts ends the upgrade from schema 1, in the same transaction.
	RejudgeDrafts func(ctx context.Context, t *Tx) error
}

// Open connects to a SQLite path or a sqlserver:// URL, with a schema that this
// program can use.
func Open(ctx context.Context, location string, options Options) (*Store, error) {
	if IsServer(location) {
		return openSQLServer(ctx, location, options)
	}
	if !IsPath(location) {
		return nil, problem.New(kb.BadSettings, problem.BadStore,
			"the store must be the path of a SQLite file or a sqlserver:// URL")
	}
	return openSQLite(ctx, location, options)
}

// IsServer reports whether a location is a sqlserver:// URL.
func IsServer(location string) bool {
	return strings.HasPrefix(strings.ToLower(location), "sqlserver://")
}

// IsPath reports whether a location can be a SQLite file's. One that cannot may be
// a mistyped URL with a password in it, and so must not be shown.
func IsPath(location string) bool {
	lower := strings.ToLower(location)
	hasPassword := strings.Contains(lower, "password") && strings.Contains(lower, "=")
	looksLikeURL := strings.Contains(lower, "://") || strings.HasPrefix(lower, "sqlserver:")
	return location != "" && !looksLikeURL && !hasPassword
}

// Close releases the connections.
func (s *Store) Close() error { return errors.Join(s.db.Close(), os.RemoveAll(s.scratch)) }

// unless returns s, or closes it if there is an error.
func (s *Store) unless(err error) (*Store, error) {
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Advice lists the database's settings that should be changed.
func (s *Store) Advice(ctx context.Context) (advice []string, err error) {
	err = s.Read(ctx, func(t *Tx) error {
		advice, err = s.dialect.advice(ctx, t)
		return err
	})
	if s.scratch != "" {
		advice = append(advice, s.dialect.name()+" is write-protected and stays as it is, so a temporary copy is read")
	}
	return advice, err
}

// InterceptCommits lets a test make a commit fail, or lose its answer.
func (s *Store) InterceptCommits(commit func(*sql.Tx) error) { s.commit = commit }

func nameKey(name string) string { return Storable(text.Key(text.Normalize(name))) }
