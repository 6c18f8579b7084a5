package contract

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func (w *world) dump(t *testing.T, revision catalog.Revision) string {
	folder := t.TempDir()
	_, err := w.Dump(w.ctx, w.kb, revision, folder)
	w.check(err)
	return folder
}

func (w *world) filesOf(folder string) map[string]string {
	files := map[string]string{}
	names, err := fs.Glob(os.DirFS(folder), "*")
	w.check(err)
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(folder, name))
		w.check(err)
		files[name] = string(content)
	}
	return files
}

func (w *world) loadDump(folder string, allowShrink bool) (kb.Result, error) {
	return w.Load(w.ctx, catalog.LoadRequest{Write: w.write(), Folder: folder, Create: true, AllowShrink: allowShrink})
}

// fillAwkwardly stores what a reader or a file system could trip over.
func (w *world) fillAwkwardly() {
	w.load(h+"-----,0,=1+1\nNULL,0,\"a,0,\nb\"\n\"'=\"\"007\"\"\",1,\n😀,0,\ufb01\n\"27\\\"\"\",2,\nBonn#,0,\n#,1,\n(2 rows affected),0,\n", "quote: double")
	w.edit("set|Value|NULL")
	w.load(h, "rules: {max_length: 2, pattern: '\\d: #'}")
	w.exec("UPDATE dqs.domain_values SET value = REPLACE(value, '#', '\x1a'), value_key = REPLACE(value_key, '#', '\x1a')")
	for _, name := range []string{"CON", `a:b*"?`, ".hidden", "null", strings.Repeat("東", 128)} {
		w.domain = name
		w.load("Value\n1.2340\n", "data_type: decimal")
	}
	w.domain = "Empty"
	w.load(h, "data_type: date")
	w.domain = "City"
}

func TestADumpMovesBetweenStoresUnchanged(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.fillAwkwardly()
		first := w.dump(t, catalog.Published)
		other := open(t, testkit.SQLite(t))
		_, err := other.loadDump(first, false)
		w.check(err)
		second := other.dump(t, catalog.Published)
		back := w.in(t, "Back")
		_, err = back.loadDump(second, false)
		w.check(err)
		want := w.filesOf(first)
		if len(want) != 8 || !maps.Equal(want, w.filesOf(second)) || !maps.Equal(want, w.filesOf(back.dump(t, catalog.Draft))) {
			t.Fatalf("%q became %q", want, w.filesOf(second))
		}
		again, err := w.loadDump(second, false)
		w.check(err)
		w.is(again, kb.StateUnchanged)
	})
}

func TestAVersionsDumpNeverChanges(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(fiveValues, "")
		want := w.filesOf(w.dump(t, catalog.Published))
		w.domain = "Later"
		w.load(fiveValues, "publish: never")
		if got := w.filesOf(w.dump(t, catalog.Published)); !maps.Equal(got, want) {
			t.Errorf("with a draft open: %q", got)
		}
		w.publish()
		if got := w.filesOf(w.dump(t, 1)); !maps.Equal(got, want) {
			t.Errorf("afterwards: %q", got)
		}
	})
}

func TestADumpCutAnywhereLoadsWholeOrNotAtAll(t *testing.T) {
	w := open(t, testkit.SQLite(t))
	w.load(h+"a,0,\"b\nc\"\n", "rules: {max_length: 12}")
	w.edit("set|d")
	folder := w.dump(t, catalog.Published)
	target := w.in(t, "Target")
	for name, content := range w.filesOf(folder) {
		path := filepath.Join(folder, name)
		for length := range len(content) - 1 { // without its last line end, it is whole
			w.check(os.WriteFile(path, []byte(content[:length]), 0o644))
			_, err := target.loadDump(folder, true)
			w.refuses(err, name)
		}
		w.check(os.Remove(path))
		_, err := target.loadDump(folder, true)
		w.refuses(err, name)
		w.check(os.WriteFile(path, []byte(strings.ReplaceAll(content, "\n", "\r\n")), 0o644)) // as git leaves it on Windows
	}
	if w.count("dqs.knowledge_bases") != 1 {
		t.Error("a load that failed left something")
	}
	_, err := target.loadDump(folder, false)
	w.check(err)
	target.pinned("a b\nc>a d*")
}

func TestALoadRefusesWhatNoStoreCanHold(t *testing.T) {
	w := open(t, testkit.SQLite(t))
	w.load(h+"a,0,b\nc,0,\n", "")
	folder := w.dump(t, catalog.Published)
	for row, want := range map[string]string{"c,2,b": "no Correct value", "c,2,x": "no Correct value", "c,0,a": "must be 2", "A,0,": "twice"} {
		w.check(os.WriteFile(filepath.Join(folder, "City.csv"), []byte("Value,Type,CorrectTo,Pinned\na,0,,false\nb,2,a,false\n"+row+",false\n"), 0o644))
		_, err := w.loadDump(folder, true)
		w.refuses(err, want)
	}
}

func TestALoadDropsADomainOnlyIfAllowed(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		source := open(t, testkit.SQLite(t))
		source.load("Value\n7\n", "data_type: integer")
		folder := source.dump(t, catalog.Published)

		w.load(fiveValues, "publish: never")
		_, err := w.loadDump(folder, true)
		w.refuses(err, "open draft")
		w.domain = "Other"
		w.load(fiveValues, "publish: always")
		_, err = w.loadDump(folder, false)
		w.refuses(err, "allow_shrink")
		result, err := w.loadDump(folder, true)
		w.check(err)
		if w.inView("City:1"); result.Publication.Version != 2 || !maps.Equal(w.filesOf(folder), w.filesOf(w.dump(t, catalog.Published))) {
			t.Errorf("%+v", result)
		}
	})
}

func TestADumpReplacesOnlyADump(t *testing.T) {
	w := open(t, testkit.SQLite(t))
	w.load(fiveValues, "")
	folder := w.dump(t, catalog.Published)
	w.check(os.WriteFile(filepath.Join(folder, "README.md"), nil, 0o644))
	_, err := w.RenameDomain(w.ctx, w.write(), "City", "Town")
	w.check(err)
	_, err = w.Dump(w.ctx, w.kb, catalog.Published, folder)
	if files := w.filesOf(folder); err != nil || len(files) != 3 || files["Town.csv"] == "" {
		t.Fatal(files, err)
	}
	w.check(os.WriteFile(filepath.Join(folder, "mine.csv"), nil, 0o644))
	_, err = w.Dump(w.ctx, w.kb, catalog.Published, folder)
	w.refuses(err, "mine.csv")
}

func TestABareDomainIsInTheLatestDumpAndInNoEarlierVersion(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		domainsOf := func(r catalog.Revision) int {
			dumped, err := w.Dump(w.ctx, w.kb, r, t.TempDir())
			w.check(err)
			return dumped.Domains
		}
		define := func(name string) {
			_, err := w.Define(w.ctx, w.write(), "test", kb.Config{Domains: map[string]kb.Settings{name: {}}})
			w.check(err)
		}
		define("First")
		unpublished := domainsOf(catalog.Published)
		w.load("Value\na\n", "")
		define("Later")
		if got := [3]int{unpublished, domainsOf(1), domainsOf(catalog.Published)}; got != [3]int{1, 2, 3} {
			t.Errorf("the dumps have %v domains", got)
		}
	})
}
