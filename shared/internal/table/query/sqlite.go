package query

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"modernc.org/sqlite"

	"dqs/shared/internal/table/database"
	"dqs/shared/internal/table/sqltype"
)

// describer is the driver's connection.
type describer interface {
	ColumnInfo(query string) ([]sqlite.ColumnInfo, error)
}

// startOnSQLite hides the columns' declared types behind a plus sign, which changes no value.
// Otherwise the driver would parse the text in a DATE column, and its spelling would be lost.
func (r *result) startOnSQLite(ctx context.Context, connection *database.Connection, statement string) error {
	columns, err := columnsOf(connection, statement)
	if err != nil {
		return err
	}
	if len(columns) == 0 {
		return errNoResultSet
	}
	var names []string
	for i, column := range columns {
		names = append(names, fmt.Sprint("c", i))
		r.header = append(r.header, column.Name)
		r.cells = append(r.cells, cell{ColumnType: sqltype.SQLiteColumn(column.DeclType)})
	}
	// What looks like a final semicolon and a comment may also be the end of a string.
	for _, body := range []string{statement, afterStatement.ReplaceAllString(statement, "")} {
		wrapped := fmt.Sprintf("WITH dqs_query (%s) AS (%s\n) SELECT +%s FROM dqs_query",
			strings.Join(names, ", "), body, strings.Join(names, ", +"))
		if _, err := columnsOf(connection, wrapped); err == nil {
			r.rows, err = connection.QueryContext(ctx, wrapped)
			return err
		}
	}
	return errNotOneSelect
}

var afterStatement = regexp.MustCompile(`;(?:[\s;]|--[^\n]*|(?s:/\*.*?\*/))*$`)

func columnsOf(connection *database.Connection, statement string) (columns []sqlite.ColumnInfo, err error) {
	err = connection.Raw(func(raw any) (err error) {
		columns, err = raw.(describer).ColumnInfo(statement)
		return err
	})
	return columns, err
}
