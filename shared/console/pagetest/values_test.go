package pagetest

import (
	"strings"
	"testing"

	"dqs/shared/kb"
)

func TestALeadingValueThatDoesNotExistIsAskedAbout(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities+"Bombay,\n")
	p := s.steward("Geo", "City", "Bombay").choose("It is", "A synonym of").fill("Leading value", "Mumbia").follow("Save")
	p.sees("There is no value Mumbia, so nothing is saved yet", "Use Mumbai").misses("Saved")
	p.follow("Save with this answer").sees("There is no value Mumbia") // with no answer
	s.draftHas("City", "Bombay,0, "+citiesAsStored)
	p.tick("Use Mumbai").follow("Save with this answer").sees("Saved in the draft")
	s.draftHas("City", "Bombay,2,Mumbai "+citiesAsStored)

	p.fill("Leading value", "Zion").follow("Save").tick("Add Zion as a new Correct value").follow("Save with this answer")
	s.draftHas("City", "Bombay,2,Zion "+citiesAsStored+" Zion,0,")
}

func TestALeadingValueKeepsItsLineBreak(t *testing.T) {
	s := newSite(t)
	s.imported("City", "Value,Synonym\n\"Two\nLines\",TL\n")
	s.steward("Geo", "City", "TL").follow("Save").misses("There is no value")
	s.draftHas("City", `TL,2,"Two Lines" "Two Lines",0,`)
}

func TestRenamingAWrongValueAsksWhatTheNewOneIs(t *testing.T) {
	for answer, want := range map[string]string{
		"":      "Springfield,0, Sprngfield,2,Springfield",
		"Error": "Springfield,1, Sprngfield,1,",
	} {
		t.Run(want, func(t *testing.T) {
			s := newSite(t)
			s.imported("City", "Value,Type\nSprngfield,1\n")
			s.steward("Geo", "City", "Sprngfield").fill("Rename to", "Springfield").choose("The new value is", answer).follow("Rename")
			s.draftHas("City", want)
		})
	}
}

func TestADownloadIsNeverSilentlyEmpty(t *testing.T) {
	s := newSite(t)
	s.imported("Country", "Value\nPeru\n")
	s.imported("City", cities, held)
	p := s.steward("Geo", "City", "Download").sees("Nothing of this domain is published yet")
	if got := p.choose("Format", "CSV").follow("Download the draft").download("City.csv").rows(); got != citiesAsStored {
		t.Error(got)
	}
	p.follow("Domains", "New domain").fill("Name", "Zip").follow("Create the domain", "Download", "Download the draft")
	p.sees("has no values").misses("Your download is ready")
}

func TestANewDomainHasNothingOfTheOneThatHadItsName(t *testing.T) {
	s := newSite(t)
	s.imported("Colour", "Value\nRed\n")
	s.rename("Colour", "Hue")
	s.imported("Colour", "Value\nBlue\n", held)
	p := s.steward("Geo", "Colour").choose("From", "The published version").follow("Search")
	p.sees("No value of this domain is published").misses("Red", "Blue")
	p.follow("Download").sees("Nothing of this domain is published yet")
	p.follow("Domains", "Hue").choose("From", "The published version").follow("Search").sees("Red")
	if got := p.follow("Download").choose("Format", "CSV").follow("Download the values").download("Colour.csv").rows(); got != "Red,0," {
		t.Error(got)
	}
}

func TestAValueOfThePublishedListShowsItsPublishedState(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.imported("City", "Value,Type\nBonn,1\n", held, kb.Settings{Mode: kb.Update})
	p := s.steward("Geo", "City").choose("From", "The published version").follow("Search", "Bonn")
	p.sees("Bonn Correct", "This is how version 1 has it, and the draft has it otherwise").misses("Change it", "Error")
	p.follow("Open it in the draft").sees("Bonn Error", "Change it")
}

func (s *site) withPlaces() {
	s.imported("City", "Value\nBoulder\nChicago\nAustin\nDallas\n")
	s.imported("State", "Value\nCO\nIL\nTX\n")
	s.imported("Place", "City,State\nChicago,IL\nAustin,TX\nDallas,TX\nBoulder,CO\n", kb.Settings{Fields: kb.Words{"City", "State"}})
}

func TestCombinationsFollowARenameAndAreListedBeforeARemoval(t *testing.T) {
	s := newSite(t)
	s.withPlaces()
	p := s.steward("Geo", "State", "TX").fill("Rename to", "Texas").tick("Keep the old text").follow("Rename")
	s.draftHas("Place", "Austin,Texas Boulder,CO Chicago,IL Dallas,Texas")
	p.follow("Remove…").sees("These combinations of Place would no longer work", "Austin | Texas", "Dallas | Texas")
	s.draftHas("State", "CO,0, IL,0, Texas,0,")
	p.follow("Remove")
	s.draftHas("Place", "Boulder,CO Chicago,IL")
}

func TestACombinationThatHasLostAMemberSaysSo(t *testing.T) {
	s := newSite(t)
	s.withPlaces()
	s.imported("State", "Value\nCO\n", kb.Settings{Mode: kb.Remove})
	s.steward("Geo", "Place").sees("Boulder | CO Not in use CO is no longer a value", "Chicago | IL Correct")
}

func TestAListSaysWhereItIsAndKeepsItsSearch(t *testing.T) {
	s := newSite(t)
	s.imported("City", numbered("Value\nBonn", "Place %03d", 120))
	p := s.steward("Geo", "City").sees("1–50 of 121").fill("Search", "pla").follow("Search").sees("1–50 of 120")
	p.follow("Next page", "Next page").sees("101–120 of 120", "Place 119").misses("Next page")
	p.follow("Previous page").sees("51–100 of 120", "Place 050").follow("Place 077", "City")
	p.sees("51–100 of 120").holds("Search", "pla").follow("Previous page").sees("1–50 of 120").misses("Previous page", "Bonn")
}

func TestSeveralValuesAreAddedAtOnce(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "City").fill("New value", "Ulm\r\nNYC\r\n").follow("Add").isRefused("New value", "already a synonym")
	s.draftHas("City", citiesAsStored)
	p.fill("New value", "Ulm\r\n\r\nZell\r\n").follow("Add", "Review").sees("1 import or edit")
	s.draftHas("City", citiesAsStored+" Ulm,0, Zell,0,")
}

func TestNumbersAreListedByTheirSize(t *testing.T) {
	s := newSite(t)
	s.imported("Size", numbered("Value\n-5\n-40\n1000", "%d", 60), kb.Settings{DataType: kb.Integer})
	p := s.steward("Geo", "Size").sees("-40 Correct -5 Correct 0 Correct 1 Correct 2 Correct", "9 Correct 10 Correct")
	p.follow("Next page").sees("48 Correct 49 Correct", "59 Correct 1000 Correct").misses("47 Correct")
}

func TestSearchGoesByTheDomainsDefinition(t *testing.T) {
	s := newSite(t)
	s.imported("City", "Value\nSão Paulo\nSalem\n", kb.Settings{Ignore: kb.Words{"accents"}})
	s.imported("Town", "Value\nSão Paulo\n")
	s.imported("Day", "Value\n2024-03-25\n2024-04-01\n", kb.Settings{DataType: kb.Date})
	p := s.steward("Geo", "City").fill("Search", "Sao").follow("Search").sees("São Paulo", "1 value fits").misses("Salem")
	p.follow("Domains", "Town").fill("Search", "Sao").follow("Search").sees("No value fits")
	p.follow("Domains", "Day").fill("Search", "25.3.2024").follow("Search").sees("2024-03-25").misses("2024-04-01")
}

func TestALeadingValuesHistoryHasItsSynonymsAndMerges(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "City", "Bonn").fill("Merge into", "Köln").follow("Merge", "Open the leading value")
	p.sees("Synonyms Bonn Not published Cologne New synonym", `Got 1 synonym: "Bonn" Merge "Bonn" into "Köln"`, `Got 1 synonym: "Cologne"`)
	s.publish()
	p.reload()
	p.misses("Not published")
}

func TestAnEditThatChangesNothingLeavesNothingToReview(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities, kb.Settings{Pin: new(true)})
	p := s.steward("Geo", "City", "Bonn").follow("Save").sees("Nothing needed changing")
	p.follow("Rename").isRefused("Rename to", "already has that text")
	p.follow("City", "Settings", "Save the settings").sees("Nothing needed changing")
	p.follow("Review").sees("Nothing is waiting")
}

func TestSettingsThatNoImportHasAppliedAreShownAndOffered(t *testing.T) {
	s := newSite(t)
	s.imported("Zip", "Value\n53111\nnone\n")
	s.configure(`domains: {Zip: {rules: {pattern: '\d{5}'}}}`)
	p := s.steward("Geo", "Zip", "Settings").holds("Pattern", `\d{5}`).sees("not applied yet")
	p.follow("Apply them now").misses("not applied yet").sees("1 value breaks the rules", "none")
	p.follow("Values").fill("New value", "123").follow("Add").isRefused("New value", "does not match")
}

func TestTighteningARuleListsWhatBreaksIt(t *testing.T) {
	s := newSite(t)
	s.imported("Zip", "Value\n53111\n123\nnone\n")
	p := s.steward("Geo", "Zip", "Settings").fill("Pattern", `\d{5} `).follow("Save the settings")
	p.holds("Pattern", `\d{5}`).sees("2 values break the rules").follow("List all that break the rules").sees("123", "none")
	if strings.Contains(textOf(p.page), "53111") {
		p.fail("a value that keeps the rules is listed")
	}
}

func TestADomainInUseOffersNoDeletion(t *testing.T) {
	s := newSite(t)
	s.withPlaces()
	p := s.steward("Geo", "State", "Settings").sees("It cannot be deleted while these use it: Place").misses("Delete the domain")
	p.follow("Place", "Delete the domain…", "Delete the domain", "State", "Settings").sees("Delete the domain")
}

func TestAWrongNumberIsRenamedToOneValue(t *testing.T) {
	s := newSite(t)
	s.imported("Price", "Value,Type\n1o.5o,1\n", kb.Settings{DataType: kb.Decimal})
	s.steward("Geo", "Price", "1o.5o").fill("Rename to", "10.50").tick("Keep the old text").follow("Rename").sees("10.5 Correct")
	s.draftHas("Price", "10.5,0,")
}

func TestADiscardedCompositeLeavesNoListOfText(t *testing.T) {
	s := newSite(t)
	s.withPlaces()
	p := s.steward("Geo")
	for range 2 {
		p.follow("New domain").fill("Name", "Route").choose("Type", "Combinations", "Field 1", "City", "Field 2", "State")
		p.follow("Create the domain", "Domains").sees("Route Composite")
		p.follow("Review", "Discard the draft…", "Discard", "Domains").misses("Route")
	}
}

func TestABoundWithACommaIsRefused(t *testing.T) {
	s := newSite(t)
	s.imported("Price", "Value\n1000\n", kb.Settings{DataType: kb.Decimal})
	p := s.steward("Geo", "Price", "Settings").fill("Highest value", "1,500").follow("Save the settings")
	p.isRefused("Highest value", "without a comma").fill("Highest value", "1.5").follow("Save the settings").sees("1 value breaks the rules")
}
