package store

import (
	"context"
	"database/sql"
)

// dialect is the little that differs between the databases.
type dialect interface {
	name() string
	migrations() string // the folder
	rewrite(query string) string
	// begin starts a transaction, and takes the named lock unless it is "".
	begin(ctx context.Context, db *sql.DB, lock string, exclusive bool) (*sql.Tx, error)
	// alsoLock takes another lock, in a transaction that writes.
	alsoLock(ctx context.Context, t *Tx, lock string) error
	// eraseDeleted has the transaction overwrite what it deletes, where a database can be told to.
	eraseDeleted(ctx context.Context, t *Tx) error
	// transient reports whether a new transaction may well succeed.
	transient(err error) bool
	// hint says what a person can do about err, or returns "".
	hint(err error) string
	// advice lists the database's settings that should be changed.
	advice(ctx context.Context, t *Tx) ([]string, error)
	hasSchemaQuery() string
	// insertQuery returns an INSERT that yields the new row's id column.
	insertQuery(table, id, columns, values string) string
	// firstRows limits a SELECT that has an ORDER BY.
	firstRows(query string, limit int) string
	// contains is the condition that a column has a parameter's text in it.
	contains(column string) string
	insertRows(ctx context.Context, t *Tx, rows bulk) (int64, error)

	// These take at most batchSize keys, no two of them the same.

	// spansQuery selects spanColumns of the keys' rows that are valid after since.
	spansQuery(ctx context.Context, t *Tx, domain int, keys []string, since int) (*sql.Rows, error)
	closeValues(ctx context.Context, t *Tx, domain, number int, keys []string) (int64, error)
	insertValues(ctx context.Context, t *Tx, domain, number int, values []keyedValue) (int64, error)
	// undoValues deletes the rows that an import wrote, and reopens those that it closed.
	undoValues(ctx context.Context, t *Tx, domain, number int, keys []string) (deleted, reopened int64, err error)
}

// bulk is rows to insert into one table.
type bulk struct {
	table     string
	columns   []string
	count     int
	appendRow func(args []any, i int) []any // as a driver wants them
}
