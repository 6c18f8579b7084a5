// Package tables lets cleansing and matching read a query, and write to a database's tables.
// A database is named by a sqlserver:// URL or by the path of a SQLite file.
package tables

import (
	"context"
	"strings"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table/database"
	"dqs/shared/internal/table/load"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Query is rows to be read.
type Query struct{ URL, SQL string }

// Name returns the database's address without its credentials, fit to be shown.
func (q Query) Name() string { return database.Name(q.URL) }

// IfExists says what becomes of a table that is there already.
type IfExists string

// The choices. The zero value is Fail.
const (
	Fail    IfExists = "fail"
	Append  IfExists = "append"
	Replace IfExists = "replace"
)

var modes = map[IfExists]load.Mode{"": load.Fail, Fail: load.Fail, Append: load.Append, Replace: load.Replace}

// UnmarshalText accepts a choice's name.
func (e *IfExists) UnmarshalText(name []byte) error {
	*e = IfExists(strings.ToLower(string(name)))
	if _, isKnown := modes[*e]; !isKnown {
		return problem.New(kb.BadSettings, problem.BadRequest,
			"%s does not say what to do with a table that exists: use fail, append or replace",
			text.Quote(string(name)))
	}
	return nil
}

// Options say how tables are written.
type Options struct {
	IfExists    IfExists
	AllowShrink bool // lets Replace leave a table with under half its rows

	// RequestID, if set, makes the call safe to repeat. It is refused if it has been used with another Source.
	RequestID string
	Source    string // says where the rows come from, such as the query or the file's name
}

// Load writes the tables of one run, either all of them or none. It must be closed.
type Load struct{ load *load.Load }

// Open connects to a database.
func Open(ctx context.Context, url string, options Options) (*Load, error) {
	if err := options.IfExists.UnmarshalText([]byte(options.IfExists)); err != nil {
		return nil, err
	}
	opened, err := load.Open(ctx, url, load.Options{
		Mode:        modes[options.IfExists],
		AllowShrink: options.AllowShrink,
		RequestID:   options.RequestID,
		Source:      options.Source,
	})
	if err != nil {
		return nil, err
	}
	return &Load{opened}, nil
}

// Table is where a run puts one of its outputs.
type Table struct{ tableSlot }

type tableSlot = extra.Slot[extra.Table]

// Table adds a table, named as TABLE or SCHEMA.TABLE, to the load. It must be given to a run before Commit.
func (l *Load) Table(ctx context.Context, name string) (*Table, error) {
	added, err := l.load.Table(ctx, name)
	if err != nil {
		return nil, err
	}
	t := &Table{}
	extra.Put(t, extra.Table{Sink: added.Sink, IsWritten: added.IsWritten()})
	return t, nil
}

// Written says what a load has done to a table.
type Written struct {
	Table    string `json:"table"`
	Rows     int    `json:"rows"`
	Deleted  int    `json:"deleted"`
	Created  bool   `json:"created"`
	Repeated bool   `json:"repeated"` // an earlier call with the same request id wrote the rows, and this one none
}

// Commit puts the rows in place. Until then no table has changed.
func (l *Load) Commit(ctx context.Context) (written []Written, err error) {
	done, err := l.load.Commit(ctx)
	for _, w := range done {
		written = append(written,
			Written{Table: w.Table, Rows: w.Rows, Deleted: w.Deleted, Created: w.IsCreated, Repeated: w.IsRepeated})
	}
	return written, err
}

// Close drops whatever has not been committed.
func (l *Load) Close() { l.load.Close() }
