package cleanse_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// published returns a store whose knowledge base K has the domain D.
func published(t *testing.T, values string, settings kb.Settings) *catalog.Catalog {
	t.Helper()
	c, err := catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	publish(t, c, "D", values, settings)
	return c
}

func publish(t *testing.T, c *catalog.Catalog, domain, values string, settings kb.Settings) {
	t.Helper()
	settings.Create = new(true)
	result, _, err := importer.Run(t.Context(), c, importer.Request{
		KnowledgeBase: "K", Domain: domain, Settings: settings,
		Source: importer.File("values.csv", func(context.Context) (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader("Value,Type,Synonym\n" + values)), nil
		}),
	})
	if err != nil || result.Outcome != kb.Clean {
		t.Fatal(result, err)
	}
	if _, err := c.Publish(t.Context(), "K", "tester", false); err != nil {
		t.Fatal(err)
	}
}

func request() cleanse.Request {
	return cleanse.Request{KnowledgeBase: "K", Map: []cleanse.Mapping{{Column: "c", Domain: "D"}}, InputName: "in.jsonl", Format: kb.JSONL}
}

// verdicts returns "Status Output" for each cell.
func verdicts(t *testing.T, c *catalog.Catalog, r cleanse.Request, cells ...string) (each []string) {
	t.Helper()
	var in, out bytes.Buffer
	for _, cell := range cells {
		_ = json.NewEncoder(&in).Encode(map[string]string{"id": "x", "c": cell})
	}
	if _, err := cleanse.Run(t.Context(), c, r, &in, &out); err != nil {
		t.Error(err)
	}
	for line := range strings.Lines(out.String()) {
		var row map[string]any
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Error(err)
		}
		each = append(each, fmt.Sprint(row["c_Status"], " ", row["c_Output"]))
	}
	return each
}

func expect(t *testing.T, c *catalog.Catalog, r cleanse.Request, want map[string]string) {
	t.Helper()
	for cell, verdict := range want {
		if got := verdicts(t, c, r, cell); len(got) != 1 || got[0] != verdict {
			t.Errorf("%q: got %q, want %q", cell, got, verdict)
		}
	}
}

const cities = "New York,0,NYC\nKöln,0,\nBonn,0,\nBone,0,\ntbd,1,\nAtlantis,2,\n"

func TestStatuses(t *testing.T) {
	c := published(t, cities, kb.Settings{Rules: &kb.Rules{MaxLength: 10}})
	expect(t, c, request(), map[string]string{
		"New York":      "Correct New York",
		"":              "Correct ",
		"nyc":           "Corrected New York",
		" new\t york ":  "Corrected New York",
		"Ko\u0308ln":    "Corrected Köln",
		"Koln":          "New Koln",
		"TBD":           "Invalid TBD",
		"Atlantis":      "Invalid Atlantis",
		"San Francisco": "Invalid San Francisco",
	})
}

func TestASuggestionNeedsOneClosestKnownValue(t *testing.T) {
	r := request()
	r.Suggest = true
	expect(t, published(t, cities, kb.Settings{}), r, map[string]string{
		"Nwe York": "Suggested New York",
		"Bonx":     "New Bonx",
		"Atlantiz": "New Atlantiz",
		"Lima":     "New Lima",
	})
}

func TestNumbersAreComparedAsNumbers(t *testing.T) {
	c := published(t, "1.5,0,one and a half\n1234,0,\nn/a,1,\n", kb.Settings{DataType: kb.Decimal})
	r := request()
	expect(t, c, r, map[string]string{
		"1,50":           "Corrected 1.5",
		"one and a half": "Corrected 1.5",
		"1,234":          "Invalid 1,234",
		"n/a":            "Invalid n/a",
		"many":           "Invalid many",
		"2":              "New 2",
	})
	r.Input.DecimalMark = kb.Point
	expect(t, c, r, map[string]string{"1,234": "Corrected 1234"})
}

func TestAnEmptyDomainAppliesItsTypeAndRules(t *testing.T) {
	c := published(t, "", kb.Settings{DataType: kb.Integer, Rules: &kb.Rules{MaxLength: 2}})
	expect(t, c, request(), map[string]string{"12": "New 12", "123": "Invalid 123", "x": "Invalid x"})
}

func TestAVersionKeepsItsAnswers(t *testing.T) {
	c := published(t, cities, kb.Settings{})
	publish(t, c, "D", "Ulm,0,\n", kb.Settings{Rules: &kb.Rules{MaxLength: 3}})
	first := request()
	first.Version = 1
	expect(t, c, first, map[string]string{"Ulm": "New Ulm", "Lima": "New Lima"})
	expect(t, c, request(), map[string]string{"Ulm": "Correct Ulm", "Lima": "Invalid Lima"})
}

func TestConcurrentRunsKeepEveryRowInOrder(t *testing.T) {
	c := published(t, cities, kb.Settings{})
	cells := make([]string, 20_000)
	for i := range cells {
		cells[i] = fmt.Sprint("place ", i)
	}
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() {
			got := verdicts(t, c, request(), cells...)
			if strings.Join(got, ",") != "New "+strings.Join(cells, ",New ") {
				t.Errorf("%d rows, or not in order", len(got))
			}
		})
	}
	runs.Wait()
}

func TestAWrongRequestIsAProblem(t *testing.T) {
	c := published(t, cities, kb.Settings{})
	for want, change := range map[string]func(*cleanse.Request){
		"at least one column":  func(r *cleanse.Request) { r.Map = nil },
		`only "D"`:             func(r *cleanse.Request) { r.Map[0].Domain = "Town" },
		"mapped twice":         func(r *cleanse.Request) { r.Map = append(r.Map, r.Map[0]) },
		"the latest is 1":      func(r *cleanse.Request) { r.Version = 2 },
		"already has a column": func(*cleanse.Request) {},
	} {
		r := request()
		change(&r)
		_, err := cleanse.Run(t.Context(), c, r, strings.NewReader(`{"c": "Bonn", "c_Status": "Correct"}`), io.Discard)
		if kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteEndsTheRun(t *testing.T) {
	input := strings.NewReader(strings.Repeat(`{"c": "Bonn"}`+"\n", 200_000))
	if _, err := cleanse.Run(t.Context(), published(t, cities, kb.Settings{}), request(), input, fullDisk{}); !errors.Is(err, errFull) {
		t.Error(err)
	}
}
