package importer

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"strings"

	mssql "github.com/microsoft/go-mssqldb"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/query"
	"dqs/shared/kb"
)

// Source is where an import's rows come from.
type Source struct {
	name     string // as the result shows it
	fileName string
	title    string // what a person calls it; "" for standard input
	// read calls use with the open table, and releases it afterwards.
	read func(ctx context.Context, options table.Options, use func(*table.Table) error) error
}

// File is a source with a path or a URL for its name. open returns a
// kb.Problem if there is no such file, and any other error for a fault.
func File(name string, open func(context.Context) (io.ReadCloser, error)) Source {
	source := Source{name: name, fileName: name[strings.LastIndexAny(name, `/\`)+1:]}
	if source.title = source.fileName; name == "-" {
		source.fileName, source.title = "stdin", ""
	}
	source.read = func(ctx context.Context, options table.Options, use func(*table.Table) error) error {
		file, err := open(ctx)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		rows, err := formats.Open(ctx, file, options)
		if err != nil {
			return err
		}
		defer rows.Close()
		return use(rows)
	}
	return source
}

// withRows returns the source under the same name, with other content.
func (s Source) withRows(open func(context.Context, table.Options) (*table.Table, error)) Source {
	s.read = func(ctx context.Context, options table.Options, use func(*table.Table) error) error {
		rows, err := open(ctx, options)
		if err != nil {
			return err
		}
		defer rows.Close()
		return use(rows)
	}
	return s
}

// Query is a source that runs a query on the SQL Server at a sqlserver:// URL.
func Query(url, statement string) Source {
	source := Source{name: store.Address(url), fileName: "query", title: store.Address(url)}
	source.read = func(ctx context.Context, options table.Options, use func(*table.Table) error) error {
		db, err := store.Connect(url)
		if err != nil {
			return err
		}
		defer func() { _ = db.Close() }()
		err = readQuery(ctx, db, statement, options, use)
		if refused, ok := errors.AsType[mssql.Error](err); ok {
			return problem.New(kb.BadFile, problem.QueryRefused,
				"the server refused the login or the query: %s", refused.Message)
		}
		if err != nil && kb.AsProblem(err) == nil {
			return store.Explain(url, err)
		}
		return err
	}
	return source
}

func readQuery(ctx context.Context, db *sql.DB, statement string, options table.Options, use func(*table.Table) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // reading must leave no trace, least of all in a dry run
	result, err := tx.QueryContext(ctx, statement)
	if err != nil {
		return err
	}
	defer func() { _ = result.Close() }()
	rows, err := query.Open(result, options)
	if err != nil {
		return err
	}
	return use(rows)
}
