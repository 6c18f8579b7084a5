// Package load writes a run's rows to tables of a user's database: all rows to all tables, or none.
// The rows wait in temporary tables, which end with the connection. One transaction then puts them in place.
package load

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table/database"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Mode says what becomes of a table that exists.
type Mode uint8

// The modes.
const (
	Fail Mode = iota
	Append
	Replace
)

// Options say how tables are written.
type Options struct {
	Mode        Mode
	AllowShrink bool
	RequestID   string // may be ""
	Source      string // what the rows are made from, by which a request is told from another with its id
}

// Load is for one goroutine at a time, and must be closed.
type Load struct {
	connection *database.Connection
	dialect    dialect
	options    Options
	tables     []*Table
}

// Open connects to a sqlserver:// URL or a SQLite file.
func Open(ctx context.Context, location string, options Options) (*Load, error) {
	if err := CheckRequestID(options.RequestID); err != nil {
		return nil, err
	}
	if options.AllowShrink && options.Mode != Replace {
		return nil, problem.New(kb.BadSettings, problem.BadRequest, "only a table that is replaced can shrink")
	}
	connection, err := database.Connect(ctx, location, database.ToWrite)
	if err != nil {
		return nil, problem.In(database.Name(location), err)
	}
	l := &Load{connection: connection, dialect: sqlite{}, options: options}
	if connection.IsServer {
		if l.dialect, err = newServer(ctx, connection); err != nil {
			l.Close()
			return nil, connection.Explain(ctx, err)
		}
	}
	return l, nil
}

// Close drops whatever has not been committed.
func (l *Load) Close() { l.connection.Close() }

// Table adds a table to the load. It refuses at once what it can, so that nobody waits to learn it.
func (l *Load) Table(ctx context.Context, written string) (*Table, error) {
	name, err := parseName(written)
	if err != nil {
		return nil, err
	}
	if name, err = l.dialect.resolve(ctx, l.connection, name); err == nil {
		err = name.checkNotReserved()
	}
	if err != nil {
		return nil, l.connection.Explain(ctx, err)
	}
	if slices.ContainsFunc(l.tables, func(other *Table) bool { return other.name.key() == name.key() }) {
		return nil, problem.New(kb.BadSettings, problem.BadTableName,
			"the table %s is named twice: give each output its own", name)
	}
	t := &Table{load: l, name: name, staging: fmt.Sprint("dqs_rows_", len(l.tables))}
	if t.before, err = t.inspect(ctx, l.connection); err != nil {
		return nil, l.connection.Explain(ctx, err)
	}
	l.tables = append(l.tables, t)
	return t, nil
}

// Written says what a load has done to a table.
type Written struct {
	Table      string
	Rows       int
	Deleted    int
	IsCreated  bool
	IsRepeated bool // an earlier call with the same request id wrote the rows
}

// Commit puts the rows in place. Each table's writer must have been closed.
func (l *Load) Commit(ctx context.Context) (written []Written, err error) {
	// The transaction is rolled back between statements, and not by ctx in the middle of one.
	tx, err := l.connection.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return nil, l.connection.Explain(ctx, err)
	}
	defer func() { _ = tx.Rollback() }() // if this fails, the database rolls back with the connection
	if written, err = l.apply(ctx, tx); err != nil || ctx.Err() != nil {
		return nil, l.connection.Explain(ctx, cmp.Or(err, ctx.Err()))
	}
	err = l.connection.Explain(context.WithoutCancel(ctx), tx.Commit())
	if err != nil && kb.AsProblem(err) == nil {
		return nil, fmt.Errorf("the commit got no answer, so either all the rows are written or none: "+
			"look at the table, or repeat the call if it has a request id (%w)", err)
	}
	return written, err
}

func (l *Load) apply(ctx context.Context, tx *sql.Tx) (written []Written, err error) {
	// In one order, so that two loads cannot wait for each other.
	byName := func(a, b *Table) int { return strings.Compare(a.name.key(), b.name.key()) }
	for _, t := range slices.SortedFunc(slices.Values(l.tables), byName) {
		if err := l.dialect.lock(ctx, tx, t.name); err != nil {
			return nil, err
		}
	}
	for _, t := range l.tables {
		done, err := t.apply(ctx, tx)
		if err != nil {
			return nil, err
		}
		if written = append(written, done); done.IsRepeated != written[0].IsRepeated {
			return nil, problem.New(kb.Conflict, problem.IDReused,
				"the request id %s has written only some of these tables before: give this call an id of its own",
				text.Quote(l.options.RequestID))
		}
	}
	return written, nil
}
