package dump

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/kb"
)

// awkwardPieces mean something to YAML, alone or beside each other.
var awkwardPieces = []string{
	"\n", "\n", "\t", "\t", " ", " ", "\r", "\r\n", "\x00", "\x1b", "\x7f", "\u0085", "\u00a0", "\u2028", "\u2029",
	"\ufeff", "\ufffe", "😀", "é", "a", "b", "#", ":", "-", "?", ",", "[", "]", "{", "}", "&", "*", "!", "|", ">", "'",
	`"`, `\`, "%", "@", "`", "<<", "=", "~", "null", "true", "no", "---", "...", "1", "0x1F", "1e3", ".nan", "1:30",
	"2020-01-02", "prerequisite", "format: 1", strings.Repeat("long ", 30),
}

func awkwardText(random *rand.Rand) string {
	var text strings.Builder
	for range 1 + random.IntN(5) {
		text.WriteString(awkwardPieces[random.IntN(len(awkwardPieces))])
	}
	return text.String()
}

// indexOf takes each text that an index can have from next.
func indexOf(next func() string) index {
	domain := kb.Definition{
		DataType: kb.String,
		Rules:    kb.Rules{Pattern: next(), NotPattern: next(), Min: kb.Bound(next()), Max: kb.Bound(next())},
		Terms:    []string{next(), next()},
		Fields:   []string{next()},
	}
	rule := kb.MatchingRule{Name: next(), MinScore: 80, Fields: map[string]kb.MatchingField{}}
	rule.Fields[next()] = kb.MatchingField{Prerequisite: true}
	rule.Fields[next()] = kb.MatchingField{Similar: 100, Within: kb.Bound(next())}
	return index{
		Domains:  map[string]listed{next(): {Definition: domain, File: next(), Values: 2}},
		Matching: map[string][]kb.MatchingRule{next(): {rule}},
		Format:   format,
	}
}

func TestAnyTextInAnIndexIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	check := func(x index) {
		t.Helper()
		encoded, err := x.encode()
		if err != nil {
			t.Fatalf("%#v: %v\n%s", x, err, encoded)
		}
		if read, err := decodeIndex(encoded); err != nil || !reflect.DeepEqual(read, x) {
			t.Fatalf("%#v\nbecame\n%#v: %v\n%s", x, read, err, encoded)
		}
	}
	for _, piece := range awkwardPieces {
		check(indexOf(func() string { return piece }))
	}
	for range 400 {
		check(indexOf(func() string { return awkwardText(random) }))
	}
}

func TestADumpWithATabAndALineBreakLoads(t *testing.T) {
	folder := t.TempDir()
	want := definition.Named{Name: "<<", Definition: definition.Bare(kb.String)}
	want.Definition.Rules.Pattern = "\ta\nb"
	policies := map[string][]kb.MatchingRule{
		"P": {{Name: "\ta\nb", Fields: map[string]kb.MatchingField{"<<": {Similar: 100, Within: "\t5\n"}}}},
	}
	must(t, Write(t.Context(), folder, []Domain{{Named: want, Values: changes.None}}, policies))
	domains, loaded, err := Read(t.Context(), folder)
	must(t, err)
	if len(domains) != 1 || !reflect.DeepEqual(domains[0].Named, want) || !reflect.DeepEqual(loaded, policies) {
		t.Errorf("got %+v and %+v", domains, loaded)
	}
}

// Dumps are kept in git, where other bytes would look like a change.
func TestAnOrdinaryIndexKeepsItsBytes(t *testing.T) {
	const released = `domains:
  City:
    data_type: string
    rules:
      max_length: 40
      pattern: '[A-Z].*, \d+'
      not_pattern: |-
        two
        lines
    ignore: [accents, spaces]
    terms: [Street types, 'A, B']
    output_case: title
    file: City.csv
    values: 3
  "null":
    data_type: date
    rules:
      min: "2020-01-02"
    file: null.csv
    values: 0
matching:
  Customers:
    - name: 'Name: and day'
      min_score: 80
      fields:
        City: prerequisite
        Size: {similar: 40, within: 5%}
        "null": {similar: 60, within: "3", blanks_match: true}
format: 1
`
	x, err := decodeIndex([]byte(released))
	must(t, err)
	if encoded, err := x.encode(); err != nil || string(encoded) != released {
		t.Errorf("%v\n%s", err, encoded)
	}
}
