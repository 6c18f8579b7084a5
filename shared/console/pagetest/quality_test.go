package pagetest

import (
	"io"
	"strings"
	"testing"

	"dqs/shared/cleanse"
)

// recorded is a nightly run that the console has no part in.
func (s *site) recorded(name, content string) {
	s.Helper()
	request := cleanse.Request{KnowledgeBase: "Geo", Map: []cleanse.Mapping{{Column: "City", Domain: "City"}}, Run: name, Suggest: true}
	_, err := cleanse.Run(s.Context(), s.store, request, strings.NewReader(content), io.Discard)
	s.must(err)
}

func TestARunInTheConsoleIsGatedAndRecorded(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "Quality").sees("No run is recorded").follow("Cleanse").upload(commas("customers", "City\nBonn\nUlm\n"))
	p.fill("Record the run as", "by hand").fill("Give no download if", "rows<1\r\nTown:New>0").follow("Cleanse the file")
	p.isRefused("Give no download if", "is not mapped")
	p.fill("Give no download if", "City:New>=50%").follow("Cleanse the file")
	p.sees("the share is 50% (1 of 2 rows)", "1 New").misses("Download the cleansed file")
	p.follow("Change the columns").holds("Record the run as", "by hand").fill("Give no download if", "").follow("Cleanse the file")
	p.sees("Download the cleansed file").follow("by hand")
	p.sees("Passed", "Failed its gate", "50% of the cells are Correct or Corrected, against 50% in the first of these 2 runs", "Up to 1 value")
}

func TestADecisionIsAboutTheValueThatWasShown(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.recorded("nightly", "City\nUlm\n\"two\nlines\"\nHof\n")
	p := s.steward("Geo", "Quality", "Go through those of City").decide("Hof", "Correct", "Ulm", "Dismiss")
	s.recorded("nightly", "City\nAachen\nAachen\n") // which moves every value down a row
	p.fill("The leading value of two", "Bon").follow("Save to the draft").sees("There is no value Bon").misses("Aachen")
	p.tick("Use Bonn").follow("Save with this answer").sees("Saved in the draft", "Aachen 2 cells").misses("Hof", "Ulm", "lines")
	p.decide("Aachen", "Invalid").follow("Save to the draft").sees("No value is waiting")
	p.follow("Quality").sees("No value is waiting")
}

func TestALongQueueSkipsNoValue(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.recorded("nightly", numbered("City", "%03d", 120))
	p := s.steward("Geo", "Quality").sees("51 values or more").follow("Go through those of City").decide("007", "Skip")
	for range 3 {
		p.follow("Accept all", "Save to the draft")
	}
	p.sees("007 1 cell").misses("008", "100", "Next page")
}

func TestEarlierRunsAreOnLaterPages(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.recorded("weekly", "City\nUlm\n")
	for night := range 33 {
		s.recorded("nightly", "City\nUlm\n"+strings.Repeat("Bonn\n", night))
	}
	p := s.steward("Geo", "Quality").sees("96.9% of the cells are Correct or Corrected, against 66.6% in the first of these 31 runs")
	p.follow("Next page").sees("50% of the cells are Correct or Corrected, against 0% in the first of these 2 runs")
	p.follow("weekly").sees("The columns of weekly").follow("The figures of City").sees("0 0 0 1 0 0")
}

func TestAQueueThatIsShownAgainKeepsItsCounts(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.recorded("nightly", "City\nUlm\nUlm\n")
	s.steward("Geo", "Quality", "Go through those of City").follow("Accept all").sees("Ulm 2 cells · proposed as Correct")
}
