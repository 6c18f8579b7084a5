package match_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

const domains = "domains: {Company: {}, Street: {}, Country: {}, Born: {data_type: date}, Price: {data_type: decimal}}\n"

func define(t *testing.T, rules string) (*catalog.Catalog, error) {
	t.Helper()
	c, err := catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	config, err := kb.ParseConfig("test", []byte(domains+"matching: {P: ["+rules+"]}"))
	if err == nil {
		_, err = c.Define(t.Context(), catalog.Write{KnowledgeBase: "K"}, "test", config)
	}
	return c, err
}

func byPolicy(t *testing.T, rules, content string) *match.Matches {
	t.Helper()
	c, err := define(t, rules)
	must(t, err)
	return find(t, c, match.Request{KnowledgeBase: "K", Policy: "p"}, content)
}

func TestAPolicyGivesTheScoresOfItsWeights(t *testing.T) {
	const firms, typed = "Company,Street,Country\n", "Born,Price\n"
	const usual = "{min_score: 40, fields: {Company: {similar: 60}, Street: {exact: 40}, Country: prerequisite}}"
	blanks := strings.Replace(usual, "{", "{blanks_match: true, ", 1)
	const near = "{min_score: 30, fields: {Born: {similar: 70, within: 2}, Price: {similar: 30, within: 10%}}}"
	for _, c := range []struct{ rules, content, want string }{
		{usual, firms + "abcdefghij,Main,US\nABCDEFGHIJ,main ,us", "100/1"},
		{usual, firms + "abcdefghij,Main,US\nabcdefghix,Main,US", "94/1"},  // 60 × 9/10 + 40
		{usual, firms + "abcdefghij,Main,US\nbacdefghij,Mainz,US", "54/1"}, // a swap is one edit
		{usual, firms + "äbcdéfghij,Main,US\näbcdefgh,Main,US", "82/1"},
		{usual, firms + "abcdefghij,Main,US\nabcdefxxxx,Main,US", "76/1"}, // 60% still counts
		{usual, firms + "abcdefghij,Main,US\nabcdexxxxx,Main,US", "40/1"},
		{usual, firms + "abcdefghij,Main,US\nabcdefghij,Main,CA", ""},
		{usual, firms + "abcdefghij,,US\nabcdefghij,,US", "60/1"},
		{usual, firms + "abcdefghij,Main,\nabcdefghij,Main,", ""},
		{blanks, firms + "abcdefghij,,\nabcdefghij,,", "100/1"},
		{blanks, firms + "abcdefghij,,\nabcdefghij,Main,", "60/1"},
		{usual + ", {fields: {Street: {exact: 100}}}", firms + "abc,Main,US\nxyz,Main,US", "100/2"},
		{"{fields: {Company: {exact: 79}, Street: {exact: 21}}}", firms + "a,b,\na,c,", ""},
		{"{fields: {Company: {exact: 80}, Street: {exact: 20}}}", firms + "a,b,\na,c,", "80/1"},
		{near, typed + "2024-02-28,90\n2024-03-01,100.00", "100/1"},
		{near, typed + "2024-02-28,1.50\n2024-03-02,1.5", "30/1"},
		{near, typed + "2024-02-28,89\n2024-02-28,100", "70/1"},
		{near, typed + "soon,cheap\nlater,free", ""},
	} {
		t.Log(c.rules, c.content)
		equal(t, written(t, byPolicy(t, c.rules, c.content).WritePairs, "MatchingScore", "RuleId"), c.want)
	}
}

func TestOneWeakLinkDoesNotJoinTwoClusters(t *testing.T) {
	const either = "{fields: {Company: {exact: 100}}}, {fields: {Street: {similar: 100}}}"
	found := byPolicy(t, either, "Company,Street\na,11111\na,22222\na,abcde\nb,abcdx\nb,33333\nb,44444\n")
	equal(t, written(t, found.WriteRows, "ClusterId"), "1 1 1 4 4 4")
}

func TestClustersComeLeastSureFirst(t *testing.T) {
	found := byPolicy(t, "{fields: {Company: {similar: 100}}}", "Company\nsame\nsame\nalone\nabcdefghij\nabcdefghix\n12345\n12346\n")
	equal(t, written(t, found.WriteClusters, "RecordId", "MatchingScore"), "6/100 7/80 4/100 5/90 1/100 2/100")
}

func TestColumnsAreCleansedFirst(t *testing.T) {
	c, err := define(t, "{fields: {Country: {exact: 100}}}")
	must(t, err)
	_, err = c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K"}, "Country", catalog.Edit{Action: catalog.Set, Value: "USA", Other: "United States"})
	must(t, err)
	const content = "Land\nUSA\nPeru\nUnited States\n"
	mapped := match.Request{KnowledgeBase: "K", Policy: "P", Map: []cleanse.Mapping{{Column: "Land", Domain: "country"}}}
	equal(t, written(t, find(t, c, mapped, content).WriteRows, "Land", "ClusterId"), "USA/1 Peru/2 United States/1")
	equal(t, written(t, find(t, c, on("Land=Country"), content).WriteRows, "ClusterId"), "1 2 1")
	mapped.Version = 1
	equal(t, written(t, find(t, c, mapped, content).WriteRows, "ClusterId"), "1 2 3")
	if _, err := try(t, c, mapped, "Country\nPeru\n"); err == nil || !strings.Contains(err.Error(), `no column "Land"`) {
		t.Error(err)
	}
}

func TestALargeBlockIsSearchedAndSaysSo(t *testing.T) {
	content, truth := people(3, 6000, 2)
	content = strings.Replace(content, "A,B,C,D,E", "Company,B,Street,D,Country", 1)
	found := byPolicy(t, "{name: Wide, fields: {Company: {similar: 50}, Street: {similar: 50}, Country: prerequisite}}", content)
	filled := make([]int, 6000)
	for row, cells := range strings.Fields(strings.ReplaceAll(content, " ", "_"))[1:] {
		if cells := strings.Split(cells, ","); cells[0] != "" && cells[2] != "" {
			filled[truth[row]]++
		}
	}
	twice := strings.Count(fmt.Sprint(filled), "2")
	if r := found.Result; r.Clusters*100 < twice*99 || r.Clusters > twice || !strings.Contains(r.Warnings[0], `"Wide"`) {
		t.Errorf("of %d: %+v", twice, r)
	}
}

func TestAPolicyThatCannotWorkIsRefused(t *testing.T) {
	for rule, want := range map[string]string{
		"{name: R, fields: {Company: {similar: 60}, Street: {exact: 30}}}": `rule "R" of the policy "P", the weights add up to 90`,
		"{fields: {Company: prerequisite}}":                                "add up to 0",
		"{fields: {Firm: {exact: 100}}}":                                   `"Firm", which is no domain`,
		"{fields: {Company: {exact: 50, similar: 50}}}":                    "exactly one of",
		"{fields: {Company: {exact: 120}, Street: {exact: -20}}}":          "from 1 to 100",
		"{fields: {Company: {exact: .nan}}}":                               "from 1 to 100",
		"{fields: {Company: {exact: 50}, company: {exact: 50}}}":           "twice",
		"{fields: {Company: {similar: 100, within: 2}}}":                   "a string domain",
		"{fields: {Born: {similar: 100, within: 2%}}}":                     "a date domain",
		"{fields: {Price: {similar: 100, within: near}}}":                  "neither a number",
		"{fields: {Company: required}}":                                    "or prerequisite",
		"{fields: {Company: {simlar: 100}}}":                               `unknown key "simlar"`,
		"{min_score: 0.8, fields: {Company: {exact: 100}}}":                "min_score",
		"{name: Empty}": "no fields",
	} {
		if _, err := define(t, rule); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %s, got %v", rule, want, err)
		}
	}
}

func TestCellsThatMeanNoValueMatchNothing(t *testing.T) {
	c, err := define(t, "{fields: {Country: {exact: 100}}}")
	must(t, err)
	_, err = c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K"}, "Country", catalog.Edit{Action: catalog.Set, Value: "Nowhere", Other: "DQS_NULL"})
	must(t, err)
	const content = "Country\nNowhere\nPeru\nNowhere\nPeru\n"
	equal(t, written(t, find(t, c, match.Request{KnowledgeBase: "K", Policy: "P"}, content).WriteRows, "ClusterId"), "1 2 3 2")
	equal(t, written(t, find(t, c, on("Country=Country"), content).WriteRows, "ClusterId"), "1 2 3 2")
}

func TestThousandsOfNearlyEqualRowsTakeLittleMemory(t *testing.T) {
	const rows = 3500
	var content strings.Builder
	for i := range rows {
		fmt.Fprintf(&content, "Consolidated Holdings Group %04d\n", i)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	found := byPolicy(t, "{fields: {Company: {similar: 100}}}", "Company\n"+content.String())
	runtime.ReadMemStats(&after)
	// Keeping each of the six million matches takes over 400 MB.
	if taken := after.TotalAlloc - before.TotalAlloc; found.Result.Largest != rows || taken > 120<<20 || !warns(found, "best matches") {
		t.Errorf("%d MB, and %+v", taken>>20, found.Result)
	}
}

func TestOneToOnePairsOffRowsThatAllResembleEachOther(t *testing.T) {
	ours, theirs := "Company\n", "Company\n"
	for i := range 1600 { // everyone's best matches are the same few
		ours += fmt.Sprintf("Consolidated Holdings Group North a%04d\n", i)
		theirs += fmt.Sprintf("Consolidated Holdings Group North %c%c%c%c\n", 'a'+i/676, 'a'+i%26, 'a'+i/26%26, 'z')
	}
	c, err := define(t, "{fields: {Company: {similar: 100}}}")
	must(t, err)
	if r := find(t, c, match.Request{KnowledgeBase: "K", Policy: "P", OneToOne: true}, ours, theirs).Result; r.Clusters != 1600 {
		t.Errorf("%+v", r)
	}
}
