package definition

import (
	"encoding/json"
	"strings"
	"testing"

	"dqs/shared/kb"
)

func TestAPatchLeavesTheKeysThatItDoesNotSet(t *testing.T) {
	stored := kb.Definition{DataType: kb.Integer, Rules: kb.Rules{MaxLength: 5}}
	for name, c := range map[string]struct {
		patch Patch
		want  kb.Definition
	}{
		"nothing":     {Patch{}, stored},
		"the type":    {Patch{DataType: kb.Date}, kb.Definition{DataType: kb.Date, Rules: stored.Rules}},
		"other rules": {Patch{Rules: &kb.Rules{Pattern: "a"}}, kb.Definition{DataType: kb.Integer, Rules: kb.Rules{Pattern: "a"}}},
		"no rules":    {Patch{Rules: &kb.Rules{}}, Bare(kb.Integer)},
	} {
		if got := c.patch.Apply(Named{Definition: stored}); !Equal(got, Named{Definition: c.want}) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestRulesDoToAnImportWhatTheySayAlsoAfterTravellingAsJSON(t *testing.T) {
	stored := Named{Definition: kb.Definition{Rules: kb.Rules{MinLength: 1, MaxLength: 5, NotPattern: "x"}}}
	for written, want := range map[string]kb.Rules{
		`{}`:                                  {NotPattern: "x"},
		`{"max_length": 0}`:                   {NotPattern: "x"},
		`{"not_pattern": ""}`:                 {MinLength: 1, MaxLength: 5},
		`{"required": true}`:                  {MinLength: 1, MaxLength: 5, NotPattern: "x", Required: true},
		`{"required": true, "max_length": 0}`: {NotPattern: "x", Required: true},
	} {
		travelling := []byte(written)
		for range 2 {
			var rules kb.Rules
			if err := json.Unmarshal(travelling, &rules); err != nil {
				t.Fatal(err)
			}
			if got := (Patch{Rules: &rules}).Apply(stored).Definition.Rules; got != want {
				t.Errorf("%s as %s leaves %+v", written, travelling, got)
			}
			travelling, _ = json.Marshal(rules)
		}
	}
}

func TestAPatchStatesOnlyWhatItSets(t *testing.T) {
	before, after := Bare(""), kb.Definition{DataType: kb.String, Rules: kb.Rules{MaxLength: 5}}
	for _, c := range []struct {
		patch Patch
		want  bool
	}{
		{Patch{}, false},
		{Patch{Rules: &kb.Rules{MaxLength: 6}}, false},
		{Patch{Rules: &kb.Rules{MaxLength: 5}}, true},
		{Patch{Rules: &kb.Rules{MaxLength: 5, MinLength: 1}}, true},
	} {
		if c.patch.States(Named{Definition: before}, Named{Definition: after}) != c.want {
			t.Errorf("%+v: want %v", c.patch.Rules, c.want)
		}
	}
}

func TestAStoredDefinitionReadsBackWhole(t *testing.T) {
	want := Named{Name: "D", Definition: kb.Definition{DataType: kb.Decimal, Rules: kb.Rules{MinLength: 1, MaxLength: 5, Pattern: `\d+<"`}}}
	if got, err := Decode("D", Encode(want)); err != nil || !Equal(got, want) {
		t.Error(got, err)
	}
}

func TestADefinitionOfALaterReleaseIsRefused(t *testing.T) {
	for _, body := range []string{
		`{"format":2,"data_type":"string","rules":{}}`,
		`{"format":1,"data_type":"colour","rules":{}}`,
		`{"format":1,"data_type":"string","rules":{"checksum":"luhn"}}`,
		`{"format":1,"data_type":"string","rules":{},"language":"de"}`,
	} {
		if _, err := Decode("D", body); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), "upgrade") {
			t.Errorf("%s: %v", body, err)
		}
	}
}
