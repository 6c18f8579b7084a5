// Package query reads the result of a query, on SQL Server or SQLite, as a table.
package query

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"sync"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/database"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// mostCopiedBytes bounds a row that is copied. A table's rows may hold documents, where a file's rarely do.
const mostCopiedBytes = 64 << 20

// result is a running query.
type result struct {
	rows   *sql.Rows
	header []string
	cells  []cell
	end    func() error // ends its transaction; may be nil
}

// Open runs a query, which changes nothing. NULL is a null cell, and a row's line is its number.
func Open(ctx context.Context, location, statement string, options table.Options) (*table.Table, error) {
	connection, err := database.Connect(ctx, location, database.ToRead)
	if err != nil {
		return nil, err
	}
	s := &scanner{ctx: ctx, connection: connection, isCopy: options.Copying}
	start := s.startOnSQLite
	if connection.IsServer {
		start = s.startOnServer
	}
	var t *table.Table
	if err = connection.Explain(ctx, start(ctx, connection, statement)); err == nil {
		t, err = s.table(options)
	}
	if err != nil {
		_ = s.Close() // err says more
	}
	return t, err
}

var (
	errNoResultSet  = table.BadFile(problem.EmptyFile, "the query returns no result set: end it with a SELECT")
	errNotOneSelect = table.BadFile(problem.QueryRefused, "the query must be one SELECT")
)

type scanner struct {
	result
	ctx        context.Context
	connection *database.Connection
	isCopy     bool
	targets    []any // as Scan wants them
	line       int
	closing    sync.Once
}

func (s *scanner) table(options table.Options) (*table.Table, error) {
	if !options.Accepts(s.header) {
		return nil, table.BadFile(problem.NoSuchColumn,
			"the query has no column %s; it has %s%s", table.EitherOf(options.Wanted), text.List(s.header),
			problem.NameColumn)
	}
	layout := table.Layout{Format: kb.CSV, Delimiter: ',', Raw: options.Raw}
	for i := range s.cells {
		c := &s.cells[i]
		if c.isUncopyable && s.isCopy {
			return nil, table.BadFile(problem.UncopyableType,
				"the column %s has the type %s, which cannot be copied: "+
					"CAST it to nvarchar or varbinary, or leave it out",
				text.Quote(s.header[i]), c.Native.Declaration)
		}
		s.targets, layout.Types = append(s.targets, c), append(layout.Types, c.ColumnType)
	}
	options.Mending = table.NotMended
	t, err := table.Named(s, append([]string{}, s.header...), layout, options)
	if err == nil && !t.Numbered {
		t.Header = s.header // a last column may have no name
	}
	return t, err
}

func (s *scanner) Next(row *table.Row) error {
	if !s.rows.Next() {
		return s.finish()
	}
	if err := s.rows.Scan(s.targets...); err != nil {
		return s.connection.Explain(s.ctx, err)
	}
	s.line++
	row.Reset(s.line)
	size := 0
	for i := range s.cells {
		c := &s.cells[i]
		row.Cells, row.Kinds = append(row.Cells, c.text), append(row.Kinds, c.kind)
		size += len(c.text)
		if s.isCopy && c.isDamaged() {
			return table.BadFile(problem.BadEncoding,
				"row %d: the column %s has a byte that its code page lacks: CAST it to nvarchar",
				s.line, text.Quote(s.header[i]))
		}
	}
	switch {
	case !s.isCopy && size > table.MaxRowBytes:
		return table.RowTooLong(s.line)
	case size > mostCopiedBytes:
		return table.BadFile(problem.TooLarge, "line %d: the row is longer than 64 MiB, which is the limit", s.line)
	}
	return nil
}

// finish lets go of the query's locks at once, since its rows may be going to one of its own tables.
func (s *scanner) finish() error {
	if s.rows.NextResultSet() {
		return table.BadFile(problem.QueryRefused, "the query returns more than one result set: keep one SELECT")
	}
	if err := s.rows.Err(); err != nil {
		if errors.Is(err, io.EOF) { // a lost connection must not pass for the end of the rows
			err = io.ErrUnexpectedEOF
		}
		return s.connection.Explain(s.ctx, err)
	}
	_ = s.Close() // it has no error of its own
	return io.EOF
}

func (s *scanner) Close() error {
	s.closing.Do(func() {
		if s.rows != nil {
			_ = s.rows.Close() // only read from
		}
		if s.end != nil {
			_ = s.end() // if this fails, the server rolls back with the connection
		}
		s.connection.Close()
	})
	return nil
}
