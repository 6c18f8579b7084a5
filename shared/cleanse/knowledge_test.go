package cleanse_test

import (
	"bytes"
	"context"
	"io"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/importer"
	"dqs/shared/kb"
)

func define(t *testing.T, c *catalog.Catalog, domains string) error {
	t.Helper()
	config, err := kb.ParseConfig("test", []byte("domains: {"+domains+"}"))
	if err == nil {
		_, err = c.Define(t.Context(), catalog.Write{KnowledgeBase: "K"}, "test", config)
	}
	return err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSomeDifferencesNeverCount(t *testing.T) {
	c := published(t, "O'Hare,0,\nWinston–Salem,0,\nİzmir,0,\nABC 1,0,\nガス,0,\nit’s,1,\na-b,0,\na–b,0,\nKöln,0,\n", kb.Settings{})
	expect(t, c, request(), map[string]string{
		"O’Hare": "Corrected O'Hare", "Winston-Salem": "Corrected Winston–Salem", "izmir": "Corrected İzmir", "IZMIR": "Corrected İzmir",
		"ＡＢＣ　１": "Corrected ABC 1", "ｶﾞｽ": "Corrected ガス", "O'Ha\u00adre": "Corrected O'Hare",
		"it's": "Invalid it's", "a–b": "Correct a–b", "a—b": "New a—b", "Koln": "New Koln", "OHare": "New OHare",
	})
}

func TestADomainIgnoresWhatItSays(t *testing.T) {
	const values = "USA,0,United States\nKöln,0,\nŁódź,0,\n15,0,\n-3,0,\nWinston-Salem,0,\nJohn Smith,0,\nC,0,\nresume,0,\nrésumé,0,\nn/a,1,\nFlat 1 Block 2,0,\n"
	for ignore, want := range map[string]map[string]string{
		"accents": {"Koln": "Corrected Köln", "lodz": "Corrected Łódź", "resume": "Correct resume", "résume": "New résume", "U.S.A.": "New U.S.A."},
		"punctuation": {
			"U.S.A.": "Corrected USA", "United-States!": "Corrected USA", "Winston Salem": "Corrected Winston-Salem", "WinstonSalem": "Corrected Winston-Salem",
			"1.5": "New 1.5", "1-5": "New 1-5", ".15": "New .15", "3": "New 3", "15.": "Corrected 15", "C#": "New C#", "N.A.": "Invalid N.A.", "...": "New ...",
		},
		"spaces":                  {"JohnSmith": "Corrected John Smith", "U S A": "Corrected USA", "1 5": "New 1 5"},
		"word_order":              {"Smith John": "Corrected John Smith", "Smith, John": "New Smith, John", "Flat 2 Block 1": "New Flat 2 Block 1"},
		"word_order, punctuation": {"Smith, John": "Corrected John Smith"},
		"spaces, punctuation":     {"1. 5": "New 1. 5", "1 .5": "New 1 .5", "U. S. A.": "Corrected USA"},
	} {
		c := published(t, values, kb.Settings{})
		must(t, define(t, c, "D: {ignore: ["+ignore+"]}"))
		expect(t, c, request(), want)
	}
}

func TestTermsAreReplacedInsideValues(t *testing.T) {
	c := published(t, "Saint Paul,0,\nAcme Inc,0,\nSt Ives,0,\nSmith and Sons,0,\n", kb.Settings{})
	publish(t, c, "Words", "Saint,0,St\nIncorporated,0,Inc\nand,0,&\nStreet,0,Str\nNew York,0,NY\nNew York City,0,NY City\nStr Road,0,Loop\n", kb.Settings{})
	must(t, define(t, c, "D: {terms: [Words], output_case: title}"))
	expect(t, c, request(), map[string]string{
		"St Paul": "Corrected Saint Paul", "ST. PAUL": "Corrected Saint Paul", "Acme Incorporated": "Corrected Acme Inc", "Saint Ives": "Corrected St Ives",
		"Smith & Sons": "Corrected Smith and Sons", "st kilda": "New Saint Kilda", "West Stand": "New West Stand", "ny city hall": "New New York City Hall",
		"Loop": "New Str Road", "A&B": "New A&B",
	})
}

func TestTheFurtherRules(t *testing.T) {
	c := published(t, "5,0,\n", kb.Settings{DataType: kb.Decimal})
	must(t, define(t, c, `D: {rules: {required: true, min: -1.5, max: 100, not_pattern: "9+"}}`))
	want := map[string]string{"": "Invalid ", "-1.5": "New -1.5", "-2": "Invalid -2", "20": "New 20", "100.01": "Invalid 100.01", "99": "Invalid 99", "５": "Corrected 5"}
	expect(t, c, request(), want)

	publish(t, c, "D", "6,0,\n", kb.Settings{Rules: &kb.Rules{MaxLength: 8}})
	expect(t, c, request(), want)
	must(t, define(t, c, `D: {rules: {required: false, max: ""}}`))
	expect(t, c, request(), map[string]string{"": "Correct ", "101": "New 101", "-2": "Invalid -2", "123456780": "Invalid 123456780"})

	c = published(t, "", kb.Settings{DataType: kb.Date})
	must(t, define(t, c, `D: {rules: {min: 2020-01-31}}`))
	expect(t, c, request(), map[string]string{"30 Jan 2020": "Invalid 30 Jan 2020", "2020-01-31": "New 2020-01-31"})
}

func TestSuggestionsOnRealColumns(t *testing.T) {
	r := request()
	r.Suggest = true
	c := published(t, "Bostonia,0,\nSt. Pauli,0,\nDemotte,0,\nRoute 513,0,\nHenry VIII,0,\nSan Francisco,0,\nAcme Trading Company,0,\nChicago,0,\n"+
		"Portland Heights,0,\nPortland Hills,0,\n", kb.Settings{})
	expect(t, c, r, map[string]string{
		"Boston, MA": "New Boston, MA", "St. Paul": "New St. Paul", "Remote": "New Remote", "Route 51": "New Route 51", "Henry VII": "New Henry VII",
		"San Fransisco": "Suggested San Francisco", "Trading Co., Acme": "Suggested Acme Trading Company", "Chicago, IL": "Suggested Chicago",
		"SanFrancisco": "Suggested San Francisco", "Portland": "New Portland", "": "Correct ", "???": "New ???", "x": "New x",
	})
	r.Suggest, r.AutoCorrect = false, true
	expect(t, c, r, map[string]string{"San Fransisco": "Corrected San Francisco", "Chcago": "Suggested Chicago"})
	r.MinScore = 0.9
	expect(t, c, r, map[string]string{"San Fransisco": "Corrected San Francisco", "Chcago": "New Chcago"})
}

func load(t *testing.T, c *catalog.Catalog, domain, content string, settings kb.Settings) kb.Result {
	t.Helper()
	result, _, err := importer.Run(t.Context(), c, importer.Request{
		KnowledgeBase: "K", Domain: domain, Settings: settings,
		Source: importer.File("f.csv", func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }),
	})
	must(t, err)
	result, err = c.PublishImport(t.Context(), result.ImportID)
	must(t, err)
	return result
}

func places(t *testing.T) *catalog.Catalog {
	c := published(t, "", kb.Settings{})
	publish(t, c, "City", "Denver,0,\nBoulder,0,\nChicago,0,\nAustin,0,\nDallas,0,\nNew York,0,NYC\nPortland,0,\nA|B,0,\n", kb.Settings{})
	publish(t, c, "State", "CO,0,Colorado\nIL,0,\nTX,0,\nNY,0,New York\nOR,0,\nME,0,\n", kb.Settings{})
	must(t, define(t, c, "Place: {fields: [City, State]}"))
	const combinations = "State,City\nCO,denver\nCO,Boulder\nIL,Chicago\nTX,Austin\nTX,Dallas\nNY,NYC\nOR,Portland\nME,Portland\nME,A|B\n"
	if result := load(t, c, "Place", combinations, kb.Settings{}); !result.Publication.Published {
		t.Fatal(result)
	}
	return c
}

// cleansed returns the output's last row.
func cleansed(t *testing.T, c *catalog.Catalog, suggest bool, input string, mappings ...cleanse.Mapping) (string, cleanse.Result) {
	t.Helper()
	var out bytes.Buffer
	result, err := cleanse.Run(t.Context(), c, cleanse.Request{KnowledgeBase: "K", Map: mappings, Suggest: suggest}, strings.NewReader(input+"\n"), &out)
	must(t, err)
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	return strings.ReplaceAll(lines[len(lines)-1], `"`, ""), result
}

func says(t *testing.T, got, want string) {
	t.Helper()
	for piece := range strings.SplitSeq(want, "…") {
		if !strings.Contains(got, piece) {
			t.Errorf("want %q in %q", piece, got)
		}
	}
}

var byField = []cleanse.Mapping{{Column: "t", Domain: "Place/City"}, {Column: "s", Domain: "place/state"}}

func TestACompositeChecksColumnsTogether(t *testing.T) {
	c := places(t)
	for row, want := range map[string][2]string{
		"Denver,Colorado": {"Denver,Correct…CO,Corrected"},
		"New York,NY":     {"New York,Correct…NY,Correct"},
		"Chicago,TX":      {"Chicago,Invalid,1,City Chicago and State TX are not listed together in Place,TX,Invalid", "Chicago,Correct…IL,Suggested…lists it with City Chicago"},
		"Chicago,":        {"Chicago,Correct…blank,Correct", "IL,Suggested"},
		"Portland,":       {"blank,Correct"},
		"Portland,TX":     {"Portland,Invalid…TX,Invalid"},
		"Dxnvxr,CO":       {"Dxnvxr,New", "Denver,Suggested"},
		"Peoria,IL":       {"Peoria,New"},
	} {
		plain, _ := cleansed(t, c, false, "t,s\n"+row, byField...)
		suggested, _ := cleansed(t, c, true, "t,s\n"+row, byField...)
		says(t, plain, want[0])
		says(t, suggested, want[min(len(want[1]), 1)])
	}
}

func TestACompositeSplitsAColumn(t *testing.T) {
	c := places(t)
	for cell, want := range map[string]string{
		"Denver, CO":        "Denver, CO,Correct…,Denver,CO,Correct",
		"denver colorado":   "Denver, CO,Corrected…,Denver,CO,Corrected",
		"TX - Dallas":       ",Dallas,TX,Corrected",
		"New York New York": ",New York,NY,Corrected",
		"Denvr (CO)":        "Denver, CO,Suggested",
		"Portland, TX":      "Portland, TX,Invalid",
		"Lake Wobegon, IL":  ",Lake Wobegon,IL,New",
		"Portland":          "it has no State,Portland,,New",
		"nowhere":           ",,,New",
	} {
		got, _ := cleansed(t, c, true, "id,w\n1,\""+cell+"\"", cleanse.Mapping{Column: "w", Domain: "Place"})
		says(t, got, want)
	}
}

func TestACompositeFollowsItsFields(t *testing.T) {
	c, write := places(t), catalog.Write{KnowledgeBase: "K"}
	rejected := load(t, c, "Place", "City,State\nGotham,NY\n", kb.Settings{})
	says(t, rejected.Error, `"Gotham" is no Correct value or synonym of "City"`)

	_, err := c.Edit(t.Context(), write, "City", catalog.Edit{Action: catalog.Rename, Value: "Denver", Other: "Mile High"}, catalog.Edit{Action: catalog.Remove, Value: "Boulder"})
	must(t, err)
	got, result := cleansed(t, c, false, "t,s\nMile High,CO", byField...)
	says(t, got+strings.Join(result.Warnings, ""), `Mile High,Correct…1 combination is ignored, such as "Boulder | CO"`)

	_, err = c.RenameDomain(t.Context(), write, "City", "Town")
	must(t, err)
	var exported bytes.Buffer
	_, err = c.Export(t.Context(), &exported, catalog.ExportRequest{KnowledgeBase: "K", Domain: "Place", NoBOM: true})
	must(t, err)
	says(t, exported.String(), "Town,State\n…\n\"A|B\",ME\n…\nNYC,NY\n")
	if removed := load(t, c, "Place", "Town,State\nBoulder,CO\n", kb.Settings{Mode: kb.Remove}); removed.Values.Removed != 1 {
		t.Error(removed)
	}

	folder, other := t.TempDir(), published(t, "", kb.Settings{})
	_, err = c.Dump(t.Context(), "K", catalog.Published, folder)
	must(t, err)
	_, err = other.Load(t.Context(), catalog.LoadRequest{Write: write, Folder: folder})
	must(t, err)
	got, _ = cleansed(t, other, true, "w,id\nchicago,1", cleanse.Mapping{Column: "w", Domain: "Place"})
	says(t, got, "Chicago, IL,Suggested")
}

func TestADefinitionThatCannotWorkIsRefused(t *testing.T) {
	c := places(t)
	for domains, want := range map[string]string{
		"City: {terms: [Words]}":                           `"City" uses "Words", which is no domain`,
		"City: {terms: [State]}, State: {terms: [City]}":   "circle",
		"City: {terms: [City]}":                            "circle",
		"City: {terms: [Place]}":                           "circle",
		"Two: {fields: [Place, State]}":                    "composite",
		"One: {fields: [City]}":                            "2 to 8 fields",
		"Twice: {fields: [City, city]}":                    "twice",
		"Place: {fields: [State, City]}":                   "fixed while it has values",
		"Place: {ignore: [accents]}":                       "nothing but fields",
		"City: {ignore: [digits]}":                         `"word_order"`,
		"City: {rules: {min: 3}}":                          "numbers and dates",
		"City: {rules: {requird: true}}":                   `unknown key "requird"`,
		"N: {data_type: integer, rules: {min: 3, max: 2}}": "no value fits",
	} {
		if err := define(t, c, domains); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", domains, err)
		}
	}
	_, err := c.DropDomain(t.Context(), catalog.Write{KnowledgeBase: "K"}, "State")
	if err == nil || !strings.Contains(err.Error(), `"Place" uses "State"`) {
		t.Error(err)
	}
	says(t, load(t, c, "City", "Value\nUlm\n", kb.Settings{Terms: kb.Words{"Words"}}).Error, "no domain")
}

func TestTheDraftCanBeTried(t *testing.T) {
	c, r := published(t, cities, kb.Settings{}), request()
	load(t, c, "D", "Value\nUlm\n", kb.Settings{Publish: kb.Never, Ignore: kb.Words{"accents"}})
	expect(t, c, r, map[string]string{"Ulm": "New Ulm", "Koln": "New Koln"})
	r.Draft = true
	expect(t, c, r, map[string]string{"Ulm": "Correct Ulm", "Koln": "Corrected Köln"})
}

func TestNewValuesHaveTheirMostFrequentSpelling(t *testing.T) {
	var written bytes.Buffer
	r := request()
	r.NoBOM = true
	r.NewValues = func(_ string, write func(io.Writer, string) error) error { return write(&written, "new.csv") }
	verdicts(t, published(t, cities, kb.Settings{}), r, append(strings.Fields(strings.Repeat("Ulm Hof ", 3000)), "ULM", "hof", "ulm", "jena", "JENA")...)
	says(t, written.String(), "\nUlm,0,,3002,\nHof,0,,3001,\njena,0,,2,\n")
}

func TestDiscovery(t *testing.T) {
	column := "c\n" + strings.Repeat("Iceland\nIreland\nAcme Trading Company\n", 3) + "ACME Trading Compny\nIran\nIraq\nRoute 51\nRoute 513\nnyc\nNew Yrok\nTBD\n\n"
	discover := func(c *catalog.Catalog, domain string) string {
		var out bytes.Buffer
		r := cleanse.Request{KnowledgeBase: "K", Map: []cleanse.Mapping{{Column: "c", Domain: domain}}, NoBOM: true}
		_, err := cleanse.Discover(t.Context(), c, r, strings.NewReader(column), &out)
		must(t, err)
		return out.String()
	}
	says(t, discover(nil, ""), "Similarity\nAcme Trading Company,0,,3,\nACME Trading Compny,2,Acme Trading Company,1,0.9…Iceland,0…Ireland,0…Iran,0…Iraq,0…Route 51,0…Route 513,0")
	c := published(t, cities, kb.Settings{})
	proposed := discover(c, "D")
	says(t, proposed, "nyc,2,New York,1,1…New Yrok,2,New York…TBD,1,")
	if result := load(t, c, "D", proposed, kb.Settings{}); result.Outcome != kb.Clean {
		t.Error(result)
	}
}

func TestWhatMayNameAnotherThingIsNotCorrected(t *testing.T) {
	c, r := published(t, "5,0,\nA+,0,\nC,0,\nRoute 513,0,\nPortland,0,\nMexico,0,\n100,0,\n12\",0,\n", kb.Settings{}), request()
	must(t, define(t, c, "D: {ignore: [punctuation]}"))
	r.AutoCorrect = true
	cells := []string{"-5", "C++", "C#", "Route", "Portland 2", "New Mexico", "A-"}
	for i, verdict := range verdicts(t, c, r, cells...) {
		if strings.HasPrefix(verdict, "Correct") {
			t.Errorf("%s: %s", cells[i], verdict)
		}
	}
	expect(t, c, request(), map[string]string{"100-": "New 100-", "(100)": "New (100)", "12'": "New 12'", "'100'": "Corrected 100"})
}

func TestACaseDoesNotGetAValuePastNotPattern(t *testing.T) {
	c := published(t, "Bonn,0,\n", kb.Settings{})
	must(t, define(t, c, "D: {output_case: title, rules: {not_pattern: 'test.*', pattern: '[A-Z].*'}}"))
	expect(t, c, request(), map[string]string{"test1": "Invalid test1", "ulm": "New Ulm"})
}

func TestACombinationByHandNeedsKnownMembers(t *testing.T) {
	c := places(t)
	set := func(value string) error {
		_, err := c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K"}, "Place", catalog.Edit{Action: catalog.Set, Value: value})
		return err
	}
	must(t, set("Chicago | TX"))
	if err := set("Chicago | ZZ"); err == nil || !strings.Contains(err.Error(), `"ZZ" is no Correct value or synonym of "State"`) {
		t.Error(err)
	}
}
