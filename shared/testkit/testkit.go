// Package testkit gives the project's own tests their stores and data files.
// It is no part of the product's interface, and may change in any release.
package testkit

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"dqs/shared/internal/store"
)

// EachStore runs test on a new SQLite store, and on a new SQL Server database.
func EachStore(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("sqlserver", func(t *testing.T) { test(t, SQLServer(t)) })
}

// SQLite returns the path of a store that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "dqs.db") }

// SQLServer returns the URL of a new, empty database on the server in
// DQS_TEST_SQLSERVER, and skips the test if there is none.
func SQLServer(t testing.TB) string {
	t.Helper()
	server := os.Getenv("DQS_TEST_SQLSERVER")
	if server == "" {
		t.Skip("skipped the SQL Server: DQS_TEST_SQLSERVER is not set")
	}
	admin, name := Connect(t, server), "dqs_test_"+strings.ToLower(rand.Text()[:10])
	serverPrepared.Do(func() { makeFirstTemporaryTable(t, admin) })
	if err := administer(admin, "CREATE DATABASE "+name); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := administer(admin, "DROP DATABASE "+name); err != nil {
			t.Logf("%s is left on the server: %v", name, err)
		}
	})
	return WithOption(server, "database", name)
}

var serverPrepared sync.Once

// makeFirstTemporaryTable does alone what would hang a new Babelfish server if two databases did it at once.
func makeFirstTemporaryTable(t testing.TB, admin *sql.DB) {
	t.Helper()
	_, err := admin.Exec(`BEGIN TRANSACTION;
		EXEC sp_getapplock @Resource = 'dqs tests', @LockMode = 'Exclusive', @LockOwner = 'Transaction', @LockTimeout = 60000;
		CREATE TABLE #first (n int);
		COMMIT`)
	if err != nil {
		t.Fatal(err)
	}
}

// administer tries again, because Babelfish refuses two such statements at once,
// and no server drops a database before it has seen its last connection end.
func administer(admin *sql.DB, statement string) (err error) {
	for range 10 {
		if _, err = admin.Exec(statement); err == nil {
			break
		}
		time.Sleep(300 * time.Millisecond)
	}
	return err
}

// WithOption returns a sqlserver:// URL with one option set, or removed if value is "".
func WithOption(location, name, value string) string {
	parsed, _ := url.Parse(location) // it has been connected to
	options := parsed.Query()
	if options.Set(name, value); value == "" {
		options.Del(name)
	}
	parsed.RawQuery = options.Encode()
	return parsed.String()
}

// IsServer reports whether location is a sqlserver:// URL.
func IsServer(location string) bool { return strings.HasPrefix(location, "sqlserver://") }

// Connect opens a store as a plain database, until the test ends.
func Connect(t testing.TB, location string) *sql.DB {
	t.Helper()
	db, err := store.Connect(location)
	if !IsServer(location) {
		db, err = sql.Open("sqlite", location+"?_pragma=busy_timeout(60000)")
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// SQL adapts a statement that names tables as dqs.name to the store.
func SQL(location, statement string) string {
	if IsServer(location) {
		return statement
	}
	return strings.ReplaceAll(statement, "dqs.", "dqs_")
}

// Root returns the checkout's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// FindData returns the path of one of the public data files, which are other
// people's and so not in the project, or "" if it is absent. They are looked
// for in DQS_TEST_DATA, or else in ../shared/data.
func FindData(name string) string {
	folder := os.Getenv("DQS_TEST_DATA")
	if folder == "" {
		folder = filepath.Join(Root(), "..", "shared", "data")
	}
	if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
		return ""
	}
	return filepath.Join(folder, name)
}

// Data is FindData, and skips the test if the file is absent.
func Data(t testing.TB, name string) string {
	t.Helper()
	path := FindData(name)
	if path == "" {
		t.Skipf("skipped: the public data file %s is absent (see DQS_TEST_DATA)", name)
	}
	return path
}

// Tool returns the path of something that .ci/install-tools installs.
func Tool(t testing.TB, path string) string {
	t.Helper()
	path = filepath.Join(cmp.Or(os.Getenv("DQS_TOOLS"), filepath.Join(os.Getenv("HOME"), ".cache", "dqs-tools")), path)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v: run this test through make, which installs it", err)
	}
	return path
}
