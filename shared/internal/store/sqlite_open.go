package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

const (
	// A file stays in WAL mode, so only a caller that may install sets it.
	useWAL    = "journal_mode(wal)"
	queryOnly = "query_only(on)"
)

func openSQLite(ctx context.Context, path string, options Options) (*Store, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && options.Access != Create {
		return emptySQLite(ctx, path)
	}
	var pragmas []string
	switch {
	case options.Access.installs():
		pragmas = append(pragmas, useWAL)
	case options.Access == ReadOnly:
		pragmas = append(pragmas, queryOnly)
	}
	s, err := connectSQLite(path, path, pragmas...)
	if err != nil {
		return nil, err
	}
	version, err := s.schemaVersion(ctx)
	switch {
	case isWriteProtected(err) && isReadableFile(path):
		// To read a file in WAL mode, SQLite must be able to make another beside it.
		if closeErr := s.Close(); closeErr != nil {
			return nil, closeErr
		}
		return openCopy(ctx, path, options, copyFiles, err)
	case err != nil || version >= SchemaVersion:
		return s.unless(err)
	case version == 0 && options.Access.installs():
		return s.unless(s.migrate(ctx, options))
	case version == 0:
		if err := errors.Join(s.refuseIfForeign(ctx, path), s.Close()); err != nil {
			return nil, err
		}
		return emptySQLite(ctx, path)
	}
	err = upgradeSQLite(ctx, path, path, options)
	if !isWriteProtected(err) {
		return s.unless(err)
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	return openCopy(ctx, path, options, copySQLite, err)
}

// connectSQLite opens file, and calls it by name in messages.
func connectSQLite(name, file string, pragmas ...string) (*Store, error) {
	db, err := ConnectFile(file, "rwc", pragmas...)
	return newStore(db, sqlite{name}), err
}

// ConnectFile opens any SQLite database. The mode is "rw", or "rwc" to make the file if there is none.
func ConnectFile(file, mode string, pragmas ...string) (*sql.DB, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	options := url.Values{
		"mode":    {mode},
		"_txlock": {"immediate"},
		"_pragma": append([]string{"busy_timeout(60000)", "foreign_keys(on)", "synchronous(full)"}, pragmas...),
	}
	path := "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")
	address := url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}
	return sql.Open("sqlite", address.String())
}

// emptySQLite stands in for a file that has nothing yet, and leaves it so.
func emptySQLite(ctx context.Context, name string) (*Store, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	s := newStore(db, sqlite{name})
	return s.unless(s.migrate(ctx, Options{}))
}

// refuseIfForeign refuses a database that holds something other than a store. It accepts a blank file, and a file that
// has only just become a store.
func (s *Store) refuseIfForeign(ctx context.Context, path string) error {
	return s.Read(ctx, func(t *Tx) error {
		version, err := t.schemaVersion(ctx)
		if err != nil || version > 0 {
			return err
		}
		objects, err := t.number(ctx, `SELECT COUNT(*) FROM sqlite_schema`)
		if err != nil || objects == 0 {
			return err
		}
		return problem.New(kb.Refused, problem.BadStore,
			"%s is a database with no knowledge base in it: check --store, or run dqs migrate to add the tables",
			path)
	})
}

// upgradeSQLite uses a connection of its own, since the caller's may be unable to write.
func upgradeSQLite(ctx context.Context, name, file string, options Options) error {
	s, err := connectSQLite(name, file)
	if err != nil {
		return err
	}
	return errors.Join(s.migrate(ctx, options), s.Close())
}
