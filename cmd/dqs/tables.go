package main

import (
	"cmp"
	"context"
	"os"

	"dqs/shared/tables"
)

// tableFlags are those of a command that can write to tables.
type tableFlags struct {
	queryFlags
	Into        string          `group:"Tables" placeholder:"TABLE" help:"Write the rows to this table, as TABLE or SCHEMA.TABLE. It is made if it is missing."`
	To          string          `group:"Tables" placeholder:"URL" help:"The database of that table (default: DQS_TO, or else the one of --from)."`
	IfExists    tables.IfExists `group:"Tables" placeholder:"WHAT" help:"If the table exists: fail (default), append or replace its rows."`
	AllowShrink bool            `group:"Tables" help:"Allow replacing a table, or an entity set, with fewer than half as many rows."`
	RequestID   nonEmpty        `group:"Tables" placeholder:"ID" help:"Makes the call safe to repeat: a second one with this id adds no rows, and records no second run."`
}

func (f tableFlags) to() string { return cmp.Or(f.To, os.Getenv("DQS_TO"), f.from()) }

// check validates the table flags. others are the names of the command's other output tables.
func (f tableFlags) check(file copyFlags, others ...string) error {
	switch writes := cmp.Or(f.Into, cmp.Or(others...)) != ""; {
	case f.Into != "" && (file.Output != "" || file.Format != ""):
		return usageError("the rows go either to a table or to a file: --into goes with neither -o nor --format")
	case !writes && (f.To != "" || f.IfExists != "" || f.AllowShrink || f.RequestID != ""):
		return usageError("--to, --if-exists, --allow-shrink and --request-id need a table: name it with --into")
	case !writes:
		return nil
	case f.to() == "":
		return usageError("name the table's database with --to")
	case f.AllowShrink && f.IfExists != tables.Replace:
		return usageError("--allow-shrink goes with --if-exists replace")
	}
	return f.protect(file.Output)
}

// protect refuses a file that would replace the database, which may not exist yet.
func (f tableFlags) protect(path string) error {
	if path != "" && f.to() != "" && sameFile(path, f.to()) {
		return usageError(path + " is the tables' database, and would be overwritten: write to another path")
	}
	return nil
}

// destination is all that a run writes. Its tables are committed once its files are complete.
type destination struct {
	*outputs
	flags  tableFlags
	source string
	load   *tables.Load // nil until a table is named
}

// withDestination leaves every file and table as it was unless work succeeds.
func (f tableFlags) withDestination(
	ctx context.Context, source string, work func(*destination) error,
) (written []tables.Written, err error) {
	d := &destination{flags: f, source: source}
	err = withOutputs(func(files *outputs) error {
		d.outputs = files
		err := work(d)
		if d.load == nil {
			return err
		}
		defer d.load.Close()
		if err == nil {
			defer showWork("committing")()
			written, err = d.load.Commit(ctx)
		}
		return err
	})
	return written, err
}

// table returns nil for no name.
func (d *destination) table(ctx context.Context, name string) (_ *tables.Table, err error) {
	if name == "" {
		return nil, nil
	}
	if f := d.flags; d.load == nil {
		options := tables.Options{
			IfExists: f.IfExists, AllowShrink: f.AllowShrink, RequestID: string(f.RequestID), Source: d.source,
		}
		if d.load, err = tables.Open(ctx, f.to(), options); err != nil {
			return nil, err
		}
	}
	return d.load.Table(ctx, name)
}

func (p page) tables(written []tables.Written) {
	for _, w := range written {
		switch {
		case w.Repeated:
			p.line("Table %s: nothing was added, because a call with this request id has already written %d rows.",
				w.Table, w.Rows)
		case w.Created:
			p.line("Table %s: created. Rows written: %d.", w.Table, w.Rows)
		default:
			p.line("Table %s: %d rows written, %d deleted.", w.Table, w.Rows, w.Deleted)
		}
	}
}
