package formats

import (
	"bytes"
	"flag"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"dqs/shared/internal/table"
	"dqs/shared/kb"
)

func write(t rapid.TB, layout Layout, header []string, rows [][]string) []byte {
	var b bytes.Buffer
	w, err := NewWriter(&b, layout, header)
	for i := 0; i < len(rows) && err == nil; i++ {
		err = w.Write(&table.Row{Cells: rows[i]})
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestAnyTableWeWriteReadsBackTheSame(t *testing.T) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")
	awkward := rapid.SampledFrom([]string{
		`"`, "'", ",", ";", "|", "\t", "\r", "\n", " ", "=", "+", "-", "@", "1", ".", "a", "\x00", "\ufeff", "\ufffd", "😀", "_x000D_", "_x005F", "_", "<&", `\`, "Value",
	})
	cell := rapid.Map(rapid.SliceOfN(rapid.OneOf(awkward, awkward, rapid.StringN(0, 3, -1)), 0, 5), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		layout := Layout{
			Format:    rapid.SampledFrom([]kb.Format{kb.CSV, kb.CSV, kb.XLSX, kb.JSONL, kb.Parquet}).Draw(t, "format"),
			Delimiter: rapid.SampledFrom([]byte(",;\t|")).Draw(t, "delimiter"), Raw: rapid.Bool().Draw(t, "raw"),
		}
		header := []string{"Value", "b;c", "=d"}[:rapid.IntRange(1, 3).Draw(t, "width")]
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, len(header), len(header)), 1, 6).Draw(t, "rows")
		gotHeader, got, err := readRows(bytes.NewReader(write(t, layout, header, rows)), Options{Format: layout.Format, Raw: layout.Raw, Known: header[1:]})
		rows = slices.DeleteFunc(rows, func(cells []string) bool { return (&Row{Cells: cells}).Width() == 0 })
		same := slices.EqualFunc(got, rows, func(got Row, want []string) bool { return slices.Equal(got.Cells, want[:(&Row{Cells: want}).Width()]) })
		if err != nil || !same || !slices.Equal(gotHeader, header) {
			t.Fatalf("got %q and %+v, %v", gotHeader, got, err)
		}
	})
}

func TestFormulasAreInert(t *testing.T) {
	rows := [][]string{{"=1+1"}, {"+49 30"}, {"-x"}, {"@home"}, {"'=a"}, {" =b"}, {"-1-1"}, {"-1.5"}, {"it's"}, {"007"}}
	want := "\ufeffValue\n'=1+1\n'+49 30\n'-x\n'@home\n''=a\n' =b\n'-1-1\n-1.5\nit's\n007\n"
	if got := string(write(t, Layout{Format: kb.CSV}, []string{"Value"}, rows)); got != want {
		t.Errorf("got %q", got)
	}
	f, err := excelize.OpenReader(bytes.NewReader(write(t, Layout{Format: kb.XLSX, Sheet: "R&D"}, []string{"Value"}, rows)))
	if err != nil {
		t.Fatal(err)
	}
	got, _ := f.GetRows("R&D")
	kind, _ := f.GetCellType("R&D", "A2")
	if !slices.EqualFunc(got[1:], rows, slices.Equal) || kind != excelize.CellTypeInlineString {
		t.Errorf("excelize reads %q, of type %v", got, kind)
	}
}

// readsOrRefuses is the fuzzers' oracle: no panic, no error but a Problem, and
// what was read survives being written.
func readsOrRefuses(t *testing.T, content string, options Options) {
	_, rows, err := readRows(strings.NewReader(content), options)
	if err != nil && kb.AsProblem(err) == nil {
		t.Fatalf("not a Problem: %v", err)
	}
	var cells [][]string
	for i, row := range rows {
		if i > 0 && row.Line < rows[i-1].Line {
			t.Fatalf("line %d follows %d", row.Line, rows[i-1].Line)
		}
		cells = append(cells, row.Cells)
	}
	_, again, err := readRows(bytes.NewReader(write(t, Layout{Format: kb.CSV}, []string{"Value", "More"}, cells)), Options{Quote: kb.DoubleQuote, HeaderRow: 1})
	if err != nil || !slices.EqualFunc(again, cells, func(a Row, b []string) bool { return slices.Equal(a.Cells, b) }) {
		t.Fatalf("%q came back as %+v, %v", cells, again, err)
	}
}

func FuzzRead(f *testing.F) {
	for i, seed := range []string{
		h + "\"a\"\"\r\nb\",0,'=c\r27\" TV", "sep=;\nValue;ExceptionMessage\na;line 2: x", "\xff\xfeV\x00a\x00l\x00u\x00e\x00", gzipped("Value\na"),
		`[{"value":"\u00e4","x":[1,{"y":null}]},{"value":1e5}]`, withRows(f, `</sheetData></worksheet>`),
	} {
		f.Add(seed, byte(i*8))
	}
	f.Fuzz(func(t *testing.T, content string, switches byte) {
		options := Options{NoHeader: switches&1 != 0, Wide: switches&2 != 0, Raw: switches&4 != 0, Mending: table.Mending(switches >> 3 & 1)}
		options.Quote = []kb.Quote{"", kb.DoubleQuote, kb.BackslashQuote, kb.NoQuote}[switches>>4&3]
		if switches&64 != 0 {
			options.Encoding = "windows-1252"
		}
		readsOrRefuses(t, content, options)
	})
}

// FuzzSheet reaches past the zip's checksums, which stop FuzzRead.
func FuzzSheet(f *testing.F) {
	f.Add(`<row r="2"><c r="B2" t="inlineStr"><is><t>a_x000D_</t></is></c><c s="0"><f>1</f><v>1.5E3</v></c><c t="s"><v>0</v></c></row>`, `"D-"000\-00;[Red]d`, 45352.5)
	f.Fuzz(func(t *testing.T, rows, format string, number float64) {
		readsOrRefuses(t, book(t, func(_ *excelize.File, set func(string, any, string)) {
			set("A1", "Value", "")
			set("A2", number, format)
		}), Options{})
		content := withSheet(t, func(w io.Writer) { _, _ = io.WriteString(w, sheetStart+rows+`</sheetData></worksheet>`) })
		readsOrRefuses(t, content, Options{})
	})
}

func TestADamagedParquetFileIsAProblem(t *testing.T) {
	whole := write(t, Layout{Format: kb.Parquet}, []string{"Value", "Note"}, [][]string{{"Bonn", "a"}, {"Ulm", "b"}})
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 0x55
		if _, _, err := readRows(bytes.NewReader(flipped), Options{Format: kb.Parquet}); err != nil && kb.AsProblem(err) == nil {
			t.Errorf("byte %d: %v", at, err)
		}
		if _, _, err := readRows(bytes.NewReader(whole[:at]), Options{Format: kb.Parquet}); kb.AsProblem(err) == nil {
			t.Errorf("cut at %d: %v", at, err)
		}
	}
}
