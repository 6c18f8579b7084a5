package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	mssql "github.com/microsoft/go-mssqldb"
	sqlite3 "modernc.org/sqlite/lib"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

func openSQLServer(ctx context.Context, location string, options Options) (*Store, error) {
	connector, err := newConnector(location)
	if err != nil {
		return nil, err
	}
	rotating := &rotatingConnector{refresh: options.Refresh}
	rotating.current.Store(connector)
	db := sql.OpenDB(rotating)
	// A connection that died silently while a function was frozen would hang until the deadline.
	db.SetConnMaxLifetime(2 * time.Minute)
	s := newStore(db, sqlServer{Address(location)})

	version, err := s.schemaVersion(ctx)
	switch {
	case err != nil || version >= SchemaVersion:
	case options.Access.installs(), options.Access == Upgrade && version > 0:
		err = s.migrate(ctx, options)
	case version == 0:
		err = problem.New(kb.Refused, problem.BadStore,
			"the database has no dqs schema, or this login may not read it: check the URL, or run dqs migrate")
	default:
		err = problem.New(kb.Refused, problem.NeedsMigration,
			"the store's schema is at version %d, and version %d is needed: run dqs migrate", version, SchemaVersion)
	}
	return s.unless(err)
}

// Connect opens any SQL Server database, with the store's defaults for TLS.
func Connect(location string) (*sql.DB, error) {
	connector, err := newConnector(location)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// Address returns a URL without its credentials and options, fit to be shown.
func Address(location string) string {
	parsed, err := parseURL(location)
	if err != nil {
		return "sqlserver://"
	}
	shown := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path}
	if database := parsed.Query().Get("database"); database != "" {
		shown.RawQuery = url.Values{"database": {database}}.Encode()
	}
	return shown.String()
}

// urlForm allows an @ only before the host, and nothing odd in the host and the
// instance. Otherwise a part of a password could be taken for one, and be shown.
var urlForm = regexp.MustCompile(`^(?i:sqlserver)://([^/?#]*@)?[\w.:\[\]-]+(/[\w$-]*)?(\?[^@#]*)?$`)

// parseURL never passes on the parser's error, which would quote the password.
func parseURL(location string) (*url.URL, error) {
	parsed, err := url.Parse(location)
	if err == nil {
		_, err = url.ParseQuery(parsed.RawQuery)
	}
	if err != nil || !urlForm.MatchString(location) {
		return nil, problem.New(kb.BadSettings, problem.BadStore,
			"the URL is not of the form sqlserver://user:password@host:port?database=name; percent-encode special "+
				"characters such as @ / ? #")
	}
	return parsed, nil
}

// Explain wraps an error from any database as a fault, with the database's address and a remedy if there is one.
func Explain(location string, err error) error {
	if IsServer(location) {
		return &fault{cause: err, store: Address(location), hint: sqlServer{}.hint(err)}
	}
	return &fault{cause: err, store: location, hint: sqlite{}.hint(err)}
}

// Refusal returns what a database has said, if it has refused a login or a statement and would do so again.
func Refusal(err error) (reason string, isRefusal bool) {
	if failure, is := errors.AsType[mssql.Error](err); is && !(sqlServer{}).transient(err) {
		var reasons []string
		for _, one := range failure.All {
			reasons = append(reasons, one.Message)
		}
		return cmp.Or(strings.Join(reasons, " "), failure.Message), true
	}
	switch sqliteCode(err) {
	case sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG,
		sqlite3.SQLITE_READONLY, sqlite3.SQLITE_NOTADB:
		return err.Error(), true
	}
	return "", false
}

func newConnector(location string) (*mssql.Connector, error) {
	parsed, err := parseURL(location)
	if err != nil {
		return nil, err
	}
	options := url.Values{}
	for name, values := range parsed.Query() {
		options[strings.ToLower(name)] = values
	}
	// The driver's own default encrypts only the login, and checks no certificate.
	for name, value := range map[string]string{"encrypt": "true", "app name": "dqs"} {
		if !options.Has(name) {
			options.Set(name, value)
		}
	}
	// With these the driver would reorder a UUID's bytes, and move a time that a zone's clocks skip.
	options.Del("guid conversion")
	options.Del("timezone")
	parsed.RawQuery = options.Encode()
	connector, err := mssql.NewConnector(parsed.String())
	if err != nil {
		return nil, problem.New(kb.BadSettings, problem.BadStore, "%s: %v", Address(location), err)
	}
	// Also makes the driver test a pooled connection before it is used again.
	connector.SessionInitSQL = "SET XACT_ABORT ON; SET NOCOUNT OFF; SET LOCK_TIMEOUT 60000; " +
		"SET TRANSACTION ISOLATION LEVEL READ COMMITTED"
	return connector, nil
}

// rotatingConnector asks for fresh credentials once when the server refuses a login.
type rotatingConnector struct {
	current atomic.Pointer[mssql.Connector]
	refresh func(context.Context) (string, error)
}

func (r *rotatingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := r.current.Load().Connect(ctx)
	if _, refused := errors.AsType[mssql.Error](err); !refused || r.refresh == nil {
		return conn, err
	}
	location, err := r.refresh(ctx)
	if err != nil {
		return nil, err
	}
	connector, err := newConnector(location)
	if err != nil {
		return nil, err
	}
	r.current.Store(connector)
	return connector.Connect(ctx)
}

func (r *rotatingConnector) Driver() driver.Driver { return r.current.Load().Driver() }
