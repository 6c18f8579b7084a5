//go:build browser

package browser

import (
	"os"
	"strings"
	"testing"

	"dqs/shared/testkit"
	"dqs/shared/testkit/browser"
)

func TestReviewingDuplicatesAndTakingARowOut(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities)
	suppliers, _ := os.ReadFile(testkit.Root() + "/events/bucket/staging/suppliers.csv")
	b := s.steward("Geo", "Match")
	b.Attach("File", "suppliers.csv", suppliers)
	b.Follow("Continue")
	b.Choose("Company", "Compare")
	b.Choose("Street", "Compare")
	b.Follow("Find the duplicates")
	b.Press("What each column counts for")
	b.Sees("Groups 3", "Row 2 First of 2 Alder & Finch Printing", "default weights")
	marked := browser.Evaluate[string](b, `[...document.querySelectorAll("td mark")].map((m) => m.textContent).sort().join(" ")`)
	if marked != "Harbor Inc Rd St and" {
		t.Error(marked)
	}
	b.Tick("Row 11")
	b.Choose("Download", "One row of each group: the most complete")
	b.Follow("Prepare the download")
	_, content := b.Downloaded("suppliers survivors.csv")
	if strings.Count(content, "\n") != 10 || !strings.Contains(content, "Bakery Inc,12 Quay Street,Boston,555-0142,11,11,1,") {
		t.Error(content)
	}
	b.Follow("Back to the groups")
	b.Sees("Taken out 1")
}

func TestAPolicyIsWrittenReviewedAndApplied(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		s.load("City", cities)
		s.load("Company", "Value\nAcme\n")
		b := s.steward("Geo", "Match", "New policy")
		b.Fill("Name of the policy", "Firms")
		b.Choose("Domain 1.1", "Company")
		b.Fill("Weight 1.1", "90")
		b.Choose("Domain 1.2", "City")
		b.Choose("Comparison 1.2", "Equal, as")
		b.Follow("Save the policy")
		b.Sees("the weights add up to 90")
		b.Fill("Weight 1.1", "100")
		b.Follow("Save the policy", "Review")
		b.Sees("Matching policy Firms", "City prerequisite; Company similar 100")

		b.Follow("Match")
		b.Attach("File", "ours.csv", []byte("Company,City\nAcme Tools,NYC\nAcme Tools,Bonn\n"))
		b.Press("Match it with a second file")
		b.Attach("Second file", "theirs.csv", []byte("City,Company\nNew York,Acme Tool\n"))
		b.Follow("Continue")
		b.Choose("Weights", "The policy Firms")
		b.Follow("Use these weights", "Find the duplicates")
		b.Sees("Groups 1", "Row 3 file 2 90 rule 1 Acme Tool New York")
		s.dqs("", "value", "set", "Oslo", "--domain", "City", "--publish", "never")
		b.Follow("Prepare the download")
		b.Downloaded("ours matched.csv")

		b.Follow("Match", "Firms")
		b.Press("Delete the policy…")
		b.Follow("Delete the policy")
		b.Misses("Firms")
	})
}
