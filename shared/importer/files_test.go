package importer_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// desk is one domain in a store, with the last import's rejects.
type desk struct {
	*testing.T
	location string
	store    *catalog.Catalog
	rejects  struct{ name, content string }
}

func newDesk(t *testing.T) *desk {
	d := &desk{T: t, location: testkit.SQLite(t)}
	var err error
	d.store, err = catalog.Open(t.Context(), d.location, catalog.Options{Create: true})
	d.must(err)
	t.Cleanup(func() { _ = d.store.Close() })
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// settings are the lines of a settings file, with "; " between them.
func (d *desk) settings(lines string) kb.Settings {
	config, err := kb.ParseConfig("test", []byte(strings.ReplaceAll(lines, "; ", "\n")))
	d.must(err)
	return config.Over(kb.Settings{Create: new(true), OnError: kb.Redirect, Publish: kb.Always})
}

// content is that of a file in testdata, or the text itself if it has several lines.
func (d *desk) content(file string) (name, content string) {
	if strings.Contains(file, "\n") {
		return "", file
	}
	read, err := os.ReadFile(filepath.Join("testdata", file))
	d.must(err)
	return file, string(read)
}

func (d *desk) load(file, settings string) kb.Result {
	name, content := d.content(file)
	return d.loadNamed(name, content, settings)
}

func (d *desk) loadNamed(name, content, settings string) kb.Result {
	d.Helper()
	d.rejects.content = ""
	result, _, err := importer.Run(d.Context(), d.store, importer.Request{
		KnowledgeBase: "K", Domain: "D", Settings: d.settings(settings),
		Source: importer.File(name, func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }),
		Rejects: func(_ context.Context, file importer.RejectsFile, write func(io.Writer) error) (string, error) {
			var b bytes.Buffer
			err := write(&b)
			d.rejects.name, d.rejects.content = file.Name, b.String()
			return file.Name, err
		},
	})
	d.must(err)
	result, err = d.store.PublishImport(d.Context(), result.ImportID)
	d.must(err)
	return result
}

func (d *desk) export(format kb.Format) string {
	var b bytes.Buffer
	_, err := d.store.Export(d.Context(), &b, catalog.ExportRequest{KnowledgeBase: "K", Domain: "D", Format: format})
	if kb.AsProblem(err) == nil {
		d.must(err)
	}
	return b.String()
}

// values returns the published ones as "Correct|synonym>leader".
func (d *desk) values() string {
	var each []string
	for line := range strings.Lines(d.export(kb.JSONL)) {
		var v kb.Value
		d.must(json.Unmarshal([]byte(line), &v))
		each = append(each, strings.TrimSuffix(v.Text+">"+v.CorrectTo, ">"))
	}
	return strings.Join(each, "|")
}

// says wants each piece, with … between them, or nothing at all for "".
func (d *desk) says(what, got, want string) {
	d.Helper()
	for piece := range strings.SplitSeq(want, "…") {
		if !strings.Contains(got, piece) || want == "" && got != "" {
			d.Errorf("%s: want %q in %q", what, piece, got)
		}
	}
}

func (d *desk) has(want string) {
	d.Helper()
	if got := d.values(); got != want {
		d.Errorf("the domain has %q, want %q", got, want)
	}
}

type fileCase struct {
	file, settings string
	values         string
	rejected       string // in the messages
	fails          string
	warns          string
}

const (
	readAsText  = "is read as text…null_text"
	toolsLines  = "line 2 only underlines…(2 rows affected)"
	afterEmpty  = "follows an empty row"
	aboveHeader = "what is above it is not read"
)

var fileCases = []fileCase{
	{file: "null-correct-to.csv", values: "Cologne>Köln|Köln", rejected: "line 2…line 3…null_text", warns: readAsText},
	{file: "null-correct-to.csv", settings: "null_text: NULL", values: "Bonn|Cologne>Köln|Köln|Ulm"},
	{file: "Value,Type,CorrectTo\nnil,2,NULL\nNULL,0,\n", values: "nil>NULL|NULL", warns: readAsText},
	{file: "Value,Type,CorrectTo\nBonn,0,NULL\nNULL,0,NULL\n", rejected: "line 2…line 3", warns: readAsText},
	{file: "Value,CorrectTo\nBonn,\\N\nUlm,#N/A\nHof,(null)\nNamibia,NA\n", values: "NA|Namibia>NA", rejected: `\N…#N/A…(null)`, warns: readAsText},
	{file: "Value,CorrectTo\nBonn,\\N\nUlm,NULL  \nHof,null\n", settings: `null_text: [NULL, \N, null]`, values: "Bonn|Hof|Ulm"},
	{file: "Value,Type\nBonn,NULL\n", rejected: "not a type…null_text", warns: readAsText},
	{file: `{"value":"Bonn","correctTo":"NULL"}` + "\n", settings: "null_text: NULL", values: "Bonn"},
	{file: "null-synonyms.csv", settings: "on_error: fail", fails: "line 3…null_text", rejected: "line 3", warns: readAsText},
	{file: "null-synonyms.csv", settings: "null_text: [NULL]", values: "Bonn|Cologne>Köln|Köln|Ulm"},

	{file: "sqlcmd.csv", values: "Bonn|Cologne>Köln|Köln|NULL>Bonn", warns: toolsLines + "…" + readAsText},
	{file: "Value     \n----------\nBonn      \nUlm       \n\n(2 rows affected)\n\nCompletion time: 2024-01-31T09:30:00.1234567+01:00\n", values: "Bonn|Ulm", warns: toolsLines},
	{file: " value | synonym \n-------+---------\n Bonn  | BN\n(1 row)\n", values: "BN>Bonn|Bonn", warns: "underlines…(1 row)"},
	{file: "Value\nBonn\nUlm\n\n(2 Zeilen betroffen)\n", values: "Bonn|Ulm", warns: "Zeilen"},
	{file: "Bonn,BN\nUlm,UL\n\n(2 rows affected)\n", settings: "no_header: true", values: "Bonn|Ulm", warns: "rows affected"},
	{file: "Value\n-\nBonn\n(2 pack)\n", values: "(2 pack)|-|Bonn", warns: "line 4…a total"},
	{file: "Value\nBonn\n(1 row)\nTime: 0.412 ms\n", values: "Bonn|Time: 0.412 ms", warns: "line 4…follows a SQL tool's message"},
	{file: "Changed database context to 'Geo'.\nBonn\n", settings: "no_header: true", values: "Bonn", warns: "line 1…not read"},
	{file: "Value\n-----\nBonn\nValue\n-----\nUlm\n", values: "Bonn|Ulm|Value", warns: "underlines…1 more…line 4 looks like the header"},
	{file: "+------+\n| Value |\n+------+\n| Bonn |\n+------+\n", values: "Bonn", warns: "underlines…1 more"},
	{file: "Value,Synonym\nBonn,BN\nWashington,D.C.,NULL\n", settings: "null_text: NULL", values: "BN>Bonn|Bonn", rejected: "line 3…beyond the last column"},
	{file: "Value;CorrectTo\nBonn;#NV\nUlm;#DIV/0!\nHof;#¡VALOR!\nRot;#FF0000\n", values: "#FF0000|Rot>#FF0000", rejected: "line 2…line 3…line 4", warns: readAsText},
	{file: "Value,Note,CorrectTo\nNYC,first\nsecond,New York\nBonn,x,\n", values: "Bonn|NYC|second", warns: "lines 2 and 3…line break"},
	{file: "Value\nBonn\n\nTotal: 1\n", values: "Bonn|Total: 1", warns: "line 4…" + afterEmpty},
	{file: "Value\nBonn\nGrand Total\n", values: "Bonn|Grand Total", warns: "line 3…a total"},
	{file: "Value\r\r\nBonn\r\r\nUlm\r\r\n", values: "Bonn|Ulm"},

	{file: "unquoted-comma.csv", values: "DE>Germany|France|Germany", rejected: "line 3…a cell too many"},
	{file: "Value;Synonym\nKorea; Republic of;\n", rejected: "line 2…a cell too many"},
	{file: "Value,Synonym\nBonn,BN,\nUlm, UL\n", values: "BN>Bonn|Bonn|UL>Ulm|Ulm"},
	{file: "Value,Synonym\nBonn,BN,\nUlm, UL,\n", values: "BN>Bonn|Bonn|UL>Ulm|Ulm"},
	{file: "Value, Synonym\nBonn, BN,\n", values: "BN>Bonn|Bonn"},
	{file: "Value,Synonym\n\"Korea, Republic of\",\" KR\",\n", values: "Korea, Republic of|KR>Korea, Republic of"},

	{file: "stray-quotes.tsv", fails: "line 2…quote"},
	{file: "stray-quotes.tsv", settings: "quote: none", values: "Bonn|Köln|Tokyo|Ulm"},
	{file: "stray-quotes.tsv", settings: "quote: double", values: "Bonn|Tokyo"},
	{file: "Value,Note,More\nBonn,\"old\nUlm,minster\nKöln,27\"\n", fails: "line 2…quote"},
	{file: "Value,Note\n\"Big,a\n27\",b\n", fails: "line 2…quote"},
	{file: "Value,Note\nBonn,\"Markt 2\nBonn, DE\"\nUlm,\"one\ntwo\"\nHof,\"1,5 kg\n2,5 kg\"\n", values: "Bonn|Hof|Ulm"},
	{file: "backslash-quotes.csv", fails: "line 2…quote to backslash"},
	{file: "backslash-quotes.csv", settings: "quote: backslash", values: `27" TV|The "Big" Apple`},
	{file: "Value,Note\n\"27\\\"\",a\n", fails: "line 2…backslash"},
	{file: "Value,Note\n\"27\\\", black\",a\n", fails: "line 2…backslash"},
	{file: "Value,Note\n\"27\\\"\",a\na\\,b\\\\,\\N\n", settings: "quote: backslash", values: `27"|a,b\`},
	{file: "Value,Note\n\"C:\\\",\"a\"\n", values: `C:\`},

	{file: "equals-quoted.csv", values: "007|008"},
	{file: "Value\n\"'=\"\"007\"\"\"\n=\"a\"&\"b\"\n", values: `="007"|="a"&"b"`},
	{file: "ctrl-z.csv", values: "Bonn|Ulm"},
	{file: "Value\n\"Bonn\"\x1a", values: "Bonn"},
	{file: "\ufeff\ufeff{\"value\":\"Bonn\"}\n\x1a\n", values: "Bonn"},
	{file: "two-boms.csv", values: "Cologne>Köln|Köln"},
	{file: "invisible-ends.csv", values: "Bonn|Ulm"},
	{file: "\u200eValue,Type\u200b,Synonym\u2060\n\u202aBonn\u202c \u00ad,0\u200b,BN\ufe0f\nUlm,\u200e0,\u200b\n", values: "BN>Bonn|Bonn|Ulm"},
	{file: "Value\n❤️\n👨‍👩‍👧\u200b\n🏴\U000e0067\U000e0062\U000e007f\n", values: "❤️|🏴\U000e0067\U000e0062\U000e007f|👨‍👩‍👧"},
	{file: "mac-roman.csv", fails: "windows-1252…macintosh"},
	{file: "mac-roman.csv", settings: "encoding: macintosh", values: "Cologne>Köln|Köln|Zürich"},

	{file: "filter-row.csv", fails: "line 1…line 3…header_row"},
	{file: "filter-row.csv", settings: "header_row: 3", values: "Bonn|Ulm"},
	{file: "filter-row.csv", settings: "header_row: 4", fails: `line 4 has no column…"Bonn"`},
	{file: "filter-row.csv", settings: "header_row: 2", fails: "line 2 is empty"},
	{file: "filter-row.csv", settings: "header_row: 3; no_header: true", fails: "keep one"},
	{file: "Value;(Alle)\nId;Value\n1;Bonn\n", fails: "header_row"},
	{file: "Value,2024\nId,Value,Synonym\n1,Bonn,\n", fails: "header_row"},
	{file: "\"an open quote\n" + strings.Repeat("x\n", 60) + "Value\nBonn\n", settings: "header_row: 62", values: "Bonn"},
	{file: "Value,Kind\n\nBonn,value\nUlm,value\n", values: "Bonn|Ulm"},
	{file: ",Value\n0,Bonn\n", values: "Bonn", warns: "column A has no heading"},

	{file: "read-me-sheet.xlsx", fails: `"Read me"…"Data"…set sheet`},
	{file: "read-me-sheet.xlsx", settings: "sheet: Data", values: "Cologne>Köln|Köln"},
	{file: "merged-correct-to.xlsx", values: "Big Apple>New York|New York|NYC>New York"},
	{file: "merged-header.xlsx", values: "Big Apple>New York|New York|NYC>New York"},
	{file: "two-row-header.xlsx", values: "Cologne>Köln|Köln"},
	{file: "remark.xlsx", values: "Bonn|Ulm", warns: `"check this"…column D`},
	{file: "uncalculated.xlsx", settings: "mode: replace", fails: "line 2…no saved result", rejected: "PK"},
	{file: "strict-times.xlsx", values: "00:00:00|14:30:00|2024-03-01|2024-04-01T08:30:00|27:00:00"},
	{file: "other-part-name.xlsx", values: "1"},
	{file: "prefix-format.xlsx", values: "A123|SKU-124"},
	{file: "numbers.csv", settings: "data_type: decimal", values: "-1234.56|-33.52|12.25"},
	{file: "dates.csv", settings: "data_type: date", values: "2020-01-31|2024-05-01"},

	{file: "Value,Type,CorrectTo\n1.234,0,\n", settings: "data_type: decimal; decimal_mark: comma", values: "1.234", warns: "not as 1234…header of an export"},
	{file: "Value,Type,CorrectTo\n1.5,0,\n", settings: "data_type: decimal; decimal_mark: comma", values: "1.5"},
	{file: "Value,Type,CorrectTo,Note\n1.234,0,,\n", settings: "data_type: decimal; decimal_mark: comma", values: "1234"},
	{file: "LeadingValue,Type,CorrectTo\n1.234,0,\n", settings: "data_type: decimal; decimal_mark: comma", values: "1234"},
}

func TestFilesAsToolsWriteThem(t *testing.T) {
	for _, c := range fileCases {
		t.Run(fmt.Sprintf("%.40q %s", c.file, c.settings), c.check)
	}
}

func (c fileCase) check(t *testing.T) {
	d := newDesk(t)
	result := d.load(c.file, c.settings)
	d.has(c.values)
	d.says("the error", result.Error, c.fails)
	d.says("the rejects", d.rejects.content, c.rejected)
	d.says("the warnings", string(result.Warnings), c.warns)
	if result.Outcome != kb.Errors {
		return
	}
	if again := d.loadNamed(d.rejects.name, d.rejects.content, c.settings); again.Rows.Rejected != result.Rows.Rejected {
		t.Errorf("unfixed, the rejects give %+v", again)
	}
}

// What an import reads, cleanse finds; what fails the one fails the other.
func TestCleanseReadsAsImportDoes(t *testing.T) {
	for _, c := range fileCases {
		if c.rejected != "" && !strings.Contains(c.rejected, "too many") || strings.Contains(c.settings, "no_header") || strings.Contains(c.settings, "comma") {
			continue
		}
		t.Run(fmt.Sprintf("%.40q %s", c.file, c.settings), func(t *testing.T) {
			d := newDesk(t)
			imported := d.load(c.file, c.settings)
			d.load("Value\n1\n", "on_error: ignore; rules: {max_length: 99}") // so that there is a version
			name, content := d.content(c.file)
			request := cleanse.Request{KnowledgeBase: "K", Map: []cleanse.Mapping{{Column: "Value", Domain: "D"}}, InputName: name, Input: d.settings(c.settings)}
			if strings.Contains(content, "Id,Value,Synonym") {
				request.Map = append(request.Map, cleanse.Mapping{Column: "Synonym", Domain: "D"})
			}
			result, err := cleanse.Run(t.Context(), d.store, request, strings.NewReader(content), io.Discard)
			if imported.Outcome != kb.Clean {
				d.says("the error", fmt.Sprint(err), c.fails+c.rejected)
				return
			}
			blanks := result.Rows - imported.Rows.Read
			if d.must(err); result.Counts.New+result.Counts.Invalid > 0 || blanks < 0 || blanks > 0 && strings.Contains(c.warns, "affected") {
				t.Errorf("%+v, of %d rows", result, imported.Rows.Read)
			}
		})
	}
}

func TestRejectsImportWithTheOriginalsSettings(t *testing.T) {
	for content, settings := range map[string]string{
		"a title\nValue\tType\n\"Bonn, DE\t9\n":  "quote: none; header_row: 2",
		`{"value":"\"Bonn, DE","type":9}` + "\n": "format: jsonl",
	} {
		d := newDesk(t)
		d.load(content, settings)
		mended := strings.NewReplacer("\t9\t", "\t0\t", ",9,", ",0,").Replace(d.rejects.content)
		d.says("the error", d.loadNamed(d.rejects.name, mended, settings).Error, "")
		d.has(`"Bonn, DE`)
	}
}

func TestAStoredValueWithAnInvisibleEndCanBeRemoved(t *testing.T) {
	d := newDesk(t)
	d.load("Value,Synonym\nBonn,\nBonn#,\n#,\nUlm,UL#\nHof,\n", "")
	_, err := testkit.Connect(t, d.location).Exec(`UPDATE dqs_domain_values SET value = replace(value, '#', ?1), value_key = replace(value_key, '#', ?1)`, "\u200b")
	d.must(err)
	d.load("Value,Synonym\nBonn\u200b,\n\u200b,\nUlm,UL\u200b\nHof\u200b,\n", "mode: remove")
	d.has("Bonn|Ulm")
}

func TestNullIsALeadingValueOnceTheDomainHasIt(t *testing.T) {
	d := newDesk(t)
	d.load("Value\nNULL\n", "")
	d.load("Value,CorrectTo\nnil,NULL\n", "")
	d.has("nil>NULL|NULL")
}

func TestEveryExportImportsBackUnderADecimalComma(t *testing.T) {
	for _, format := range []kb.Format{kb.CSV, kb.XLSX, kb.JSONL, kb.Parquet} {
		d := newDesk(t)
		d.load("Value\n1.2340\n", "data_type: decimal")
		d.loadNamed("a."+string(format), d.export(format), "mode: replace; allow_shrink: true; decimal_mark: comma")
		d.has("1.234")
	}
}

func TestWarningsAreCappedAndKept(t *testing.T) {
	d := newDesk(t)
	result := d.load("A title\nValue,Type\n"+strings.Repeat("a,9\n", 30), "log_warnings: true")
	list := result.Warnings.List()
	if len(list) != 21 || list[20] != "and 11 more warnings" {
		t.Fatal(list)
	}
	d.says("the first", list[0], aboveHeader)
	var decoded kb.Result
	encoded, _ := json.Marshal(result)
	if d.must(json.Unmarshal(encoded, &decoded)); decoded != result {
		t.Errorf("%s", encoded)
	}
}
