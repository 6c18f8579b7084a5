package store

import (
	"context"
	"database/sql"

	mssql "github.com/microsoft/go-mssqldb"
)

// Each staged key is sought on its own. A plain join reads the whole domain
// while the statistics are stale, as they are right after a large import.
const (
	// latestOfKey joins on the seek's columns alone: given the domain's id, a planner scans by that.
	latestOfKey = ` FROM #keys k CROSS APPLY (
		SELECT TOP 1 domain_id, value_key, from_import FROM dqs.domain_values
		WHERE domain_id = ? AND value_key = k.value_key ORDER BY from_import DESC) latest
		JOIN dqs.domain_values v ON v.domain_id = latest.domain_id AND v.value_key = latest.value_key ` +
		`AND v.from_import = latest.from_import`
	// The TOP of spansOfKey leaves nothing out, and keeps a planner from making it a join.
	spansOfKey = ` FROM #keys k CROSS APPLY (
		SELECT TOP 2147483647 value, type, pinned, correct_to, from_import, to_import FROM dqs.domain_values
		WHERE domain_id = ? AND value_key = k.value_key ORDER BY from_import DESC) spans`
)

func (sqlServer) spansQuery(ctx context.Context, t *Tx, domain int, keys []string, since int) (*sql.Rows, error) {
	if err := stage(ctx, t, keys); err != nil {
		return nil, err
	}
	return t.query(ctx, `SELECT `+spanColumns+spansOfKey+` WHERE to_import IS NULL OR to_import > ?`, domain, since)
}

func (sqlServer) closeValues(ctx context.Context, t *Tx, domain, number int, keys []string) (int64, error) {
	if err := stage(ctx, t, keys); err != nil {
		return 0, err
	}
	return t.exec(ctx, `UPDATE v SET to_import = ?`+latestOfKey, number, domain)
}

// undoValues requires the import to be the domain's latest. The row that it wrote is then the key's latest row, and
// once that is deleted, the row that it closed becomes the latest.
func (sqlServer) undoValues(
	ctx context.Context, t *Tx, domain, number int, keys []string,
) (deleted, reopened int64, err error) {
	if err := stage(ctx, t, keys); err != nil {
		return 0, 0, err
	}
	deleted, err = t.exec(ctx, `DELETE v`+latestOfKey+` WHERE latest.from_import = ?`, domain, number)
	if err != nil {
		return 0, 0, err
	}
	reopened, err = t.exec(ctx, `UPDATE v SET to_import = NULL`+latestOfKey+` WHERE v.to_import = ?`, domain, number)
	return deleted, reopened, err
}

// renewKeys makes #keys. Its statement has no parameters, or the table would end with it.
func renewKeys(ctx context.Context, t *Tx) error {
	if _, err := t.exec(ctx, `IF OBJECT_ID(N'tempdb..#keys') IS NOT NULL DROP TABLE #keys`); err != nil {
		return err
	}
	_, err := t.exec(ctx,
		`CREATE TABLE #keys (value_key nvarchar(400) COLLATE Latin1_General_100_BIN2 NOT NULL PRIMARY KEY)`)
	return err
}

// stage fills #keys.
func stage(ctx context.Context, t *Tx, keys []string) error {
	if err := renewKeys(ctx, t); err != nil {
		return err
	}
	return t.insertRows(ctx, bulk{
		table:     "#keys",
		columns:   []string{"value_key"},
		count:     len(keys),
		appendRow: func(args []any, i int) []any { return append(args, keys[i]) },
	})
}

func (s sqlServer) insertValues(ctx context.Context, t *Tx, domain, number int, values []keyedValue) (int64, error) {
	columns := columnsOf(values)
	return s.insertRows(ctx, t, bulk{
		table:   "dqs.domain_values",
		columns: append([]string{"domain_id", "from_import"}, columns...),
		count:   len(values),
		appendRow: func(args []any, i int) []any {
			return append(append(args, int64(domain), int64(number)), values[i][:len(columns)]...)
		},
	})
}

// insertRows turns XACT_ABORT off for the copy. To learn the columns, the driver
// starts a query and closes it early, and now and then sends a cancel for that,
// which would roll the transaction back. Any error still ends it, since the
// caller rolls back, and a connection is set up anew before its next use.
func (sqlServer) insertRows(ctx context.Context, t *Tx, rows bulk) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	ctx = context.WithoutCancel(ctx) // a copy is brief, and one that is cut short breaks the connection
	if _, err := t.exec(ctx, `SET XACT_ABORT OFF`); err != nil {
		return 0, err
	}
	copied, err := copyIn(ctx, t.tx, rows)
	if err != nil {
		return 0, err
	}
	_, err = t.exec(ctx, `SET XACT_ABORT ON`)
	return copied, err
}

func copyIn(ctx context.Context, tx *sql.Tx, rows bulk) (int64, error) {
	statement, err := tx.PrepareContext(ctx,
		mssql.CopyIn(rows.table, mssql.BulkOptions{KeepNulls: true}, rows.columns...))
	if err != nil {
		return 0, err
	}
	defer func() { _ = statement.Close() }()
	var args []any
	for i := range rows.count {
		args = rows.appendRow(args[:0], i)
		if _, err := statement.ExecContext(ctx, args...); err != nil {
			return 0, err
		}
	}
	result, err := statement.ExecContext(ctx)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
