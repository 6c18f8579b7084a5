package cleanse_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// learned returns a new store whose domain D has that definition, and knows only what the results say of c.
func learned(t *testing.T, name string, results []byte, definition kb.Settings) *catalog.Catalog {
	t.Helper()
	c, err := catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	definition.Create, definition.Cleansed = new(true), "c"
	open := func(context.Context) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(results)), nil }
	result, _, err := importer.Run(t.Context(), c, importer.Request{KnowledgeBase: "K", Domain: "D", Settings: definition, Source: importer.File(name, open)})
	if _, unpublished := c.Publish(t.Context(), "K", "tester", false); err != nil || unpublished != nil || result.Outcome != kb.Clean {
		t.Fatal(result, err, unpublished)
	}
	return c
}

func randomWord(random *rand.Rand) string {
	parts := []string{"ka", "lö", "Mi", "ñu", "st.", " ", "-", "7", "=", "\"", ",", "ß", "\n"}
	word := []string{"A", "b", "Ç", "+"}[random.IntN(4)]
	for range 2 + random.IntN(4) {
		word += parts[random.IntN(len(parts))]
	}
	return word + string(rune('a'+random.IntN(26)))
}

// randomList returns the rows of a domain, and cells that are its values, variations of them, and other things.
func randomList(random *rand.Rand, isNumeric bool) (rows string, cells []string) {
	var list strings.Builder
	out := csv.NewWriter(&list)
	for i := range 30 {
		value, other := fmt.Sprint(randomWord(random), i), fmt.Sprint(randomWord(random), "x", i)
		if isNumeric {
			value = fmt.Sprintf("%d.%02d", i, 1+random.IntN(99))
		}
		_ = out.Write([][]string{{value, "0", ""}, {value, "0", other}, {other, "1", ""}, {other, "2", ""}, {"DQS_NULL", "0", other}}[i%5])
		cells = append(cells, value, other, strings.ToUpper(value), " "+other+" ", strings.ReplaceAll(value, "ö", "o"), "0"+value, randomWord(random), "")
	}
	out.Flush()
	return list.String(), cells
}

func TestWhatIsLearnedFromResultsGivesThemAgain(t *testing.T) {
	definitions := []kb.Settings{
		{},
		{Ignore: kb.Words{"accents", "punctuation"}, OutputCase: kb.Upper},
		{Rules: &kb.Rules{Required: true}},
		{Rewrite: []kb.Rewrite{{Find: "^0", Replace: ""}}},
		{Open: new(true), OutputCase: kb.Lower, Rules: &kb.Rules{NotPattern: "0.*"}},
		{DataType: kb.Decimal},
	}
	for seed := range uint64(24) {
		random, definition := rand.New(rand.NewPCG(seed, 26)), definitions[seed%6]
		definition.Quote = kb.DoubleQuote // since cells of several lines can look like rows
		values, cells := randomList(random, definition.DataType != "")
		var data, results bytes.Buffer
		for i := range 500 {
			_ = json.NewEncoder(&data).Encode(map[string]any{"id": i, "c": cells[random.IntN(len(cells))]})
		}
		r := request()
		r.Format = []kb.Format{kb.CSV, kb.XLSX, kb.Parquet, kb.JSONL}[seed/6]
		original, err := cleanse.Run(t.Context(), published(t, values, definition), r, &data, &results)
		if n := original.Counts; err != nil || n.Correct == 0 || n.Corrected == 0 || n.Invalid == 0 {
			t.Fatal(seed, original, err)
		}
		r.InputName, r.Input.Quote = "results."+string(r.Format), kb.DoubleQuote
		got, err := cleanse.Verify(t.Context(), learned(t, r.InputName, results.Bytes(), definition), r, &results)
		if err != nil || got.Rows != 500 || got.Same != 500 {
			t.Errorf("seed %d: %+v, %v", seed, got, err)
		}
	}
}

func TestVerifyListsEachDifferenceWithItsCount(t *testing.T) {
	c, r := published(t, cities, kb.Settings{}), request()
	r.InputName, r.Map = "in.csv", append(r.Map, cleanse.Mapping{Column: "e", Domain: "D"})
	got, err := cleanse.Verify(t.Context(), c, r, strings.NewReader(`c_Source,c_Output,c_Status,e,e_Output,e_Status
NYC,New York ,corrected,,DQS_NULL,Correct
NYC,NEW YORK,Corrected,Ulm,Ulm,Correct
Bonn,Bonn,Correct,Ulm,Ulm,Correct
tbd,tbd,Approved,Bonn,Bonn,Correct
,,,,,
`))
	const want = "[{e Ulm 2 Ulm Correct Ulm New not in the domain} {c NYC 1 NEW YORK Corrected New York Corrected a synonym} " +
		"{c tbd 1 tbd Approved tbd Invalid an Error value of the domain}]"
	if err != nil || got.Rows != 4 || got.Same != 1 || got.Different != 3 || fmt.Sprint(got.Differences) != want || len(got.Warnings) != 1 {
		t.Errorf("%+v, %v", got, err)
	}
	if kb.ReasonOf(got.Check()) != "results-differ" {
		t.Error(got.Check())
	}
}
