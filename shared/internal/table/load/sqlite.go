package load

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/sqltype"
	"dqs/shared/kb"
)

type sqlite struct{}

func (sqlite) quoted(n name) string { return "main." + doubleQuoted(n.table) }

func (sqlite) resolve(_ context.Context, _ querier, n name) (name, error) {
	if n.schema != "" && !strings.EqualFold(n.schema, "main") {
		return n, problem.New(kb.BadSettings, problem.BadTableName,
			"SQLite has no schemas, so %s is no table's name: "+
				"leave the schema out, or put the whole name in [brackets]", n)
	}
	return name{table: n.table}, nil
}

func (s sqlite) describe(ctx context.Context, q querier, n name) (*description, error) {
	var d description
	var isStrict bool
	err := q.QueryRowContext(ctx, `SELECT type <> 'table', strict, EXISTS (
			SELECT 1 FROM main.sqlite_schema s, pragma_foreign_key_list(s.name, 'main') k
			WHERE s.type = 'table' AND k."table" = ?1 COLLATE NOCASE)
		FROM pragma_table_list WHERE schema = 'main' AND name = ?1 COLLATE NOCASE`, n.table).
		Scan(&d.isView, &isStrict, &d.isReferenced)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// SQLite would put a number in place of a key's NULL.
	rows, err := q.QueryContext(ctx,
		`SELECT name, type, "notnull" OR pk > 0, hidden > 0 FROM pragma_table_xinfo(?, 'main') ORDER BY cid`, n.table)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // Err says more
	for rows.Next() {
		c, isGenerated := column{isStrict: isStrict}, false
		if err := rows.Scan(&c.name, &c.Native.Declaration, &c.IsRequired, &isGenerated); err != nil {
			return nil, err
		}
		c.Native.Declaration = strings.ToUpper(c.Native.Declaration)
		if isGenerated {
			c.unwritable = "is computed"
		}
		d.columns = append(d.columns, c)
	}
	return &d, rows.Err()
}

func (sqlite) newColumn(name string, from table.ColumnType) column {
	c := column{name: name}
	c.Native.Declaration = strings.ToUpper(sqltype.ForSQLite(from))
	return c
}

// lock has nothing to do, since the transaction has locked the whole file.
func (sqlite) lock(context.Context, *sql.Tx, name) error { return nil }

// plainDeclaration is one that cannot be taken for more than a type.
var plainDeclaration = regexp.MustCompile(`^(\w+( \w+)* ?(\( *\d+ *(, *\d+ *)?\))?)?$`)

func (s sqlite) create(ctx context.Context, tx *sql.Tx, n name, columns []column) error {
	var declared []string
	for _, c := range columns {
		declaration := c.Native.Declaration
		if !plainDeclaration.MatchString(declaration) {
			declaration = doubleQuoted(declaration)
		}
		declared = append(declared, strings.TrimSpace(doubleQuoted(c.name)+" "+declaration))
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf("CREATE TABLE %s (%s)", s.quoted(n), strings.Join(declared, ", ")))
	return err
}

func (s sqlite) deleteAll(ctx context.Context, tx *sql.Tx, n name) (int, error) {
	return affected(tx.ExecContext(ctx, "DELETE FROM "+s.quoted(n)))
}

// insert overrules a table that says to drop or replace a row that breaks a constraint.
func (s sqlite) insert(ctx context.Context, tx *sql.Tx, t *Table, _ *description) (int, error) {
	var names []string
	for _, c := range t.columns {
		names = append(names, doubleQuoted(c.name))
	}
	return affected(tx.ExecContext(ctx, fmt.Sprintf("INSERT OR ABORT INTO %s (%s) SELECT * FROM temp.%s ORDER BY rowid",
		s.quoted(t.name), strings.Join(names, ", "), t.staging)))
}

func (s sqlite) createLoads(n name) string {
	return `CREATE TABLE ` + s.quoted(n) + ` (
		request_id TEXT NOT NULL,
		table_name TEXT NOT NULL,
		fingerprint TEXT NOT NULL,
		row_count INTEGER NOT NULL,
		loaded_at TEXT NOT NULL,
		PRIMARY KEY (request_id, table_name))`
}
