package importer

import (
	"context"
	"io"
	"strings"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/database"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/query"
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

// Query is a source that runs a query on a database, which a sqlserver:// URL or the path of a SQLite file names.
func Query(url, statement string) Source {
	source := Source{name: database.Name(url), fileName: "query", title: database.Name(url)}
	return source.withRows(func(ctx context.Context, options table.Options) (*table.Table, error) {
		return query.Open(ctx, url, statement, options)
	})
}
