package pagetest

import (
	"strings"
	"testing"

	"dqs/shared/kb"
)

func TestOnlyWhatCanBeDiscardedIsOffered(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.imported("City", "Value\nUlm\n", held)
	p := s.steward("Geo", "Import").upload(commas("later", "Value,Synonym\nUlm,UL\n"))
	p.follow("Preview the changes", "Import into the draft", "Review", "City.csv").misses("Discard…")
	p.follow("See which").sees("These later changes build on it", "later.csv").follow("later.csv", "Discard…", "Discard")
	p.follow("City.csv", "Discard…", "Discard").sees("Nothing is waiting")
}

func TestThePublishNoteIsKeptWhenThePageIsTurned(t *testing.T) {
	s := newSite(t)
	s.imported("City", numbered("Value", "Place %03d", 70), held)
	p := s.steward("Geo", "Review").fill("Note for the history", "checked & fine").follow("Next page")
	p.sees("Place 069").holds("Note for the history", "checked & fine").follow("Publish the draft").sees("checked & fine")
}

func TestTheNoticeOfAConflictIsAWarning(t *testing.T) {
	s := newSite(t)
	s.imported("City", numbered("Value", "Place %03d", 70), held)
	p := s.steward("Geo", "Review")
	s.imported("City", "Value\nUlm\n", held)
	if notice := p.follow("Next page").find(p.page, "The draft has changed", "p"); valueOf(notice, "class") != "note warn" {
		p.fail("the notice is a %s", valueOf(notice, "class"))
	}
}

func TestTypingOutlastsASession(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities, kb.Settings{Publish: kb.Never})
	p := s.steward("Geo", "Review").fill("Note for the history", "all checked")
	p.inAnotherTab().follow("Sign out")
	p.follow("Publish the draft").sees("You are not signed in", "What you typed is kept")
	p.inAnotherTab().open(s.console.Load().Entrance())
	p.follow("Send it again").sees("The new version is published", "all checked")
}

func TestPublishingTwiceMakesOneVersion(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities, held)
	p := s.steward("Geo", "Review")
	p.inAnotherTab().follow("Publish the draft")
	p.follow("Publish the draft").sees("has published or discarded the draft meanwhile")
	if versions := strings.Count(textOf(p.follow("Versions").page), "Version "); versions != 1 {
		p.fail("there are %d versions", versions)
	}
}
