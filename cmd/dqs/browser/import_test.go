//go:build browser

package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"dqs/shared/testkit"
	"dqs/shared/testkit/browser"
)

func workbook(t *testing.T) []byte {
	book := excelize.NewFile()
	_ = book.SetSheetRow("Sheet1", "A1", &[]string{"Read me first"})
	_, _ = book.NewSheet("Towns")
	for i, row := range [][]string{{"Our towns"}, {}, {"Id", "Town", "Short", "Kind"}, {"1", "Bonn", "BN", "0"}, {"2", "Ulm", "", "x"}, {"3", "Hof", "", "7"}, {"4", "Rom", "", "9"}} {
		_ = book.SetSheetRow("Towns", fmt.Sprint("A", i+1), &row)
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestImportingAWorkbookAndFixingItsRejects(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		b := s.steward("Import your first file")
		b.Attach("File", "our <towns>.xlsx", workbook(t))
		b.Fill("Knowledge base", "Geo")
		b.Fill("Name of the new domain", "City")
		b.Follow("Continue")
		b.Choose("Sheet", "Towns")
		b.Follow("Show this sheet")
		b.Sees("Row 3 is taken for the header", "Bonn BN 0")
		b.Choose("Town", "Value")
		b.Choose("Short", "Its synonym")
		b.Choose("Kind", "Its type")
		b.Follow("Preview the changes")
		b.Sees(`"Id" and "Town" have the same use`)
		b.Choose("Id", "Not read")
		b.Follow("Preview the changes", "Change the columns", "Preview the changes")
		b.Sees("Rows rejected 3", `"x" is not a type`, "BN Not there Synonym of Bonn")
		s.has("City", "", "--draft")

		b.Follow("Import into the draft")
		b.Sees("Needs review", "3 rows were rejected")
		b.Back()
		b.Follow("Import into the draft", "Fix the rejected rows")
		b.Press("Download them")
		if name, content := b.Downloaded(".rejected-"); !strings.HasSuffix(name, ".xlsx") || !strings.HasPrefix(content, "PK") {
			t.Errorf("%s: %.20q", name, content)
		}
		b.Fill("Kind, line 5", "1")
		b.Tick("Leave out line 6")
		b.Follow("Preview the fixed rows")
		b.Sees("Rows read 2", "Ulm Not there Error", `"9" is not a type`)
		b.Follow("Import into the draft", "Review the draft")
		b.Sees("2 imports and edits", "Rejected rows of our <towns>.xlsx, again")
		s.has("City", "BN,2,Bonn Bonn,0, Ulm,1,", "--draft")
		s.has("City", "")
	})
}

func TestAFileThatCannotBeReadSaysWhatToChange(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	b := s.steward("Geo", "Import a file")
	b.Attach("File", "cities.csv", []byte("Ort;Land\nK\xf6ln;DE\n"))
	b.Follow("Continue")
	b.Sees("Encoding", "windows-1252")
	b.Fill("Encoding", "windows-1252")
	b.Follow("Read it again")
	b.Sees("Köln DE")
	b.Tick("Replaces the list")
	b.Follow("Preview the changes")
	b.Sees("would remove 5 of the domain's 6 values", "Allow removing more than half")
	b.Misses("Import into the draft")
	b.Follow("Change the columns")
	b.Tick("Allow removing more than half")
	b.Follow("Preview the changes", "Import into the draft")
	s.has("City", "Köln,0,", "--draft")
}

func TestAnImportDoesNoMoreThanItsPreviewShowed(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", "Value\nBonn\nUlm\n")
	b := s.steward("Geo", "Import a file")
	b.Attach("File", "cities.csv", []byte("Id,Town\n1,Bonn\n2,Ulm\n3,Hof\n"))
	b.Follow("Continue")
	b.Choose("Id", "Not read")
	b.Choose("Town", "Value")
	b.Tick("Replaces the list")
	b.Press("Does it look wrong?")
	b.Follow("Read it again", "Preview the changes") // with the choices kept
	b.Sees("Added 1 Changed 0 Removed 0")
	s.load("City", "Value\nJena\n")
	b.Follow("Import into the draft")
	b.Sees("Someone has changed the draft since your preview", "Jena Correct Removed")
	preview := b.Address()
	b.Follow("Import into the draft", "Discard…", "Discard")
	b.Open(preview)
	b.Follow("Import into the draft", "Import into the draft")
	s.has("City", "Bonn,0, Hof,0, Ulm,0,", "--draft")
}

func TestSynonymsBesideTheirValueReplaceTheListsOfColumns(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	b := s.steward("Geo", "Import a file")
	b.Attach("File", "towns.csv", []byte("Town,Short\nHof,HO\n"))
	b.Follow("Continue")
	b.Sees("Not read")
	b.Tick("Column 1 is the value")
	b.Sees("Town Value Short Its synonym")
	b.Misses("Not read")
}

func TestRejectedRowsCanBeFixedOnAPhone(t *testing.T) {
	b := serve(t, testkit.SQLite(t)).steward("Import your first file")
	b.Attach("File", "towns.csv", []byte("Value,Type,Note,Source\nBonn,0,,\nHof,x,,\n"))
	b.Fill("Knowledge base", "Geo")
	b.Fill("Name of the new domain", "City")
	b.Follow("Continue", "Preview the changes", "Import into the draft", "Fix the rejected rows")
	b.TakePhone()
	const offScreen = `[...document.querySelectorAll("td input")].filter((f) => f.getBoundingClientRect().right > innerWidth).length`
	if fields := browser.Evaluate[int](b, offScreen); fields > 0 {
		t.Errorf("%d fields are off the screen", fields)
	}
}

func TestAConsoleThatCannotBeReachedSaysSo(t *testing.T) {
	b := serve(t, testkit.SQLite(t)).steward("Import your first file")
	b.Attach("File", "towns.csv", []byte("Value\nBonn\n"))
	b.Fill("Knowledge base", "Geo")
	b.Fill("Name of the new domain", "City")
	browser.Evaluate[bool](b, `window.fetch = () => Promise.reject(new TypeError("Failed to fetch")); true`)
	b.Press("Continue")
	b.Sees("The console cannot be reached")
}

func TestLearningFromTheResultsOfDQS(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", "Value\nBonn\n")
	b := s.steward("Geo", "Import a file")
	b.Attach("File", "dqs.csv", []byte("Id,City_Source,City_Output,City_Confidence,City_Status\n"+
		"1,NYC,New York,1,Corrected\n2,tbd,tbd,1,Invalid\n3,Ulm,Ulm,0,New\n"))
	b.Follow("Continue")
	b.Sees("Learn from the results for City")
	b.Misses("Replaces the list", "Not read")
	b.Follow("Preview the changes", "Import into the draft")
	b.Sees("Rows passed over 1")
	s.has("City", "Bonn,0, New York,0, NYC,2,New York tbd,2,", "--draft")
}
