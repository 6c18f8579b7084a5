package formats

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

type stretches string

func (s stretches) Size() int64 { return int64(len(s)) }

func (s stretches) Range(start, end int64) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(string(s[start:end]))), nil
}

func linesOf(t *testing.T, rows *table.Table, err error) (lines []string) {
	t.Helper()
	if err == nil {
		defer rows.Close()
		_, err = rows.Pick([]string{"Town"})
	}
	for err == nil {
		var row *table.Row
		if row, err = rows.NextSound(); err == nil {
			lines = append(lines, fmt.Sprintf("%d %q", row.Line, row.Cells))
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return lines
}

func TestThePartsOfAFileHaveExactlyItsRows(t *testing.T) {
	options := table.Copy("a.csv", kb.Settings{}, []string{"Town"})
	for seed := range uint64(30) {
		file := stretches(testkit.MessyCSV(seed, 500, 2+int(seed)))
		whole, err := Open(t.Context(), strings.NewReader(string(file)), options)
		want := linesOf(t, whole, err)
		split, err := Split(t.Context(), file, options, []string{"Town"}, 1000)
		if err != nil || len(split.Parts) < 5 {
			t.Fatalf("seed %d: %+v, %v", seed, split, err)
		}
		var got []string
		for _, part := range split.Parts {
			rows, err := OpenPart(t.Context(), file, options, part)
			got = append(got, linesOf(t, rows, err)...)
		}
		if !slices.Equal(got, want) || !slices.Equal(split.Warnings, problem.Strings(whole.Warnings())) {
			t.Errorf("seed %d: %d rows for %d, and %q for %q", seed, len(got), len(want), split.Warnings, problem.Strings(whole.Warnings()))
		}
	}
}

func TestAFileThatCannotBeSplitSaysWhy(t *testing.T) {
	rows := strings.Repeat("x\n", 2000)
	for want, file := range map[string]struct{ name, content, encoding string }{
		"gzip":     {"a.csv.gz", gzipMagic + rows, ""},
		"workbook": {"a.xlsx", "PK\x03\x04" + rows, ""},
		"JSON":     {"a.jsonl", `{"Town": "x"}`, ""},
		"UTF-8":    {"a.csv", "Town\n" + rows, "windows-1252"},
	} {
		options := table.Copy(file.name, kb.Settings{Encoding: file.encoding}, []string{"Town"})
		if split, err := Split(t.Context(), stretches(file.content), options, options.Wanted, 100); err != nil || split.Parts != nil || !strings.Contains(split.Unsplit, want) {
			t.Errorf("%s: %+v, %v", want, split, err)
		}
	}
}
