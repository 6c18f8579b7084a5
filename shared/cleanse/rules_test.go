package cleanse_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

func newValues(t *testing.T, c *catalog.Catalog, r cleanse.Request, cells ...string) string {
	t.Helper()
	var written bytes.Buffer
	r.NoBOM = true
	r.NewValues = func(_ string, write func(io.Writer, string) error) error { return write(&written, "new.csv") }
	verdicts(t, c, r, cells...)
	return strings.TrimPrefix(written.String(), "Value,Type,CorrectTo,Count,Similarity\n")
}

func edit(t *testing.T, c *catalog.Catalog, domain string, edits ...catalog.Edit) {
	t.Helper()
	_, err := c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K"}, domain, edits...)
	must(t, err)
}

func is(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

const greaterArea = `D: {rewrite: [{find: '(?i)^greater (.+?)( area)?$', replace: '$1'}, {find: '^-+$', replace: ''}]`

func TestRulesRewriteACellThatIsNotKnown(t *testing.T) {
	c := published(t, cities+"Greater Sudbury,0,\nSudbury,0,\n", kb.Settings{})
	must(t, define(t, c, greaterArea+", rules: {max_length: 15}}"))
	expect(t, c, request(), map[string]string{
		"Greater Bonn Area": "Corrected Bonn", "greater NYC": "Corrected New York", "Greater Sudbury": "Correct Greater Sudbury",
		"Greater Boise Area": "New Boise", "Greater Atlantis": "Invalid Greater Atlantis", "Ulm": "New Ulm", "--": "Corrected <nil>",
		"Greater Greater Ulm": "New Greater Ulm", "Greater Llanfairpwllgwyngyll": "Invalid Greater Llanfairpwllgwyngyll",
	})
	expect(t, c, autoCorrecting(), map[string]string{"Greater New Yrok Area": "Corrected New York"})

	offered := newValues(t, c, request(), "Greater Boise Area", "Boise", "--")
	is(t, offered, "Boise,0,,2,\n")
	load(t, c, "D", "Value,Type,CorrectTo,Count,Similarity\n"+offered, kb.Settings{})
	expect(t, c, request(), map[string]string{"Greater Boise Area": "Corrected Boise"})

	must(t, define(t, c, "D: {rewrite: []}"))
	expect(t, c, request(), map[string]string{"Greater Bonn": "New Greater Bonn"})
}

func TestAnOpenDomainAcceptsWhatPassesItsRules(t *testing.T) {
	c := published(t, "000-000-0000,2,\n", kb.Settings{})
	must(t, define(t, c, `D: {open: true, rules: {pattern: '\d{3}-\d{3}-\d{4}'},
		rewrite: [{find: '^\(?(\d{3})\)?[ .-]?(\d{3})[ .-]?(\d{4})$', replace: '$1-$2-$3'}]}`))
	expect(t, c, autoCorrecting(), map[string]string{
		"303-555-0100": "Correct 303-555-0100", "(303) 555.0100": "Corrected 303-555-0100", " 303-555-0100": "Corrected 303-555-0100",
		"555-0100": "Invalid 555-0100", "0000000000": "Invalid 0000000000",
	})
	is(t, newValues(t, c, request(), "303-555-0100"), "")

	c = published(t, "", kb.Settings{DataType: kb.Integer})
	must(t, define(t, c, `D: {open: true, rules: {max: 5000}, rewrite: [{find: '\s*kg$', replace: ''}]}`))
	expect(t, c, request(), map[string]string{
		"12": "Correct 12", "012": "Corrected 12", "12 kg": "Corrected 12", "9000 kg": "Invalid 9000 kg", "12 lb": "Invalid 12 lb",
	})
}

func TestABadRuleIsRefusedWhenItIsDefined(t *testing.T) {
	c := places(t)
	for domains, want := range map[string]string{
		`City: {rewrite: [{find: '(a', replace: b}]}`:                        "rule 1, find is not a regular expression",
		`City: {rewrite: [{replace: b}]}`:                                    "find is empty",
		`City: {rewrite: [{find: a, replace: b}, {find: (a), replace: $2}]}`: "rule 2, replace has $2, but find has no such group",
		`City: {rewrite: [{find: (a), replace: '${town}'}]}`:                 "no such group",
		`City: {rewrite: [{find: (a), replace: $1st}]}`:                      "write ${1}st",
		`City: {rewrite: [{find: (a), replace: '\1'}]}`:                      "write a group as $1",
		`City: {rewrite: [{find: (a), replace: '${1'}]}`:                     "not closed",
		`City: {rewrite: [{find: a, with: b}]}`:                              `unknown key "with"`,
		`City: {optional: [State]}`:                                          "not one of the domain's fields",
		`Place: {optional: [Country]}`:                                       "not one of the domain's fields",
		`Place: {open: true}`:                                                "nothing but fields",
	} {
		if err := define(t, c, domains); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", domains, err)
		}
	}
	must(t, define(t, c, `City: {rewrite: [{find: '(?P<n>\d+) (USD)', replace: '$$${n} $2 $0 $'}]}`))
}

func TestNoRuleOrTermMakesACellLongerThanARow(t *testing.T) {
	c := published(t, "", kb.Settings{})
	must(t, define(t, c, "D: {rewrite: ["+strings.Repeat(`{find: '^.+$', replace: '$0$0$0$0'},`, 30)+"]}"))
	expect(t, c, request(), map[string]string{"ab": "Invalid ab"})

	// Each match of this rule is found only at the end of the cell.
	must(t, define(t, c, `D: {rewrite: [{find: 'a.*b|a', replace: c}]}`))
	long := strings.Repeat("a", 100_000)
	expect(t, c, request(), map[string]string{"aaa": "New ccc", long: "Invalid " + long})

	publish(t, c, "Words", "Street,0,St\n"+strings.Repeat("x", 400)+",0,y\n", kb.Settings{})
	must(t, define(t, c, "D: {rewrite: [], terms: [Words]}"))
	streets, tooMany := strings.Repeat("St ", 40_000)+"1", strings.Repeat("y ", 3000)+"1"
	expect(t, c, autoCorrecting(), map[string]string{
		streets: "New " + strings.ReplaceAll(streets, "St", "Street"), tooMany: "Invalid " + tooMany,
	})
}

func TestAValueCanStandForNone(t *testing.T) {
	c := published(t, "dqs_null,0,N/A\nDQS_NULL,0,not on file\n5,0,\n", kb.Settings{DataType: kb.Integer, Rules: &kb.Rules{MaxLength: 3}})
	expect(t, c, request(), map[string]string{"n/a": "Corrected <nil>", "DQS_NULL": "Corrected <nil>", "": "Correct "})
	row, _ := cleansed(t, c, false, "id,c\n1,N/A", cleanse.Mapping{Column: "c", Domain: "D"})
	is(t, row, "1,N/A,,Corrected,1,stands for no value,Corrected")
	var exported bytes.Buffer
	_, err := c.Export(t.Context(), &exported, catalog.ExportRequest{KnowledgeBase: "K", Domain: "D"})
	must(t, err)
	says(t, exported.String(), "N/A,2,DQS_NULL")
	must(t, define(t, c, "D: {rules: {required: true}}"))
	expect(t, c, request(), map[string]string{"n/a": "Invalid n/a"})

	c = published(t, "DQS_NULL,0,not on file\nAcme,0,\n", kb.Settings{})
	publish(t, c, "Words", "DQS_NULL,0,Inc\n", kb.Settings{})
	must(t, define(t, c, "D: {terms: [Words]}"))
	expect(t, c, autoCorrecting(), map[string]string{
		"not on fille": "New not on fille", "DQS_NUL": "New DQS_NUL",
		"Acme, Inc.": "Corrected Acme", "Zenith Inc": "New Zenith", "Inc.": "Corrected <nil>",
	})
	says(t, load(t, c, "D", "Value,Synonym\nAcme,dqs_null\n", kb.Settings{}).Error, "cannot be a synonym")
	for _, e := range []catalog.Edit{
		{Action: catalog.Merge, Value: "DQS_NULL", Other: "Acme"}, {Action: catalog.Dismiss, Value: "DQS_NULL"},
	} {
		if _, err := c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K"}, "D", e); kb.AsProblem(err) == nil {
			t.Errorf("%s: %v", e, err)
		}
	}
}

func TestADismissedValueStaysNewAndIsNotAskedAbout(t *testing.T) {
	c := published(t, "San Francisco,0,\n", kb.Settings{})
	must(t, define(t, c, greaterArea+", ignore: [punctuation]}"))
	edit(t, c, "D", catalog.Edit{Action: catalog.Dismiss, Value: "San Fransisco"})
	expect(t, c, autoCorrecting(), map[string]string{
		"SAN-FRANSISCO": "New SAN-FRANSISCO", "Greater San Fransisco": "New San Fransisco", "San Frnacisco": "Corrected San Francisco",
	})
	many := strings.Split(strings.Repeat("San Fransisco,", 3000)+"Ulm", ",")
	is(t, newValues(t, c, autoCorrecting(), many...), "Ulm,0,,1,\n")
	if out, found := discovered(t, c, request(), "San Fransisco", "Ulm"); found.Values != 1 || len(found.Warnings) != 1 {
		t.Error(out, found)
	}
	edit(t, c, "D", catalog.Edit{Action: catalog.Undismiss, Value: "san fransisco"})
	expect(t, c, autoCorrecting(), map[string]string{"San Fransisco": "Corrected San Francisco"})
}

func TestATermIsNotReplacedInsideAWord(t *testing.T) {
	c := published(t, "Birch Street South,0,\nC,0,\n", kb.Settings{})
	publish(t, c, "Words", "Street,0,St\nSouth,0,S\nNorth,0,N\nAvenue,0,Ave\n", kb.Settings{})
	must(t, define(t, c, "D: {terms: [Words]}"))
	expect(t, c, request(), map[string]string{
		"Birch St. S.": "Corrected Birch Street South", "N/A": "New N/A", "U.S. Highway 1": "New U.S. Highway 1",
		"Fish 'n' Chips Ave": "New Fish 'n' Chips Avenue", "King’s Ave": "New King’s Avenue", "S-Class": "New S-Class",
		"N / S": "New North / South",
	})
}

func TestASignIsNotPunctuation(t *testing.T) {
	c := published(t, "B-,0,\nA*,0,\nAB- donor,0,\nGram-,0,\nBaden-Baden,0,\n", kb.Settings{Ignore: kb.Words{"punctuation"}})
	expect(t, c, request(), map[string]string{
		"B": "New B", "A": "New A", "AB donor": "New AB donor", "Gram": "New Gram", "(B-)": "Corrected B-",
		"Baden- Baden": "Corrected Baden-Baden",
	})
}

func TestACellThatFitsSeveralValuesIsOfferedAsItIs(t *testing.T) {
	c := published(t, "Saint Paul,0,\nSaint-Paul,0,\n", kb.Settings{})
	publish(t, c, "Words", "Saint,0,St\n", kb.Settings{})
	must(t, define(t, c, "D: {terms: [Words], ignore: [punctuation]}"))
	row, _ := cleansed(t, c, true, "id,c\n1,St Paul", cleanse.Mapping{Column: "c", Domain: "D"})
	says(t, row, "St Paul,St Paul,New,0,fits several values of the domain: Saint Paul, Saint-Paul")
	is(t, newValues(t, c, request(), "St Paul"), "St Paul,0,,1,\n")
	edit(t, c, "D", catalog.Edit{Action: catalog.Set, Value: "St Paul", Other: "Saint Paul"})
	expect(t, c, request(), map[string]string{"St Paul": "Corrected Saint Paul"})
}

func TestARewrittenNumberKeepsItsNotation(t *testing.T) {
	c := published(t, "", kb.Settings{})
	must(t, define(t, c, "Amount: {data_type: decimal, open: true, rewrite: [{find: '^-', replace: ''}]}"))
	r := cleanse.Request{KnowledgeBase: "K", Map: []cleanse.Mapping{{Column: "a", Domain: "Amount"}}, InputName: "a.jsonl"}
	r.Input.DecimalMark = kb.Comma
	var out bytes.Buffer
	_, err := cleanse.Run(t.Context(), c, r, strings.NewReader(`{"a": -1.125}`), &out)
	must(t, err)
	says(t, out.String(), ",1.125,Corrected")
}

func TestAnOpenDomainWritesNothingThatBreaksItsRules(t *testing.T) {
	c := published(t, "", kb.Settings{})
	must(t, define(t, c, "D: {open: true, output_case: lower, rules: {pattern: '[A-Z]+'}}"))
	expect(t, c, request(), map[string]string{"ABC": "Correct ABC", "abc": "Invalid abc"})
}

func TestDiscoveryAndDismissalsGoByTheRewrittenText(t *testing.T) {
	c := published(t, "Bonn,0,\n", kb.Settings{})
	must(t, define(t, c, "D: {rewrite: [{find: '^Greater ', replace: ''}]}"))
	proposals, _ := discovered(t, c, request(), "Greater Denver", "Denver", "Greater Bonn")
	says(t, proposals, "\nDenver,0,,2,\n…Greater Bonn,2,Bonn")
	_, err := c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K"}, "D", catalog.Edit{Action: catalog.Dismiss, Value: "Greater Bonn"})
	says(t, fmt.Sprint(err), "only an unknown value")

	edit(t, c, "D", catalog.Edit{Action: catalog.Dismiss, Value: "Ulm"})
	dry, err := c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K", DryRun: true}, "D", catalog.Edit{Action: catalog.Set, Value: "Ulm"})
	if dry.Values.Undismissed != 1 {
		t.Error(dry, err)
	}
}
