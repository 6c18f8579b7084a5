package load

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/exact"
)

// querier is the connection, or its transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// dialect is what differs between the databases.
type dialect interface {
	quoted(n name) string
	// resolve returns a name as the database takes it, with its schema if it has any.
	resolve(ctx context.Context, q querier, n name) (name, error)
	// describe returns nil if there is no such table.
	describe(ctx context.Context, q querier, n name) (*description, error)
	// newColumn returns what describe would say of a column that is made for cells of that type.
	newColumn(name string, from table.ColumnType) column
	converter(from table.ColumnType, to column) exact.Converter
	stage(ctx context.Context, connection *sql.Conn, t *Table) (stager, error)

	// lock waits until no other load is writing the table.
	lock(ctx context.Context, tx *sql.Tx, n name) error
	create(ctx context.Context, tx *sql.Tx, n name, columns []column) error
	deleteAll(ctx context.Context, tx *sql.Tx, n name) (deleted int, err error)
	// insert copies the staged rows.
	insert(ctx context.Context, tx *sql.Tx, t *Table, into *description) (inserted int, err error)
	// createLoads returns the statement that makes the table of request ids.
	createLoads(n name) string
}

// stager fills a temporary table.
type stager interface {
	// add takes the row with that number, which counts from 1.
	add(ctx context.Context, number int, values []driver.Value) error
	finish(ctx context.Context) error
}

// description is what matters of a table.
type description struct {
	columns      []column
	isView       bool // or anything else but a table
	isReferenced bool // by a foreign key
}

type column struct {
	name string
	table.ColumnType
	// unwritable says why no value can be put into it, or is "".
	unwritable string

	// These two are SQL Server's.
	isIdentity bool
	collation  string // if its text is in a code page, which lacks some characters

	isStrict bool // SQLite holds it to its type
}

func stagedNames(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("c", i))
	}
	return names
}

func affected(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	rows, err := result.RowsAffected()
	return int(rows), err
}
