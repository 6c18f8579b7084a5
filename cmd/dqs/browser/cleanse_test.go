//go:build browser

package browser

import (
	"strings"
	"testing"

	"dqs/shared/testkit"
)

func TestAMessyFileGoesThroughReviewToACleanerDownload(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		s.load("City", cities)
		b := s.steward("Geo", "Cleanse")
		b.Attach("File", "customers.csv", []byte("Id,City\n1,Nwe York\n2,NYC\n3,Bergen\n4,Nwe York\n5,Bergen\n6,n/a\n7,Nwe York\n8,Bonn\n9,Gotham\n10,Zzz\n"))
		b.Follow("Continue", "Cleanse the file")
		b.Sees("1 Correct 1 Corrected 3 Suggested 5 New 0 Invalid", "5 values that it did not know")
		b.Follow("Go through those of City")
		b.Sees("Nwe York 3 cells · proposed as a synonym of New York (0.875)")
		// Nwe York, Bergen, Gotham, n/a and Zzz; then back to Gotham.
		b.Type("yylinkksnew york\r")
		b.Sees("Values for City") // Enter in the field has only moved on
		b.Leaving(func() { b.Type("\r") })
		b.Sees("Saved in the draft")
		b.Follow("Cleanse again")
		b.Sees("3 Correct 5 Corrected 0 Suggested 1 New 1 Invalid")
		if dismissed := s.dqs("", "value", "dismissed", "--domain", "City", "--draft"); dismissed != "\"Zzz\"\n" {
			t.Error(dismissed)
		}
		b.Press("Download the cleansed file")
		if _, content := b.Downloaded("customers cleansed.csv"); !strings.Contains(content, "9,Gotham,New York,Corrected") {
			t.Error(content)
		}
		if shown := s.dqs("", "value", "show", "Bergen", "--domain", "City", "--draft"); !strings.Contains(shown, "pinned") {
			t.Error(shown)
		}
		s.has("City", "Bonn,0, Cologne,2,Köln Köln,0, New York,0, NYC,2,New York Ulm,0,")
	})
}

func TestDiscoveredGroupsBecomeANewDomain(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	b := s.steward("Geo", "Discover")
	b.Attach("File", "orders.csv", []byte("Id,Firm\n1,Harbor Light Supply\n2,Harbor Light Supply\n3,Harbor-Light Suply\n4,Monsoon Textiles\n5,\"Textiles, Monsoon\"\n6,tbd\n"))
	b.Follow("Continue")
	b.Choose("Firm", "Discover")
	b.Fill("Name of the new domain", "Company")
	b.Follow("Group the spellings")
	b.Leaving(func() { b.Type("yyl\r") })
	s.has("Company", `Harbor Light Supply,0, Harbor-Light Suply,2,Harbor Light Supply Monsoon Textiles,0, "Textiles, Monsoon",2,Monsoon Textiles`, "--draft")
}

func TestDefiningTermsAndACompositeAndCleansingWithThem(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", "Value\nSaint Paul\nChicago\nAustin\nDallas\n")
	s.load("State", "Value\nMN\nIL\nTX\n")
	s.load("Words", "Value,Synonym\nSaint,St\n")
	b := s.steward("Geo", "City", "Settings")
	b.Tick("Ignore punctuation")
	b.Press("Terms")
	b.Tick("Words")
	b.Follow("Save the settings", "Domains", "New domain")
	b.Fill("Name", "Place")
	b.Choose("Type", "Combinations")
	b.Choose("Field 1", "City")
	b.Choose("Field 2", "State")
	b.Follow("Create the domain", "Import a file")
	b.Attach("File", "places.csv", []byte("State,City\nMN,Saint Paul\nIL,Chicago\nTX,Austin\nTX,Dallas\n"))
	b.Follow("Continue", "Preview the changes", "Import into the draft", "Review the draft")
	b.Sees("Ignores — punctuation", "Terms — Words", "Fields — City, State", "Chicago | IL")

	b.Follow("Domains", "Words", "Settings")
	b.Sees("It cannot be deleted while these use it: City")
	b.Follow("Cleanse")
	b.Attach("File", "people.csv", []byte("Town,St\nSt. Paul,MN\nChicago,TX\n"))
	b.Follow("Continue")
	b.Choose("Town", "City, as a part of Place")
	b.Choose("St", "State, as a part of Place")
	b.Follow("Cleanse the file")
	b.Sees("St 1 Correct 0 Corrected 1 Suggested", "Town 1 Correct 1 Corrected")
}

func TestAcceptingAGroupByKeyLeavesWhatIsDecided(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	b := s.steward("Geo", "Discover")
	b.Attach("File", "orders.csv", []byte("Firm\nHarbor Light\nHarbor Light\nHarbor Light\nHarbor-Light\nHarbor-Light\nHarborLight\n"))
	b.Follow("Continue")
	b.Choose("Firm", "Discover")
	b.Fill("Name of the new domain", "Company")
	b.Follow("Group the spellings")
	b.Leaving(func() { b.Type("jikky\r") })
	s.has("Company", "Harbor Light,0, Harbor-Light,2, HarborLight,2,Harbor Light", "--draft")
}

func TestRewriteRulesAreTriedAsTheyAreTyped(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	b := s.steward("Geo", "City", "Rewrite rules")
	b.Fill("Sample text", "Greater Bonn Area")
	b.Fill("Rule 1 finds", "^Greater (.+ Area$")
	b.AwaitText("is not closed")
	b.Fill("Rule 1 finds", "^Greater (.+) Area$")
	b.Fill("Rule 1 replaces it with", "<$1>")
	b.AwaitText("Greater Bonn Area <Bonn>")
	b.Follow("Save the rules")
	b.Sees("Saved in the draft")
	b.Follow("Dismissed")
	b.Fill("An unknown value", "Bonnn")
	b.Follow("Dismiss", "Review")
	b.Sees("Bonnn City Dismissed", "Rewrite rule 1")
}
