//go:build bench

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/entities"
	"dqs/shared/testkit"
)

var personColumns = []string{"First", "Last", "Born", "Street", "City", "Country"}

// customersOn is the whole table after that many nights. Each night moves one in 200, and adds as many.
func customersOn(b *testing.B, rows, nights int) string {
	const every = 200
	return writeLines(b, "Id,"+strings.Join(personColumns, ",")+"\n", rows+nights*rows/every, func(i int) string {
		cells := strings.Split(person(i), ",")
		switch night := i%every + 1; {
		case i >= rows && i%2 == 0: // someone who is there already
			cells = strings.Split(person((i-rows)*37%rows), ",")
			cells[1] += "e"
		case i < rows && night <= nights:
			cells[3] = strings.Split(person(i+3*rows), ",")[3]
		}
		return fmt.Sprintf("C%07d,%s", i, strings.Join(cells, ","))
	})
}

func intoSet(b *testing.B, store, file string) cost {
	args := []string{"match", file, "--store", store, "--kb", "K", "--entities", "S", "--key", "Id", "--mode", "replace"}
	for _, column := range personColumns {
		args = append(args, "--on", column)
	}
	return run(b, binary, append(args, "-o", filepath.Join(b.TempDir(), "matched.csv"))...)
}

func onEachStore(b *testing.B, work func(b *testing.B, newStore func(testing.TB) string)) {
	b.Run("sqlite", func(b *testing.B) { work(b, testkit.SQLite) })
	if os.Getenv("DQS_TEST_SQLSERVER") != "" {
		b.Run("sqlserver", func(b *testing.B) { work(b, testkit.SQLServer) })
	}
}

// countWrites has SQLite count the rows that are written to the set from now on.
func countWrites(b *testing.B, store string) func() int {
	db := testkit.Connect(b, store)
	for _, statement := range []string{
		"CREATE TABLE writes AS SELECT 0 AS n",
		"CREATE TRIGGER counted AFTER INSERT ON dqs_entity_members BEGIN UPDATE writes SET n = n + 1; END",
	} {
		if _, err := db.Exec(statement); err != nil {
			b.Fatal(err)
		}
	}
	return func() (n int) {
		if err := db.QueryRow("SELECT n FROM writes").Scan(&n); err != nil {
			b.Fatal(err)
		}
		return n
	}
}

func BenchmarkEntitiesAtNight(b *testing.B) {
	onEachStore(b, func(b *testing.B, newStore func(testing.TB) string) {
		const nights = 3
		b.Cleanup(forgetOwnPeak)
		store, night := newStore(b), 0
		first := intoSet(b, store, customersOn(b, million, 0))
		var written func() int
		if !testkit.IsServer(store) {
			written = countWrites(b, store)
		}
		later := medians(nights, func() cost {
			night++
			return intoSet(b, store, customersOn(b, million, night)).saying(b, "5000 added, 5000 changed, 0 removed")
		})[0]
		compare(b, later, first, "first")
		if b.ReportMetric(first.megabytes, "MB-first"); written != nil {
			b.ReportMetric(float64(written()/nights), "records-written")
		}

		small := newStore(b)
		intoSet(b, small, customersOn(b, million/100, 0))
		finds := medians(5, finding(b, store, million), finding(b, small, million/100))
		b.ReportMetric(finds[0].seconds*1000, "ms-find")
		b.ReportMetric(finds[0].seconds/finds[1].seconds, "x-find-among-10000")
	})
}

// finding loads the set, and then times looking for records with a typo, half of which are not in it.
func finding(b *testing.B, store string, rows int) func() cost {
	c, err := catalog.Open(b.Context(), store, catalog.Options{ReadOnly: true})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = c.Close() })
	set, random := entities.Named(c, "K", "S"), seeded()
	find := func(queries int) cost {
		started, found := time.Now(), 0
		for i := range queries {
			fields := map[string]string{}
			for column, cell := range strings.Split(person(random.IntN(rows)+i%2*5*million), ",") {
				fields[personColumns[column]] = cell
			}
			fields["Last"] += "x"
			matches, err := set.Find(b.Context(), fields, 10)
			if found += min(len(matches), 1); err != nil {
				b.Fatal(err)
			}
		}
		if found < queries*48/100 || found > queries*52/100+1 {
			b.Fatalf("%d of %d are found, and half should be", found, queries)
		}
		return cost{seconds: time.Since(started).Seconds() / float64(queries)}
	}
	b.Logf("loading %d records takes %.1f s", rows, find(1).seconds)
	return func() cost { return find(1000) }
}
