package contract

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"sync"
	"testing"

	"dqs/shared/internal/store"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

func TestConcurrentRunsAndDecisionsLoseNothing(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		const runs = 6
		var calls sync.WaitGroup
		results := make([]ran, runs)
		for i := range runs {
			calls.Go(func() {
				var err error
				own := fmt.Sprintf("own%d,,,,\n", i)
				if results[i], err = c.try(c.first(), people+fmt.Sprint("m", i)+margaret+own+"x,,,,\ny,,,,\n"); err == nil {
					_, err = c.tryDecide("x", fmt.Sprint("own", i), i%2 == 0)
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		ids, successors := c.ids(), c.successors()
		if decisions, _ := c.set.Decisions(c.ctx); len(ids) != 2*runs+2 || len(decisions) != runs {
			t.Fatal(ids, decisions)
		}
		for i, result := range results {
			for row, key := range result.column("Id") {
				var given int64
				_, _ = fmt.Sscan(result.column("EntityId")[row], &given)
				if given != ids[key] && successors[given] != ids[key] {
					t.Errorf("run %d gave %s the id %d, and it has %d", i, key, given, ids[key])
				}
			}
			if ids[fmt.Sprint("m", i)] != ids["m0"] || (ids[fmt.Sprint("own", i)] == ids["x"]) != (i%2 == 0) {
				t.Error(i, ids)
			}
		}
	})
}

func TestARetriedRunOrDecisionLandsOnce(t *testing.T) {
	for _, lands := range []bool{true, false} {
		eachSet(t, func(t *testing.T, c customers) {
			staged, request := 0, c.first()
			request.Entities.BeforeCommit = func(*match.Matches) error { staged++; return nil }
			c.breakNextCommit(lands, func() {})
			result := c.must(request, people+"a"+margaret+"t"+twin)
			c.breakNextCommit(lands, func() {})
			decided, err := c.tryDecide("a", "t", false)
			if c.are("1:a 2:t"); staged != 1 || result.Entities.Added != 2 || err != nil || len(decided.Changes) != 1 {
				t.Error(staged, result.Entities, decided, err)
			}
		})
	}
}

func TestARunWhoseIDsWereTakenMeanwhileFailsAndCanBeRepeated(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		c.start("a" + margaret)
		other := open(t, c.location).customers()
		c.breakNextCommit(false, func() { other.add("i" + ingrid) })
		_, err := c.try(c.matching(""), people+"o"+oswald)
		c.says(fmt.Sprint(err), "repeat it")
		c.add("o" + oswald)
		c.are("1:a 2:i 3:o")
	})
}

func TestARunAndAnImportDoNotWaitForEachOther(t *testing.T) {
	c := open(t, testkit.SQLServer(t)).customers()
	c.load("Value\nBonn\n", "")
	other := open(t, c.location).customers()
	meanwhile := func(work func()) {
		store.Behind(c.Catalog).InterceptCommits(func(tx *sql.Tx) error {
			work()
			return tx.Commit()
		})
	}
	meanwhile(func() { other.load("Value\nKiel\n", "") })
	c.start("a" + margaret)
	meanwhile(func() { other.add("o" + oswald) })
	c.load("Value\nUlm\n", "publish: never")
	c.are("1:a 2:o")
}

func TestAnOutputThatFailsForAMomentLeavesTheSetAsItWas(t *testing.T) {
	eachSet(t, func(t *testing.T, c customers) {
		c.start("a" + margaret)
		request := c.matching("")
		// Such an error has come through the store's code, which a table's database uses too.
		request.Entities.BeforeCommit = func(*match.Matches) error { return store.Explain(c.location, driver.ErrBadConn) }
		if _, err := c.try(request, people+"o"+oswald); err == nil {
			t.Error("the run has passed")
		}
		c.are("1:a")
	})
}
