package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"dqs/shared/testkit"
)

var freezeWith = flag.String("freeze", "", "a built dqs, with which to write a new folder of testdata/stores")

// TestFreeze is a tool. It plays testdata/stores/story.txtar on both stores, and
// keeps them with what that dqs answers.
func TestFreeze(t *testing.T) {
	if *freezeWith == "" {
		t.Skip("skipped: -freeze names no program")
	}
	story, err := txtar.ParseFile(filepath.Join(frozenStores, "story.txtar"))
	must(t, err)
	sqlite, server := testkit.SQLite(t), testkit.SQLServer(t)
	version, answers := play(t, story, sqlite)
	play(t, story, server)

	folder := filepath.Join(frozenStores, fmt.Sprint(version, "-story"))
	must(t, os.MkdirAll(folder, 0o755))
	for name, content := range map[string][]byte{
		"answers.txtar": txtar.Format(answers),
		"sqlite.db.gz":  packSQLite(t, sqlite),
		"sqlserver.sql": dumpServer(t, server, version),
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), content, 0o644))
	}
}

func play(t *testing.T, story *txtar.Archive, store string) (version int, answers *txtar.Archive) {
	folder := t.TempDir()
	must(t, txtar.Write(story, folder))
	run := func(args string) []byte {
		args, fails := strings.CutPrefix(args, "! ")
		c := exec.Command(*freezeWith, append(strings.Fields(args), "--store", store)...)
		var stderr bytes.Buffer
		c.Dir, c.Stderr = folder, &stderr
		out, err := c.Output()
		if (err != nil) != fails {
			t.Fatalf("dqs %s: %v\n%s%s", args, err, out, &stderr)
		}
		return out
	}
	var health struct{ SchemaVersion int }
	must(t, json.Unmarshal(run("migrate --json"), &health))

	answers, since := &txtar.Archive{}, 1
	for line := range strings.Lines(string(story.Comment)) {
		line = strings.TrimSpace(line)
		question, asks := strings.CutPrefix(line, "? ")
		_, notASection := fmt.Sscanf(line, "[schema %d]", &since)
		switch {
		case line == "" || line[0] == '#' || notASection == nil || since > health.SchemaVersion:
		case asks:
			answers.Files = append(answers.Files, txtar.File{Name: question, Data: compact(t, run(question))})
		default:
			run(line)
		}
	}
	return health.SchemaVersion, answers
}

func compact(t *testing.T, stream []byte) []byte {
	var out bytes.Buffer
	for _, value := range parse(t, string(stream)) {
		must(t, json.NewEncoder(&out).Encode(value))
	}
	return out.Bytes()
}

func packSQLite(t *testing.T, store string) []byte {
	content, err := os.ReadFile(store)
	must(t, err)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(content)
	must(t, err)
	must(t, w.Close())
	return packed.Bytes()
}

// dumpServer returns batches that make the schema and then fill it.
func dumpServer(t *testing.T, store string, version int) []byte {
	migrations, err := filepath.Glob(filepath.Join(testkit.Root(), "shared/internal/store/migrations/sqlserver/*.sql"))
	must(t, err)
	var batches []string
	for _, path := range migrations[:version] {
		script, err := os.ReadFile(path)
		must(t, err)
		batches = append(batches, strings.TrimSpace(string(script)))
	}
	schema := strings.Join(batches, "\n")
	for _, table := range tablesOf(t, schema) {
		inserts := dumpTable(t, store, "dqs."+table)
		if regexp.MustCompile(`CREATE TABLE dqs\.` + table + ` \([^,)]*IDENTITY`).MatchString(schema) {
			inserts = fmt.Sprintf("SET IDENTITY_INSERT dqs.%s ON;\n%sSET IDENTITY_INSERT dqs.%[1]s OFF;", table, inserts)
		}
		if inserts != "" {
			batches = append(batches, strings.TrimSpace(inserts))
		}
	}
	return []byte(strings.Join(batches, "\nGO\n") + "\n")
}

// tablesOf lists them as they are created, and so each after those that it refers to.
func tablesOf(t *testing.T, script string) (tables []string) {
	for _, rest := range strings.Split(script, "CREATE TABLE dqs.")[1:] {
		tables = append(tables, strings.Fields(rest)[0])
	}
	if len(tables) == 0 {
		t.Fatal("the migrations create no table")
	}
	return tables
}

func dumpTable(t *testing.T, store, table string) (inserts string) {
	rows, err := testkit.Connect(t, store).Query("SELECT * FROM " + table + " ORDER BY 1")
	must(t, err)
	columns, err := rows.Columns()
	must(t, err)
	for rows.Next() {
		cells, literals := make([]any, len(columns)), make([]string, len(columns))
		for i := range cells {
			cells[i] = new(any)
		}
		must(t, rows.Scan(cells...))
		for i, cell := range cells {
			literals[i] = literal(*cell.(*any))
		}
		inserts += fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s);\n", table, strings.Join(columns, ", "), strings.Join(literals, ", "))
	}
	must(t, rows.Err())
	return inserts
}

func literal(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return "NULL"
	case string:
		return "N'" + strings.ReplaceAll(cell, "'", "''") + "'"
	case []byte:
		return fmt.Sprintf("0x%x", cell)
	case bool:
		return map[bool]string{false: "0", true: "1"}[cell]
	}
	return fmt.Sprint(cell)
}
