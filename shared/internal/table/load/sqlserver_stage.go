package load

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	mssql "github.com/microsoft/go-mssqldb"
)

// rowsInCopy bounds what the server has to take as one statement.
const rowsInCopy = 100_000

// serverStager fills a #temporary table by bulk copy, outside any transaction.
// Beside the output's columns it has the row's number, and whether the row has text that a code page may lack.
type serverStager struct {
	*Table
	connection *sql.Conn
	copy       *sql.Stmt // nil between two
	copied     int       // by it
	args       []any     // as Exec wants them
	isDoubted  []bool    // by column: it is in a code page, and has had more than ASCII
}

func (server) stage(ctx context.Context, connection *sql.Conn, t *Table) (stager, error) {
	declared := []string{"number bigint NULL", "doubted bit NULL"}
	for i, staged := range stagedNames(len(t.columns)) {
		declared = append(declared, staged+" "+stagedType(t.columns[i])+" NULL")
	}
	// The statement has no parameters, or the table would end with it.
	_, err := connection.ExecContext(ctx, fmt.Sprintf("CREATE TABLE #%s (%s)", t.staging, strings.Join(declared, ", ")))
	return &serverStager{Table: t, connection: connection, isDoubted: make([]bool, len(t.columns))}, err
}

func (s *serverStager) add(ctx context.Context, number int, values []driver.Value) (err error) {
	if s.copy == nil {
		columns := append([]string{"number", "doubted"}, stagedNames(len(values))...)
		options := mssql.BulkOptions{KeepNulls: true, Tablock: true}
		s.copy, err = s.connection.PrepareContext(ctx, mssql.CopyIn("#"+s.staging, options, columns...))
		if err != nil {
			return err
		}
	}
	s.args = append(s.args[:0], int64(number), false)
	for i, value := range values {
		if cell, isText := value.(string); isText && s.columns[i].collation != "" && !isASCII(cell) {
			s.isDoubted[i], s.args[1] = true, true
		}
		s.args = append(s.args, value)
	}
	if _, err := s.copy.Exec(s.args...); err != nil {
		return err
	}
	if s.copied++; s.copied == rowsInCopy {
		return s.endCopy()
	}
	return nil
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func (s *serverStager) endCopy() error {
	if s.copy == nil {
		return nil
	}
	stored, err := affected(s.copy.Exec())
	if err == nil && stored != s.copied {
		err = fmt.Errorf("the server took %d of %d rows", stored, s.copied)
	}
	err = errors.Join(err, s.copy.Close())
	s.copy, s.copied = nil, 0
	return err
}

func (s *serverStager) finish(ctx context.Context) error {
	err := s.endCopy()
	for column, isDoubted := range s.isDoubted {
		if isDoubted && err == nil {
			err = s.checkCodePage(ctx, column)
		}
	}
	return err
}

// checkCodePage reads a column's text as it will be stored. The server would put a ? for a character that it lacks.
func (s *serverStager) checkCodePage(ctx context.Context, column int) error {
	c, size := s.columns[column], "max"
	if c.Size > 0 {
		size = fmt.Sprint(c.Size)
	}
	rows, err := s.connection.QueryContext(ctx, fmt.Sprintf(
		"SELECT number, c%d, CAST(c%[1]d COLLATE %s AS varchar(%s)) FROM #%s WHERE doubted = 1 AND c%[1]d IS NOT NULL",
		column, c.collation, size, s.staging))
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err says more
	for rows.Next() {
		var number int
		var given, stored string
		if err := rows.Scan(&number, &given, &stored); err != nil {
			return err
		}
		if given != stored {
			return s.unfit(number, column, given, fmt.Errorf(
				"would be changed or cut by the collation %s: make the column an nvarchar", c.collation))
		}
	}
	return rows.Err()
}
