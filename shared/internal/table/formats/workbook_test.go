package formats

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"dqs/shared/internal/table"

	"github.com/xuri/excelize/v2"
)

// book makes a workbook with excelize, a writer that shares no code with ours.
func book(t testing.TB, fill func(f *excelize.File, set func(cell string, value any, format string))) string {
	t.Helper()
	f := excelize.NewFile()
	fill(f, func(cell string, value any, format string) {
		if err := f.SetCellValue("Sheet1", cell, value); err != nil {
			t.Fatal(err)
		}
		if format != "" {
			style, _ := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
			_ = f.SetCellStyle("Sheet1", cell, cell, style)
		}
	})
	content, err := f.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

var emptyBook = sync.OnceValue(func() string {
	content, _ := excelize.NewFile().WriteToBuffer()
	return content.String()
})

// withSheet returns a workbook whose sheet has the XML that write gives it.
func withSheet(t testing.TB, write func(io.Writer)) string {
	return replaceSheet(t, emptyBook(), write)
}

func replaceSheet(t testing.TB, empty string, write func(io.Writer)) string {
	t.Helper()
	in, _ := zip.NewReader(strings.NewReader(empty), int64(len(empty)))
	var b bytes.Buffer
	out := zip.NewWriter(&b)
	for _, part := range in.File {
		if part.Name == "xl/worksheets/sheet1.xml" {
			w, _ := out.CreateHeader(&zip.FileHeader{Name: part.Name})
			write(w)
		} else if err := out.Copy(part); err != nil {
			t.Fatal(err)
		}
	}
	_ = out.Close()
	return b.String()
}

const sheetStart = `<worksheet><sheetData><row><c t="inlineStr"><is><t>Value</t></is></c></row>`

func withRows(t testing.TB, rows string) string {
	return withSheet(t, func(w io.Writer) { _, _ = io.WriteString(w, sheetStart+rows) })
}

func TestACellGivesWhatItsAuthorMeant(t *testing.T) {
	day := time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		value        any
		format, want string
	}{
		{1067, "00000", "01067"}, {1067, `"D-"00000`, "D-01067"}, {12345678, `000\-00\-0000`, "012-34-5678"}, {123456, "00000", "123456"},
		{1067, "0####", "01067"}, {1067, "#00000", "01067"}, {612345678, `0#" "##" "##" "##" "##`, "06 12 34 56 78"}, {401234, `"0"0`, "0401234"},
		{891234, `\0General`, "0891234"}, {7, `"A-"0`, "A-7"}, {7, `"CHF "0`, "7"}, {1234, "#,##0", "1234"},
		{124, `"SKU-"#`, "SKU-124"}, {124, `"SKU-"###0`, "SKU-124"}, {123, `"A"0`, "A123"}, {123, `\A0`, "A123"}, {5, `"No. "0`, "No. 5"},
		{5, `0"-B"`, "5-B"}, {5, `0" kg"`, "5"}, {5, `"R$"0`, "5"}, {5, `"EUR"0`, "5"}, {1.5, `"v"0.00`, "v1.50"}, {"x1", `"SKU-"@`, "SKU-x1"}, {12, "#", "12"},
		{2134, `[<=99999]00000;00000\-0000`, "02134"}, {21345678, `[<=99999]00000;00000\-0000`, "02134-5678"},
		{4006381333931, "", "4006381333931"}, {4006381333931, "0.00E+00", "4006381333931"}, {1234567890123456, "", "1234567890123456"},
		{1, "0.00", "1"}, {1.1, "", "1.1"}, {0.30000000000000004, "", "0.3"}, {1234.5, `#,##0.00 "dm";[Red]-#,##0.00`, "1234.5"}, {1e-7, "", "0.0000001"},
		{0.07, "0%", "7%"}, {true, "", "TRUE"}, {"012", "", "012"}, {"'=a", "", "'=a"}, {5, "General", "5"},
		{day, "", "2024-03-01"}, {day, "[$-407]dd.mm.yy", "2024-03-01"}, {day.Add(90 * time.Minute), "m/d/yy h:mm", "2024-03-01T01:30:00"},
		{0.5, "hh:mm", "12:00:00"}, {1, "yyyy-mm-dd", "1900-01-01"},
	} {
		for _, from1904 := range []bool{false, true} {
			if _, isTime := c.value.(time.Time); from1904 && !isTime {
				continue
			}
			content := book(t, func(f *excelize.File, set func(string, any, string)) {
				_ = f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
				set("A1", "Value", "")
				set("A2", c.value, c.format)
			})
			if got := show(content, Options{}); got != "2:"+c.want {
				t.Errorf("%v as %q (1904: %v): got %q, want %q", c.value, c.format, from1904, got, c.want)
			}
		}
	}
}

func TestSheets(t *testing.T) {
	sheets := book(t, func(f *excelize.File, set func(string, any, string)) {
		set("A1", "Notes", "")
		for _, name := range []string{"Old", "Data", "More"} {
			_, _ = f.NewSheet(name)
			_ = f.SetSheetRow(name, "B3", &[]string{"Value", "Type", "Synonym"})
			_ = f.SetCellValue(name, "B5", name)
		}
		_ = f.SetSheetVisible("Old", false)
	})
	const end, row = `</sheetData></worksheet>`, `<row r="2"><c r="A2"><v>1</v></c></row>`
	check(t, []readCase{
		{"first visible with the header", sheets, Options{}, "5:|Data"},
		{"named", sheets, Options{Sheet: "old"}, "5:|Old"},
		{"misnamed", sheets, Options{Sheet: "Dta"}, `!"Sheet1", "Old", "Data"`},
		{"no header anywhere", sheets, Options{Wanted: []string{"City"}}, `!"City"…"Notes"`},
		{"styled cell in the last row", withRows(t, row+`<row r="1048576"><c r="XFD1048576" s="0"/></row>`+end), Options{}, "2:1"},
		{"rich text with a reading aid", withRows(t, `<row><c t="inlineStr"><is><r><t>東</t></r><r><t>京_x000D_</t></r><rPh><t>とう</t></rPh></is></c></row>`+end), Options{}, "2:東京\r"},
		{"file cut off", sheets[:len(sheets)-100], Options{}, "!cut off"},
		{"sheet cut off between rows", withRows(t, row), Options{}, "!cut off"},
		{"sheet cut off in a cell", withRows(t, row[:28]), Options{}, "!cut off"},
		{"missing text", withRows(t, `<row><c t="s"><v>99</v></c></row>`+end), Options{}, "!damaged"},
		{"CSV by another name", "Value\na", Options{Name: "a.xlsx"}, "!save it again as XLSX"},
	})
	_, rows, err := readRows(strings.NewReader(withRows(t, `<row><c t="e"><v>#N/A</v></c><c><f>A1</f></c><c t="str"><f>A1</f><v></v></c></row>`+end)), Options{})
	if err != nil || rows[0].Unusable(0) == "" || rows[0].Unusable(1) == "" || rows[0].Unusable(2) != "" {
		t.Errorf("an error and a formula without a result should be unusable: %+v, %v", rows, err)
	}
}

// sheetsOf makes a workbook from sheets of "a|b" lines. A line such as "A1:B2" merges cells.
func sheetsOf(t *testing.T, sheets ...string) string {
	return book(t, func(f *excelize.File, _ func(string, any, string)) {
		for i, lines := range sheets {
			name := fmt.Sprint("Sheet", i+1)
			_, _ = f.NewSheet(name)
			for row, line := range strings.Split(lines, "\n") {
				if from, to, merges := strings.Cut(line, ":"); merges {
					_ = f.MergeCell(name, from, to)
				} else if line != "" {
					_ = f.SetSheetRow(name, fmt.Sprint("A", row+1), new(strings.Split(line, "|")))
				}
			}
		}
	})
}

func TestTheSheetThatExplainsAnotherIsNotRead(t *testing.T) {
	check(t, []readCase{
		{"with no header of its own", sheetsOf(t, "Value|The name\nNote|Free text", "Value|Note\nBonn"), Options{}, "!set sheet"},
		{"of one column", sheetsOf(t, "Column|Meaning\nValue|The name", "Value\nBonn"), Options{}, "!set sheet"},
		{"two lists", sheetsOf(t, "Cities\nValue|Note\nBonn", "Value|Synonym|Note\nUlm"), Options{}, "3:Bonn"},
		{"a pivot table's filter", sheetsOf(t, "Value|(All)\n\nId|Value\n1|Bonn"), Options{}, "!header_row"},
		{"its header_row", sheetsOf(t, "Value|(All)\n\nId|Value\n1|Bonn"), Options{HeaderRow: 3}, "4:1|Bonn"},
		{"a title", sheetsOf(t, "Value\n\nId|Value\n1|Bonn\nA1:B1"), Options{}, "4:1|Bonn"},
	})
}

func TestMergedCells(t *testing.T) {
	options := Options{Wanted: []string{"Value"}, Known: []string{"Synonym"}, Repeatable: []string{"Synonym"}}
	for lines, want := range map[string]string{
		"Value|Synonym|Sum\nBonn|BN|7\n|Bonna\n\nA2:A4\nC2:C3": "Value|Synonym|Sum Bonn|BN|7 Bonn|Bonna",
		"Value||Synonym\nBonn||BN\nA1:B1\nA2:B2":               "Value||Synonym Bonn||BN",
		"Value|Synonym\n|de|en\nKöln|K|C\nA1:A2\nB1:C1":        "Value|Synonym|Synonym Köln|K|C",
		"Names|Synonym\nValue\nKöln|K\nB1:B2":                  "Value|Synonym Köln|K",
		"Id|Value\nA note\nA2:B2":                              "Id|Value A note",
	} {
		rows, err := Open(t.Context(), strings.NewReader(sheetsOf(t, lines)), options)
		if err != nil {
			t.Fatal(err)
		}
		rows.Use(append(table.Find(rows.Header, "Value"), table.Find(rows.Header, "Synonym")...)...)
		got := strings.Join(rows.Header, "|")
		for row, err := rows.Next(); err == nil; row, err = rows.Next() {
			got += " " + strings.Join(row.Cells[:row.Width()], "|")
		}
		if rows.Close(); got != want {
			t.Errorf("%q: got %q, want %q", lines, got, want)
		}
	}
}

func TestAFormulasPlaceholderResultIsNoValue(t *testing.T) {
	const sheet = sheetStart + `<row><c><f>A1</f><v>0</v></c><c><f>A1</f><v>1</v></c></row></sheetData></worksheet>`
	for _, uncalculated := range []bool{false, true} {
		empty := book(t, func(f *excelize.File, _ func(string, any, string)) {
			_ = f.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &uncalculated})
		})
		_, rows, err := readRows(strings.NewReader(replaceSheet(t, empty, func(w io.Writer) { _, _ = io.WriteString(w, sheet) })), Options{})
		if err != nil || (rows[0].Unusable(0) != "") != uncalculated || rows[0].Unusable(1) != "" {
			t.Errorf("%v: %+v, %v", uncalculated, rows, err)
		}
	}
}
