package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"dqs/shared/tables"
)

// queryFlags name a query that is read in place of a file.
type queryFlags struct {
	From  string `group:"Tables" placeholder:"URL" help:"The database of --query: a sqlserver:// URL or a SQLite file. DQS_FROM does the same, and keeps a password out of the process list."`
	Query string `group:"Tables" placeholder:"SQL" help:"Read this SELECT instead of a file."`
}

// from reads DQS_FROM itself. If the flag parser did, a variable that is set would conflict with a FILE argument.
func (f queryFlags) from() string { return cmp.Or(f.From, os.Getenv("DQS_FROM")) }

// origin is a file or a query.
type origin struct {
	file  string
	query *tables.Query // nil for a file
}

// origin chooses between the command's FILE and its query. needsFrom says that --from is also used without --query.
func (f queryFlags) origin(file string, needsFrom bool) (origin, error) {
	isFile := file != "" && (!strings.Contains(file, "://") || strings.HasPrefix(file, "s3://"))
	switch {
	case isFile && f.Query == "" && (f.From == "" || needsFrom):
		return origin{file: file}, nil
	case file == "" && f.Query != "" && f.from() != "":
		return f.originOf(f.Query), nil
	}
	return origin{}, usageError("give either a FILE (a path, - or s3://bucket/key), or both --from and --query")
}

func (f queryFlags) originOf(statement string) origin {
	return origin{query: &tables.Query{URL: f.from(), SQL: statement}}
}

// name is for messages.
func (o origin) name() string {
	if o.query != nil {
		return o.query.Name()
	}
	return o.file
}

// identity tells two calls with one request id apart.
func (o origin) identity() string {
	if o.query != nil {
		return absolute(o.query.Name()) + "\n" + o.query.SQL
	}
	return absolute(o.file)
}

// absolute leaves a URL as it is, and the dash that stands for standard input.
func absolute(place string) string {
	if path, err := filepath.Abs(place); err == nil && place != "-" && !strings.Contains(place, "://") {
		return path
	}
	return place
}

func identityOf(origins ...origin) (identity string) {
	for _, o := range origins {
		identity += o.identity() + "\n"
	}
	return identity
}

// with opens a file that the output must not replace. For a query, work gets nil.
func (o origin) with(ctx context.Context, a *app, output string, work func(io.Reader) error) error {
	if err := a.protect(output, o.file); err != nil {
		return err
	}
	if o.query != nil {
		return work(nil)
	}
	input, err := openInput(ctx, o.file)
	if err != nil {
		return fmt.Errorf("%s: %w", o.file, err)
	}
	return cmp.Or(work(input), input.Close())
}
