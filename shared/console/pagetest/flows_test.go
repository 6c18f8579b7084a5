package pagetest

import (
	"regexp"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// circumstances are those under which each flow must end in the same way.
type circumstances struct {
	save func(name, content string) file
	// midway is done by someone else, while the steward has a page open. It returns what City is then called.
	midway func(*site) string
	// twice sends the form that stores something a second time, as a double click does.
	twice bool
}

func undisturbed(*site) string { return "City" }

var allCircumstances = map[string]circumstances{
	"commas":     {commas, undisturbed, false},
	"semicolons": {separatedBy(';'), undisturbed, false},
	"a workbook": {workbook, undisturbed, false},
	"repeated":   {commas, undisturbed, true},
	"after a publication": {commas, func(s *site) string {
		s.imported("Country", "Value\nPeru\n", held)
		s.publish()
		return "City"
	}, false},
	"after a rename": {commas, func(s *site) string {
		s.rename("City", "Town")
		s.imported("City", "Value\nAnother\n", held)
		return "Town"
	}, false},
}

func inAllCircumstances(t *testing.T, flow func(*site, circumstances)) {
	t.Parallel()
	play := func(t *testing.T, location string, c circumstances) {
		s := siteOn(t, location)
		s.imported("City", cities)
		flow(s, c)
	}
	for name, c := range allCircumstances {
		t.Run(name, func(t *testing.T) { play(t, testkit.SQLite(t), c) })
	}
	t.Run("on the SQL server", func(t *testing.T) { play(t, testkit.SQLServer(t), allCircumstances["after a rename"]) })
}

// send presses the button that stores something.
func (c circumstances) send(p *person, button string) {
	p.Helper()
	if c.twice {
		p.inAnotherTab().follow(button)
	}
	p.follow(button)
}

func TestImporting(t *testing.T) {
	inAllCircumstances(t, func(s *site, c circumstances) {
		p := s.steward("Geo", "Import").upload(c.save("towns", "Nr,Ort,Kurz\n1,Ulm,UL\n2,\"Hof, Saale\",\n"))
		p.columns("Not read", "Value", "Its synonym").follow("Preview the changes").sees("Added 3", "UL Not there Synonym of Ulm")
		city := c.midway(s)
		c.send(p, "Import into the draft")
		p.sees("Needs review", "Added 3")
		s.draftHas(city, `Bonn,0, Cologne,2,Köln "Hof, Saale",0, Köln,0, Mumbai,0, New York,0, NYC,2,New York UL,2,Ulm Ulm,0,`)
		if entries := strings.Count(textOf(p.follow("Review the draft").page), "towns."); entries != 1 {
			p.fail("the review has the import %d times", entries)
		}
	})
}

func TestFixingRejectedRows(t *testing.T) {
	inAllCircumstances(t, func(s *site, c circumstances) {
		p := s.steward("Geo", "Import").upload(c.save("towns", "Nr,Ort,Kurz\n1,,UL\n2,,HO\n3,Jena,\n"))
		p.columns("Not read", "Value", "Its synonym").follow("Preview the changes", "Import into the draft")
		first := p.inAnotherTab()
		p.follow("Fix the rejected rows").isRefused("Ort, line 2", "is blank")
		city := c.midway(s)
		p.fill("Ort, line 2", "Ulm").tick("Leave out line 3").follow("Preview the fixed rows")
		c.send(p, "Import into the draft")
		s.draftHas(city, "Bonn,0, Cologne,2,Köln Jena,0, Köln,0, Mumbai,0, New York,0, NYC,2,New York UL,2,Ulm Ulm,0,")
		first.reload()
		first.sees("2 rows were rejected: 1 fixed, 1 left out.").misses("Fix the rejected rows")
	})
}

func TestCleansing(t *testing.T) {
	inAllCircumstances(t, func(s *site, c circumstances) {
		p := s.steward("Geo", "Cleanse").upload(c.save("customers", "Id,City\n1,Nwe York\n2,NYC\n3,Bergen\n4,Nwe York\n"))
		p.choose("Download as", "CSV").follow("Cleanse the file").sees("1 Corrected 2 Suggested 1 New")
		p.follow("Go through those of City").decide("Nwe York", "Synonym of", "Bergen", "Correct")
		city := c.midway(s)
		c.send(p, "Save to the draft")
		s.draftHas(city, "Bergen,0, "+strings.Replace(citiesAsStored, "NYC", "Nwe York,2,New York NYC", 1))
		p.follow("Cleanse again").sees("1 Correct 3 Corrected 0 Suggested 0 New", city+" It knew every value")
		if cleansed := p.download("Download the cleansed file"); !regexp.MustCompile("4.Nwe York.New York.Corrected").MatchString(cleansed.content) {
			s.Error(cleansed.content)
		}
	})
}

func TestDiscovering(t *testing.T) {
	inAllCircumstances(t, func(s *site, c circumstances) {
		p := s.steward("Geo", "Discover").upload(c.save("orders", "Id,Ort\n1,Sankt Augustin\n2,Sankt Augustin\n3,Sankt-Augustin\n"))
		p.columns("Not read", "Discover").choose("For the domain", "City").follow("Group the spellings", "Accept all")
		city := c.midway(s)
		c.send(p, "Save to the draft")
		s.draftHas(city, citiesAsStored+" Sankt Augustin,0, Sankt-Augustin,2,Sankt Augustin")
	})
}

const suppliers = "Company,City\nHarbor Light Supply,NYC\nMonsoon Textiles,Bonn\nHarbor Light Supply,New York\n" +
	"Monsoon Textiles,Bonn\nQuartz Works,Mumbai\n"

func TestMatching(t *testing.T) {
	inAllCircumstances(t, func(s *site, c circumstances) {
		p := s.steward("Geo", "Match").upload(c.save("suppliers", suppliers))
		p.columns("Compare", "Compare as City").follow("Find the duplicates").sees("Groups 2 Rows in a group 4")
		p.tick("Row 4").choose("Download", "One row of each group: the first", "Format", "CSV")
		c.midway(s)
		c.send(p, "Prepare the download")
		if got := companiesIn(p.download("suppliers survivors")); got != "Harbor Monsoon Monsoon Quartz" {
			s.Error(got)
		}
		p.follow("Back to the groups").sees("Groups 1 Rows in a group 2 Taken out 1")
	})
}

// companiesIn returns the first word of each row.
func companiesIn(f file) string {
	var words []string
	for _, row := range cellsOf(f.content)[1:] {
		words = append(words, strings.Fields(row[0])[0])
	}
	return strings.Join(words, " ")
}

func TestEditing(t *testing.T) {
	inAllCircumstances(t, func(s *site, c circumstances) {
		p := s.steward("Geo", "City", "Bonn").fill("New synonym", "BN")
		city := c.midway(s)
		c.send(p, "Add synonym")
		s.draftHas(city, "BN,2,Bonn "+citiesAsStored)
	})
}

func TestDownloading(t *testing.T) {
	inAllCircumstances(t, func(s *site, c circumstances) {
		p := s.steward("Geo", "City", "Download").choose("Format", "CSV")
		c.midway(s)
		c.send(p, "Download the values")
		if got := p.download("City.csv").rows(); got != citiesAsStored {
			s.Error(got)
		}
	})
}
