package parquet

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
	"dqs/shared/kb"
)

// altered returns a file with one text column and those rows, whose footer has been changed.
func altered(t *testing.T, change func(*footer), cells ...string) []byte {
	var out bytes.Buffer
	w := newWriter(&out, newOutputs([]string{"a"}, nil))
	for _, cell := range cells {
		if err := w.Write(&table.Row{Cells: []string{cell}}); err != nil {
			t.Fatal(err)
		}
	}
	f, err := w.finish()
	if change(&f); err != nil || f.writeTo(&out) != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func readAll(content []byte) (cells []string, err error) {
	rows, err := Format{}.Open(bufio.NewReader(bytes.NewReader(content)), table.Options{Copying: true})
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) && kb.AsProblem(err) == nil {
			return cells, nil
		} else if err != nil {
			return nil, err
		}
		cells = append(cells, row.Cells...)
	}
}

func TestWhatAFooterSays(t *testing.T) {
	for want, change := range map[string]func(*footer){
		"ab": func(f *footer) { f.Notes = []note{{Key: "without a value"}, {arrowNote, "/////w=="}} },
		"#BINARY 6162": func(f *footer) {
			f.Schema[1].LogicalType = format.LogicalType{}
			f.Schema[1].ConvertedType.Set(deprecated.Bson)
		},
		"is encrypted":             func(f *footer) { f.Encryption = &present{} },
		"outdated compression LZ4": func(f *footer) { f.RowGroups[0].Columns[0].MetaData.Codec = format.Lz4 },
		"only lists others":        func(f *footer) { f.RowGroups[0].Columns[0].FilePath = "part-0.parquet" },
		"too few rows":             func(f *footer) { f.RowGroups[0].NumRows++ },
		"too many rows":            func(f *footer) { f.RowGroups[0].NumRows-- },
	} {
		cells, err := readAll(altered(t, change, "ab", "ab"))
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && cells[0] != want {
			t.Errorf("got %q, %v; want %s", cells, err, want)
		}
	}
}

func TestADamagedFileIsAProblemAndNoCrash(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"pandas", "list-v2", "int32-v2", "spark-legacy-dates"} {
		whole, err := os.ReadFile(filepath.Join("..", "..", "..", "cleanse", "testdata", name+".parquet"))
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			content := bytes.Clone(whole)
			content[random.IntN(len(content))] ^= 1 << random.IntN(8)
			if _, err := readAll(content); err != nil && kb.AsProblem(err) == nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
}
