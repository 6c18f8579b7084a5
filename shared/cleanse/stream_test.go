package cleanse_test

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"dqs/shared/cleanse"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// rowByRow returns what the plain reader finds in a file.
func rowByRow(t *testing.T, name string, content io.Reader) (rows [][]string, warnings []string, err error) {
	file, err := formats.Open(t.Context(), content, table.Copy(name, kb.Settings{}, []string{"Town"}))
	must(t, err)
	defer file.Close()
	_, err = file.Pick([]string{"Town"})
	for err == nil {
		var row *table.Row
		if row, err = file.NextSound(); err == nil {
			cells := make([]string, len(file.Header))
			copy(cells, row.Cells)
			rows = append(rows, cells)
		}
	}
	return rows, problem.Strings(file.Warnings()), err
}

// Large files are read in blocks, and their verdicts are remembered. Neither may show.
func TestALargeFileGivesWhatItsRowsWouldOneByOne(t *testing.T) {
	c := published(t, "New York,,NYC\nKöln,0,\nBonn,1,\n", kb.Settings{})
	r := request()
	r.InputName, r.Map[0].Column = "a.csv", "Town"
	alone := map[string][]string{}
	verdictOn := func(town string) []string {
		if alone[town] == nil {
			one, out := r, new(bytes.Buffer)
			one.InputName, one.Format = "a.jsonl", kb.CSV
			_, err := cleanse.Run(t.Context(), c, one, strings.NewReader(fmt.Sprintf(`{"Town": %q}`, town)), out)
			must(t, err)
			rows, _, _ := rowByRow(t, "a.csv", out)
			alone[town] = rows[0][1:]
		}
		return alone[town]
	}
	for seed := range uint64(24) {
		content := testkit.MessyCSV(seed, 12_000, []int{40, 1500, 6000}[seed%3])
		want, warnings, _ := rowByRow(t, "a.csv", strings.NewReader(content))
		for i, row := range want {
			want[i] = append(row, verdictOn(row[1])...)
		}
		var out bytes.Buffer
		r.Format = []kb.Format{kb.CSV, kb.CSV, kb.TSV, kb.JSONL}[seed%4]
		result, err := cleanse.Run(t.Context(), c, r, strings.NewReader(content), &out)
		must(t, err)
		got, _, _ := rowByRow(t, "a."+string(r.Format), &out)
		if !reflect.DeepEqual(got, want) || result.Rows != len(want) || fmt.Sprint(result.Warnings) != fmt.Sprint(warnings) {
			t.Errorf("seed %d: %d rows for %d, and %q for %q", seed, len(got), len(want), result.Warnings, warnings)
		}

		damaged := content[:len(content)*2/3] + "\xff" + content[len(content)*2/3:]
		_, _, wantErr := rowByRow(t, "a.csv", strings.NewReader(damaged))
		if _, err := cleanse.Run(t.Context(), c, r, strings.NewReader(damaged), io.Discard); err == nil || err.Error() != "a.csv: "+wantErr.Error() {
			t.Errorf("seed %d: %v for %v", seed, err, wantErr)
		}
	}
}

func TestEveryCellOfANewValueIsCounted(t *testing.T) {
	r, list := request(), new(strings.Builder)
	r.InputName, r.Map[0].Column, r.NoBOM = "a.csv", "Town", true
	r.NewValues = func(_ string, write func(io.Writer, string) error) error { return write(list, "a.csv") }
	content := "Id,Town\n" + strings.Repeat("1,Ulm\n2,NYC\n3,ULM\n4,Ulm\n", 20_000)
	_, err := cleanse.Run(t.Context(), published(t, "New York,,NYC\n", kb.Settings{}), r, strings.NewReader(content), io.Discard)
	if must(t, err); !strings.HasSuffix(list.String(), "\nUlm,0,,60000,\n") {
		t.Error(list)
	}
}
