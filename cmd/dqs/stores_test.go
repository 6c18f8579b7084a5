package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"dqs/shared/testkit"
)

// Each folder in frozenStores has a store as the release of that schema version
// wrote it, and what that release answered. A released one is never made again.
var frozenStores = filepath.Join("testdata", "stores")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func says(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, piece := range want {
		if !strings.Contains(got, piece) {
			t.Errorf("want %q in:\n%s", piece, got)
		}
	}
}

func TestStoresOfEverySchemaVersionOpenWhole(t *testing.T) {
	var current struct{ SchemaVersion int }
	must(t, json.Unmarshal([]byte(dqs(t, testkit.SQLite(t), "migrate", "--json")), &current))
	folders := []string{"1"}
	for version := 1; version <= current.SchemaVersion; version++ {
		folders = append(folders, fmt.Sprint(version, "-story"))
	}
	for _, folder := range folders {
		t.Run(folder, func(t *testing.T) {
			testkit.EachStore(t, func(t *testing.T, store string) {
				restore(t, folder, store)
				if testkit.IsServer(store) {
					dqs(t, store, "migrate")
				}
				answersAsItDid(t, folder, store)
				dqs(t, store, "discard", "--kb", "Geo")
				says(t, dqs(t, store, "rollback", "--kb", "Geo", "--to", "1"), "Published version")
				says(t, dqs(t, store, "import", file(t, "Value\nKÖLN\nAachen\n"), "--kb", "Geo", "--domain", "City"), "1 applied, 1 unchanged")
				demote := []string{"import", file(t, "Value,Type\nKöln,1\n"), "--kb", "Geo", "--domain", "City", "--mode", "update", "--on-error", "ignore"}
				says(t, dqs(t, store, demote...), "1 rejected")
			})
		})
	}
}

func answersAsItDid(t *testing.T, folder, store string) {
	t.Helper()
	answers, err := txtar.ParseFile(filepath.Join(frozenStores, folder, "answers.txtar"))
	if err != nil || len(answers.Files) == 0 {
		t.Fatal(err)
	}
	for _, answer := range answers.Files {
		if got := dqs(t, store, strings.Fields(answer.Name)...); !covers(parse(t, got), parse(t, string(answer.Data))) {
			t.Errorf("dqs %s:\n%s\nwant:\n%s", answer.Name, got, answer.Data)
		}
	}
}

func TestAnUpgradeJudgesOpenDraftsAgain(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		restore(t, "1-story", store)
		dqs(t, store, "migrate")
		clean := file(t, "Value\nAachen\n")
		says(t, dqs(t, store, "import", clean, "--kb", "Repeated", "--domain", "Other", "--create"), "is held for review")
		says(t, dqs(t, store, "history", "--kb", "Erased", "--json"), "again as published")

		says(t, dqs(t, store, "diff", "--kb", "Created"), `Rules of Size: {"max_length":5}, were {}`)
		says(t, dqs(t, store, "cleanse", file(t, "Size\n1234567\n"), "--kb", "Created", "--map", "Size=Size"), ",New,")
	})
}

func TestAReaderDoesNotUpgradeAServer(t *testing.T) {
	store := testkit.SQLServer(t)
	restore(t, "1", store)
	input := file(t, "Value\nAachen\n")
	for _, args := range [][]string{
		{"status"},
		{"cleanse", input, "--kb", "Geo", "--map", "Value=City"},
		{"import", input, "--kb", "Geo", "--domain", "City", "--dry-run"},
	} {
		failsSaying(t, command(store, args...), "run dqs migrate")
	}
	if version := count(t, store, "SELECT MAX(version) FROM dqs.schema_version"); version != 1 {
		t.Errorf("the schema is at version %d", version)
	}
}

func restore(t *testing.T, folder, store string) {
	t.Helper()
	if testkit.IsServer(store) {
		dump, err := os.ReadFile(filepath.Join(frozenStores, folder, "sqlserver.sql"))
		must(t, err)
		db := testkit.Connect(t, store)
		for batch := range strings.SplitSeq(string(dump), "\nGO\n") {
			_, err := db.Exec(batch)
			must(t, err)
		}
		return
	}
	packed, err := os.ReadFile(filepath.Join(frozenStores, folder, "sqlite.db.gz"))
	must(t, err)
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	content, err := io.ReadAll(unpacked)
	must(t, err)
	must(t, os.WriteFile(store, content, 0o644))
}

func parse(t *testing.T, stream string) (values []any) {
	for decoder := json.NewDecoder(strings.NewReader(stream)); decoder.More(); {
		var value any
		if err := decoder.Decode(&value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}

// covers allows fields that a later release has added. Ids and times differ
// between the two stores, so only their presence counts.
func covers(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			text, _ := object[key].(string)
			varies := key == "importId" || key == "draftId" || key == "at" || key == "note" || key == "reason"
			if varies && text == "" || !varies && !covers(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := got.([]any)
		for i := 0; i < len(want) && len(list) == len(want); i++ {
			if !covers(list[i], want[i]) {
				return false
			}
		}
		return len(list) == len(want)
	}
	return reflect.DeepEqual(got, want)
}

func TestALoginReadsTheViewAfterAnUpgradeAsBefore(t *testing.T) {
	for _, folder := range []string{"1-story", "2-story"} {
		t.Run(folder, func(t *testing.T) {
			const values = "SELECT COUNT(*) FROM dqs.published_values"
			store := testkit.SQLServer(t)
			restore(t, folder, store)
			consumer := testkit.Login(t, store, "SELECT ON dqs.published_values")
			before := count(t, consumer, values)
			if dqs(t, store, "migrate"); before == 0 || count(t, consumer, values) != before {
				t.Errorf("it read %d values, and now reads others", before)
			}
		})
	}
}
