package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// sqlServer writes T-SQL that is valid on SQL Server 2016 and on Babelfish.
type sqlServer struct{ address string }

// errBusy is sp_getapplock's timeout, or its choice of a deadlock's victim.
var errBusy = errors.New("another write has kept its lock for too long")

func (s sqlServer) name() string { return "the store " + s.address }

func (sqlServer) rewrite(query string) string {
	var numbered strings.Builder
	for i, part := range strings.Split(query, "?") {
		if i > 0 {
			numbered.WriteString("@p" + strconv.Itoa(i))
		}
		numbered.WriteString(part)
	}
	return numbered.String()
}

func (sqlServer) migrations() string { return "migrations/sqlserver" }

func (s sqlServer) begin(ctx context.Context, db *sql.DB, lock string, exclusive bool) (*sql.Tx, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	// The caller rolls back between statements. If ctx did, that could land inside a bulk copy.
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	go func() { _ = conn.Close() }() // waits for the transaction to end
	if err != nil || lock == "" {
		return tx, err
	}
	t := &Tx{tx: tx, dialect: s}
	err = takeAppLock(ctx, t, lock, exclusive)
	if err == nil && exclusive {
		// Before any write: on Babelfish, a connection's first temporary table breaks the foreign keys already checked.
		// After the lock: a new Babelfish server hangs if two transactions make its first one at once.
		err = renewKeys(ctx, t)
	}
	if err != nil {
		_ = tx.Rollback() // err says more
		return nil, err
	}
	return tx, nil
}

func (sqlServer) alsoLock(ctx context.Context, t *Tx, lock string) error {
	return faulted(takeAppLock(ctx, t, lock, true))
}

func (sqlServer) eraseDeleted(context.Context, *Tx) error { return nil }

func takeAppLock(ctx context.Context, t *Tx, lock string, exclusive bool) error {
	mode := "Shared"
	if exclusive {
		mode = "Exclusive"
	}
	// Hashed, so that no server's way of comparing or cutting names can merge two locks.
	resource := fmt.Sprintf("dqs:%.16x", sha256.Sum256([]byte(lock)))
	code, err := t.number(ctx, `DECLARE @code int;
		EXEC @code = sp_getapplock @Resource = ?, @LockMode = ?, @LockOwner = 'Transaction', @LockTimeout = 60000;
		SELECT @code`, resource, mode)
	switch {
	case err != nil || code >= 0:
		return err
	case code == -1 || code == -3:
		return errBusy
	}
	return fmt.Errorf("sp_getapplock returned %d", code)
}

func (sqlServer) advice(ctx context.Context, t *Tx) ([]string, error) {
	off, err := t.number(ctx,
		`SELECT COUNT(*) FROM sys.databases WHERE name = DB_NAME() AND is_read_committed_snapshot_on = 0`)
	if off == 0 {
		return nil, err
	}
	return []string{"READ_COMMITTED_SNAPSHOT is off, so readers and other imports can wait for a running import. " +
		"While no import runs, turn it on, which ends other connections: " +
		"ALTER DATABASE CURRENT SET READ_COMMITTED_SNAPSHOT ON WITH ROLLBACK IMMEDIATE. " +
		"A mirrored database refuses that, so on RDS turn Multi-AZ off first, and on again afterwards"}, nil
}

func (sqlServer) hasSchemaQuery() string {
	return `SELECT CASE WHEN OBJECT_ID(N'dqs.schema_version') IS NULL THEN 0 ELSE 1 END`
}

func (sqlServer) insertQuery(table, _, columns, values string) string {
	return fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s); SELECT CAST(SCOPE_IDENTITY() AS int)`, table, columns, values)
}

func (sqlServer) firstRows(query string, limit int) string {
	return strings.Replace(query, "SELECT ", fmt.Sprintf("SELECT TOP %d ", limit), 1)
}

func (sqlServer) contains(column string) string { return "CHARINDEX(?, " + column + ") > 0" }
