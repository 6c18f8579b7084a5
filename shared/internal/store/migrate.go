package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"regexp"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// A released migration is never edited. Each change is a new file in both folders.
//
//go:embed migrations
var migrationFiles embed.FS

const (
	// SchemaVersion is the number of migrations.
	SchemaVersion = 3
	// oldestProgram is the lowest SchemaVersion that can work with ours. It stays
	// as it is when a migration adds only what older programs may overlook.
	oldestProgram = 2
)

var batchSeparator = regexp.MustCompile(`(?m)^GO\r?$`)

// schemaVersion takes no lock, so that a current schema costs one read and needs
// no DDL rights. It is 0 for a database without our tables.
func (s *Store) schemaVersion(ctx context.Context) (version int, err error) {
	err = s.Read(ctx, func(t *Tx) error {
		version, err = t.schemaVersion(ctx)
		return err
	})
	return version, err
}

func (t *Tx) schemaVersion(ctx context.Context) (int, error) {
	if exists, err := t.number(ctx, t.dialect.hasSchemaQuery()); err != nil || exists == 0 {
		return 0, err
	}
	version, err := t.number(ctx, `SELECT COALESCE(MAX(version), 0) FROM dqs.schema_version`)
	if err != nil || version <= SchemaVersion {
		return version, err
	}
	needed, err := t.number(ctx, `SELECT MAX(COALESCE(oldest_program, version)) FROM dqs.schema_version`)
	if err == nil && needed > SchemaVersion {
		err = errTooOld
	}
	return version, err
}

var errTooOld = problem.New(kb.Refused, problem.NeedsNewerRelease,
	"the store's schema needs a newer release than this one, which knows up to version %d: "+
		"upgrade dqs and the functions", SchemaVersion)

// migrate applies all pending migrations in one transaction.
func (s *Store) migrate(ctx context.Context, options Options) error {
	return s.transact(ctx, "schema", true, func(t *Tx) error {
		found, err := t.schemaVersion(ctx)
		if err != nil {
			return err
		}
		for version := found + 1; version <= SchemaVersion; version++ {
			if err := t.applyMigration(ctx, version); err != nil {
				return err
			}
		}
		if found != 1 {
			return nil
		}
		// Last, because this code is written for the current schema.
		if err := t.indexStoredKeys(ctx); err != nil {
			return err
		}
		return options.RejudgeDrafts(ctx, t)
	})
}

func (t *Tx) applyMigration(ctx context.Context, version int) error {
	// The pattern is well-formed.
	names, _ := fs.Glob(migrationFiles, fmt.Sprintf("%s/%04d_*.sql", t.dialect.migrations(), version))
	script, err := migrationFiles.ReadFile(names[0])
	if err != nil {
		return err
	}
	for _, batch := range batchSeparator.Split(string(script), -1) {
		if _, err := t.tx.ExecContext(ctx, batch); err != nil {
			return faulted(fmt.Errorf(
				"migrating the schema to version %d (an administrator can do it with dqs migrate): %w", version, err))
		}
	}
	if version == 1 { // which has no oldest_program
		_, err = t.exec(ctx, `INSERT INTO dqs.schema_version (version) VALUES (1)`)
		return err
	}
	_, err = t.exec(ctx, `INSERT INTO dqs.schema_version (version, oldest_program) VALUES (?, ?)`,
		version, min(version, oldestProgram))
	return err
}
