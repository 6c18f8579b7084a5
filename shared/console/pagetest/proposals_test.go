package pagetest

import (
	"testing"
)

func (s *site) cleansing(content string) *person {
	s.Helper()
	s.imported("City", cities)
	return s.steward("Geo", "Cleanse").upload(commas("customers", content)).follow("Cleanse the file", "Go through those of City")
}

func (s *site) discovering() *person {
	s.Helper()
	s.imported("Firm", "Value\nAcme\n")
	p := s.steward("Geo", "Discover").upload(commas("orders", "Firm\nHarbor Light Supply\nHarbor Light Supply\nHarbor-Light Supply\n"))
	return p.columns("Discover").choose("For the domain", "Firm").follow("Group the spellings")
}

func TestALeaderThatIsTypedInCleanseIsAskedAbout(t *testing.T) {
	s := newSite(t)
	p := s.cleansing("City\nBombay\nUlm\n").fill("The leading value of Bombay", "Mumbia").decide("Ulm", "Correct")
	p.follow("Save to the draft").sees("There is no value Mumbia")
	s.draftHas("City", citiesAsStored)
	p.tick("Use Mumbai").follow("Save with this answer")
	s.draftHas("City", "Bombay,2,Mumbai "+citiesAsStored+" Ulm,0,")
}

func TestASkippedLeaderIsNotAddedUnasked(t *testing.T) {
	s := newSite(t)
	p := s.discovering().decide("Harbor Light Supply", "Skip", "Harbor-Light Supply", "Synonym of").follow("Save to the draft")
	p.sees("There is no value Harbor Light Supply")
	s.draftHas("Firm", "Acme,0,")
}

func TestAGroupFollowsItsLeader(t *testing.T) {
	s := newSite(t)
	s.discovering().fill("The leading value of Harbor Light Supply", "Acme").follow("Accept all", "Save to the draft")
	s.draftHas("Firm", "Acme,0, Harbor Light Supply,2,Acme Harbor-Light Supply,2,Acme")
}

func TestAcceptingAllChangesOnlyWhatIsUndecided(t *testing.T) {
	s := newSite(t)
	p := s.cleansing("City\nNwe York\nMumbay\nn/a\nUlm\n").decide("n/a", "Invalid", "Mumbay", "Skip")
	p.follow("Accept all")
	s.draftHas("City", citiesAsStored)
	p.follow("Save to the draft")
	s.draftHas("City", "Bonn,0, Cologne,2,Köln Köln,0, Mumbai,0, n/a,2, New York,0, Nwe York,2,New York NYC,2,New York Ulm,0,")
}

func TestEnterAfterASynonymGoesToTheNextRow(t *testing.T) {
	s := newSite(t)
	p := s.cleansing("City\nGotham\nGotham\nUlm\n").fill("The leading value of Gotham", "New York")
	p.enterIn("The leading value of Gotham")
	s.draftHas("City", citiesAsStored)
	if p.holds("The leading value of Gotham", "New York"); !has(p.named("choice.1"), "autofocus") {
		p.fail("the next row does not get the focus")
	}
}

func TestTheSuggestionsForACompositeAreReviewed(t *testing.T) {
	s := newSite(t)
	s.withPlaces()
	p := s.steward("Geo", "Cleanse").upload(commas("people", "Town,St\nBoulder,CO\nChicago,TX\n"))
	p.columns("City, as a part of Place", "State, as a part of Place").follow("Cleanse the file")
	p.sees("1 Suggested", "1 combination that it does not list").follow("Go through those of Place")
	p.sees("Chicago | TX 1 cell · cleansing suggested Chicago | IL").decide("Chicago | TX", "Correct")
	p.follow("Save to the draft", "Cleanse again").misses("1 Suggested")
}

func TestProposalsFollowTheDomainThatTheyHaveMade(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "Discover").upload(commas("orders", "Firm\nAcme\nAcme\nZenith\n")).columns("Discover")
	p.fill("Name of the new domain", "Firm").follow("Group the spellings")
	proposals := p.inAnotherTab()
	p.decide("Acme", "Correct").follow("Save to the draft")
	s.rename("Firm", "Company")
	proposals.reload()
	proposals.sees("Values for Company").decide("Zenith", "Correct").follow("Save to the draft")
	s.draftHas("Company", "Acme,0, Zenith,0,")
}

func TestProposalsForANewDomainStayOutOfSomeoneElses(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "Discover").upload(commas("orders", "Firm\nAcme\n")).columns("Discover")
	p.fill("Name of the new domain", "Firm").follow("Group the spellings", "Accept all")
	s.imported("Firm", "Value\nZenith\n")
	p.follow("Save to the draft").sees("another domain the name")
	s.draftHas("Firm", "Zenith,0,")
}
