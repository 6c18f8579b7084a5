package pagetest

import "testing"

func TestARefusedSuggestionDoesNotComeBack(t *testing.T) {
	s := newSite(t)
	p := s.cleansing("City\nMumbay\nNwe York\n").decide("Mumbay", "Dismiss", "Nwe York", "Skip")
	again := p.inAnotherTab()
	p.follow("Save to the draft").sees("Saved in the draft").follow("Cleanse again").sees("1 Suggested 1 New")
	p.follow("Go through those of City").sees("Nwe York").misses("Mumbay")
	again.reload()
	again.sees("In the draft: Dismissed")
	s.draftHas("City", citiesAsStored)

	s.steward("Geo", "Review").sees("1 dismissed", "Mumbay City Dismissed")
	s.publish()
	p = s.steward("Geo", "City", "Dismissed").fill("An unknown value", "bonn").follow("Dismiss")
	p.isRefused("An unknown value", "only an unknown value").follow("Stop dismissing Mumbay").sees("No value is dismissed")
	s.steward("Geo", "Review").sees("Mumbay City No longer dismissed")
}

func TestRewriteRulesAreTriedBeforeTheyAreSaved(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "City", "Rewrite rules").fill("Rule 1 finds", "(?i)^greater (.+) area$")
	p.fill("Rule 1 replaces it with", "$2").fill("Sample text", "Greater Bonn Area\nUlm").follow("Try them").sees("no such group")
	p.follow("Save the rules").isRefused("Rule 1 replaces it with", "no such group")
	p.fill("Rule 1 replaces it with", "$1").follow("Try them").sees("Greater Bonn Area Bonn", "Ulm Not changed")
	s.steward("Geo", "City", "Rewrite rules").holds("Rule 1 finds", "")

	stale := p.inAnotherTab()
	p.fill("Rule 2 finds", "^-$").follow("Save the rules").sees("Saved in the draft")
	stale.follow("Try them", "Save the rules").sees("Someone else has changed these settings")
	s.steward("Geo", "City", "Settings").tick("The list is open").follow("Save the settings")
	s.steward("Geo", "Review").sees("Rewrite rule 2 — “^-$” → “”", "Open list No Yes")
	p = s.steward("Geo", "Cleanse").upload(commas("orders", "City\nGreater Bonn Area\n-\nJena\n"))
	p.follow("Cleanse the file").sees("1 Correct 2 Corrected")
}

func TestRulesOfTheSettingsFileCanOnlyBeTried(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.configure("domains: {City: {rewrite: [{find: '^Greater ', replace: ''}]}}")
	p := s.steward("Geo", "City", "Rewrite rules").sees("read-only").misses("Save the rules")
	p.fill("Sample text", "Greater Ulm").follow("Try them").sees("Greater Ulm Ulm")
}

func TestACompositeTakesRulesAndOptionalFields(t *testing.T) {
	s := newSite(t)
	s.withPlaces()
	s.steward("Geo", "Place", "Settings").tick("State").follow("Save the settings")
	rules := commas("rules", "City,State,Type,CorrectTo\nWindy City,IL,2,Chicago | IL\nAustin,,0,\n")
	s.steward("Geo", "Place", "Import a file").upload(rules).follow("Preview the changes", "Import into the draft")
	s.steward("Geo", "Place").sees("Windy City | IL Synonym of Chicago | IL", "Austin | Correct").misses("Not in use")

	p := s.steward("Geo", "Cleanse").upload(commas("people", "Town,St\nWindy City,IL\nChicago,TX\n"))
	p.columns("City, as a part of Place", "State, as a part of Place").follow("Cleanse the file", "Go through those of Place")
	p.follow("Accept all", "Save to the draft", "Cleanse again").misses("1 Suggested")
}
