//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"dqs/shared/testkit"
)

func numbered(t *testing.T, from, to int) string {
	var content strings.Builder
	content.WriteString("Value,Synonym\n")
	for i := from; i < to; i++ {
		fmt.Fprintf(&content, "Value %d,v%d\n", i, i)
	}
	return file(t, content.String())
}

func importArgs(input, domain string) []string {
	return []string{"import", input, "--kb", "K", "--domain", domain, "--create"}
}

func TestEightProcessesAtOnce(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		var imports sync.WaitGroup
		for i := range 8 { // each overlaps the next by half
			input := numbered(t, i*1000, i*1000+2000)
			imports.Go(func() { dqs(t, store, importArgs(input, "D")...) })
		}
		imports.Wait()
		for _, query := range []string{
			"SELECT COUNT(*) FROM dqs.domain_values", "SELECT COUNT(DISTINCT value) FROM dqs.published_values", "SELECT SUM(values_added) FROM dqs.imports",
		} {
			if got := count(t, store, query); got != 18_000 {
				t.Errorf("%s: %d", query, got)
			}
		}
	})
}

func TestAKilledImportIsWholeOrAbsent(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		kills, rows := 100, 8_000
		if testkit.IsServer(store) && os.Getenv("DQS_TEST_LONG") == "" {
			kills, rows = 10, 20_000
		}
		input, random := numbered(t, 0, rows), rand.New(rand.NewPCG(1, 2))
		dqs(t, store, "migrate")
		db, whole := testkit.Connect(t, store), 0
		var duration time.Duration // of the last run that was left alone, to aim the next kill
		for i := range kills + 1 {
			domain := fmt.Sprint("D", i)
			stored := func() (values, recorded int) {
				// Waits for the lock, and so for a commit that was already under way.
				_ = command(store, "discard", "--kb", "K", "--import", "none").Run()
				err := db.QueryRow(testkit.SQL(store, fmt.Sprintf(`SELECT
					(SELECT COUNT(*) FROM dqs.domain_values WHERE domain_id IN (SELECT id FROM dqs.domains WHERE name = '%s')),
					(SELECT COUNT(*) FROM dqs.imports WHERE domain_name = '%[1]s') + (SELECT COUNT(*) FROM dqs.domains WHERE name = '%[1]s')`, domain))).Scan(&values, &recorded)
				if err != nil {
					t.Fatal(err)
				}
				return values, recorded
			}
			left := 2 * rows
			if i > 0 {
				victim := command(store, importArgs(input, domain)...)
				if err := victim.Start(); err != nil {
					t.Fatal(err)
				}
				time.Sleep(time.Duration(random.Int64N(int64(duration))))
				_, _ = victim.Process.Kill(), victim.Wait()
				if values, recorded := stored(); values == 2*rows && recorded == 2 {
					whole, left = whole+1, 0
				} else if values != 0 || recorded != 0 {
					t.Fatalf("kill %d left %d values and %d other rows", i, values, recorded)
				}
			}
			started := time.Now()
			if out := dqs(t, store, importArgs(input, domain)...); !strings.Contains(out, fmt.Sprintf(" %d added", left)) {
				t.Fatalf("after kill %d: %s", i, out)
			}
			if left > 0 {
				duration = time.Since(started)
			}
		}
		if t.Logf("%d of %d killed imports had committed", whole, kills); whole == kills {
			t.Error("no kill came in time")
		}
		if got := count(t, store, "SELECT COUNT(*) FROM dqs.domain_values"); got != (kills+1)*2*rows {
			t.Errorf("%d values in all", got)
		}
	})
}

func TestAFullDisk(t *testing.T) {
	disk := t.TempDir()
	if out, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk).CombinedOutput(); err != nil {
		t.Skipf("skipped: cannot mount a small disk: %s", out)
	}
	t.Cleanup(func() { _ = exec.Command("umount", disk).Run() })
	store, large := filepath.Join(disk, "dqs.db"), numbered(t, 0, 100_000)
	dqs(t, store, importArgs(numbered(t, 0, 5), "D")...)
	failsSaying(t, command(store, importArgs(large, "D")...), "the disk is full")

	spooling := command(store, importArgs(large, "D")...)
	spooling.Env = append(spooling.Env, "TMPDIR="+disk)
	failsSaying(t, spooling, "TMPDIR")

	rejecting := append(importArgs(large, "D"), "--type", "Synonym", "--on-error", "redirect", "--rejects", disk)
	failsSaying(t, command(store, rejecting...), "rejected rows could not be saved")
	if got := count(t, store, "SELECT COUNT(*) FROM dqs.domain_values"); got != 10 {
		t.Errorf("%d values are stored", got)
	}
	dqs(t, store, importArgs(numbered(t, 5, 10), "D")...)
}

// writeProtected returns the path for a store, and what then protects it and
// runs dqs as a user who may not write to it.
func writeProtected(t *testing.T) (store string, protect func() func(args ...string) *exec.Cmd) {
	store = testkit.SQLite(t)
	asUser := func(args ...string) *exec.Cmd {
		c := command(store, args...)
		if os.Geteuid() == 0 { // to whom nothing is read-only
			c.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		return c
	}
	return store, func() func(args ...string) *exec.Cmd {
		folder := filepath.Dir(store)
		for path, mode := range map[string]os.FileMode{filepath.Dir(folder): 0o755, folder: 0o777, store: 0o444} {
			must(t, os.Chmod(path, mode))
		}
		return asUser
	}
}

func TestAReadOnlyStore(t *testing.T) {
	input := numbered(t, 0, 5)
	store, protect := writeProtected(t)
	dqs(t, store, importArgs(input, "D")...)
	asUser := protect()
	failsSaying(t, asUser(importArgs(input, "Other")...), "read-only")
	if out, err := asUser("export", "--kb", "K", "--domain", "D").CombinedOutput(); err != nil || !strings.Contains(string(out), "Value 4") {
		t.Errorf("export: %v: %s", err, out)
	}
	if got := count(t, store, "SELECT COUNT(*) FROM dqs.imports"); got != 1 {
		t.Errorf("%d imports are recorded", got)
	}
}

func TestAReadOnlyStoreOfAnOlderSchemaOpens(t *testing.T) {
	store, protect := writeProtected(t)
	restore(t, "1", store)
	asUser := protect()
	if out, err := asUser("export", "--kb", "Geo", "--domain", "City").CombinedOutput(); err != nil || !strings.Contains(string(out), "Köln") {
		t.Errorf("export: %v: %s", err, out)
	}
	failsSaying(t, asUser("publish", "--kb", "Geo"), "read-only")
}

// fillSchemaOne gives the upgrade enough to do for a kill to land inside it.
const fillSchemaOne = `INSERT INTO dqs.domain_values (domain_id, value_key, from_import, value, type, correct_to)
	SELECT v.domain_id, CONCAT(a.number, '-', b.number, '-', c.number, '-', d.number), v.from_import,
		CONCAT(a.number, '-', b.number, '-', c.number, '-', d.number), 2, v.value
	FROM dqs.imports a, dqs.imports b, dqs.imports c, dqs.imports d, dqs.domain_values v
	WHERE v.value = 'Ulm' AND v.domain_id = (SELECT MIN(domain_id) FROM dqs.imports WHERE kb_name = 'Repeated')`

func TestAKilledMigrationLosesNothing(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		restore(t, "1-story", store)
		_, err := testkit.Connect(t, store).Exec(testkit.SQL(store, fillSchemaOne))
		must(t, err)
		values := count(t, store, "SELECT COUNT(*) FROM dqs.domain_values")

		// Each kill comes later than the last, until one is too late.
		kills := 0
		for wait := 10 * time.Millisecond; count(t, store, "SELECT MAX(version) FROM dqs.schema_version") == 1; wait += wait / 3 {
			if rules := count(t, store, "SELECT COUNT(*) FROM dqs.domains WHERE rules <> '{}'"); rules != 2 {
				t.Fatalf("after %d kills, %d domains have their rules", kills, rules)
			}
			victim := command(store, "migrate")
			must(t, victim.Start())
			time.Sleep(wait)
			_, _ = victim.Process.Kill(), victim.Wait()
			if kills++; wait > time.Minute {
				t.Fatal("the migration does not end")
			}
		}
		if kills < 3 || count(t, store, "SELECT COUNT(*) FROM dqs.domain_values") != values {
			t.Errorf("%d kills, or values are lost", kills)
		}
		answersAsItDid(t, "1-story", store)
	})
}

// The step to schema 3 only adds tables and columns, and takes milliseconds. So the kills come closely spaced.
func TestAKilledUpgradeOfSchemaTwoLosesNothing(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		restore(t, "2-story", store)
		tables := "SELECT COUNT(*) FROM sqlite_master"
		if testkit.IsServer(store) {
			tables = "SELECT COUNT(*) FROM INFORMATION_SCHEMA.COLUMNS"
		}
		before, kills := count(t, store, tables), 0
		for wait := time.Millisecond; count(t, store, "SELECT MAX(version) FROM dqs.schema_version") == 2; wait += wait / 6 {
			now := count(t, store, tables)
			if now != before && count(t, store, "SELECT MAX(version) FROM dqs.schema_version") == 2 {
				t.Fatalf("kill %d has left a part of the upgrade", kills)
			}
			victim := command(store, "migrate")
			must(t, victim.Start())
			time.Sleep(wait)
			_, _ = victim.Process.Kill(), victim.Wait()
			if kills++; wait > time.Minute {
				t.Fatal("the migration does not end")
			}
		}
		if kills < 3 {
			t.Errorf("only %d kills came in time", kills)
		}
		answersAsItDid(t, "2-story", store)
	})
}

func closedPipe(t *testing.T) *os.File {
	r, w, err := os.Pipe()
	must(t, err)
	must(t, r.Close())
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func TestAClosedPipeStopsNoImport(t *testing.T) {
	store := testkit.SQLite(t)
	args := append(importArgs(file(t, "Value,Type\nBonn,0\nUlm,9\n"), "D"), "--on-error", "ignore", "--publish", "always", "--log-warnings")
	c := command(store, args...)
	c.Stderr = closedPipe(t)
	must(t, c.Run())
	says(t, dqs(t, store, "export", "--kb", "K", "--domain", "D"), "Bonn")

	var stderr strings.Builder
	c = command(store, "export", "--kb", "K", "--domain", "D")
	c.Stdout, c.Stderr = closedPipe(t), &stderr
	if _ = c.Run(); c.ProcessState.ExitCode() != exitBrokenPipe || stderr.Len() > 0 {
		t.Errorf("%v: %s", c.ProcessState, &stderr)
	}
}

func TestAnInterruptedCleanseSaysWhatIsLeft(t *testing.T) {
	store, output := testkit.SQLite(t), file(t, "earlier")
	dqs(t, store, importArgs(numbered(t, 0, 5), "D")...)
	var stderr strings.Builder
	c := command(store, "cleanse", "-", "--kb", "K", "--map", "Value=D", "-o", output)
	c.Stderr = &stderr
	input, err := c.StdinPipe()
	must(t, err)
	must(t, c.Start())
	rows := []byte("Value\n" + strings.Repeat("Bonn\n", 100_000))
	_, err = input.Write(rows) // more than a pipe holds, so it is being read
	must(t, err)
	must(t, c.Process.Signal(os.Interrupt))
	for err == nil {
		_, err = input.Write(rows)
	}
	_ = c.Wait()
	says(t, stderr.String(), "interrupted, so nothing was written to "+output)
	if left, _ := os.ReadDir(filepath.Dir(output)); len(left) != 1 || c.ProcessState.ExitCode() != 1 {
		t.Errorf("%v, and %v is left", c.ProcessState, left)
	}
}

func TestAKilledLoadLeavesNothing(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		const domains, rows = 3, 10_000
		source, folder := testkit.SQLite(t), t.TempDir()
		for i := range domains {
			dqs(t, source, importArgs(numbered(t, 0, rows), fmt.Sprint("D", i))...)
		}
		dqs(t, source, "dump", "--kb", "K", "-o", folder)
		dqs(t, store, "migrate")
		const stored = `SELECT (SELECT COUNT(*) FROM dqs.domain_values) + (SELECT COUNT(*) FROM dqs.imports) +
			(SELECT COUNT(*) FROM dqs.domains) + (SELECT COUNT(*) FROM dqs.versions) + (SELECT COUNT(*) FROM dqs.knowledge_bases)`

		// Each kill comes later than the last, until one is too late.
		kills, left := 0, 0
		for wait := 10 * time.Millisecond; left == 0 && wait < time.Minute; wait += wait / 3 {
			victim := command(store, "load", folder, "--kb", "K", "--create")
			must(t, victim.Start())
			time.Sleep(wait)
			_, _ = victim.Process.Kill(), victim.Wait()
			kills++
			left = count(t, store, stored)
		}
		if whole := domains*(2*rows+2) + 2; left != whole || kills < 3 {
			t.Errorf("after %d kills, %d rows are stored, of %d", kills, left, whole)
		}
	})
}
