package cleanse_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

// otherThings has known values, each with a cell that looks like it and means something else.
var otherThings = map[string]string{
	"Sweetened Almond Drink":     "Unsweetened Almond Drink",
	"Alpine Fleece Vest Size XL": "Alpine Fleece Vest Size XS",
	"Vitamin E Capsules":         "Vitamin K Capsules",
	"Eastbound Cargo Platform":   "Westbound Cargo Platform",
	"Male Cable Adapter":         "Female Cable Adapter",
	"Angle Grinder GX400":        "Angle Grinder GZ400",
	"Chronic Hypertension Ward":  "Chronic Hypotension Ward",
	"South Africa":               "South America",
	"Timber Beam 15x30":          "Timber Beam 30x15",
	"Brass Gas Valve 3/4 inch":   "Brass Gas Valve 4/3 inch",
	"Pressure Gauge ½ inch":      "Pressure Gauge ¼ inch",
	"Patients aged <65 years":    "Patients aged >65 years",
	"Travel Coupon Premium $250": "Travel Coupon Premium €250",
	"Ibuprofen Capsules 400 mg":  "Ibuprofen Capsules 400 g",
	"Plasma Donor Group AB+":     "Plasma Donor Group AB-",
	"Currency Pair EUR/USD":      "Currency Pair USD/EUR",
	"Budget of 5 million":        "Budget of 5 billion",
	"Iceland":                    "Ireland",
}

// madeUpNames are of three words, and have next to nothing in common.
func madeUpNames(count int) (names []string) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() (letters string) {
		for range 4 {
			letters += string("bdfgklmnprstv"[random.IntN(13)]) + string("aeiou"[random.IntN(5)])
		}
		return letters
	}
	for range count {
		names = append(names, word()+" "+word()+" "+word())
	}
	return names
}

func asRows(values []string) (rows string) {
	for _, value := range values {
		rows += value + ",0,\n"
	}
	return rows
}

func autoCorrecting() cleanse.Request {
	r := request()
	r.AutoCorrect = true
	return r
}

func discovered(t *testing.T, c *catalog.Catalog, r cleanse.Request, cells ...string) (string, cleanse.Discovery) {
	t.Helper()
	var out bytes.Buffer
	if r.InputName, r.Format, r.NoBOM = "", "", true; c == nil {
		r.Map = []cleanse.Mapping{{Column: "c"}}
	}
	found, err := cleanse.Discover(t.Context(), c, r, strings.NewReader("c\n"+strings.Join(cells, "\n")+"\n"), &out)
	must(t, err)
	return out.String(), found
}

func TestAnotherThingIsNeitherCorrectedNorGrouped(t *testing.T) {
	for _, others := range []int{0, 3000} {
		known := madeUpNames(others)
		var cells []string
		for value, cell := range otherThings {
			known, cells = append(known, value), append(cells, cell)
		}
		c := published(t, asRows(known), kb.Settings{})
		for i, verdict := range verdicts(t, c, autoCorrecting(), cells...) {
			if strings.HasPrefix(verdict, "Correct") {
				t.Errorf("among %d others, %s: %s", others, cells[i], verdict)
			}
		}
		expect(t, c, autoCorrecting(), map[string]string{"Vitamin E Caspules": "Corrected Vitamin E Capsules"})
		for _, store := range []*catalog.Catalog{nil, c} {
			if out, found := discovered(t, store, request(), append(known, cells...)...); found.Groups != found.Values {
				t.Errorf("%d values are in %d groups: %.400s", found.Values, found.Groups, out)
			}
		}
	}
}

func TestAnAddedWordIsCorrectedOnlyWhereTheDomainShowsThatToBeSafe(t *testing.T) {
	names := madeUpNames(500)
	cell := names[0] + " Ltd"
	var withBranches []string
	for _, name := range names[1:100] {
		withBranches = append(withBranches, name+" North")
	}
	for want, known := range map[string][][]string{
		"Corrected": {names},
		"Suggested": {names[:20], append(withBranches, names...)},
	} {
		for _, values := range known {
			expect(t, published(t, asRows(values), kb.Settings{}), autoCorrecting(), map[string]string{cell: want + " " + names[0]})
		}
	}
}

func TestAnEndingIsNoTypoWhereTheDomainsValuesDifferInTheirEndings(t *testing.T) {
	names := madeUpNames(400)
	known := names
	for _, name := range names[1:] {
		known = append(known, name+"s")
	}
	cell := names[0] + "s"
	expect(t, published(t, asRows(names), kb.Settings{}), autoCorrecting(), map[string]string{cell: "Corrected " + names[0]})
	expect(t, published(t, asRows(known), kb.Settings{}), autoCorrecting(), map[string]string{cell: "Suggested " + names[0]})
}

func TestAnotherSpellingOfARefusedValueIsNotCorrected(t *testing.T) {
	c := published(t, "Atlantic City,0,\nAtlantis City,2,\n", kb.Settings{})
	expect(t, c, autoCorrecting(), map[string]string{
		"Atlantis City!": "Suggested Atlantic City", "Atlnatic City": "Corrected Atlantic City",
	})
}

func TestAPlaceholderGetsNoSuggestion(t *testing.T) {
	c := published(t, "Leandro N. Alem,0,\nNome,0,\nUnknown Valley,0,\nNulles,0,\n", kb.Settings{})
	for _, cell := range []string{"N/A", "n.a.", "none", "(unknown)", "NULL"} {
		expect(t, c, autoCorrecting(), map[string]string{cell: "New " + cell})
	}
}

func TestLooseDiscoveryGroupsWhatOnlyResembles(t *testing.T) {
	cells := []string{"Harbor Light Supply", "Harbor Light Supply Company", "Stud & Racing Secretary", "Sr. Secretary"}
	for _, c := range []struct {
		loose    bool
		minScore float64
		groups   int
	}{{false, 0, 4}, {true, 0.9, 4}} {
		r := request()
		r.Loose, r.MinScore = c.loose, c.minScore
		if out, found := discovered(t, nil, r, cells...); found.Groups != c.groups {
			t.Errorf("%+v: %s", c, out)
		}
	}
	r := request()
	r.Loose = true
	out, _ := discovered(t, nil, r, cells...)
	says(t, out, "Harbor Light Supply Company,2,Harbor Light Supply")
}

func TestDiscoveryNeedsEvidenceForATypoInAShortWord(t *testing.T) {
	for count, groups := range map[int]int{1: 2, 5: 1} {
		cells := append(strings.Fields(strings.Repeat("Berlin ", count)), "Berlni")
		if out, found := discovered(t, nil, request(), cells...); found.Groups != groups {
			t.Error(fmt.Sprint(count, out))
		}
	}
}
