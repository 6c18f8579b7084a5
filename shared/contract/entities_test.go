package contract

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"dqs/shared/entities"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

const (
	margaret = ",Margaret,Thornbury,1961-04-09,12 Alder Road\n"
	mistyped = ",Margaret,Thornbery,1961-04-09,12 Alder Road\n"
	twin     = ",Penelope,Thornbury,1961-04-09,12 Alder Road\n"
	oswald   = ",Oswald,Fairweather,1974-11-23,80 Quarry Lane\n"
	ingrid   = ",Ingrid,Vasquez,1988-02-17,5 Mill Street\n"
	// These two halves have nothing in common, and each matches margaret.
	byName    = ",Margaret,Thornbury,,\n"
	byAddress = ",,,1961-04-09,12 Alder Road\n"
)

func TestIDsLastThroughMergesAndSplits(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		first := c.start("a" + byName + "o" + oswald + "b" + byAddress)
		c.says(fmt.Sprint(first.column("EntityId")), "[1 2 3]")
		added := c.add("i" + ingrid + "m" + margaret)
		c.says(fmt.Sprint(added.column("EntityId"), added.column("ClusterSize")), "[4 1] [1 1]")
		c.are("1:a,b,m 2:o 4:i")
		merged, err := c.set.Entity(c.ctx, 3)
		c.check(err)
		c.says(fmt.Sprint(merged.EntityID, merged.Records[1]), "1 {b map[Born:1961-04-09 First: Last: Street:12 Alder Road]}")

		c.must(c.matching("remove"), "Id\nm\n")
		c.are("1:a 2:o 4:i 5:b")
		changes, err := c.set.Changes(c.ctx, 0, 10)
		c.check(err)
		var got []string
		for _, change := range changes {
			got = append(got, fmt.Sprintln(change.Number, change.Kind, change.OldID, change.EntityID, change.Cause, change.Keys, change.By))
		}
		c.says(strings.Join(got, ""), "1 merge 3 1 added [m] job\n2 split 1 5 removed [m] job\n")
		if later, _ := c.set.Changes(c.ctx, 1, 10); len(later) != 1 {
			t.Error(later)
		}

		_, err = c.DropKnowledgeBase(c.ctx, c.kb, "tester")
		c.fails(err, "has-entity-sets")
		_, err = c.set.Drop(c.ctx)
		c.check(err)
		_, err = c.set.Entity(c.ctx, 1)
		c.fails(err, "no-such-entity-set")
		_, err = c.DropKnowledgeBase(c.ctx, c.kb, "tester")
		c.check(err)
		c.start("a" + byName)
		c.are("6:a")
	})
}

func TestADryRunListsItsChangesAndGivesNoNewID(t *testing.T) {
	eachSet(t, func(_ *testing.T, c customers) {
		c.start("a" + byName + "b" + byAddress)
		request := c.matching("")
		request.Entities.DryRun = true
		result := c.must(request, people+"m"+margaret+"o"+oswald)
		change := result.Entities.Changes[0]
		c.says(fmt.Sprint(result.column("EntityId"), change.Kind, change.OldID, change.EntityID), "[1 ]merge2 1")
		c.are("1:a 2:b")
	})
}

func TestABadRunChangesNothing(t *testing.T) {
	eachSet(t, func(_ *testing.T, c customers) {
		_, err := c.try(c.matching(""), people+"a"+margaret)
		c.fails(err, "no-such-knowledge-base", "name the columns")
		c.start("a" + margaret + "o" + oswald + "i" + ingrid)
		full, failing := c.matching(""), c.matching("")
		extra.Put(&full, extra.Matching{MostRecords: 4})
		failing.Entities.BeforeCommit = func(*match.Matches) error { return errors.New("the disk is full") }
		for _, bad := range []struct {
			request               match.Request
			content, reason, text string
		}{
			{c.matching(""), people + "x" + twin + " " + twin, "bad-key", "line 3: the key is blank"},
			{c.matching(""), people + "x" + twin + " x " + twin, "bad-key", `"x" is also on line 2`},
			{c.matching(""), people + "x" + twin + strings.Repeat("k", 401) + twin, "bad-key", "longer than 400"},
			{c.matching(""), "First,Last,Born,Street\n" + twin[1:], "no-such-column", `"Id"`},
			{c.matching(""), "Id,First,Last,Born\nx,a,b,c\n", "no-such-column", `"Street"`},
			{c.matching("replace"), people + "a" + margaret + "x" + twin, "would-shrink", "2 of the 3"},
			{c.matching("", "First", "Last"), people + "x" + twin, "needs-rematch", `on "First", "Last", "Born", "Street"`},
			{c.matching("merge"), people + "x" + twin, "bad-request", "no mode"},
			{full, people + "x" + twin + "y" + twin, "too-large", "would have 5 records"},
			{failing, people + "x" + twin, "", "the disk is full"},
		} {
			_, err := c.try(bad.request, bad.content)
			c.fails(err, bad.reason, bad.text)
			c.are("1:a 2:o 3:i")
		}
		c.must(c.matching("", "street", "Born", "LAST", "First"), people+strings.Repeat("é", 400)+twin+"A"+oswald)
		c.says(fmt.Sprint(c.ids()["A"], c.ids()["a"]), "2 1")
	})
}

func TestOtherColumnsNeedARematchOfAllRecords(t *testing.T) {
	eachSet(t, func(_ *testing.T, c customers) {
		c.must(c.matching("", "Last", "Born", "Street"), people+"a"+margaret+"b"+mistyped+"t"+twin+"o"+oswald)
		c.are("1:a,b,t 2:o")
		request := c.matching("")
		request.MustAgree, request.Entities.Rematch = []string{"First"}, true
		_, err := c.try(request, people+"a"+margaret)
		c.fails(err, "needs-all-records", `no cells of "First"`, "lacks 3")
		c.must(request, people+"t"+twin+"a"+margaret+"b"+mistyped+"o"+oswald)
		c.are("1:a,b 2:o 3:t")
		c.finds(twin[1:len(twin)-1], "3:t")

		fewer := c.matching("", "Born", "Street")
		fewer.Entities.Rematch = true
		c.must(fewer, "Id,Born,Street\n")
		c.are("1:a,b,t 2:o")
		shown, err := c.set.EntityOf(c.ctx, "o")
		c.check(err)
		c.says(fmt.Sprint(shown.Records), "[{o map[Born:1974-11-23 Street:80 Quarry Lane]}]")
	})
}

func TestDecisionsHoldThroughRunsAndAgainstColumnsThatMustAgree(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		request := c.first()
		request.MustAgree, request.MinScore = []string{"Born"}, 10 // which takes the twin for a match
		c.must(request, people+"a"+margaret+"b"+mistyped+"t"+twin+"o"+oswald)
		c.are("1:a,b,t 2:o")
		c.decide("a/t", "o=a")
		c.are("1:a,b,o 3:t")
		// Each new record need only match the part that it is like.
		c.add("o2" + oswald + "a2" + margaret + "t2" + twin)
		c.are("1:a,a2,b,o,o2 3:t,t2")
		request.Entities.Rematch = true
		c.must(request, people)
		c.are("1:a,a2,b,o,o2 3:t,t2")

		_, err := c.tryDecide("t", "o", true)
		c.fails(err, "contradiction", `"a" and "o" are the same (steward, `, `"a" and "t" are apart`)
		_, err = c.tryDecide("a", "nobody", true)
		c.fails(err, "no-such-record")
		if again, err := c.tryDecide("t", "a", false); err != nil || again.Decisions != 0 {
			t.Error(again, err)
		}
		for _, keys := range [][2]string{{"a", "o"}, {"t", "a"}} {
			_, err = c.set.Undecide(c.ctx, "steward", keys)
			c.check(err)
		}
		c.are("1:a,a2,b,t,t2 4:o,o2")
		_, err = c.set.Undecide(c.ctx, "steward", [2]string{"a", "t"})
		c.fails(err, "no-such-decision")
	})
}

func TestRecordsThatAreAlikeInEveryCellCanBeApart(t *testing.T) {
	eachSet(t, func(_ *testing.T, c customers) {
		c.start("a" + margaret + "b" + margaret + "c" + margaret + "x,,,,\ny,,,,\n")
		c.are("1:a,b,c 2:x 3:y")
		c.decide("a/c", "x=y")
		again := c.add("a" + margaret + "c" + margaret + "d" + margaret + "x,,,,\ny,,,,\nz,,,,\n")
		c.are("1:a,b,d 2:x,y 4:c 5:z")
		c.says(fmt.Sprint(again.column("ClusterId")), "[1 2 1 4 4 6]")
	})
}

func TestDecisionsWaitForAMissingRecordAndGoWithARemovedOne(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		all := "a" + margaret + "t" + twin + "o" + oswald + "i" + ingrid
		c.start(all)
		c.decide("a/t", "o=i")
		c.must(c.matching("replace"), people+"a"+margaret+"o"+oswald)
		c.add(all)
		c.are("1:a 2:i,o 5:t")

		var file bytes.Buffer
		decisions, err := c.set.Decisions(c.ctx)
		c.check(errors.Join(err, entities.WriteDecisions(&file, "d.csv", decisions)))
		c.says(fmt.Sprint(c.must(c.matching("remove"), "Id\nt\ni\nnobody\n").Warnings), `1 key is not in the set: "nobody"`)
		c.add(all)
		c.are("1:a,t 2:o 6:i")

		_, err = c.set.LoadDecisions(c.ctx, "other", "d.csv", strings.NewReader(file.String()+"i,o,apart,,\n"), kb.Settings{})
		c.fails(err, "contradiction")
		c.are("1:a,t 2:o 6:i")
		loaded, err := c.set.LoadDecisions(c.ctx, "other", "d.csv", strings.NewReader(file.String()+"a,later,Same,,\n"), kb.Settings{})
		c.check(err)
		c.says(fmt.Sprint(loaded.Warnings), `waits until a run adds them: "later"`)
		c.add("later,Someone,Else,,\n")
		c.are("1:a,later 2:i,o 7:t")
		if now, _ := c.set.Decisions(c.ctx); fmt.Sprint(now[:2]) != fmt.Sprint(decisions) || now[2].By != "other" {
			t.Error(now, decisions)
		}
	})
}

func TestNobodyIsAskedAboutAPairOrItsCopyTwice(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		asks := func(want string) {
			t.Helper()
			doubts, err := entityset.Named(store.Behind(c.Catalog), c.kb, "Customers").Doubts(c.ctx, 0, 10)
			c.check(err)
			var got []string
			for _, d := range doubts {
				got = append(got, fmt.Sprint(d.Records[0].Key, "?", d.Records[1].Key, d.Disagrees["First"], d.Disagrees["Last"]))
			}
			if strings.Join(got, " ") != want {
				t.Fatalf("asks %q, want %q", got, want)
			}
		}
		request := c.first()
		request.MinScore = 10 // which takes the twin for a match
		c.must(request, people+"a"+margaret+"b"+mistyped+"t"+twin+"o"+oswald)
		asks("a?ttrue false")
		c.decide("a=t")
		asks("")
		c.add("t2" + twin)
		asks("")
		c.add("w,Gwendolyn" + twin[len(",Penelope"):])
		c.decide("w=b")
		asks("t?wtrue false")
		c.decide("t/w")
		asks("")
	})
}

func TestFindGivesOnlyMatchesAndFollowsTheSet(t *testing.T) {
	for name, setUp := range map[string]func(c customers) match.Request{
		"learned": customers.first,
		"loose": func(c customers) match.Request {
			request := c.first()
			request.Loose = true
			return request
		},
		"policy": func(c customers) match.Request {
			c.define("domains: {Last: {}, Born: {data_type: date}, First: {}, Street: {}}\nmatching: {P: [{fields: " +
				"{Last: {similar: 60}, First: {similar: 20}, Street: {similar: 20}, Born: {prerequisite: true}}}]}")
			request := c.matching("")
			request.Policy = "P"
			return request
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachSet(t, func(_ *testing.T, c customers) {
				c.must(setUp(c), people+"a"+margaret+"o"+oswald)
				c.finds("MARGARET,Thornbery,1961-04-09,12 Alder Road", "1:a")
				c.finds(ingrid[1:len(ingrid)-1], "")
				c.add("i" + ingrid + "b" + mistyped)
				c.are("1:a,b 2:o 3:i")
				c.finds(ingrid[1:len(ingrid)-1], "3:i")
				c.finds(mistyped[1:len(mistyped)-1], "1:b")
				c.decide("i=o")
				c.finds(ingrid[1:len(ingrid)-1], "2:i")
				c.must(c.matching("remove"), "Id\ni\n")
				c.finds(ingrid[1:len(ingrid)-1], "")
				_, err := c.set.Find(c.ctx, map[string]string{"Name": "x"}, 1)
				c.fails(err, "no-such-column", `does not compare "Name"`)
			})
		})
	}
}

func TestNewKnowledgeAffectsOnlyWhatARunTouches(t *testing.T) {
	eachSet(t, func(_ *testing.T, c customers) {
		c.domain = "Name"
		c.load("Value\nMargaret\n", "")
		request := c.matching("", "First=Name", "Last", "Born", "Street")
		request.MustAgree = []string{"First"}
		rows := people + "a" + margaret + "p,Peggy" + margaret[len(",Margaret"):] + "o" + oswald + "i" + ingrid
		c.must(request, rows)
		c.load(h+"Margaret,0,Peggy\n", "")
		c.must(request, rows+"x,Someone,Else,,\n")
		c.are("1:a 2:p 3:o 4:i 5:x")
		request.Draft = true
		_, err := c.try(request, rows)
		c.fails(err, "bad-request", "nobody has reviewed")
		request.Draft, request.Entities.Rematch = false, true
		c.must(request, people)
		c.are("1:a,p 3:o 4:i 5:x")
	})
}

func TestARemovedRecordLeavesNoCellInTheFile(t *testing.T) {
	c := open(t, testkit.SQLite(t)).customers()
	c.must(c.first(), "Id,First,Last,Born,Street,Secret\no"+strings.TrimSpace(oswald)+",swordfish\na"+strings.TrimSpace(margaret)+",\n")
	c.decide("a/o")
	c.must(c.matching("remove"), "Id\no\n")
	c.check(errors.Join(c.db.Close(), c.Close()))
	content, err := os.ReadFile(c.location)
	c.check(err)
	for cell, isKept := range map[string]bool{"Thornbury": true, "Fairweather": false, "swordfish": false} {
		if bytes.Contains(content, []byte(cell)) != isKept {
			t.Errorf("%s is in the file: %v", cell, !isKept)
		}
	}
}

func TestTheDocumentedJoinFindsEachRecordsID(t *testing.T) {
	c := open(t, testkit.SQLServer(t)).in(t, "Crm").customers()
	c.start("a" + margaret + "A" + oswald)
	c.exec("CREATE TABLE dbo.Customers (Id varchar(10)); INSERT INTO dbo.Customers VALUES (' A'), ('b')")
	manual, err := os.ReadFile(filepath.Join(testkit.Root(), "docs/entities.md"))
	c.check(err)
	join := regexp.MustCompile("(?s)```sql\n(.*?)```").FindSubmatch(manual)[1]
	if rows := fmt.Sprintf("(%s) x", join); c.count(rows) != 2 || c.count(rows+" WHERE entity_id = 2") != 1 {
		t.Error(c.count(rows))
	}
}

func TestKeysFromAnotherColumnAreRefusedOrNoticed(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		c.start("1" + margaret + "2" + oswald)
		byRow := c.matching("")
		byRow.Entities.Key = "Row"
		const swapped = "Row," + people + "2,1" + margaret + "1,2" + oswald
		_, err := c.try(byRow, swapped)
		c.fails(err, "needs-rematch", `from the column "Id"`)
		renamed := c.must(byRow, strings.Replace(people, "Id", "Row", 1)+"1"+margaret)
		c.says(fmt.Sprint(renamed.Warnings), `these are from "Row"`)
		if warnings := fmt.Sprint(c.add("1" + margaret + "2" + oswald + "3" + oswald).Warnings); strings.Contains(warnings, "keys") {
			t.Error(warnings)
		}
		c.says(fmt.Sprint(c.add("1.0"+margaret+"2.0"+oswald).Warnings), "3 of the 3 records")
		byRow.Entities.Rematch = true
		c.must(byRow, swapped)
		byRow.Entities.Rematch = false
		c.must(byRow, swapped)
	})
}

func TestAllDecisionsThatPartTwoEntitiesGoAtOnce(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		c.start("a" + margaret + "b" + margaret + "c" + margaret + "o" + oswald)
		c.decide("a=b", "a/c", "b/c", "c/o")
		withdrawn, err := c.set.UndecideAll(c.ctx, "steward", [2]string{"c", "a"})
		if c.are("1:a,b,c 2:o"); err != nil || withdrawn.Decisions != 2 {
			t.Error(withdrawn, err)
		}
	})
}

func TestAMergeThroughAMissingRecordHasItsCause(t *testing.T) {
	eachSet(t, func(_ *testing.T, c customers) {
		c.start("b" + oswald + "c" + oswald + "d" + oswald + "a" + margaret)
		load := func(rows string) entities.Decided {
			decided, err := c.set.LoadDecisions(c.ctx, "steward", "d.csv", strings.NewReader("Key1,Key2,Decision\n"+rows), kb.Settings{})
			c.check(err)
			return decided
		}
		load("a,m,same\nb,c,same\nb,d,same\n")
		change := load("m,b,same\n,,\n").Changes[0]
		c.says(fmt.Sprintln(change.OldID, change.Cause, change.Keys), "2 decided [b m]")
	})
}

func TestADecisionOutlivesADomainThatTheSetCompares(t *testing.T) {
	eachSet(t, func(_ *testing.T, c customers) {
		c.define("domains: {Surname: {output_case: title}, Other: {}}")
		c.must(c.matching("", "First", "Last=Surname", "Born", "Street"), people+"a"+margaret+"o"+oswald)
		dropped, err := c.DropDomain(c.ctx, c.write(), "Surname")
		c.check(err)
		c.is(dropped, kb.StatePublished)
		c.decide("a=o")
		c.are("1:a,o")
	})
}
