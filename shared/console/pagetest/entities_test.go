package pagetest

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"dqs/shared/cleanse"
	"dqs/shared/entities"
	"dqs/shared/match"
)

// matched runs rows of Id, Name and Street into the set Customers, where those of one street match.
func (s *site) matched(rows string) {
	s.Helper()
	request := match.Request{KnowledgeBase: "Geo", On: []cleanse.Mapping{{Column: "Name"}, {Column: "Street"}}, Loose: true}
	request.Entities = &match.Entities{Name: "Customers", Key: "Id", Actor: "job"}
	found, err := match.Find(s.Context(), s.store, request, match.File{Name: "a.csv", Content: strings.NewReader("Id,Name,Street\n" + rows)})
	s.must(err)
	found.Close()
}

const household = "a,Al,12 Alderney Crescent\nb,Bo,12 Alderney Crescent\nc&<d>,Al,12 Alderney Crescent\nq,Cy,80 Quarry Lane\n"

func TestAnEntityIsPartedJoinedAndPutBack(t *testing.T) {
	s := newSite(t)
	s.matched(household)
	p := s.steward("Geo", "Entities").sees("4 records in 2 entities", "1 doubtful").follow("Customers")
	p.fill("A record's key", " c&<d> ").follow("Open").sees("Entity 1", "3 records")
	p.follow("Part the ticked").sees("Tick the records that do not belong here")
	p.tick("b").follow("Part the ticked").sees("2 records", "b and c&<d> are apart")
	p.fill("The key of a record", "b").follow("Join its entity").isRefused("The key of a record", "contradicts what was decided before")
	p.fill("The key of a record", "nobody").follow("Join its entity").isRefused("The key of a record", "has no record with the key")
	p.fill("The key of a record", "q").follow("Join its entity").sees("3 records", "a and q are the same")
	p.follow("Customers").sees("Entity 2 was merged into entity 1").fill("Or an entity's id", "2").follow("Open").sees("Entity 2 was merged into this one")
	p.follow("Withdraw the decision on a and q").sees("2 records").misses("Quarry")
	p.follow("Customers").fill("Street", "nowhere").follow("Search").sees("No record is like that")
	p.fill("Street", "80 Quary Lane").follow("Search").sees("Entity 4 Near")
	p.fill("Name", "Cy").follow("Search").sees("Entity 4 Match")
}

func TestAChoiceIsAboutThePairThatWasShown(t *testing.T) {
	s := newSite(t)
	s.matched(household)
	p := s.steward("Geo", "Entities", "Customers", "Go through the doubtful").sees("disagrees in Name").tick("Different")
	s.matched("0,Di,12 Alderney Crescent\n") // which makes the entity's doubt another
	p.follow("Save").sees("holds from now on")
	decisions, err := entities.Named(s.store, "Geo", "Customers").Decisions(s.Context())
	if s.must(err); len(decisions) != 1 || fmt.Sprint(decisions[0].Keys, decisions[0].Same) != "[a b] false" {
		t.Error(decisions)
	}
}

func TestManyDoubtsAreOnSeveralPages(t *testing.T) {
	s := newSite(t)
	var rows strings.Builder
	for i := range 25 {
		fmt.Fprintf(&rows, "a%d,Al,%[2]x\nb%[1]d,Bo,%[2]x\n", i, sha256.Sum256([]byte{byte(i)}))
	}
	s.matched(rows.String())
	p := s.steward("Geo", "Entities", "Customers", "Go through the doubtful").sees("Entity 20 disagrees").misses("Entity 21")
	p.follow("Save, and go on").sees("Entity 21 disagrees", "Entity 25 disagrees").misses("Entity 20", "holds from now on")
}
