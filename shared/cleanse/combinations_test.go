package cleanse_test

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

const ifThenRules = "City,State,Type,CorrectTo\nManhattan,NY,2,New York | NY\nDallas,CO,2,\nNowhere,XX,1,\n"

var whole = cleanse.Mapping{Column: "w", Domain: "Place"}

func rowsAre(t *testing.T, c *catalog.Catalog, r cleanse.Request, header string, want map[string]string) {
	t.Helper()
	for row, verdicts := range want {
		var out bytes.Buffer
		r.KnowledgeBase = "K"
		_, err := cleanse.Run(t.Context(), c, r, strings.NewReader(header+"\n"+row+"\n"), &out)
		must(t, err)
		says(t, strings.ReplaceAll(out.String(), `"`, ""), verdicts)
	}
}

func exportedPlaces(t *testing.T, c *catalog.Catalog) string {
	var exported bytes.Buffer
	_, err := c.Export(t.Context(), &exported, catalog.ExportRequest{KnowledgeBase: "K", Domain: "Place", NoBOM: true})
	must(t, err)
	return exported.String()
}

func TestACombinationCanBeWrongOrASynonym(t *testing.T) {
	c := places(t)
	if result := load(t, c, "Place", ifThenRules, kb.Settings{}); result.Values.Added != 4 { // with New York | NY, which was stored as NYC | NY
		t.Fatal(result)
	}
	rowsAre(t, c, cleanse.Request{Map: byField, AutoCorrect: true}, "t,s", map[string]string{
		"manhattan,New York": "New York,Corrected,1,the combination Manhattan | NY is a synonym of New York | NY…NY,Corrected",
		"Manhattan,NY":       "NY,Correct,1,a Correct value,Corrected",
		"Manhattan,TX":       "Manhattan,New",
		"Dallas,Colorado":    "Dallas,Invalid,1,the combination Dallas | CO is Invalid…Colorado,Invalid",
		"Nowhere,XX":         "Nowhere,Invalid,1,the combination Nowhere | XX is an Error",
	})
	rowsAre(t, c, cleanse.Request{Map: []cleanse.Mapping{whole}}, "w,id", map[string]string{
		"Manhattan NY,1": "New York, NY,Corrected…,New York,NY,Corrected", "Nowhere XX,1": "Nowhere XX,Invalid",
	})

	var offered bytes.Buffer
	asking := cleanse.Request{Map: byField, NewValues: func(_ string, write func(io.Writer, string) error) error {
		return write(&offered, "new.csv")
	}}
	rowsAre(t, c, asking, "t,s", map[string]string{"Manhattan,NY\nManhattan,TX": "New York,Corrected"})
	says(t, offered.String(), "\nManhattan,0,,1,\n")

	exported := exportedPlaces(t, c)
	says(t, exported, "City,State,Type,CorrectTo\n…\nManhattan,NY,2,")
	if again := load(t, c, "Place", exported, kb.Settings{Mode: kb.Replace}); again.State != kb.StateUnchanged {
		t.Error(again)
	}
	for content, want := range map[string]string{
		"Bronx,NY,2,Gotham | NY": `"Gotham" is no Correct value`, "Bronx,NY,2,New York": "write it like City | State",
		"Bronx,NY,7,": "is not a type", "DQS_NULL,NY,2,": "is blank",
	} {
		says(t, load(t, c, "Place", "City,State,Type,CorrectTo\n"+content+"\n", kb.Settings{}).Error, want)
	}
}

func TestRulesFollowTheirMembers(t *testing.T) {
	c := places(t)
	load(t, c, "Place", ifThenRules, kb.Settings{})
	edit(t, c, "State", catalog.Edit{Action: catalog.Rename, Value: "NY", Other: "N.Y.", DropOld: true})
	says(t, exportedPlaces(t, c), `Manhattan,N.Y.,2,"New York | N.Y."`)

	edit(t, c, "City", catalog.Edit{Action: catalog.Merge, Value: "Dallas", Other: "Denver"})
	rowsAre(t, c, cleanse.Request{Map: byField}, "t,s", map[string]string{
		"Manhattan,N.Y.": "New York,Corrected", "Denver,CO": "Denver,Invalid…contradict each other",
	})
}

func TestAnOptionalFieldMayBeBlank(t *testing.T) {
	c := places(t)
	publish(t, c, "City", "Paris,0,\n", kb.Settings{})
	publish(t, c, "State", "DQS_NULL,0,N/A\n", kb.Settings{})
	const rows = "City,State,Type,CorrectTo\nParis,,0,\nParis,IL,2,Paris |\n"
	says(t, load(t, c, "Place", rows, kb.Settings{}).Error, "is not an optional field")
	must(t, define(t, c, "Place: {optional: [State]}"))
	load(t, c, "Place", rows, kb.Settings{})
	rowsAre(t, c, cleanse.Request{Map: byField, Suggest: true}, "t,s", map[string]string{
		"Paris,":    "Paris,Correct…blank,Correct",
		"Paris,N/A": "Paris,Correct…,,Corrected,1,stands for no value",
		"Paris,IL":  "Paris,Correct…,,Corrected,1,the combination",
		"Paris,ME":  "Paris,Invalid",
		"Chicago,":  "IL,Suggested",
	})
	rowsAre(t, c, cleanse.Request{Map: []cleanse.Mapping{whole}}, "w,id", map[string]string{
		"paris,1": "Paris,Corrected", "Portland,1": "it has no State",
	})

	_, err := c.RenameDomain(t.Context(), catalog.Write{KnowledgeBase: "K"}, "State", "Region")
	must(t, err)
	folder, other := t.TempDir(), published(t, "", kb.Settings{})
	_, err = c.Dump(t.Context(), "K", catalog.Published, folder)
	must(t, err)
	_, err = other.Load(t.Context(), catalog.LoadRequest{Write: catalog.Write{KnowledgeBase: "K"}, Folder: folder})
	must(t, err)
	is(t, exportedPlaces(t, other), exportedPlaces(t, c))
	rowsAre(t, other, cleanse.Request{Map: []cleanse.Mapping{whole}}, "w,id", map[string]string{"Paris,1": "Paris,Correct,"})
}

func TestWhatAFieldIgnoresIsIgnoredInTheComposite(t *testing.T) {
	c := published(t, "", kb.Settings{})
	publish(t, c, "City", "Montréal,0,\nMontreal,0,\nToronto,0,\n", kb.Settings{Ignore: kb.Words{"accents"}})
	publish(t, c, "State", "Canada,0,\nUnited States,0,\nFrance,0,\n", kb.Settings{})
	load(t, c, "Place", "City,State\nMontréal,Canada\nMontreal,United States\nToronto,Canada\n",
		kb.Settings{Fields: kb.Words{"City", "State"}, Create: new(true)})
	for _, suggest := range []bool{false, true} {
		rowsAre(t, c, cleanse.Request{Map: byField, Suggest: suggest}, "t,s", map[string]string{
			"Montreal,Canada":        "Montréal,Corrected…Canada,Correct,",
			"Montrèal,Canada":        "Montréal,Corrected…Canada,Correct,",
			"Montreal,United States": "Montreal,Correct,…United States,Correct,",
			"Montréal,":              "Montréal,Correct,",
		})
	}
	rowsAre(t, c, cleanse.Request{Map: byField}, "t,s", map[string]string{"Montreal,France": "Montreal,Invalid"})
}

func TestACompositeCorrectsOnlySpellingAndRemembersRefusals(t *testing.T) {
	c, r := places(t), cleanse.Request{Map: byField, AutoCorrect: true}
	rowsAre(t, c, r, "t,s", map[string]string{"Chicago 2,IL": "Chicago,Suggested", "Chicago,N/A": "N/A,New"})
	edit(t, c, "City", catalog.Edit{Action: catalog.Dismiss, Value: "Chicago 2"})
	edit(t, c, "Place", catalog.Edit{Action: catalog.Dismiss, Value: "Chicago|TX"}, catalog.Edit{Action: catalog.Dismiss, Value: "Chicago |"})
	rowsAre(t, c, r, "t,s", map[string]string{
		"Chicago 2,IL": "Chicago 2,New", "Chicago,TX": "Chicago,Invalid…TX,Invalid", "Chicago,": "blank,Correct",
	})
}

func TestFieldsThatKnowTheSameWordsAreSplitAtOnce(t *testing.T) {
	c := published(t, "", kb.Settings{})
	var fields []string
	for i := range 8 {
		fields = append(fields, "F"+strconv.Itoa(i))
		publish(t, c, fields[i], "a,0,\na a,0,\na a a,0,\n", kb.Settings{})
	}
	load(t, c, "Place", strings.Join(fields, ",")+"\n"+strings.Repeat("a a,", 7)+"a a\n", kb.Settings{Fields: fields, Create: new(true)})
	rowsAre(t, c, cleanse.Request{Map: []cleanse.Mapping{whole}}, "id,w", map[string]string{
		"1," + strings.Repeat("a ", 16): "Corrected,1,a listed combination",
		"1," + strings.Repeat("a ", 15): "New,0,it can be split in several ways",
	})
}

func TestARuleNeedsAllItsFieldsMapped(t *testing.T) {
	c := published(t, "", kb.Settings{})
	publish(t, c, "City", "Paris,0,\n", kb.Settings{})
	publish(t, c, "State", "TX,0,\n", kb.Settings{})
	publish(t, c, "Land", "US,0,\nFrance,0,\n", kb.Settings{})
	must(t, define(t, c, "Place: {fields: [City, State, Land], optional: [State]}"))
	load(t, c, "Place", "City,State,Land,Type,CorrectTo\nParis,TX,US,0,\nParis,,US,2,Paris | | France\n", kb.Settings{})
	two := []cleanse.Mapping{{Column: "t", Domain: "Place/City"}, {Column: "l", Domain: "Place/Land"}}
	rowsAre(t, c, cleanse.Request{Map: two}, "t,s,l", map[string]string{"Paris,TX,US": "Paris,Correct,…US,Correct,"})
	all := []cleanse.Mapping{two[0], two[1], {Column: "s", Domain: "Place/State"}}
	rowsAre(t, c, cleanse.Request{Map: all}, "t,s,l", map[string]string{"Paris,,US": "France,Corrected"})
}

func TestACompositeRespectsDismissalsAndOpenFields(t *testing.T) {
	c, r := places(t), cleanse.Request{Map: byField, AutoCorrect: true}
	rowsAre(t, c, r, "t,s", map[string]string{"Portlland,OR": "Portland,Corrected", "Chicagoo,IL": "Chicago,Corrected"})
	edit(t, c, "Place", catalog.Edit{Action: catalog.Dismiss, Value: "Portlland | OR"}, catalog.Edit{Action: catalog.Dismiss, Value: "NYC | IL"})
	rowsAre(t, c, r, "t,s", map[string]string{
		"Portlland,OR": "Portlland,New", "Portlland,ME": "Portland,Corrected", "NYC,IL": "NYC,Invalid",
	})
	_, err := c.Edit(t.Context(), catalog.Write{KnowledgeBase: "K"}, "Place", catalog.Edit{Action: catalog.Dismiss, Value: "Chicago"})
	says(t, fmt.Sprint(err), "write it like City | State")

	must(t, define(t, c, "City: {open: true}"))
	rowsAre(t, c, r, "t,s", map[string]string{"Chicagoo,IL": "Chicagoo,Correct,"})
	rowsAre(t, c, cleanse.Request{Map: []cleanse.Mapping{whole}}, "id,w", map[string]string{"1,DQS_NULL": "DQS_NULL,,Corrected"})
}

func TestACompositeNeedsNoTypeColumnThatTheSettingsName(t *testing.T) {
	result := load(t, places(t), "Place", "City,State\nNew York,IL\n", kb.Settings{Type: "Kind"})
	if says(t, string(result.Warnings), `no column "Kind"`); result.Values.Added != 1 {
		t.Error(result)
	}
}
