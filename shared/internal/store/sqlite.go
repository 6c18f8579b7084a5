package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

type sqlite struct{ path string }

func (s sqlite) name() string { return "the store " + s.path }

func (sqlite) migrations() string { return "migrations/sqlite" }

func (sqlite) rewrite(query string) string { return strings.ReplaceAll(query, "dqs.", "dqs_") }

// begin needs no lock of its own: a writer has the whole file, and a reader a snapshot.
func (sqlite) begin(ctx context.Context, db *sql.DB, _ string, exclusive bool) (*sql.Tx, error) {
	return db.BeginTx(ctx, &sql.TxOptions{ReadOnly: !exclusive})
}

func (sqlite) alsoLock(context.Context, *Tx, string) error { return nil }

func (sqlite) eraseDeleted(ctx context.Context, t *Tx) error {
	_, err := t.number(ctx, `PRAGMA secure_delete = ON`)
	return err
}

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

func (sqlite) transient(err error) bool { return sqliteCode(err) == sqlite3.SQLITE_BUSY }

func (sqlite) hint(err error) string {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_FULL:
		return "the disk is full: free some space and run this again"
	case sqlite3.SQLITE_IOERR:
		return "the file cannot be written or read: see whether the disk is full"
	case sqlite3.SQLITE_READONLY:
		return "it is read-only: the file and its folder must be writable"
	case sqlite3.SQLITE_CANTOPEN:
		return "the file cannot be opened: its folder must exist and be writable"
	case sqlite3.SQLITE_NOTADB:
		return "this is not a SQLite file: check --store"
	case sqlite3.SQLITE_BUSY:
		return "another program has kept it locked for minutes: try again later"
	}
	return ""
}

func (sqlite) advice(context.Context, *Tx) ([]string, error) { return nil, nil }

func (sqlite) hasSchemaQuery() string {
	return `SELECT COUNT(*) FROM sqlite_schema WHERE name = 'dqs_schema_version'`
}

func (sqlite) insertQuery(table, id, columns, values string) string {
	return fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s) RETURNING %s`, table, columns, values, id)
}

func (sqlite) firstRows(query string, limit int) string {
	return fmt.Sprintf("%s LIMIT %d", query, limit)
}

// insertRows uses short statements, since the driver's time to bind parameters grows with their number squared.
func (s sqlite) insertRows(ctx context.Context, t *Tx, rows bulk) (inserted int64, err error) {
	const parameters = 200
	perStatement := max(parameters/len(rows.columns), 1)
	ctx = context.WithoutCancel(ctx) // as in insertValues
	var statement *sql.Stmt
	var args []any
	for first := 0; first < rows.count; first += perStatement {
		count := min(perStatement, rows.count-first)
		if statement == nil || count < perStatement {
			values := strings.Repeat(",("+placeholders(len(rows.columns))+")", count)[1:]
			statement, err = t.tx.PrepareContext(ctx, s.rewrite(
				fmt.Sprintf(`INSERT OR FAIL INTO %s (%s) VALUES %s`,
					rows.table, strings.Join(rows.columns, ", "), values)))
			if err != nil {
				return 0, err
			}
			defer func(s *sql.Stmt) { _ = s.Close() }(statement)
		}
		args = args[:0]
		for i := range count {
			args = rows.appendRow(args, first+i)
		}
		result, err := statement.ExecContext(ctx, args...)
		if err != nil {
			return 0, err
		}
		affected, _ := result.RowsAffected() // this driver's cannot fail
		inserted += affected
	}
	return inserted, nil
}

func (sqlite) contains(column string) string { return "instr(" + column + ", ?) > 0" }

// rowsOf is the condition that a row has one of the keys, and its arguments.
func rowsOf(domain int, keys []string) (condition string, args []any) {
	for _, key := range keys {
		args = append(args, key)
	}
	return fmt.Sprintf(`domain_id = %d AND value_key IN (%s)`, domain, placeholders(len(keys))), args
}

func (sqlite) spansQuery(ctx context.Context, t *Tx, domain int, keys []string, since int) (*sql.Rows, error) {
	chosen, args := rowsOf(domain, keys)
	return t.query(ctx, fmt.Sprintf(
		`SELECT %s FROM dqs.domain_values WHERE %s AND (to_import IS NULL OR to_import > %d)`,
		spanColumns, chosen, since), args...)
}

func (sqlite) closeValues(ctx context.Context, t *Tx, domain, number int, keys []string) (int64, error) {
	chosen, args := rowsOf(domain, keys)
	return t.exec(ctx, fmt.Sprintf(
		`UPDATE dqs.domain_values SET to_import = %d WHERE %s AND to_import IS NULL`, number, chosen), args...)
}

func (sqlite) undoValues(
	ctx context.Context, t *Tx, domain, number int, keys []string,
) (deleted, reopened int64, err error) {
	chosen, args := rowsOf(domain, keys)
	deleted, err = t.exec(ctx, fmt.Sprintf(
		`DELETE FROM dqs.domain_values WHERE %s AND from_import = %d`, chosen, number), args...)
	if err != nil {
		return 0, 0, err
	}
	reopened, err = t.exec(ctx, fmt.Sprintf(
		`UPDATE dqs.domain_values SET to_import = NULL WHERE %s AND to_import = %d`, chosen, number), args...)
	return deleted, reopened, err
}

func (sqlite) insertValues(
	ctx context.Context, t *Tx, domain, number int, values []keyedValue,
) (inserted int64, err error) {
	const perStatement = 50
	// The driver starts a goroutine for each statement that can be cancelled.
	// These are brief, and the transaction still ends with ctx.
	ctx = context.WithoutCancel(ctx)
	var statement *sql.Stmt
	columns := columnsOf(values)
	pinned := "NULL"
	if len(columns) > pinnedAt {
		pinned = "?"
	}
	args := make([]any, 0, len(columns)*perStatement)
	for chunk := range slices.Chunk(values, perStatement) {
		if statement == nil || len(chunk) < perStatement {
			// With every column, in the table's order, SQLite need not copy each row before it stores it.
			row := fmt.Sprintf(",(%d,?,%d,NULL,?,?,?,%s)", domain, number, pinned)
			// OR FAIL spares a statement journal; a failure rolls back everything anyway.
			statement, err = t.tx.PrepareContext(ctx, `INSERT OR FAIL INTO dqs_domain_values
				(domain_id, value_key, from_import, to_import, value, type, correct_to, pinned) VALUES `+
				strings.Repeat(row, len(chunk))[1:])
			if err != nil {
				return 0, err
			}
			defer func(s *sql.Stmt) { _ = s.Close() }(statement)
		}
		args = args[:0]
		for _, v := range chunk {
			args = append(args, v[:len(columns)]...)
		}
		result, err := statement.ExecContext(ctx, args...)
		if err != nil {
			return 0, err
		}
		affected, _ := result.RowsAffected() // this driver's cannot fail
		inserted += affected
	}
	return inserted, nil
}
