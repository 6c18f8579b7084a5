package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"
)

// isWriteProtected reports whether SQLite may have failed for want of writing to a file, or to its folder.
func isWriteProtected(err error) bool {
	return sqliteCode(err) == sqlite3.SQLITE_READONLY || sqliteCode(err) == sqlite3.SQLITE_CANTOPEN
}

func isReadableFile(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // only looked at
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// copier makes a file that holds all that was committed to another.
type copier func(ctx context.Context, from, to string) error

// openCopy lets a write-protected store be read, from a temporary copy that has the current
// schema and refuses writes. If the file turns out to be no store, it returns refusal.
func openCopy(ctx context.Context, path string, options Options, makeCopy copier, refusal error) (*Store, error) {
	folder, err := os.MkdirTemp("", "dqs-")
	if err != nil {
		return nil, notCopied(path, err)
	}
	file := filepath.Join(folder, "copy.db")
	s, err := connectSQLite(path, file, queryOnly)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	s.scratch = folder
	if err := makeCopy(ctx, path, file); err != nil {
		return s.unless(err)
	}
	switch version, err := s.schemaVersion(ctx); {
	case err != nil || version >= SchemaVersion:
		return s.unless(err)
	case version == 0:
		return s.unless(refusal)
	}
	return s.unless(upgradeSQLite(ctx, path, file, options))
}

func notCopied(path string, cause error) error {
	const hint = "it is write-protected, and a temporary copy could not be made in TMPDIR"
	return &fault{cause: cause, store: sqlite{path}.name(), hint: hint}
}

// copySQLite is for a file that SQLite can read where it is.
func copySQLite(ctx context.Context, from, to string) error {
	s, err := connectSQLite(from, from)
	if err != nil {
		return err
	}
	if _, err = s.db.ExecContext(ctx, `VACUUM INTO ?`, to); err != nil {
		const hint = "it is write-protected and of an older schema, and a temporary copy could not be made"
		err = &fault{cause: err, store: s.dialect.name(), hint: hint}
	}
	return errors.Join(err, s.Close())
}

// databaseSuffixes name a database's own file, and the logs that complete it or undo a part of it.
var databaseSuffixes = [...]string{"", "-wal", "-journal"}

// copyFiles is for a file that SQLite cannot read where it is. Opening it as immutable would need no
// copy, but would overlook the commits in its log, and give wrong answers if its owner wrote to it.
func copyFiles(ctx context.Context, from, to string) error {
	const attempts = 3
	original, err := filepath.EvalSymlinks(from) // the logs are beside the file itself
	if err != nil {
		return notCopied(from, err)
	}
	for range attempts {
		// No lock can be had, so a writer is known only by what it changes.
		before := stateOfFiles(original)
		for _, suffix := range databaseSuffixes {
			if err := cmp.Or(context.Cause(ctx), mirror(original+suffix, to+suffix)); err != nil {
				return notCopied(from, err)
			}
		}
		if stateOfFiles(original) == before {
			return nil
		}
	}
	return notCopied(from, errors.New("another program keeps writing to it"))
}

// fileState is the zero value for a file that does not exist.
type fileState struct{ size, modified int64 }

func stateOfFiles(database string) (states [len(databaseSuffixes)]fileState) {
	for i, suffix := range databaseSuffixes {
		if info, err := os.Stat(database + suffix); err == nil {
			states[i] = fileState{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return states
}

// mirror copies a file. If there is none, it removes the copy that an earlier attempt made.
func mirror(from, to string) error {
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return os.RemoveAll(to)
	} else if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // only read from
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
