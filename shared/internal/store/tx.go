package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"
)

// keysInAStatement is small, since a server takes long to plan a longer list, and may then scan the table.
const keysInAStatement = 100

// Tx is one transaction. Its methods are the store's operations.
type Tx struct {
	tx      *sql.Tx
	dialect dialect
}

func (t *Tx) exec(ctx context.Context, query string, args ...any) (int64, error) {
	result, err := t.tx.ExecContext(ctx, t.dialect.rewrite(query), args...)
	if err != nil {
		return 0, faulted(err)
	}
	affected, err := result.RowsAffected()
	return affected, faulted(err)
}

func (t *Tx) query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	rows, err := t.tx.QueryContext(ctx, t.dialect.rewrite(query), args...)
	return rows, faulted(err)
}

// each calls scan for every row, and closes rows.
func each(rows *sql.Rows, scan func(*sql.Rows) error) error {
	for rows.Next() {
		if err := scan(rows); err != nil {
			return faulted(errors.Join(err, rows.Close()))
		}
	}
	return faulted(errors.Join(rows.Err(), rows.Close()))
}

// list runs a query and scans each row into the fields of a new T.
func list[T any](ctx context.Context, t *Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := t.query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	var items []T
	err = each(rows, func(rows *sql.Rows) error {
		var item T
		err := rows.Scan(fields(&item)...)
		items = append(items, item)
		return err
	})
	return items, err
}

func (t *Tx) numbers(ctx context.Context, query string, args ...any) ([]int, error) {
	return list(ctx, t, func(n *int) []any { return []any{n} }, query, args...)
}

// number runs a query that yields one integer. QueryRow would close the rows
// early, for which the driver sends SQL Server a cancel, and under XACT_ABORT
// a cancel can roll back the transaction.
func (t *Tx) number(ctx context.Context, query string, args ...any) (int, error) {
	numbers, err := t.numbers(ctx, query, args...)
	if err := expect(1, int64(len(numbers)), err); err != nil {
		return 0, err
	}
	return numbers[0], nil
}

// insert adds a row, and returns its generated id column.
func (t *Tx) insert(ctx context.Context, table, id, columns string, args ...any) (int, error) {
	return t.number(ctx, t.dialect.insertQuery(table, id, columns, placeholders(len(args))), args...)
}

// insertRows inserts in the dialect's fastest way, and checks the count.
func (t *Tx) insertRows(ctx context.Context, rows bulk) error {
	if rows.count == 0 {
		return nil
	}
	inserted, err := t.dialect.insertRows(ctx, t, rows)
	return expect(rows.count, inserted, err)
}

func expect(want int, got int64, err error) error {
	if err == nil && got != int64(want) {
		err = fmt.Errorf("a statement touched %d rows instead of %d, so everything was rolled back", got, want)
	}
	return faulted(err)
}

func placeholders(n int) string { return strings.TrimSuffix(strings.Repeat("?,", n), ",") }

// Storable makes free text, such as a file's name, fit for every database.
func Storable(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\ufffd"), "\x00", "\ufffd")
}

// millis stores a time as Unix milliseconds.
type millis time.Time

func (m millis) Value() (driver.Value, error) { return time.Time(m).UnixMilli(), nil }

func (m *millis) Scan(stored any) error {
	var number sql.NullInt64
	err := number.Scan(stored)
	*m = millis(time.UnixMilli(number.Int64).UTC())
	return err
}
