//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"dqs/shared/testkit"
)

// The query and both tables are in the store's own database.
func TestAKilledRunLeavesItsTablesWhole(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		const rows, kills = 3000, 20
		dqs(t, store, importArgs(numbered(t, 0, 5), "D")...)
		dqs(t, store, "cleanse", numbered(t, 0, rows), "--kb", "K", "--map", "Value=D", "--to", store, "--into", "source")
		args := func(night int) []string {
			return []string{
				"match", "--from", store, "--query", fmt.Sprintf("SELECT Value, %d AS night FROM source", night), "--on", "Value",
				"--into", "matched", "--survivors-into", "survivors", "--if-exists", "replace",
			}
		}
		dqs(t, store, args(0)...)
		const tableCount = "SELECT COUNT(*) FROM %s"
		catalog := map[bool]string{true: "sys.tables", false: "sqlite_schema"}[testkit.IsServer(store)]
		tablesBefore := count(t, store, fmt.Sprintf(tableCount, catalog))

		var reading sync.WaitGroup
		var isOver atomic.Bool
		db := testkit.Connect(t, store)
		reading.Go(func() {
			for !isOver.Load() {
				var all, nights int
				err := db.QueryRow("SELECT COUNT(*), COUNT(DISTINCT night) FROM matched").Scan(&all, &nights)
				if err != nil || all != rows || nights != 1 {
					t.Errorf("a reader saw %d rows of %d nights: %v", all, nights, err)
					return
				}
				time.Sleep(2 * time.Millisecond)
			}
		})
		defer reading.Wait()
		defer isOver.Store(true)

		// A kill that came too early is followed by a later one and the other way round, so most land near the commit.
		started, random, whole := time.Now(), rand.New(rand.NewPCG(1, 2)), 0
		dqs(t, store, args(0)...)
		wait := time.Since(started)
		for night := 1; night <= kills; night++ {
			victim := command(store, args(night)...)
			must(t, victim.Start())
			time.Sleep(wait)
			_, _ = victim.Process.Kill(), victim.Wait()
			const nights = "SELECT COUNT(*) FROM (SELECT night FROM matched UNION SELECT night FROM survivors) x"
			if count(t, store, nights) != 1 {
				t.Fatalf("kill %d left the tables at different nights", night)
			}
			step := 1 + random.Float64()/3
			if count(t, store, "SELECT MAX(night) FROM matched") == night {
				whole, step = whole+1, 1/step
			}
			wait = time.Duration(float64(wait) * step)
		}
		if t.Logf("%d of %d killed runs had committed", whole, kills); whole == kills {
			t.Error("no kill came in time")
		}
		dqs(t, store, args(0)...)
		if got := count(t, store, fmt.Sprintf(tableCount, catalog)); got != tablesBefore {
			t.Errorf("there are %d tables, and there were %d", got, tablesBefore)
		}
	})
}

func TestFilesAndTablesAreWrittenTogether(t *testing.T) {
	folder := t.TempDir()
	data, pairs := filepath.Join(folder, "data.db"), filepath.Join(folder, "pairs.csv")
	args := []string{"match", numbered(t, 0, 5), "--on", "Value", "--to", data, "--into", "t", "--pairs", pairs, "--if-exists", "append"}
	dqs(t, "", args...)
	must(t, os.WriteFile(pairs, []byte("earlier"), 0o644))
	_, err := testkit.Connect(t, data).Exec("CREATE UNIQUE INDEX once ON t (Value)")
	must(t, err)
	failsSaying(t, command("", args...), "UNIQUE")
	if content, _ := os.ReadFile(pairs); string(content) != "earlier" || len(filesIn(t, folder)) != 2 {
		t.Errorf("%q, among %d files", content, len(filesIn(t, folder)))
	}
}

func TestTheEnvironmentNamesTheDatabases(t *testing.T) {
	folder := t.TempDir()
	first, second := filepath.Join(folder, "first.db"), filepath.Join(folder, "second.db")
	run := func(env string, args ...string) string {
		c := command(filepath.Join(folder, "store.db"), args...)
		c.Env = append(c.Env, strings.Fields(env)...)
		out, _ := c.CombinedOutput()
		return string(out)
	}
	says(t, run("DQS_FROM="+first, "match", numbered(t, 0, 5), "--on", "Value", "--into", "t"), "Table t: created. Rows written: 5")
	says(t, run("DQS_FROM="+first, "import", "--query", "SELECT Value FROM t", "--kb", "K", "--domain", "D", "--create"), "5 added")
	says(t, run("DQS_FROM="+first, importArgs(numbered(t, 5, 6), "D")...), "2 added")
	says(t, run("DQS_FROM="+first, "discover", "--query", "SELECT Value FROM t", "--column", "Value"), "Distinct values: 5")
	says(t, run("DQS_FROM="+first+" DQS_TO="+second, "cleanse", "--query", "SELECT Value FROM t", "--kb", "K", "--map", "Value=D", "--into", "t", "--json"),
		`"correct": 5`, `"table": "t"`, `"created": true`)
	says(t, run("DQS_FROM="+first, "match", numbered(t, 3, 9), "--with-query", "SELECT Value FROM t", "--on", "Value"), "Rows: 11.")

	for flags, want := range map[string]string{
		"--into t":                      "--to",
		"--to x.db":                     "--into",
		"--to x.db --into t -o a.csv":   "neither",
		"--from x.db":                   "either a FILE",
		"--into t --if-exists truncate": "fail, append or replace",
		"--to postgres://u:hunter2@127.0.0.1/d --into t": "sqlserver:// URL",
	} {
		out := run("", append([]string{"match", numbered(t, 0, 1), "--on", "Value"}, strings.Fields(flags)...)...)
		if says(t, out, want); strings.Contains(out, "hunter2") {
			t.Error(out)
		}
	}
	says(t, run("", "discover", "--from", filepath.Join(folder, "typo.db"), "--query", "SELECT 1", "--column", "a"), "typo.db: there is no such SQLite file")
}
