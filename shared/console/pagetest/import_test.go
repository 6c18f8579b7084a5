package pagetest

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"dqs/shared/console"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// importing goes as far as the columns of a file for the new domain City.
func (s *site) importing(f file) *person {
	s.Helper()
	return s.steward("Import your first file").fill("Knowledge base", "Geo").fill("Name of the new domain", "City").upload(f)
}

func TestColumnsAreChosenByPosition(t *testing.T) {
	for roles, want := range map[[4]string]string{
		{"Value", "Its synonym", "Not read", "Not read"}: "PE,2,Peru Peru,0,",
		{"Value", "Not read", "Not read", "Its synonym"}: "Peru,0, SA,2,Peru",
		{"Not read", "Not read", "Not read", "Value"}:    "SA,0,",
	} {
		t.Run(want, func(t *testing.T) {
			s := newSite(t)
			p := s.importing(commas("countries", "Country,Code,Region,Code\nPeru,PE,South America,SA\n"))
			p.columns(roles[:]...).follow("Preview the changes", "Import into the draft")
			s.draftHas("City", want)
		})
	}
}

func TestEachSheetFindsItsOwnHeader(t *testing.T) {
	s := newSite(t)
	p := s.importing(sheets("towns", "Our towns\n\"\"\nTown,Land\nBonn,DE\nLyon,FR\n", "Town,Land\nUlm,DE\nHof,DE\nJena,DE\n"))
	p.sees("Row 3 is taken for the header").follow("Preview the changes", "Change the columns")
	p.choose("Sheet", "Sheet2").follow("Show this sheet").sees("Row 1 is taken for the header")
	p.follow("Preview the changes", "Import into the draft")
	s.draftHas("City", "Hof,0, Jena,0, Ulm,0,")
}

func TestTheHeaderRowCanBePressed(t *testing.T) {
	s := newSite(t)
	p := s.importing(commas("towns", "Report,2026\nTown,Land\nBonn,DE\n")).sees("Row 1 is taken for the header")
	p.follow("Take row 2 for the header").sees("Row 2 is taken for the header, and what is above it is not read")
	p.follow("Take row 1 for the header").sees("Report").follow("Take row 2 for the header")
	p.follow("Preview the changes", "Import into the draft")
	s.draftHas("City", "Bonn,0,")
}

func TestTitleRowsAreNotTakenForTheHeader(t *testing.T) {
	content, err := os.ReadFile(testkit.Data(t, "title-rows.xlsx"))
	s := newSite(t)
	s.must(err)
	s.importing(file{"title-rows.xlsx", string(content)}).sees("what is above it is not read").misses("No heading")
}

func TestValuesWithTheirSynonymsBesideThemShowWhatIsRead(t *testing.T) {
	s := newSite(t)
	p := s.importing(commas("towns", "Town,A,B\nUlm,UL,Ulm/Donau\n")).columns("Not read", "Value")
	p.sees("Town Value A Its synonym B Its synonym") // which the style sheet shows in place of the lists
	p.tick("Column 1 is the value").follow("Preview the changes", "Import into the draft")
	s.draftHas("City", "UL,2,Ulm Ulm,0, Ulm/Donau,2,Ulm")
}

func TestANewDomainNeedsAFreeName(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	towns := commas("towns", "Value\nUlm\n")
	p := s.steward("Geo", "Import").choose("Into the domain", "A new domain").fill("Name of the new domain", "city").upload(towns)
	p.isRefused("Name of the new domain", `already a domain "City"`).sees("towns.csv is uploaded")

	p.fill("Name of the new domain", "Town").follow("Continue", "Preview the changes")
	s.imported("Town", "Value\nHof\n")
	p.follow("Import into the draft").sees(`already a domain "Town"`)
	s.draftHas("Town", "Hof,0,")

	p = s.steward("Geo", "Discover").upload(towns).columns("Discover").fill("Name of the new domain", "CITY")
	p.follow("Group the spellings").isRefused("Name of the new domain", `already a domain "City"`)
	s.draftHas("City", citiesAsStored)
}

func TestUsersTextIsNeverReworded(t *testing.T) {
	s := newSite(t)
	s.importing(file{"data_type_codes.csv", "Value\n\"open\n"}).sees("data_type_codes.csv").misses(" type_codes.csv")
	p := s.importing(commas("codes", "Value,Type\na,header_row\nb,0\n")).follow("Preview the changes")
	p.sees(`"header_row" is not a type`)
}

func TestMessagesSpeakOfWhatThePageHas(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "New domain").fill("Name", "a/b").follow("Create the domain").isRefused("Name", `"a/b" cannot be`)
	if times := strings.Count(textOf(p.page), "a/b"); times != 1 {
		p.fail("the name is there %d times", times)
	}
	p.follow("Domains", "City", "Settings").fill("Pattern", `(?=a)`).follow("Save the settings")
	p.isRefused("Pattern", "not a regular expression").misses("Perl")
	for _, f := range []file{{"a.json", `{"a": 1}`}, {"a.csv", "\n\n"}, {"a.csv", "K\xf6ln\n"}} {
		p.follow("Import").upload(f).misses("header_row", "--")
	}
}

const townsWithRejects = "Nr,Ort,Kurz\n1,,UL\n2,,HO\n3,,J\n4,Bonn,\n"

func (s *site) importWithRejects() *person {
	s.Helper()
	p := s.importing(commas("towns", townsWithRejects)).columns("Not read", "Value", "Its synonym")
	return p.follow("Preview the changes", "Import into the draft").sees("3 rows were rejected.")
}

// age makes the console's files that much older, and lets what has then expired go.
func (s *site) age(by time.Duration) {
	s.must(filepath.WalkDir(s.folder, func(path string, _ fs.DirEntry, _ error) error {
		return os.Chtimes(path, time.Time{}, time.Now().Add(-by))
	}))
	_, err := console.Folder(s.folder)
	s.must(err)
}

func TestTheColumnsLastAsLongAsTheRejectedRows(t *testing.T) {
	t.Run("eight days later", func(t *testing.T) {
		s := newSite(t)
		p := s.importWithRejects()
		s.age(8 * 24 * time.Hour)
		p.follow("Fix the rejected rows").fill("Ort, line 2", "Ulm").follow("Preview the fixed rows", "Import into the draft")
		s.draftHas("City", "Bonn,0, UL,2,Ulm Ulm,0,")
	})
	t.Run("downloaded and uploaded", func(t *testing.T) {
		s := newSite(t)
		p := s.importWithRejects()
		first := p.inAnotherTab()
		rejected := p.follow("Fix the rejected rows").download("Download them")
		rejected.content = strings.NewReplacer(",UL", "Ulm,UL", ",HO", "Hof,HO", ",J,", "Jena,J,").Replace(rejected.content)
		p.follow("Import").upload(rejected).holds("Nr", "Not read").follow("Preview the changes", "Import into the draft")
		s.draftHas("City", "Bonn,0, HO,2,Hof Hof,0, J,2,Jena Jena,0, UL,2,Ulm Ulm,0,")
		first.reload()
		first.sees("3 rows were rejected: 3 fixed.")
	})
}

func TestEveryPageAgreesOnWhatBecameOfRejectedRows(t *testing.T) {
	s := newSite(t)
	p := s.importWithRejects()
	first := p.address.String()
	rows := p.follow("Fix the rejected rows").inAnotherTab()
	everywhere := func(fate string, pages ...[]string) {
		t.Helper()
		for _, links := range pages {
			p.follow(links...).sees("3 rows were rejected: " + fate)
		}
		p.open(first)
		p.sees("3 rows were rejected: " + fate)
	}
	p.fill("Ort, line 2", "Ulm").follow("Preview the fixed rows", "Import into the draft")
	everywhere("1 fixed, 2 still open.", []string{"Review"}, []string{"Domains"})

	p.follow("Fix the rejected rows").sees("2 rejected rows").holds("Kurz, line 3", "HO")
	p.fill("Ort, line 3", "Hof").tick("Leave out line 4").follow("Preview the fixed rows", "Import into the draft")
	p.follow("Review", "Publish the draft")
	everywhere("2 fixed, 1 left out.", []string{"Version 1"}, []string{"Domains", "City", "History"})
	p.misses("Fix the rejected rows")

	rows.fill("Ort, line 4", "Jena").follow("Preview the fixed rows").sees("no longer open")
	rows.open(strings.Replace(first, "/change", "/rejects", 1))
	rows.sees("2 fixed, 1 left out").misses("Preview the fixed rows")
	s.draftHas("City", "Bonn,0, HO,2,Hof Hof,0, UL,2,Ulm Ulm,0,")
}

func TestAllRejectedRowsCanBeLeftOut(t *testing.T) {
	s := newSite(t)
	p := s.importWithRejects().follow("Fix the rejected rows").tick("Leave out line 2", "Leave out line 3", "Leave out line 4")
	p.follow("Preview the fixed rows", "Import into the draft", "Review").sees("3 rows were rejected: 3 left out.")
	s.draftHas("City", "Bonn,0,")
}

func TestDiscardingAFixOpensItsRowsAgain(t *testing.T) {
	s := newSite(t)
	p := s.importWithRejects().follow("Fix the rejected rows").fill("Ort, line 2", "Ulm")
	p.follow("Preview the fixed rows", "Import into the draft", "Discard…", "Discard", "towns.csv")
	p.sees("3 rows were rejected.").follow("Fix the rejected rows").sees("3 rejected rows")
}

func TestADiscardedImportOffersNoRejectedRows(t *testing.T) {
	p := newSite(t).importWithRejects()
	discarded, rows := p.inAnotherTab(), p.inAnotherTab().follow("Fix the rejected rows")
	p.follow("Discard…", "Discard")
	for _, tab := range []*person{discarded, rows} {
		tab.reload()
		tab.sees("Discarded").misses("the rejected rows", "Preview the fixed rows")
	}
}

func TestFixesAreKeptWhenThePageIsTurned(t *testing.T) {
	s := newSite(t)
	p := s.importing(commas("towns", numbered("Value,Type\nBonn,0", "Town %02d,x", 60)))
	p.follow("Preview the changes", "Import into the draft", "Fix the rejected rows").sees("1–50 of 60")
	p.fill("Type, line 3", "0").follow("Next page").sees("51–60 of 60").fill("Type, line 62", "1").follow("Previous page")
	p.holds("Type, line 3", "0").follow("Preview the fixed rows", "Import into the draft")
	s.draftHas("City", "Bonn,0, Town 00,0, Town 59,1,")
}

func TestAKnowledgeBaseWithNoVersionCanBeDeleted(t *testing.T) {
	s := newSite(t)
	p := s.steward("Try it with sample data", "Domains", "Delete the knowledge base…").sees("It has a draft")
	p.follow("Discard the draft", "Discard", "Domains", "Delete the knowledge base…", "Delete the knowledge base")
	p.sees("The knowledge base is deleted", "Welcome")

	p.follow("Try it with sample data", "Discard the draft…", "Discard", "Domains", "Delete the knowledge base…")
	s.imported("City", cities)
	p.follow("Delete the knowledge base").sees("cannot be deleted").follow("Domains").misses("Delete the knowledge base")
	s.draftHas("City", citiesAsStored)
}

func TestAStalePreviewOfFixesSettlesNothingAgain(t *testing.T) {
	s := newSite(t)
	p := s.importWithRejects().follow("Fix the rejected rows")
	stale := p.inAnotherTab().fill("Ort, line 2", "Ulme").follow("Preview the fixed rows")
	p.reload()
	p.fill("Ort, line 2", "Ulm").tick("Leave out line 3", "Leave out line 4").follow("Preview the fixed rows", "Import into the draft")
	stale.follow("Import into the draft").sees("no longer open").follow("Review").sees("1 fixed, 2 left out.")
	s.draftHas("City", "Bonn,0, UL,2,Ulm Ulm,0,")
}

func TestARowThatIsLeftAloneIsRejectedAgain(t *testing.T) {
	for name, test := range map[string]struct {
		file     file
		settings string
	}{
		"a cell too many":  {commas("towns", "Value,Type\nBonn,0\n,0\nHof,0,Saale\n"), ""},
		"a JSON array":     {file{"towns.jsonl", `{"Value": "Bonn"}` + "\n" + `{"Value": "", "Id": 1}` + "\n" + `{"Value": ["Hof"]}`}, ""},
		"a rare separator": {commas("towns", "Value~Type\nBonn~0\n~0\n\"Hof, Saale\"~7\n"), "delimiter: '~'"},
	} {
		for _, byConsole := range []bool{true, false} {
			t.Run(fmt.Sprint(name, byConsole), func(t *testing.T) {
				s := newSite(t)
				s.configure(test.settings)
				if byConsole {
					s.importing(test.file).follow("Preview the changes", "Import into the draft")
				} else {
					s.importedByTheFunction(test.file)
				}
				p := s.steward("Geo", "Review", "towns", "Fix the rejected rows").sees("2 rejected rows")
				p.fill("Value, ", "Ulm").follow("Preview the fixed rows", "Import into the draft", "Review").sees("1 fixed, 1 still open")
				s.draftHas("City", "Bonn,0, Ulm,0,")
			})
		}
	}
}

// importedByTheFunction leaves nothing of the rejected rows but their file.
func (s *site) importedByTheFunction(f file) {
	s.Helper()
	_, _, err := importer.Run(s.Context(), s.store, importer.Request{
		KnowledgeBase: "Geo", Domain: "City", Settings: kb.Settings{Create: new(true), OnError: kb.Redirect}.Over(s.config.For("City")),
		Source: importer.File(f.name, func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(f.content)), nil }),
		Rejects: func(ctx context.Context, rejects importer.RejectsFile, write func(io.Writer) error) (string, error) {
			return s.files.Root() + "rejected/" + rejects.Name, s.files.Put(ctx, "rejected/"+rejects.Name, write)
		},
	})
	s.must(err)
}

func TestAnImportFollowsARenameWhileItReads(t *testing.T) {
	s := newSite(t)
	s.imported("City", cities)
	p := s.steward("Geo", "Import").upload(commas("towns", "Value\nUlm\n")).follow("Preview the changes")
	arrived, release := s.stallUploads()
	p.impatient = true
	p.follow("Import into the draft")
	<-arrived
	s.rename("City", "Town")
	s.imported("City", "Value\nAnother\n", held)
	release()
	p.impatient = false
	p.reload()
	s.draftHas("Town", citiesAsStored+" Ulm,0,")
	s.draftHas("City", "Another,0,")
}

func TestAValueWithTheSeparatorInItIsNoHeader(t *testing.T) {
	for content, header := range map[string]int{
		"Stadt\nBerlin\nWashington, D.C.\nRom\nWien\n": 1,
		"Stadt\nBerlin\nHalle,Saale\nRom\n":            1,
		"Name\nLane, Marta\nLang, Mario\n":             1,
		"Preis\n1,5\n2,25\n3,75\n":                     1,
		"Wert\n3.75\n2,5x\n":                           1,
		"Our towns\nStadt,Land\nBonn,\nLyon,FR\n":      2,
		"Sizes\nLand,2024,2025\nPeru,1,2\n":            2,
	} {
		t.Run(content, func(t *testing.T) {
			p := newSite(t).importing(commas("list", content)).sees(fmt.Sprintf("Row %d is taken for the header", header))
			if p.follow("Preview the changes"); header > 1 {
				p.sees("what is above it is not read")
			} else {
				p.sees("Rejected rows")
			}
		})
	}
}

func TestAColumnWithNoHeadingIsNotSuggested(t *testing.T) {
	newSite(t).importing(workbook("towns", ",Town\n,Bonn\n")).holds("Town", "Value")
}

func TestAFixShowsWhatWillBeRead(t *testing.T) {
	s := newSite(t)
	book := excelize.NewFile()
	for i, row := range [][]any{{"Value", "Type"}, {1.5, 0}, {2.375, "x"}} {
		s.must(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	content, err := book.WriteToBuffer()
	s.must(err)
	p := s.importing(file{"prices.xlsx", content.String()}).choose("Type of the new domain", "Decimal", "Decimal mark", "Comma")
	p.follow("Preview the changes", "Import into the draft", "Fix the rejected rows").holds("Value, line 3", "2,375")
	p.fill("Type, line 3", "0").follow("Preview the fixed rows", "Import into the draft")
	s.draftHas("City", "1.5,0, 2.375,0,")

	s.imported("Street", "Value\nQuay\n")
	p.follow("Import").choose("Into the domain", "Street").upload(commas("streets", "Value,Type\nQuay,0\n\"Main\nRoad\",x\n\"Side\nWay\",x\n"))
	p.follow("Preview the changes", "Import into the draft", "Fix the rejected rows").holds("Value, line 3", "Main\nRoad")
	p.fill("Type, line 3", "0").fill("Type, line 5", "0").fill("Value, line 5", "Side\r\nWay 2")
	p.follow("Preview the fixed rows", "Import into the draft")
	s.draftHas("Street", `"Main Road",0, Quay,0, "Side Way 2",0,`)
}

func TestCleansingResultsAreOfferedForLearning(t *testing.T) {
	results := commas("dqs", "Zip,Zip_Output,Zip_Status,City_Source,City_Output,City_Status\n"+
		"1,1,Correct,NYC,New York,Corrected\n2,2,Correct,tbd,tbd,Invalid\n3,3,Correct,Ulm,Ulm,New\n4,4,Correct,NYC,Newark,Corrected\n")
	s := newSite(t)
	p := s.importing(results).sees("This file has cleansing results").follow("Preview the changes").sees("Rows passed over 1")
	p.follow("Import into the draft", "Fix the rejected rows").fill("City_Source, line 5", "EWR").follow("Preview the fixed rows", "Import into the draft")
	s.draftHas("City", "EWR,2,Newark New York,0, Newark,0, NYC,2,New York tbd,2,")

	p.follow("Import").upload(results).tick("Read it as a list of values").follow("Preview the changes").sees("their statuses are not read")
	p.follow("Import").upload(commas("plain", "Value\nUlm\n")).misses("cleansing results")
}

func TestTypeNamesAndASeparatorOfSynonymsCanBeChosen(t *testing.T) {
	s := newSite(t)
	p := s.importing(commas("towns", "Value,Type,Synonym\nUlm,Correct,UL / Ulm an der Donau\ntbd,Error,\n"))
	p.follow("Preview the changes").sees("tick “The type column has names”").follow("Change the columns")
	p.tick("The type column has names").fill("What separates several synonyms", "/").follow("Preview the changes", "Import into the draft")
	s.draftHas("City", "tbd,1, UL,2,Ulm Ulm,0, Ulm an der Donau,2,Ulm")
}
