// Package database connects to a user's own database, which may or may not be the store.
package database

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Connection is one session, so that its temporary tables and its transaction end with it.
type Connection struct {
	*sql.Conn
	IsServer bool

	db       *sql.DB
	location string
	purpose  Purpose
}

// Purpose is what a connection is for.
type Purpose uint8

// The purposes.
const (
	ToRead Purpose = iota
	ToWrite
)

// Name returns a location without its credentials, fit to be shown.
func Name(location string) string {
	switch {
	case store.IsServer(location):
		return store.Address(location)
	case store.IsPath(location):
		return location
	}
	return "the database"
}

// Connect takes a sqlserver:// URL or the path of a SQLite file. The file need not exist if it is to be written.
func Connect(ctx context.Context, location string, purpose Purpose) (c *Connection, err error) {
	c = &Connection{location: location, purpose: purpose, IsServer: store.IsServer(location)}
	if c.db, err = c.open(); err != nil {
		return nil, err
	}
	if c.Conn, err = c.db.Conn(ctx); err != nil {
		_ = c.db.Close() // err says more
		return nil, c.Explain(ctx, err)
	}
	return c, nil
}

func (c *Connection) open() (*sql.DB, error) {
	if c.IsServer {
		return store.Connect(c.location)
	}
	if !store.IsPath(c.location) {
		return nil, problem.New(kb.BadSettings, problem.BadRequest,
			"a database is named by a sqlserver:// URL or by the path of a SQLite file")
	}
	_, err := os.Stat(c.location)
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case c.purpose == ToWrite:
		return store.ConnectFile(c.location, "rwc", "temp_store(file)")
	case isMissing:
		return nil, problem.New(kb.NotFound, problem.NoSuchFile, "there is no such SQLite file")
	}
	// A connection that is opened read-only could not roll back what a killed writer has left.
	return store.ConnectFile(c.location, "rw", "query_only(on)")
}

// Explain makes a Problem of what the database has refused, and a fault of any other of its errors.
func (c *Connection) Explain(ctx context.Context, err error) error {
	reason, isRefusal := store.Refusal(err)
	switch {
	case err == nil || kb.AsProblem(err) != nil:
		return err
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case !isRefusal:
		return store.Explain(c.location, err)
	case c.purpose == ToWrite:
		return problem.New(kb.Refused, problem.WriteRefused,
			"nothing was written, because %s refused: %s", Name(c.location), reason)
	case c.IsServer && c.Conn == nil:
		return problem.New(kb.BadFile, problem.QueryRefused, "the server refused the login: %s", reason)
	case c.IsServer:
		return problem.New(kb.BadFile, problem.QueryRefused, "the server refused the query: %s", reason)
	}
	return problem.New(kb.BadFile, problem.QueryRefused, "SQLite refused the query: %s", reason)
}

// Close ends the session.
func (c *Connection) Close() { _, _ = c.Conn.Close(), c.db.Close() } // what was committed is durable either way
