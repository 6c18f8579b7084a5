//go:build unix

package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"dqs/shared/testkit"
)

// protector puts files in a folder that cannot be written to, and returns who must run dqs for that to hold.
type protector func(t *testing.T, folder string, files map[string]string) *syscall.SysProcAttr

func writeFiles(t *testing.T, folder string, files map[string]string) {
	for name, content := range files {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o444))
	}
}

func filesIn(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		must(t, err)
		files[entry.Name()] = string(content)
	}
	return files
}

func onAReadOnlyMount(t *testing.T, folder string, files map[string]string) *syscall.SysProcAttr {
	mount := exec.Command("mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder)
	if out, err := mount.CombinedOutput(); err != nil {
		t.Skipf("skipped: cannot mount a small disk: %s", out)
	}
	t.Cleanup(func() { _ = exec.Command("umount", folder).Run() })
	writeFiles(t, folder, files)
	must(t, exec.Command("mount", "-o", "remount,ro", folder).Run())
	return nil
}

func withoutPermission(t *testing.T, folder string, files map[string]string) *syscall.SysProcAttr {
	writeFiles(t, folder, files)
	must(t, os.Chmod(filepath.Dir(folder), 0o755))
	must(t, os.Chmod(folder, 0o555))
	t.Cleanup(func() { _ = os.Chmod(folder, 0o755) })
	if os.Geteuid() == 0 { // for whom permissions do not count
		return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	return nil
}

// statesOf returns a frozen store's files as they may be found. In each, the last commit respells Köln.
func statesOf(t *testing.T, frozen string) map[string]map[string]string {
	store := testkit.SQLite(t)
	folder := filepath.Dir(store)
	restore(t, frozen, store)
	db := testkit.Connect(t, store)
	_, err := db.Exec(`UPDATE dqs_domain_values SET value = 'KÖLN' WHERE value = 'Köln'`)
	must(t, err)
	states := map[string]map[string]string{"with its log and the log's index": filesIn(t, folder)}
	states["with its log"] = filesIn(t, folder)
	if delete(states["with its log"], "dqs.db-shm"); states["with its log"]["dqs.db-wal"] == "" {
		t.Fatal("the commit is not in the log")
	}
	must(t, db.Close())
	states["alone"] = filesIn(t, folder)
	_, err = testkit.Connect(t, store).Exec(`PRAGMA journal_mode = delete`)
	must(t, err)
	states["not in WAL mode"] = filesIn(t, folder)
	return states
}

func TestAStoreOfAnySchemaIsReadWhereNothingCanBeWritten(t *testing.T) {
	stories, err := filepath.Glob(filepath.Join(frozenStores, "*-story"))
	if err != nil || len(stories) < 2 {
		t.Fatal(stories, err)
	}
	ways := map[string]protector{"mount": onAReadOnlyMount, "permissions": withoutPermission}
	for _, story := range stories {
		frozen := filepath.Base(story)
		for state, files := range statesOf(t, frozen) {
			for way, protect := range ways {
				t.Run(frozen+"/"+state+"/"+way, func(t *testing.T) { isReadButNotWritten(t, files, protect) })
			}
		}
	}
}

func isReadButNotWritten(t *testing.T, files map[string]string, protect protector) {
	folder, temporary, link := t.TempDir(), t.TempDir(), testkit.SQLite(t)
	must(t, os.Chmod(temporary, 0o777))
	user, store := protect(t, folder, files), filepath.Join(folder, "dqs.db")
	must(t, os.Symlink(store, link))
	as := func(store string, args ...string) *exec.Cmd {
		c := command(store, args...)
		c.SysProcAttr, c.Env = user, append(c.Env, "TMPDIR="+temporary)
		return c
	}
	for _, path := range []string{store, link} {
		out, err := as(path, "export", "--kb", "Geo", "--domain", "City").CombinedOutput()
		if says(t, string(out), "KÖLN"); err != nil {
			t.Error(err)
		}
	}
	failsSaying(t, as(store, "discard", "--kb", "Geo"), "read-only")
	if !maps.Equal(filesIn(t, folder), files) || len(filesIn(t, temporary)) > 0 {
		t.Error("the store has changed, or its copy is left behind")
	}
}

func TestOnlyAStoreThatCannotBeOpenedIsCopied(t *testing.T) {
	folder, writable := t.TempDir(), testkit.SQLite(t)
	files := statesOf(t, "1-story")["alone"]
	user, store := withoutPermission(t, folder, files), filepath.Join(folder, "dqs.db")

	migrating := command(store, "migrate")
	migrating.SysProcAttr = user
	out, _ := migrating.CombinedOutput()
	says(t, string(out), "is write-protected and stays as it is")

	noRoom := "TMPDIR=" + filepath.Join(folder, "missing")
	reading := command(store, "status")
	reading.SysProcAttr, reading.Env = user, append(reading.Env, noRoom)
	failsSaying(t, reading, "a temporary copy could not be made")

	restore(t, "1-story", writable)
	reading = command(writable, "status")
	reading.Env = append(reading.Env, noRoom)
	if out, err := reading.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
