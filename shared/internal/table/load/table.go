package load

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Table is one of the tables that a Load writes.
type Table struct {
	load    *Load
	name    name
	staging string // the temporary table
	before  state  // when the load began

	header     []string
	types      []table.ColumnType
	columns    []column // that the output's go into
	rows       int
	isComplete bool
}

// state is what the database has.
type state struct {
	existing *description // nil if there is no such table
	earlier  *request     // nil unless a call with the load's request id has written the table
}

// IsWritten reports whether an earlier call with the same request id has written the table.
func (t *Table) IsWritten() bool { return t.before.earlier != nil }

// inspect reads the table's state, and refuses a table that the load may not write.
func (t *Table) inspect(ctx context.Context, q querier) (s state, err error) {
	if s.existing, err = t.load.dialect.describe(ctx, q, t.name); err != nil || s.existing == nil {
		return s, err
	}
	if s.earlier, err = t.findRequest(ctx, q); err != nil || s.earlier != nil {
		return s, err
	}
	switch mode := t.load.options.Mode; {
	case s.existing.isView:
		return s, problem.New(kb.Refused, problem.BadTableName, "%s is a view or another object: name a table", t.name)
	case mode == Fail:
		return s, problem.New(kb.Refused, problem.TableExists,
			"the table %s exists: set --if-exists (ifExists) to append or replace, or name another", t.name)
	case mode == Replace && s.existing.isReferenced:
		return s, problem.New(kb.Refused, problem.TableReferenced,
			"a foreign key references the table %s, so its rows are not replaced: write to another table", t.name)
	}
	return s, nil
}

// plan finds the table's column for each column of the output.
func (t *Table) plan(existing *description) (columns []column, err error) {
	for i, heading := range t.header {
		c := t.load.dialect.newColumn(heading, table.TypeAt(t.types, i))
		switch {
		case text.Blank(heading):
			return nil, unfitColumns("column %d of the output has no name, which a table needs: give it one", i+1)
		case slices.ContainsFunc(t.header[:i], func(other string) bool { return sameName(other, heading) }):
			return nil, unfitColumns("two columns are named %s, which a table cannot hold: rename one",
				text.Quote(heading))
		case existing != nil:
			if c, err = t.find(existing, heading); err != nil {
				return nil, err
			}
		}
		columns = append(columns, c)
	}
	return columns, nil
}

func sameName(a, b string) bool {
	return strings.EqualFold(strings.TrimRight(a, " "), strings.TrimRight(b, " "))
}

func (t *Table) find(existing *description, heading string) (column, error) {
	// A server that minds case may have both spellings.
	at := slices.IndexFunc(existing.columns, func(c column) bool { return c.name == heading })
	if at < 0 {
		at = slices.IndexFunc(existing.columns, func(c column) bool { return sameName(c.name, heading) })
	}
	if at < 0 {
		return column{}, unfitColumns("the table %s has no column %s, which the output has: add it to the table",
			t.name, text.Quote(heading))
	}
	if why := existing.columns[at].unwritable; why != "" {
		return column{}, unfitColumns("the column %s of the table %s %s: leave it out of the input, or rename it there",
			text.Quote(heading), t.name, problem.Plain(why))
	}
	return existing.columns[at], nil
}

func unfitColumns(format string, args ...any) error {
	return problem.New(kb.Refused, problem.UnfitForTable, format, args...)
}

// apply looks at the table again, now that it is locked, and moves the staged rows there.
func (t *Table) apply(ctx context.Context, tx *sql.Tx) (w Written, err error) {
	if !t.isComplete {
		return w, errors.New("a table is committed before all its rows are written")
	}
	now, err := t.inspect(ctx, tx)
	if err != nil {
		return w, err
	}
	w = Written{Table: t.name.plain(), Rows: t.rows, IsCreated: now.existing == nil}
	if now.earlier != nil {
		w.Rows, w.IsRepeated = now.earlier.rows, true
		return w, t.checkIsSame(now.earlier)
	}
	if err := t.checkUnchanged(now); err != nil {
		return w, err
	}
	switch d := t.load.dialect; {
	case w.IsCreated:
		now.existing, err = &description{columns: t.columns}, d.create(ctx, tx, t.name, t.columns)
	case t.load.options.Mode == Replace:
		if w.Deleted, err = d.deleteAll(ctx, tx, t.name); err == nil {
			err = cmp.Or(t.checkIsEmpty(ctx, tx), t.checkShrink(w.Deleted))
		}
	}
	if err == nil {
		err = t.insert(ctx, tx, now.existing)
	}
	if err == nil {
		err = t.noteRequest(ctx, tx)
	}
	return w, err
}

// checkUnchanged makes sure that the rows were checked against the columns that they now go into.
func (t *Table) checkUnchanged(now state) error {
	columns, err := t.plan(now.existing)
	isSame := func(a, b column) bool { return a.ColumnType == b.ColumnType && a.collation == b.collation }
	if err == nil && (t.before.earlier != nil || !slices.EqualFunc(columns, t.columns, isSame)) {
		return problem.New(kb.Conflict, problem.TableChanged,
			"the table %s was changed during the run, so nothing was written: run it again", t.name)
	}
	t.columns = columns
	return err
}

func (t *Table) count(ctx context.Context, q querier) (rows int, err error) {
	err = q.QueryRowContext(ctx, "SELECT COUNT(*) FROM "+t.load.dialect.quoted(t.name)).Scan(&rows)
	return rows, err
}

// foreseeShrink refuses once the rows are staged, before a run changes anything else. The commit checks again.
func (t *Table) foreseeShrink(ctx context.Context) error {
	if o := t.load.options; o.Mode != Replace || o.AllowShrink || t.before.existing == nil {
		return nil
	}
	rows, err := t.count(ctx, t.load.connection)
	return cmp.Or(err, t.checkShrink(rows))
}

func (t *Table) checkIsEmpty(ctx context.Context, tx *sql.Tx) error {
	left, err := t.count(ctx, tx)
	if err == nil && left > 0 {
		return problem.New(kb.Refused, problem.WriteRefused,
			"nothing was written, because the table %s keeps %d of its old rows: a trigger holds them back",
			t.name, left)
	}
	return err
}

func (t *Table) checkShrink(deleted int) error {
	if 2*t.rows >= deleted || t.load.options.AllowShrink {
		return nil
	}
	return problem.New(kb.Refused, problem.WouldShrink,
		"the table %s has %d rows and would be left with %d, which is under half: "+
			"if that is right, set --allow-shrink (allowShrink)", t.name, deleted, t.rows)
}

func (t *Table) insert(ctx context.Context, tx *sql.Tx, into *description) error {
	inserted, err := t.load.dialect.insert(ctx, tx, t, into)
	if err == nil && inserted != t.rows {
		return problem.New(kb.Refused, problem.WriteRefused,
			"nothing was written, because the table %s took only %d of the %d rows: "+
				"a trigger or an index drops some", t.name, inserted, t.rows)
	}
	return err
}
