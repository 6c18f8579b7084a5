package query

import (
	"context"
	"database/sql"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/database"
	"dqs/shared/internal/table/sqltype"
)

// startOnServer runs the query in a transaction that is rolled back, so that it leaves no trace.
func (r *result) startOnServer(ctx context.Context, connection *database.Connection, statement string) error {
	tx, err := connection.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	r.end = tx.Rollback
	// A COMMIT in a pasted script then ends only an inner transaction, which makes nothing permanent.
	for range strings.Count(strings.ToUpper(statement), "COMMIT") {
		if _, err := tx.ExecContext(ctx, "BEGIN TRANSACTION"); err != nil {
			return err
		}
	}
	if r.rows, err = tx.QueryContext(ctx, statement); err != nil {
		return err
	}
	columns, err := describe(r.rows)
	if err != nil {
		return err
	}
	if len(columns) == 0 {
		return errNoResultSet
	}
	for _, column := range columns {
		length, _ := column.Length()
		precision, scale, _ := column.DecimalSize()
		name := strings.ToLower(column.DatabaseTypeName())
		t, canCopy := sqltype.Server{
			Name: name, Length: int(length), Precision: int(precision), Scale: int(scale),
		}.Column()
		r.header = append(r.header, column.Name())
		r.cells = append(r.cells, cell{ColumnType: t, isUncopyable: !canCopy, isInCodePage: sqltype.IsInCodePage(name)})
	}
	return nil
}

// describe is needed because the driver panics on a CLR type that it does not know.
func describe(rows *sql.Rows) (columns []*sql.ColumnType, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = table.BadFile(problem.UncopyableType,
				"a column has a type that cannot be read (%v): CAST it to nvarchar or varbinary, or leave it out",
				cause)
		}
	}()
	return rows.ColumnTypes()
}
