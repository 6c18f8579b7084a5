package formats

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"dqs/shared/internal/table"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

type (
	Options = table.Options
	Row     = table.Row
	Layout  = table.Layout
)

const h = "LeadingValue,Type,Synonym\n"

func readRows(r io.Reader, options Options) (header []string, rows []Row, err error) {
	if options.Wanted == nil {
		options.Wanted = []string{"LeadingValue", "Value"}
	}
	t, err := Open(context.Background(), r, options)
	if err != nil {
		return nil, nil, err
	}
	defer t.Close()
	for {
		row, err := t.Next()
		if errors.Is(err, io.EOF) {
			return t.Header, rows, nil
		} else if err != nil {
			return nil, nil, err
		}
		rows = append(rows, Row{Line: row.Line, Cells: slices.Clone(row.Cells[:row.Width()]), Kinds: slices.Clone(row.Kinds), Flaw: row.Flaw})
	}
}

// show gives the last rows as "line:cell|cell", or the Problem after a "!".
func show(content string, options Options) string {
	_, rows, err := readRows(strings.NewReader(content), options)
	if kb.AsProblem(err) != nil {
		return "!" + err.Error()
	} else if err != nil {
		return "a fault: " + err.Error()
	}
	var shown []string
	for _, row := range rows {
		shown = append(shown, fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells, "|")))
	}
	if len(shown) > 100 {
		shown = shown[len(shown)-1:]
	}
	return strings.Join(shown, " ")
}

type readCase struct {
	name, content string
	options       Options
	want          string // after a "!", pieces of the message with … between them
}

func check(t *testing.T, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		got := show(c.content, c.options)
		ok := got == c.want
		if message, fails := strings.CutPrefix(c.want, "!"); fails {
			ok = strings.HasPrefix(got, "!")
			for piece := range strings.SplitSeq(message, "…") {
				ok = ok && strings.Contains(got, piece)
			}
		}
		if !ok {
			t.Errorf("%s: got %.300q, want %.300q", c.name, got, c.want)
		}
	}
}

func gzipped(content string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return b.String()
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	many := h + strings.Repeat("Bonn and its surroundings,0,\n", 20_000)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("LeadingValue\tType\r\nKöln 😀\t0\r\n")
	check(t, []readCase{
		{"BOM and quoted header", "\ufeff\"LeadingValue\",\"Type\"\na,0", Options{}, "2:a|0"},
		{"late UTF-8", many + "Köln,0,\n", Options{}, "20002:Köln|0"},
		{"late Windows-1252", many + "K\xf6ln,0,\n", Options{}, "!line 20002…encoding: windows-1252"},
		{"Windows-1252, named", many + "K\xf6ln \x80,0,\n", Options{Encoding: "windows-1252"}, "20002:Köln €|0"},
		{"the BOM wins", "\ufeffValue\nKöln\ufffd", Options{Encoding: "windows-1252"}, "2:Köln\ufffd"},
		{"bad bytes after a BOM", "\ufeffValue\n\"a\nK\xf6ln\"", Options{}, "!line 3"},
		{"bad bytes in the header", "Stra\xdfe;Value\na;b", Options{}, "!line 1…windows-1252"},
		{"half a BOM", "\xffves\nK\xf6ln", Options{NoHeader: true}, "!line 1"},
		{"Unicode text", utf16, Options{Name: "a.txt"}, "2:Köln 😀|0"},
		{"half a UTF-16 unit", utf16 + "x", Options{}, "!line 3…does not decode"},
		{"UTF-16 without a BOM", "V\x00a\x00l\x00u\x00e\x00\n\x00", Options{}, "!utf-16le"},
		{"sep line", "sep=;\r\nValue\r\n1,5\r\n", Options{}, "3:1,5"},
		{"unclosed quote", h + "\"Mega,0,\nBonn,0,\nUlm,0,\n", Options{}, "!line 2…not closed"},
		{"unclosed until the next quoted cell", h + "\"Mega,0,\nBonn,0,\n\"Ulm\",0,\n", Options{}, "!line 2…not closed"},
		{"unclosed in a long file", h + "\"Mega,0,\n" + many + many + many, Options{}, "!line 2…not closed"},
		{"inch marks", h + "27\" TV,0,\n32\" TV,0,\n", Options{}, `2:27" TV|0 3:32" TV|0`},
		{"quotes as text", h + "\"Big\" Apple,0,\n", Options{}, `2:"Big" Apple|0`},
		{"space before a quote", "Value, Synonym\na, \"b, c\" \n", Options{}, "2:a|b, c"},
		{"CR and mixed line ends", "Value\ra\r\nb\n\rc", Options{}, "2:a 3:b 5:c"},
		{"true lines", "Value;Type\n\"two\nlines\";0\nx;9\n", Options{}, "2:two\nlines|0 4:x|9"},
		{"NA and NULL", h + "Namibia,,NA\nNULL,0,\n", Options{}, "2:Namibia||NA 3:NULL|0"},
		{"titles", "Cities, towns, and more\n\nid|leading value\n1|a, b\n", Options{}, "4:1|a, b"},
		{"header in row 50", strings.Repeat("x\n", 49) + "Value\na", Options{}, "51:a"},
		{"header in row 51", strings.Repeat("x\n", 50) + "Value\na", Options{}, "!top 50 rows"},
		{"no such header", "Stadt;Land\na;b\n", Options{}, `!"Stadt", "Land"`},
		{"empty", "", Options{}, "!empty"},
		{"only blanks", "\ufeff\n \n\r\n", Options{}, "!empty"},
		{"only a header", h, Options{}, ""},
		{"no header", "Bonn, DE;0\nUlm;1\n", Options{NoHeader: true}, "1:Bonn, DE|0 2:Ulm|1"},
		{"no header, two readings", "1,5;0\n2,5;1\n", Options{NoHeader: true}, "!set delimiter"},
		{"no header, commas in some values", "Frankfurt, Oder\nBonn\n", Options{NoHeader: true}, "!part of the values"},
		{"no header, decimal commas", "1,5\n2,75\n", Options{NoHeader: true, DecimalComma: true}, "!part of the values"},
		{"no header, a short first row", "Bonn\nYork;NYC\n", Options{NoHeader: true, HasColumns: true}, "1:Bonn 2:York|NYC"},
		{"a title that is the column's name", "Value\n\nValue;Type\nBonn;0\n", Options{}, "4:Bonn|0"},
		{"a later value that starts with it", "Value\nBonn\nValue;0\n", Options{}, "2:Bonn 3:Value;0"},
		{"wide", "a\nb|c|d\n", Options{NoHeader: true, Wide: true}, "1:a 2:b|c|d"},
		{"formula guards", "Value\n'=1\n''=a\n'a\n", Options{}, "2:=1 3:'=a 4:'a"},
		{"raw", "Value\n'=1\n", Options{Raw: true}, "2:'=1"},
		{"gzip", gzipped(h + "a,0,"), Options{Name: "A.CSV.GZ"}, "2:a|0"},
		{"gzip, cut off", gzipped(many)[:500], Options{}, "!cut off"},
		{"gzip without its checksum", strings.TrimSuffix(gzipped("Value\na"), "\x07\x00\x00\x00"), Options{}, "!cut off"},
		{"xls", "\xd0\xcf\x11\xe0\xa1\xb1", Options{Name: "a.xls"}, "!old .xls…XLSX"},
		{"PDF", "%PDF-1.7", Options{Name: "a.csv"}, "!a PDF…formats that are read"},
		{"picture", "\x89PNG\r\n", Options{}, "!a picture…formats that are read"},
		{"other extension", "Value\na", Options{Name: "a.docx"}, "!formats that are read"},
		{"other extension, with format", "Value\na", Options{Name: "a.dat", Format: kb.CSV}, "2:a"},
	})
}

func TestJSON(t *testing.T) {
	long, lines := strings.Repeat("x", 70_000), Options{Name: "a.jsonl"}
	check(t, []readCase{
		{"long line, long number", `{"note":"` + long + `","value":1234567890123456789}`, lines, "1:" + long + "|1234567890123456789"},
		{"a later key", "{\"value\":\"a\"}\r\n\r\n{\"synonym\":\"\\u00e4\\ud83d\\ude00\\\"}\",\"value\":true}\n", lines, "1:a 3:true|ä😀\"}"},
		{"array", "\ufeff[\n {\"value\": \"a\",\n  \"x\": {\"y\": [1]}},\n {\"value\": null, \"x\": 1.50 }\n]\n", Options{Name: "a.json"}, `2:a|{"y": [1]} 4:|1.50`},
		{"on standard input", `{"value":"a"}`, Options{}, "1:a"},
		{"empty array", "[ ]", lines, ""},
		{"array cut off", `[{"value":"a"},`, lines, "!cut off"},
		{"line cut off", "{\"value\":\"a\"}\n{\"value\":\"b", lines, "!line 2…cut off"},
		{"not valid", "{\"value\":\"a\"}\n{\"value\":NaN}", lines, "!line 2…not valid JSON"},
		{"not objects", `["a"]`, lines, "!expected a JSON object"},
		{"after the array", `[{"value":"a"}] {"value":"b"}`, lines, "!expected a JSON object"},
		{"key twice", `{"value":"a","value":"b"}`, lines, "!twice"},
		{"half a pair", `{"value":"\ud83d"}`, lines, "!surrogate"},
		{"wrapped", `{"rows":[{"value":"a"}]}`, lines, `!the keys are "rows"`},
		{"Windows-1252", "{\"value\":\"a\"}\n{\"value\":\"\xf6\"}", lines, "!line 2…not UTF-8"},
		{"an encoding meant for CSV", `{"value":"Köln"}`, Options{Encoding: "windows-1252"}, "1:Köln"},
	})
}

func TestARejectsFilesMessageIsNeverData(t *testing.T) {
	wide := Options{Mending: table.MayBeMended, Wide: true, NoHeader: true}
	check(t, []readCase{
		{"in place", "1;2;3;ExceptionMessage\na;b;;line 2: no\n", wide, "2:a|b"},
		{"edited", "1,2,ExceptionMessage\na,b,done\n", wide, "2:a|b"},
		{"shifted left", "1,2,3,ExceptionMessage\na,c,line 2: no\n", wide, "2:a|c"},
		{"shifted right", "1,2,ExceptionMessage\na,b,c,line 2: no\n", wide, "2:a|b|c"},
		{"only the message is left", "Value,ExceptionMessage\n,line 2: no\n", Options{Mending: table.MayBeMended}, ""},
		{"column deleted", "1,2\na,b\n", Options{Mending: table.NamedRejects, NoHeader: true}, "2:a|b"},
	})
}

func TestAFaultOfTheSourceIsNoBadFile(t *testing.T) {
	for _, cause := range []error{io.ErrUnexpectedEOF, fmt.Errorf("connection: %w", io.EOF)} {
		for _, start := range []string{h + "a,0,\n", h + strings.Repeat("a,0,\n", 400_000), gzipped(h)[:20], "PK\x03\x04", `{"value":"a"}`} {
			_, _, err := readRows(io.MultiReader(strings.NewReader(start), iotest.ErrReader(cause)), Options{})
			if err == nil || kb.AsProblem(err) != nil {
				t.Errorf("%.20q, then %v: got %v", start, cause, err)
			}
		}
	}
}

func TestRecordsAcrossEveryBufferBoundary(t *testing.T) {
	const record, count = "\"a\"\"\r\nö\" ,b\r\n", 130_000
	for shift := range len(record) {
		_, rows, err := readRows(strings.NewReader("Value,x"+strings.Repeat("x", shift)+"\n"+strings.Repeat(record, count)), Options{})
		if err != nil || len(rows) != count {
			t.Fatalf("shift %d: %d rows, %v", shift, len(rows), err)
		}
		for i, row := range rows {
			if row.Line != 2+2*i || row.Cells[0] != "a\"\r\nö" || row.Cells[1] != "b" {
				t.Fatalf("shift %d: row %d is %+v", shift, i, row)
			}
		}
	}
}

func TestCSVSpectrum(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testkit.Data(t, "csv-spectrum"), "*.csv"))
	if len(files) == 0 {
		t.Fatal("no files")
	}
	for _, file := range files {
		content, _ := os.ReadFile(file)
		expected, _ := os.ReadFile(strings.TrimSuffix(file, "csv") + "json")
		var want, got []map[string]string
		header, rows, err := readRows(bytes.NewReader(content), Options{Wanted: []string{"a", "first", "key"}})
		for _, row := range rows {
			got = append(got, map[string]string{})
			for i, name := range header {
				got[len(got)-1][name] = row.Cell(i)
			}
		}
		if err = errors.Join(err, json.Unmarshal(expected, &want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v; want %q", file, got, err, want)
		}
	}
}
