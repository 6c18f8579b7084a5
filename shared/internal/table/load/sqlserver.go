package load

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/sqltype"
	"dqs/shared/kb"
)

// server writes T-SQL that is valid on SQL Server 2016 and on Babelfish.
type server struct {
	collation    string // of the database
	secondDigits int    // that the server keeps: Babelfish silently rounds the seventh
}

func newServer(ctx context.Context, q querier) (server, error) {
	s := server{secondDigits: sqltype.MostSecondDigits}
	var kept time.Time
	err := q.QueryRowContext(ctx, `SELECT CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS nvarchar(128)),
		CAST('2000-01-01T00:00:00.0000001' AS datetime2(7))`).Scan(&s.collation, &kept)
	if kept.Nanosecond() == 0 {
		s.secondDigits--
	}
	return s, err
}

// bracketed uses double quotes for a name with a bracket, which Babelfish cannot escape.
func bracketed(identifier string) string {
	if strings.Contains(identifier, "]") {
		return doubleQuoted(identifier)
	}
	return "[" + identifier + "]"
}

func (server) quoted(n name) string {
	if n.schema == "" {
		return bracketed(n.table)
	}
	return bracketed(n.schema) + "." + bracketed(n.table)
}

// resolve asks the server, whose collation decides which spellings are one name.
func (s server) resolve(ctx context.Context, q querier, n name) (name, error) {
	var schema, stored sql.NullString
	err := q.QueryRowContext(ctx, `SELECT COALESCE(OBJECT_SCHEMA_NAME(OBJECT_ID(@p1)),
			CASE WHEN @p2 = N'' THEN SCHEMA_NAME()
				WHEN SCHEMA_ID(@p2) IS NOT NULL THEN SCHEMA_NAME(SCHEMA_ID(@p2)) END),
		OBJECT_NAME(OBJECT_ID(@p1))`, s.quoted(n), n.schema).Scan(&schema, &stored)
	switch {
	case err != nil:
		return n, err
	case !schema.Valid:
		return n, problem.New(kb.NotFound, problem.BadTableName, "the database has no schema for the table %s", n)
	case !strings.EqualFold(schema.String, n.schema):
		n.schema = schema.String
	}
	return n, name{schema.String, stored.String}.checkNotReserved()
}

func (s server) describe(ctx context.Context, q querier, n name) (*description, error) {
	var d description
	var id sql.NullInt64
	// The catalog leaves out the foreign keys of tables that the login cannot see. Babelfish lacks the property.
	err := q.QueryRowContext(ctx, `SELECT OBJECT_ID(@p1),
		CASE WHEN OBJECTPROPERTY(OBJECT_ID(@p1), 'IsUserTable') = 1 THEN 0 ELSE 1 END,
		CASE WHEN OBJECTPROPERTY(OBJECT_ID(@p1), 'TableHasForeignRef') = 1
			OR EXISTS (SELECT 1 FROM sys.foreign_keys WHERE referenced_object_id = OBJECT_ID(@p1)) THEN 1 ELSE 0 END`,
		s.quoted(n)).Scan(&id, &d.isView, &d.isReferenced)
	if err != nil || !id.Valid {
		return nil, err
	}
	rows, err := q.QueryContext(ctx, `SELECT CAST(name AS nvarchar(128)),
		COALESCE(TYPE_NAME(system_type_id), TYPE_NAME(user_type_id), N''), max_length, precision, scale,
		is_nullable, is_identity, is_computed, COALESCE(collation_name, N'')
		FROM sys.columns WHERE object_id = @p1 ORDER BY column_id`, id.Int64)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // Err says more
	for rows.Next() {
		c, err := s.scanColumn(rows)
		if err != nil {
			return nil, err
		}
		d.columns = append(d.columns, c)
	}
	return &d, rows.Err()
}

func (s server) scanColumn(rows *sql.Rows) (column, error) {
	var declared sqltype.Server
	var name, collation string
	var isNullable, isIdentity, isComputed bool
	err := rows.Scan(&name, &declared.Name, &declared.Length, &declared.Precision, &declared.Scale,
		&isNullable, &isIdentity, &isComputed, &collation)
	if declared.Name == "nchar" || declared.Name == "nvarchar" {
		declared.Length /= 2 // the catalog counts bytes
	}
	c := s.column(name, declared, collation)
	c.IsRequired, c.isIdentity = !isNullable, isIdentity
	if isComputed {
		c.unwritable = "is computed"
	}
	return c, err
}

func (s server) newColumn(name string, from table.ColumnType) column {
	return s.column(name, sqltype.ForServer(from), s.collation)
}

func (s server) column(name string, declared sqltype.Server, collation string) column {
	t, canCopy := declared.Column()
	c := column{name: name, ColumnType: t}
	if !canCopy {
		c.unwritable = "has the type " + declared.Name + ", which cannot be written"
	}
	if t.Base != table.DecimalColumn {
		c.Scale = min(c.Scale, s.secondDigits)
	}
	if sqltype.IsInCodePage(declared.Name) {
		c.collation = collation
	}
	return c
}

func (server) lock(ctx context.Context, tx *sql.Tx, n name) error {
	const wait = 15 * time.Minute
	var code int
	err := tx.QueryRowContext(ctx, `DECLARE @code int;
		EXEC @code = sp_getapplock @Resource = @p1, @LockMode = 'Exclusive', `+
		`@LockOwner = 'Transaction', @LockTimeout = @p2;
		SELECT @code`, fmt.Sprintf("dqs table:%.16x", sha256.Sum256([]byte(n.key()))), wait.Milliseconds()).Scan(&code)
	if err == nil && code < 0 {
		return errors.New("another run is writing the table " + n.String() + ": try again later")
	}
	return err
}

func (s server) create(ctx context.Context, tx *sql.Tx, n name, columns []column) error {
	var declared []string
	for _, c := range columns {
		declared = append(declared, bracketed(c.name)+" "+c.Native.Declaration+" NULL")
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf("CREATE TABLE %s (%s)", s.quoted(n), strings.Join(declared, ", ")))
	return err
}

// Both statements lock the whole table. With locks on rows, a reader in mid-scan could see some old rows and some new.

func (s server) deleteAll(ctx context.Context, tx *sql.Tx, n name) (int, error) {
	return counted(ctx, tx, fmt.Sprintf("DELETE FROM %s WITH (TABLOCKX)", s.quoted(n)))
}

func (s server) insert(ctx context.Context, tx *sql.Tx, t *Table, into *description) (inserted int, err error) {
	var names, values []string
	for i, staged := range stagedNames(len(t.columns)) {
		names, values = append(names, bracketed(t.columns[i].name)), append(values, unstaged(staged, t.columns[i]))
	}
	statement := fmt.Sprintf("INSERT INTO %s WITH (TABLOCKX) (%s) SELECT %s FROM #%s",
		s.quoted(t.name), strings.Join(names, ", "), strings.Join(values, ", "), t.staging)
	isIdentity := func(c column) bool { return c.isIdentity }
	if !slices.ContainsFunc(t.columns, isIdentity) {
		if slices.ContainsFunc(into.columns, isIdentity) {
			statement += " ORDER BY number" // so that the table numbers the rows in their order
		}
		return counted(ctx, tx, statement)
	}
	identityInsert := func(state string) error {
		_, err := tx.ExecContext(ctx, fmt.Sprintf("SET IDENTITY_INSERT %s %s", s.quoted(t.name), state))
		return err
	}
	if err := identityInsert("ON"); err != nil {
		return 0, err
	}
	if inserted, err = counted(ctx, tx, statement); err != nil {
		return 0, err
	}
	return inserted, identityInsert("OFF")
}

// counted returns a statement's own rows. The driver's count would include those of its triggers.
func counted(ctx context.Context, tx *sql.Tx, statement string) (int, error) {
	var rows int64
	_, err := tx.ExecContext(ctx, statement+"; SET @rows = ROWCOUNT_BIG()", sql.Named("rows", sql.Out{Dest: &rows}))
	return int(rows), err
}

func (s server) createLoads(n name) string {
	return `CREATE TABLE ` + s.quoted(n) + ` (
		request_id nvarchar(128) COLLATE Latin1_General_100_BIN2 NOT NULL,
		table_name nvarchar(257) COLLATE Latin1_General_100_BIN2 NOT NULL,
		fingerprint nvarchar(32) NOT NULL,
		row_count bigint NOT NULL,
		loaded_at datetime2(0) NOT NULL,
		PRIMARY KEY (request_id, table_name))`
}
