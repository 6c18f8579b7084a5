//go:build browser

package browser

import (
	"strings"
	"testing"
)

func TestAnEditorPartsAndJoinsAndTheNextRunKeepsIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		const rows = `Id,First,Last,Born,Street
c1,Margaret,Thornbury,1961-04-09,12 Alder Road
c2,Margaret,Thornbery,1961-04-09,12 Alder Road
c3,Penelope,Thornbury,1961-04-09,12 Alder Road
c4,Oswald,Fairweather,1974-11-23,80 Quarry Lane
c5,<b>Peggy</b>,Ashdown,,7 Ferry Walk
c6,Ingrid,Vasquez,1988-02-17,5 Mill Street
c7,Ingrid,Vasquez,1988-02-17,41 Harbour View
c8,Bartholomew,Okonkwo,1950-07-30,3 Station Yard
c9,Christabel,Okonkwo,1950-07-30,3 Station Yard
`
		night := func(rows string) (ids string) {
			out := s.dqs(rows, "match", "-", "--entities", "Customers", "--key", "Id", "--min-score", "5",
				"--on", "First", "--on", "Last", "--on", "Born", "--on", "Street")
			for line := range strings.Lines(out) {
				if strings.HasPrefix(line, "c") {
					ids += strings.TrimSpace(line[strings.LastIndexByte(line, ',')+1:])
				}
			}
			return ids
		}
		if ids := night(rows); ids != "111234455" {
			t.Fatal(ids)
		}
		b := s.steward("Geo", "Entities", "Customers")
		b.Fill("Last", "thornbury")
		b.Follow("Search", "Entity 1")
		b.Tick("c3")
		b.Follow("Part the ticked records")
		b.Sees("2 records", "c1 and c3 are apart")
		b.Follow("Withdraw all that part")
		b.Sees("3 records")
		b.Tick("c3")
		b.Follow("Part the ticked records")
		b.Follow("Search for it")
		b.Fill("Last", "Ashdown")
		b.Follow("Search", "Join c5")
		b.Sees("3 records", "<b>Peggy</b>", "c1 and c5 are the same")

		b.Follow("Customers", "Go through the doubtful entities")
		b.Sees("Entity 4 disagrees in Street", "Entity 5 disagrees in First")
		b.Type("lyn")
		b.Leaving(func() { b.Type("\r") })
		b.Sees("holds from now on", "Entity 1 disagrees")
		b.Misses("Entity 4", "Entity 5")
		// Every record is changed, so that each entity is matched again.
		if ids := night(strings.ReplaceAll(rows, ",1", ", 1") + "c10,Christabel,Okonkwo,1950-07-30,3 Station Yard\n"); ids != "1172144588" {
			t.Error(ids)
		}
	})
}
