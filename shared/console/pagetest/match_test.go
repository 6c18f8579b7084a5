package pagetest

import (
	"slices"
	"strings"
	"testing"

	"dqs/shared/kb"
)

func TestMatchingPreselectsOnlyWhatAPolicyCompares(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "Match").upload(commas("suppliers", suppliers)).holds("City", "Not compared")
	p.follow("Find the duplicates").isRefused("Company", "tell one thing from another")

	s.imported("Company", "Value\nAcme\n")
	s.define("matching: {Firms: [{fields: {Company: {similar: 100}}}]}")
	p.reload()
	p.choose("Weights", "The policy Firms").follow("Use these weights").holds("Company", "Compare as Company")
	if options := slices.Collect(elements(p.named("column.1"), "option")); len(options) != 2 {
		p.fail("a column has %d options", len(options))
	}
	p.holds("City", "Not compared").follow("Find the duplicates").sees("by the policy Firms", "Groups 2")
}

func TestTheRestOfAGroupIsGroupedAgain(t *testing.T) {
	s := newSite(t)
	s.imported("Company", "Value\nAcme\n")
	s.imported("Street", "Value\nMain Street\n")
	s.define("matching: {People: [{min_score: 85, fields: {Company: {similar: 60}, Street: {exact: 40}}}]}")
	p := s.steward("Geo", "Match").upload(commas("people", "Company,Street\nMarta Lane,1 Quay\nMaria Lane,1 Quay\nMario Lang,1 Quay\n"))
	p.choose("Weights", "The policy People").follow("Use these weights", "Find the duplicates").sees("Groups 1 Rows in a group 3")
	p.tick("Row 2").follow("Group again").sees("Groups 0 Rows in a group 0 Taken out 1", "Now on its own")
	p.choose("Download", "One row of each group: the first").follow("Prepare the download")
	if got := companiesIn(p.download("people survivors")); got != "Marta Maria Mario" {
		t.Error(got)
	}
	p.follow("Back to the groups").tick("Row 2").follow("Group again").sees("Groups 1 Rows in a group 3").misses("Taken out")
}

func TestMatchingTakesEverySeparator(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	for _, separator := range ";\t|" {
		p := s.steward("Geo", "Match").upload(separatedBy(separator)("suppliers", suppliers)).columns("Compare", "Compare as City")
		p.follow("Find the duplicates").sees("Groups 2", "Harbor Light Supply NYC")
	}
}

func TestTheDownloadIsTheResultThatWasReviewed(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.imported("Company", "Value\nAcme\n")
	s.define("matching: {Firms: [{fields: {Company: {exact: 100}, City: {prerequisite: true}}}]}")
	p := s.steward("Geo", "Match").upload(commas("suppliers", suppliers)).choose("Weights", "The policy Firms")
	p.follow("Use these weights", "Find the duplicates").tick("Row 4").choose("Download", "One row of each group: the first")
	s.imported("City", "Value\nNYC\n", held, kb.Settings{Mode: kb.Remove}) // by which the first group was found
	s.publish()
	if got := companiesIn(p.follow("Prepare the download").download("suppliers")); got != "Harbor Monsoon Monsoon Quartz" {
		t.Error(got)
	}
}

func TestAPolicyIsShownAsOne(t *testing.T) {
	s := newSite(t)
	s.imported("Company", "Value\nAcme\n")
	p := s.steward("Geo", "Match", "New policy").fill("Name of the policy", "Suppliers").choose("Domain 1.1", "Company")
	p.fill("Weight 1.1", "100").follow("Save the policy").fill("Least score of rule 1", "90").follow("Save the policy")
	s.imported("Company", "Value\nZenith\n", held)
	for _, links := range [][]string{{"Review"}, {"Matching policy Suppliers"}, {"Domains"}, {"Review", "Publish the draft"}, {"Version 2"}} {
		p.follow(links...).sees("Matching policy Suppliers").misses("matching/")
	}
}

func TestChoosingAPolicyKeepsTheColumnsThatFitIt(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	s.imported("Firm", "Value\nAcme\n")
	s.define("matching: {Firms: [{fields: {Firm: {similar: 100}}}]}")
	p := s.steward("Geo", "Match").upload(commas("suppliers", suppliers)).choose("Weights", "The policy Firms")
	p.columns("Compare as Firm", "Compare as City").follow("Find the duplicates").isRefused("City", `compares only "Firm"`)
	p.holds("Company", "Compare as Firm").follow("Find the duplicates").sees("by the policy Firms", "Groups 2")
}

const twins = `First,Last,Born,Street
Oona,Virtanen,1971-03-09,4 Tollgate Rise
Oona,Virtanen,1971-03-09,4 Tollgate Rise
Ruth,Bellamy,1983-10-12,17 Copper Road
Hugo,Bellamy,1983-10-12,17 Copper Road
Wen,Zhao,1990-07-21,N/A
Ines,Carvalho,1964-12-30,6 Linnet Walk
`

func TestGroupsThatDisagreeComeFirstAndCanBeKeptApart(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "Match").upload(commas("people", twins)).columns("Compare", "Compare", "Compare", "Compare")
	p.follow("Find the duplicates").sees("Groups that disagree 1", "Street Row 3 First of 2 Disagrees in First Ruth", "tick “Must agree”", "N/A")
	p.misses("--must-agree", "--keep-placeholders").tick("With a column of conflicts").follow("Prepare the download")
	if content := p.download("people matched").content; strings.Count(content, ",First\n") != 2 {
		t.Error(content)
	}
	p.follow("Back to the groups").tick("Row 4").follow("Group again").misses("Groups that disagree", "Disagrees in")
	p.follow("Change the columns").tick("Must agree: First", "Keep placeholders").follow("Find the duplicates")
	p.sees("Groups 1").misses("Ruth", "placeholder")
}

func TestFreeTextIsMatchedWithAFileOfOtherHeadings(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "Match").attach("Second file", commas("theirs", "Item\norvex em420 espresso maker\nNimbus Blanket\n"))
	p.upload(commas("ours", "Title\nOrvex Espresso Machine EM-420\nBrightwell Floor Lamp\n")).columns("Compare")
	p.tick("The cells are free text").fill("Its heading for Title", "Item").follow("Find the duplicates").sees("Groups 1", "espresso maker")
	if content := p.follow("Prepare the download").download("ours matched").content; !strings.Contains(content, "espresso maker,3,1,2") {
		t.Error(content)
	}
}
