package contract

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func TestRowRules(t *testing.T) {
	units400 := strings.Repeat("界", 398) + "😀"
	const york = h + "York,0,NYC\ntbd,1,\n"
	cases := []struct {
		name, stored, file, settings string
		rows                         string // applied, unchanged, rejected
		want                         string
		messages                     []string
	}{
		{"types", "", h + "a,0,\nb,1.0,\nc,\"2,0\",\nd,1E+00,\n , ,\ne,,\nf,3,\ng,0x1,\n,0,x\n", "", "4 0 4", "a b! c? d!",
			[]string{"line 7: the type is blank", `line 8: ""3"" is not a type`, "line 10: the leading value is blank"}},
		{"no type column", "", "Value\nNA\nNULL\n007\n1e5\n'; DROP TABLE x--\n?\n", "", "6 0 0", "'; DROP TABLE x-- 007 1e5 ? NA NULL", nil},
		{"a synonym ignores the type", "", h + "a,junk,b\nc,2,C\n", "", "2 0 0", "a b>a c", nil},
		{"sameness", "", "Value\n\u00a0Ko\u0308ln \nKÖLN\nKoln\nMaße\nMasse\nİ\ni\n😀\n😁\n\uffe6\n", "", "9 1 0", "i Koln Köln Masse Maße İ \uffe6 😀 😁", nil},
		{"length", "", "Value\n" + units400 + "\n" + units400 + "a\nb\x00\nc\n", "", "2 0 2", "c " + units400, []string{"line 3: ", "401 UTF-16 units", "NUL"}},
		{"contradictions", york, h + "Boston,0,nyc\nNYC,0,x\ntbd,2,\ny,0,York\nYORK,0,Nyc\n", "", "0 1 4", "NYC>York tbd! York", []string{
			`line 2: ""NYC"" is already a synonym of ""York""; left out with this row: ""Boston""`, `""tbd"" is already an Error value`, `""York"" is already a Correct value`,
		}},
		{"a row is whole, and so is its spelling", "", "Value,A,B\nx,y,\nNEW,z,y\nnew,,\n", "synonym: [A, B]", "2 0 1", "new x y>x", []string{`this row: ""z"""`}},
		{"CorrectTo", "", "Value,Type,CorrectTo,Synonym\nNYC,2,York,\nYork,0,,\na,0,b,c\n", "", "1 1 1", "NYC>York York", []string{"both a synonym and a CorrectTo"}},
		{"none", "", h + "a,9,b\n", "type: none; synonym: none", "1 0 0", "a", nil},
		{"beyond the header", "", "Value,\nBonn, DE\nUlm,\n", "", "1 0 1", "Ulm", []string{"Value,,ExceptionMessage\nBonn, DE,"}},
		{"two files joined", "", h + "a,0,\n\ufeff" + h, "", "1 0 1", "a", []string{"repeats the header"}},
		{"no header", "", "0;a\n5;b\n", "no_header: true; value: 2; type: 1", "1 0 1", "a", []string{"\ufeff1;2;ExceptionMessage\n5;b;"}},
		{"wide", "", "Head\na,b,,c\nd\ne,b\n", "wide: true", "2 0 1", "a b>a c>a d", nil},

		{"update wins, but not over itself", york, h + "Boston,0,NYC\ntbd,0,\ntbd,2,\nYork,1,\n", "mode: update", "3 0 1", "Boston NYC>Boston tbd York!", nil},
		{"update respells", york, "Value\nYORK\n", "mode: update", "1 0 0", "NYC>YORK tbd! YORK", nil},
		{"update turns a pair round", york, h + "NYC,0,York\n", "mode: update", "1 0 0", "NYC tbd! York>NYC", nil},
		{"update strands no synonym", york, h + "Boston,0,York\n", "mode: update", "0 0 1", "NYC>York tbd! York", []string{`""York"" must stay Correct`, `""NYC""`}},
		{"one rejection causes the next", york + "A,0,a1\n", "Value,Type,Synonym,Synonym\nYork,1,,\nB,0,NYC,A\n", "mode: update", "0 0 2", "A a1>A NYC>York tbd! York", nil},
		{"remove", york, h + "York,,\nyork,,nyc\nabsent,,\n", "mode: remove", "2 1 0", "tbd!", nil},
		{"remove guards", york, h + "York,,\nBoston,,NYC\nYork,,tbd\n", "mode: remove", "0 0 3", "NYC>York tbd! York", []string{"must stay Correct", "is not a synonym of that value"}},
		{"replace", york, h + "York,0,\nNYC,1,\nUlm,0,\n", "mode: replace", "2 1 0", "NYC! Ulm York", nil},

		{"integers", "", h + "007,0,seven\n7,0,\n1.5,0,\n08,1,\n\"1,234\",0,\n09,0,09\n", "data_type: integer", "3 1 2", "08! 7 9 seven>7", []string{"whole number", "decimal_mark"}},
		{"removing a typed value", h + "7,0,\n007,1,\n8,0,\n", "Value\n007\n08\n", "data_type: integer; mode: remove", "2 0 0", "7", nil},
		{"an export of decimals", "", "Value,Type,CorrectTo\n1.234,0,\nx,2,2.345\n\"3,456\",0,\n", `data_type: decimal; decimal_mark: ","`, "3 0 0", "1.234 2.345 3.456 x>2.345", nil},
		{"an export edited in a German spreadsheet", "", "Value;Type;CorrectTo\n1.234;0;\n", `data_type: decimal; decimal_mark: ","`, "1 0 0", "1234", nil},
		{"a JSON array as a value", "", `{"value":["a"]} {"value":"c"}`, "format: jsonl", "1 0 1", "c", []string{"JSON object or array"}},
		{"a JSON array of numbers as synonyms", "", `{"value":"a","synonym":[1]} {"value":"c"}`, "format: jsonl", "1 0 1", "c", []string{"no list of texts"}},
		{"dates", "", "Value\n31.01.2024\n01/02/2024\n", "data_type: date", "1 0 1", "2024-01-31", []string{"date_order"}},
		{"stored rules", h, h + "12345,0,abc\n123456,0,\nxyz,1,\n", `rules: {pattern: '\d{5}'}`, "2 0 1", "12345 abc>12345 xyz!", []string{"pattern"}},
	}
	eachStore(t, func(t *testing.T, store *world) {
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				w := store.in(t, c.name)
				if c.stored != "" {
					setup, _, _ := strings.Cut(c.settings, "mode:")
					w.load(c.stored, setup)
				}
				result := w.load(c.file, "on_error: redirect; "+c.settings)
				if r := result.Rows; fmt.Sprint(r.Applied, r.Unchanged, r.Rejected) != c.rows || r.Read != r.Applied+r.Unchanged+r.Rejected {
					t.Fatalf("want %s: %+v\n%s", c.rows, result, w.rejects)
				}
				w.says(w.rejects, c.messages...)
				w.holds(catalog.Draft, c.want)
				// Unmended, no row may slip through, except that a new file may update an older one.
				if w.rejects != "" && result.Mode != kb.Update {
					if again := w.run(w.request(w.rejectsName, w.rejects, "on_error: ignore; "+c.settings)); again.Rows.Rejected != result.Rows.Rejected {
						t.Fatalf("the rejects gave %+v", again)
					}
				}
			})
		}
	})
}

func TestAFailedImportChangesNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.is(w.load(h+"a,0,\nb,9,\n", ""), kb.StateFailed)
		if all, _ := w.Status(w.ctx, ""); len(all) != 0 {
			t.Fatalf("a failed import created %+v", all)
		}
		w.says(w.run(w.request(w.rejectsName, strings.Replace(w.rejects, "b,9", "b,0", 1), "")).Error, "fix the original")

		w.load(h+"a,0,\nb,0,\nc,0,\n", "")
		for _, c := range [][3]string{
			{h + "x,0,\n\"y,0,\n", "on_error: ignore", "file.csv: line 3"},
			{h + "a,0,\nb,0,\nx,9,\n", "mode: replace; on_error: ignore", "Under replace"},
			{h + "a,0,\n", "mode: replace", "remove 2 of the domain's 3"},
			{h, "mode: replace", "allow_shrink"},
			{"Value,ExceptionMessage\na,\nb,\n", "mode: replace", "rejects file"},
			{h + "x,0,\n", "synonym: Alias", `no column "Alias"`},
			{"Value,value\nx,y\n", "", "two columns"},
			{h + "1,0,\n", "data_type: integer", "is fixed"},
			{h + "x,0,\n", "encoding: klingon", "not a known encoding"},
			{h + "x,0,\n", "rules: {pattern: '('}", "regular expression"},
		} {
			w.says(w.is(w.load(c[0], c[1]), kb.StateFailed).Error, c[2])
		}
		w.domain = "Cty"
		w.says(w.load(h, "create: false").Error, `no domain "Cty", only "City"`)
		w.says(w.in(t, "Goe").load(h, "create: false").Error, `no knowledge base "Goe", only "Geo"`)
		w.says(w.in(t, "a/\x00"+strings.Repeat("b", 200)).load(h, "").Error, "cannot be the name")
		w.domain = "City"
		w.holds(catalog.Draft, "a b c")
		w.is(w.load(h, "mode: replace; allow_shrink: true"), kb.StatePublished)
		w.holds(catalog.Published, "")
	})
}

func TestRejectsThatWouldMisleadAreRefused(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		const faulty = h + "a,0,\n,0,x\n"
		mend := func(settings string) string {
			return w.is(w.run(w.request(w.rejectsName, h+"b,0,x\n", settings)), kb.StateFailed).Error
		}
		w.load(faulty, "on_error: redirect; dry_run: true")
		w.says(mend(""), "a dry run")
		w.load(faulty, "on_error: redirect")
		_, err := w.Discard(w.ctx, w.kb, "", "tester")
		w.check(err)
		w.says(mend(""), "discarded import")
		w.load(faulty, "on_error: redirect; mode: remove")
		w.says(mend(""), "with mode remove")
		w.load(faulty, "on_error: redirect")
		w.says(mend("mode: replace; allow_shrink: true"), "rejects file")
	})
}

func TestReplacingWithTheSameFileWritesNothing(t *testing.T) {
	var file strings.Builder
	file.WriteString(h)
	for i := range 100_000 {
		fmt.Fprintf(&file, "Value %d,0,%s\n", i, strings.Repeat(fmt.Sprint("v", i), i%2))
	}
	eachStore(t, func(t *testing.T, w *world) {
		w.is(w.load(file.String(), "mode: replace"), kb.StatePublished)
		again := w.is(w.load(file.String(), "mode: replace"), kb.StateUnchanged)
		var rows, closed int
		w.check(testkit.Connect(t, w.location).QueryRow(testkit.SQL(w.location, "SELECT COUNT(*), COUNT(to_import) FROM dqs.domain_values")).Scan(&rows, &closed))
		if again.Rows.Unchanged != 100_000 || again.Publication.Version != 1 || rows != 150_000 || closed != 0 {
			t.Fatalf("%d rows, %d closed: %+v", rows, closed, again)
		}
		// More than one batch is closed, written, and taken back.
		changed := w.load(strings.ReplaceAll(file.String(), "Value 1", "VALUE 1"), "mode: replace; publish: never")
		_, err := w.Discard(w.ctx, w.kb, "", "tester")
		if w.check(err); changed.Values.Changed != 11_111+5_556 || w.export(catalog.Draft, kb.CSV) != w.export(catalog.Published, kb.CSV) {
			t.Fatalf("%+v", changed)
		}
		const ofOthers = " WHERE import_number NOT IN (SELECT number FROM dqs.imports WHERE state = 'published')"
		if left := w.count("dqs.changed_keys"+ofOthers) + w.count("dqs.synonym_keys"+ofOthers); left != 0 {
			t.Errorf("the discard left %d pages of keys", left)
		}
		w.says(w.load(h+"Value 99999,1,\n", "mode: update").Error, `must stay Correct while 1 synonym points to it, such as "v99999"`)
	})
}

func TestPublicDataExportsAlikeFromEveryStore(t *testing.T) {
	for _, c := range []struct {
		file, settings         string
		read, rejected, values int
		has                    string
	}{
		{"country-codes.csv", "value: official_name_en; synonym: [ISO3166-1-Alpha-2, ISO3166-1-Alpha-3]", 249, 0, 747, "\nNA,2,Namibia\n"},
		{"misspellings.csv", "", 72_807, 7_815, 80_372, "\n1nd,2,1st\n"},
		{"street-types.txt", "wide: true; no_header: true; delimiter: '|'", 411, 37, 1_217, "\nabby,2,abbey\n"},
		{"un-m49.xlsx", "value: Country or Area; synonym: M49 Code", 249, 0, 498, "\n012,2,Algeria\n"},
		{"title-rows.xlsx", "value: Name", 14, 3, 11, "\nDavid Bowie,0,\n"}, // ten names, then notes
	} {
		t.Run(c.file, func(t *testing.T) {
			content, _ := os.ReadFile(testkit.Data(t, c.file))
			var first string
			eachStore(t, func(t *testing.T, w *world) {
				result := w.run(w.request(c.file, string(content), "on_error: redirect; publish: always; "+c.settings))
				if result.Rows.Read != c.read || result.Rows.Rejected != c.rejected || result.Values.Added != c.values {
					t.Fatalf("%+v", result)
				}
				export := w.export(catalog.Published, kb.CSV)
				if w.says(export, c.has); first != "" && export != first {
					t.Fatal("the stores' exports differ")
				}
				first = export
			})
		})
	}
}
