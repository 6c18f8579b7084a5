//go:build browser

package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/testkit"
	"dqs/shared/testkit/browser"
)

func TestANewcomerPublishesTheSample(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		b := s.steward()
		b.Sees("Welcome")
		b.Follow("Try it with sample data")
		b.Sees("Needs review", "cities.csv", "nightly", "always")
		s.has("City", "")
		b.Follow("Publish the draft")
		b.Sees("The new version is published", "Version 1")
		b.Follow("Domains", "Country")
		b.Sees("Holland Synonym of Netherlands")
	})
}

func TestSeeingWhereThingsStand(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		s.load("City", cities)
		s.load("City", "Value\nHof\nJena\n")
		s.load("City", "Value\nUlm\n", "--mode", "remove")
		s.load("City", "Value,Type\nRom,7\n")
		s.load("Country", "Value,Type\nPeru,0\nMali,9\n", "--on-error", "redirect")
		b := s.steward()
		b.Sees("Geo", "version 3", "1 import failed", "1 import or edit to review")
		b.Follow("Geo")
		b.Sees("City Text 7 7", "Country Text 0 1", "Waiting for review", "1 row was rejected", "Failed since the last version", `"7" is not a type`)
		b.Follow("City", "History")
		b.Sees("From 6 in version 1 to 7 values in version 3")
		if heights := browser.Evaluate[string](b, `[...document.querySelectorAll(".chart rect")].map((r) => r.getAttribute("height")).join()`); heights != "75.00,100.00,87.50" {
			t.Errorf("the bars are %s high", heights)
		}
	})
}

func TestSearchingFilteringAndPaging(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		many := cities
		for i := range 120 {
			many += fmt.Sprintf("Place %03d,\n", i)
		}
		s.load("City", many)
		b := s.steward("Geo", "City", "Next page")
		b.Sees("Place 045", "Place 094")
		copied := b.Address()
		b.Follow("Next page")
		b.Sees("Place 119", "Ulm")
		b.Misses("Next page")
		b.Back()
		b.Sees("Place 045")

		b.Fill("Search", "york")
		b.Follow("Search")
		b.Sees("No value fits")
		b.Follow("Search inside values too")
		b.Sees("New York")
		b.Fill("Search", "")
		b.Choose("Show", "Synonyms")
		b.Follow("Search")
		b.Sees("Cologne Synonym of Köln", "NYC")
		b.Misses("Bonn")

		other := s.steward()
		other.Open(copied)
		other.Sees("Place 045", "Place 094")
	})
}

func TestEveryEditOfAValue(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		s.load("City", cities)
		b := s.steward("Geo", "City")
		b.Press("Add values")
		b.Fill("New value", "nyc")
		b.Follow("Add")
		b.Sees(`"NYC" is already a synonym of "New York"`)
		b.Fill("New value", "Bombay")
		b.Follow("Add")
		b.Sees("Saved in the draft", "Pinned")

		b.Fill("New synonym", "BOM")
		b.Follow("Add synonym")
		b.Fill("Rename to", "Mumbai")
		b.Follow("Rename")
		b.Sees("Synonyms BOM Not published Bombay Not published", `Rename "Bombay" to "Mumbai"`)
		b.Choose("It is", "Error")
		b.Follow("Save")
		b.Sees(`"Mumbai" must stay Correct`)
		b.Follow("Unpin")
		b.Misses("Unpin Remove")

		b.Follow("City", "Bonn")
		b.Fill("Merge into", "köln")
		b.Follow("Merge")
		b.Sees("Synonym of Köln", "Added as Correct", "In version 1")
		b.Choose("It is", "Invalid")
		b.Follow("Save", "City", "New York", "Remove…")
		b.Sees("Remove 2 values?", "NYC")
		b.Follow("Remove")
		b.Sees("The draft does not have this value")

		s.has("City", "BOM,2,Mumbai Bombay,2,Mumbai Bonn,2, Cologne,2,Köln Köln,0, Mumbai,0, Ulm,0,", "--draft")
		s.has("City", "Bonn,0, Cologne,2,Köln Köln,0, New York,0, NYC,2,New York Ulm,0,")
	})
}

func TestEditingSeveralValuesAtOnce(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		s.load("City", cities+"Hof,\nJena,\n")
		b := s.steward("Geo", "City")
		b.Tick("Tick Bonn", "Tick Köln", "Tick Ulm")
		b.Fill("Their leading value", "Nowhere")
		b.Follow("Apply")
		b.Sees(`no value "Nowhere"`)
		b.Fill("Their leading value", "Ulm") // with the ticks still there
		b.Follow("Apply")
		b.Tick("Tick New York", "Tick NYC", "Tick Hof")
		b.Choose("With the ticked values", "Mark them Invalid")
		b.Follow("Apply")
		b.Tick("Tick Jena", "Tick Hof")
		b.Choose("With the ticked values", "Remove")
		b.Follow("Apply", "Remove")
		s.has("City", "Bonn,2,Ulm Cologne,2,Ulm Köln,2,Ulm New York,2, NYC,2, Ulm,0,", "--draft")

		b.Tick("Tick all on this page")
		b.Choose("With the ticked values", "Unpin")
		b.Follow("Apply")
		b.Sees("Synonym of Ulm New York Invalid NYC Invalid Ulm Correct")
	})
}

func TestCreatingDefiningRenamingAndDeletingADomain(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		s.load("City", cities)
		b := s.steward("Geo", "New domain")
		b.Fill("Name", "city")
		b.Follow("Create the domain")
		b.Sees(`already a domain "City"`)
		b.Fill("Name", "Zip")
		b.Follow("Create the domain", "Settings")
		b.Fill("Pattern", "(")
		b.Follow("Save the settings")
		b.Sees("not a regular expression")
		b.Fill("Pattern", `\d{5}`)
		b.Follow("Save the settings", "Values")
		b.Fill("New value", "123")
		b.Follow("Add")
		b.Sees("does not match")
		if typed := b.Field("New value"); typed != "123" {
			t.Errorf("the field has %q", typed)
		}

		b.Follow("Settings")
		b.Fill("Name", "PostCode")
		b.Follow("Rename", "Domains", "City", "Settings", "Delete the domain…")
		b.Sees("Its 6 values go")
		b.Follow("Delete the domain")
		b.Sees("Deleted in the draft")
		b.Follow("Review the draft")
		b.Sees("Name Zip PostCode", `Pattern — \d{5}`, "The domain In use Deleted")
	})
}

func TestWhatTheSettingsFileSetsIsReadOnly(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "geo.yaml"), []byte("domains: {City: {value: Town, rules: {max_length: 9}}}"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := serve(t, testkit.SQLite(t), "--config", folder)
	s.load("City", "Town\nBonn\n", "--config", filepath.Join(folder, "geo.yaml"))
	b := s.steward("Geo", "City", "Settings")
	b.Sees("read-only: the settings file config/Geo.yaml")
	browser.Evaluate[bool](b, `document.querySelectorAll("[disabled]").forEach((f) => f.disabled = false); true`)
	b.Fill("Longest length", "99")
	b.Follow("Save the settings")
	b.Sees("Nothing needed changing")

	b.Follow("Import a file")
	b.Attach("File", "towns.csv", []byte("Id,Town\n1,Ulm\n"))
	b.Follow("Continue", "Preview the changes")
	b.Sees("Ulm Not there Correct")
}

func TestDownloadingInEachFormat(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	b := s.steward("Geo", "City", "Download")
	for label, extension := range map[string]string{"Excel": ".xlsx", "CSV": ".csv", "Tab": ".tsv", "JSON": ".jsonl", "Parquet": ".parquet"} {
		b.Choose("Format", label)
		b.Follow("Download the values")
		name, content := b.Downloaded("City" + extension)
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		s.dqs("", "import", path, "--domain", label, "--create")
		s.has(label, "Bonn,0, Cologne,2,Köln Köln,0, New York,0, NYC,2,New York Ulm,0,")
		b.Back()
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const domain = `<b>a&b?#%2F"'`
	hostile := `<img src=x onerror=alert(1)>"'&amp; ` + strings.Repeat("W", 300)
	s := serve(t, testkit.SQLite(t))
	s.load(domain, "Value,Synonym\n\""+strings.ReplaceAll(hostile, `"`, `""`)+"\",\"two\nlines\"\n=1+1,\n")
	b := s.steward("Geo", domain, "two lines")
	b.Choose("It is", "Error")
	b.Follow("Save", domain, hostile)
	b.Sees(hostile)
	b.Follow("Review")
	b.Fill("Note for the history", "</p><script>alert(1)</script>")
	b.Follow("Publish the draft")
	b.Sees("</p><script>alert(1)</script>")
	b.Follow("Version 1")
	b.Sees(hostile)
	b.Follow("Domains", domain, "Download")
	b.Choose("Format", "CSV")
	b.Follow("Download the values")
	if _, content := b.Downloaded(".csv"); !strings.Contains(content, "'=1+1,0") || !strings.Contains(content, "\"two\nlines\",1,") {
		t.Error(content)
	}
}

func TestTheKeyboardIsEnough(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	b := s.steward()
	tabTo := func(text string) {
		t.Helper()
		for range 60 {
			b.Type("\t")
			if strings.HasPrefix(browser.Evaluate[string](b, `person.words(document.activeElement.labels?.[0] ?? document.activeElement)`), text) {
				return
			}
		}
		t.Fatalf("no tab reaches %q", text)
	}
	for _, step := range [][2]string{{"Geo"}, {"City"}, {"Ulm"}, {"New synonym", "UL"}, {"Review"}, {"Note for", "typed"}} {
		tabTo(step[0])
		b.Leaving(func() { b.Type(step[1] + "\r") })
	}
	s.has("City", "Bonn,0, Cologne,2,Köln Köln,0, New York,0, NYC,2,New York UL,2,Ulm Ulm,0,")
}

func TestTheAccessibilityCheckSeesAFault(t *testing.T) {
	b := serve(t, testkit.SQLite(t)).steward()
	browser.Evaluate[bool](b, `document.querySelector("main").append(document.createElement("input")); true`)
	if len(b.Violations()) == 0 {
		t.Error("a field with no label passes")
	}
}
