// Package query reads a result set of SQL Server as a table.
package query

import (
	"database/sql"
	"io"
	"strconv"
	"strings"
	"time"

	mssql "github.com/microsoft/go-mssqldb"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Open reads rows, which the caller closes. NULL is blank, and a row's line is its number.
func Open(rows *sql.Rows, options table.Options) (*table.Table, error) {
	columns, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	source := &scanner{rows: rows, cells: make([]cell, len(columns))}
	var header []string
	for i, column := range columns {
		header = append(header, column.Name())
		source.cells[i].sqlType = column.DatabaseTypeName()
		source.targets = append(source.targets, &source.cells[i])
	}
	switch {
	case len(columns) == 0:
		return nil, table.BadFile(problem.EmptyFile, "the query returns no result set: end it with a SELECT")
	case !options.Positional() && table.FindAny(header, options.Wanted) < 0:
		return nil, table.BadFile(problem.NoSuchColumn,
			"the query has no column %s; it has %s%s", table.EitherOf(options.Wanted), text.List(header),
			problem.NameColumn)
	}
	options.Mending = table.NotMended
	t, err := table.Named(source, header, table.Layout{Format: kb.CSV, Delimiter: ',', Raw: options.Raw}, options)
	if err == nil && !t.Numbered {
		t.Header = header // a last column may have no name
	}
	return t, err
}

type scanner struct {
	rows    *sql.Rows
	cells   []cell
	targets []any // as Scan wants them
	line    int
}

func (q *scanner) Next(row *table.Row) error {
	if !q.rows.Next() {
		if q.rows.NextResultSet() {
			return table.BadFile(problem.UnclearSheet, "the query returns more than one result set: keep one SELECT")
		}
		if err := q.rows.Err(); err != nil {
			return err
		}
		return io.EOF
	}
	if err := q.rows.Scan(q.targets...); err != nil {
		return err
	}
	q.line++
	row.Line, row.Cells, row.Kinds = q.line, row.Cells[:0], row.Kinds[:0]
	size := 0
	for _, cell := range q.cells {
		row.Cells, row.Kinds = append(row.Cells, cell.text), append(row.Kinds, cell.kind)
		size += len(cell.text)
	}
	if size > table.MaxRowBytes {
		return table.RowTooLong(q.line)
	}
	return nil
}

// cell spells a column's value as SQL Server itself would show it.
type cell struct {
	sqlType string
	text    string
	kind    table.Kind
}

func (c *cell) Scan(value any) error {
	c.text, c.kind = "", table.Text
	switch value := value.(type) {
	case string:
		c.text = value
	case int64:
		c.text, c.kind = strconv.FormatInt(value, 10), table.Number
	case float64:
		bits := 64
		if c.sqlType == "REAL" {
			bits = 32
		}
		c.text, c.kind = strconv.FormatFloat(value, 'f', -1, bits), table.Number
	case bool:
		if c.text = "0"; value {
			c.text = "1"
		}
	case time.Time:
		c.text = formatSQLTime(value, c.sqlType)
	case []byte:
		return c.scanBytes(value)
	}
	return nil
}

func (c *cell) scanBytes(value []byte) error {
	switch c.sqlType {
	case "DECIMAL", "NUMERIC", "MONEY", "SMALLMONEY":
		c.text, c.kind = string(value), table.Number
	case "UNIQUEIDENTIFIER":
		var id mssql.UniqueIdentifier
		err := id.Scan(value)
		c.text = id.String()
		return err
	default:
		c.text, c.kind = "#"+c.sqlType+" (CAST it to nvarchar)", table.Broken
	}
	return nil
}

func formatSQLTime(moment time.Time, sqlType string) string {
	switch sqlType {
	case "TIME":
		return moment.Format("15:04:05.9999999")
	case "DATETIMEOFFSET":
		return moment.Format(time.RFC3339Nano)
	}
	return strings.TrimSuffix(moment.Format("2006-01-02T15:04:05.9999999"), "T00:00:00")
}
