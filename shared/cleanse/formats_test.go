package cleanse_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
	"dqs/shared/match"
)

func sample(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// copied cleanses a file's column as if it held cities.
func copied(t *testing.T, content []byte, column, outputName string) (string, cleanse.Result, error) {
	r := request()
	r.InputName, r.OutputName, r.NoBOM, r.Map[0].Column = "", outputName, true, column
	r.Format = ""
	var out strings.Builder
	result, err := cleanse.Run(t.Context(), published(t, "Bonn,0,\n", kb.Settings{}), r, bytes.NewReader(content), &out)
	return out.String(), result, err
}

func TestParquetIsReadAsItsWriterMeantIt(t *testing.T) {
	for name, want := range map[string][]string{
		"int32-v2.parquet":           {"\n2000000000,", "\n-2000000000,", "\n7,"},
		"uint32-v2.parquet":          {"\n3000000000,", "\n3000000004,"},
		"list-v2.parquet":            {},
		"map-v2.parquet":             {},
		"pandas.parquet":             {",00:01:30,", ",24:00:00,", `"Month" holds pandas periods`},
		"spark-old-dates.parquet":    {",0001-01-01,1500-03-01,1753-01-01T00:00:00,"},
		"spark-legacy-dates.parquet": {",0001-01-01,1500-03-01,", "timestamps before 1900"},
	} {
		rows, err := formats.Open(t.Context(), bytes.NewReader(sample(t, name)), table.Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		out, result, err := copied(t, sample(t, name), rows.Header[0], "out.csv")
		rows.Close()
		for _, part := range want {
			if said := out + strings.Join(result.Warnings, "\n"); !strings.Contains(said, part) {
				t.Errorf("%s: %q is not in %.600s", name, part, said)
			}
		}
		if err != nil || result.Rows == 0 {
			t.Errorf("%s: %d rows, %v", name, result.Rows, err)
		}
	}
}

func imported(t *testing.T, c *catalog.Catalog, content []byte, column string) kb.Result {
	source := importer.File("in", func(context.Context) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil })
	result, _, err := importer.Run(t.Context(), c, importer.Request{
		KnowledgeBase: "Other", Domain: column, Source: source, Settings: kb.Settings{Create: new(true), Value: kb.Column(column)},
	})
	if err != nil || result.Outcome == kb.Failed {
		t.Fatalf("%+v, %v", result, err)
	}
	return result
}

func TestALongListTakesLittleMemory(t *testing.T) {
	content, store := sample(t, "long-list.parquet"), published(t, "Bonn,0,\n", kb.Settings{})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, _, err := copied(t, content, "Value", "out.csv"); kb.ReasonOf(err) != "too-large" {
		t.Errorf("as text: %v", err)
	}
	if _, result, err := copied(t, content, "Value", "out.parquet"); err != nil || result.Rows != 1 {
		t.Errorf("as Parquet, for which the list is not decoded: %v", err)
	}
	if result := imported(t, store, content, "Value"); result.Values.Added != 1 || !strings.Contains(fmt.Sprint(result.Warnings), "left unread") {
		t.Errorf("%+v", result)
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 200e6 {
		t.Errorf("%d MB were allocated", (after.TotalAlloc-before.TotalAlloc)/1e6)
	}
}

// describeCells has a line for each row, with each cell's type, format and stored value.
func describeCells(t *testing.T, content []byte, columns int) (sheet string, rows []string) {
	book, err := excelize.OpenReader(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	sheet = book.GetSheetName(0)
	values, _ := book.GetRows(sheet, excelize.Options{RawCellValue: true})
	for row := range values[1:] {
		line := ""
		for column := range columns {
			address, _ := excelize.CoordinatesToCellName(column+1, row+2)
			cellType, _ := book.GetCellType(sheet, address)
			id, _ := book.GetCellStyle(sheet, address)
			style, _ := book.GetStyle(id)
			format := fmt.Sprint(style.NumFmt)
			if style.CustomNumFmt != nil {
				format = *style.CustomNumFmt
			}
			line += fmt.Sprintf("%d %s %s; ", cellType, format, values[row+1][column])
		}
		rows = append(rows, line)
	}
	return sheet, rows
}

func TestAWorkbooksCellsKeepTheirTypesAndFormats(t *testing.T) {
	content := sample(t, "orders.xlsx")
	cleansed, _, err := copied(t, content, "City", "out.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	found, err := match.Find(t.Context(), nil, match.Request{On: []cleanse.Mapping{{Column: "City"}}}, match.File{Content: bytes.NewReader(content)})
	if err != nil {
		t.Fatal(err)
	}
	defer found.Close()
	var matched, survivors bytes.Buffer
	if found.WriteRows(t.Context(), match.Output{Writer: &matched, Format: kb.XLSX}) != nil ||
		found.WriteSurvivors(t.Context(), match.Output{Writer: &survivors, Format: kb.XLSX}, match.Merged) != nil {
		t.Fatal("not written")
	}
	want := fmt.Sprint(describeCells(t, content, 8))
	for _, output := range [][]byte{[]byte(cleansed), matched.Bytes(), survivors.Bytes()} {
		if got := fmt.Sprint(describeCells(t, output, 8)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func workbookOfTimes(t *testing.T, from1904 bool) []byte {
	book := excelize.NewFile()
	_ = book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
	withTime, _ := book.NewStyle(&excelize.Style{NumFmt: 22})
	_ = book.SetSheetCol("Sheet1", "A1", &[]any{"Seen", 45352, 45352.5})
	_ = book.SetCellStyle("Sheet1", "A2", "A3", withTime)
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestMidnightKeepsItsTimeAndIsStillTheValueThatWasImported(t *testing.T) {
	content, store := workbookOfTimes(t, false), published(t, "Bonn,0,\n", kb.Settings{})
	imported(t, store, content, "Seen")
	r := cleanse.Request{KnowledgeBase: "Other", Draft: true, Map: []cleanse.Mapping{{Column: "Seen", Domain: "Seen"}}}
	var out strings.Builder
	_, err := cleanse.Run(t.Context(), store, r, bytes.NewReader(content), &out)
	if want := "\n2024-03-01T00:00:00,2024-03-01,Correct,1,a Correct value,Correct\n2024-03-01T12:00:00,2024-03-01T12:00:00,Correct,"; !strings.Contains(out.String(), want) {
		t.Errorf("%s, %v", &out, err)
	}
}

func TestAWorkbookThatCountsFrom1904KeepsItsDates(t *testing.T) {
	out, _, err := copied(t, workbookOfTimes(t, true), "Seen", "out.xlsx")
	if _, rows := describeCells(t, []byte(out), 1); err != nil || !strings.HasSuffix(rows[1], " 22 46814.5; ") {
		t.Errorf("%q, %v", rows, err)
	}
}

func TestAWorkbooksMillisecondsAreCopiedButAreNoPartOfAValue(t *testing.T) {
	book := excelize.NewFile()
	withTime, _ := book.NewStyle(&excelize.Style{NumFmt: 22})
	clock, _ := book.NewStyle(&excelize.Style{NumFmt: 21})
	_ = book.SetSheetCol("Sheet1", "A1", &[]any{"Seen", 45658 - 0.3/86400, 62.345 / 86400})
	_ = book.SetCellStyle("Sheet1", "A2", "A2", withTime)
	_ = book.SetCellStyle("Sheet1", "A3", "A3", clock)
	_ = book.SetCellValue("Sheet1", "B1", "Sum")
	_ = book.SetCellFormula("Sheet1", "B2", "1+1")
	content, _ := book.WriteToBuffer()
	out, result, err := copied(t, content.Bytes(), "Seen", "out.csv")
	for _, want := range []string{"\n2024-12-31T23:59:59.7,#UNCALCULATED,2025-01-01,", "\n00:01:02.345,,00:01:02,"} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is not in %s, %v", want, out, err)
		}
	}
	if !strings.Contains(strings.Join(result.Warnings, ""), "line 2: a formula has no saved result") {
		t.Error(result.Warnings)
	}
}

func TestAnIndexThatIsNoColumnIsNotLostInSilence(t *testing.T) {
	for output, warnings := range map[string]int{"out.csv": 1, "out.parquet": 0} {
		_, result, err := copied(t, sample(t, "range-index.parquet"), "City", output)
		if got := strings.Count(strings.Join(result.Warnings, ""), `index "cust"`); got != warnings || err != nil {
			t.Errorf("%s: %v, %v", output, result.Warnings, err)
		}
	}
}
