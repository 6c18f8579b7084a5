//go:build bench

package bench

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// cascade is an update in which each rejected row strands a synonym of the next.
func cascade(b *testing.B, rows int) func() cost {
	const header = "LeadingValue,Synonym\n"
	store := testkit.SQLite(b)
	importInto(b, store, writeLines(b, header, rows+1, func(i int) string { return fmt.Sprintf("name%d,code%[1]d", i) }))
	update := writeLines(b, header, rows, func(i int) string { return fmt.Sprintf("code%d,name%d", i+1, i) })
	return func() cost {
		return importInto(b, store, update, "--mode", "update", "--on-error", "ignore").saying(b, "%d rejected", rows)
	}
}

func BenchmarkCascade(b *testing.B) {
	for _, rows := range []int{2_500, 20_000} {
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			costs := medians(7, cascade(b, 10*rows), cascade(b, rows))
			compare(b, costs[0], costs[1], "tenth")
		})
	}
}

// amongHolds returns a one-row import, and the discard of a held one, in a domain
// of 200,000 values. They must be run in turn, and leave the holds as they were.
func amongHolds(b *testing.B, store string, holds int) (importOne, discardOne func() cost) {
	importInto(b, store, importFile(b, 0, 150_000))
	next := million
	add := func(rows int, flags ...string) (cost, string) {
		next += rows
		took := importInto(b, store, importFile(b, next, rows), append(flags, "--json")...)
		var result kb.Result
		_, afterWarnings, _ := strings.Cut(took.output, "{")
		if err := json.Unmarshal([]byte("{"+afterWarnings), &result); err != nil {
			b.Fatal(err)
		}
		return took, result.ImportID
	}
	discard := func(id string) cost {
		return run(b, binary, "discard", "--store", store, "--kb", "K", "--import", id).saying(b, "Discarded")
	}
	var latest string
	for range holds {
		_, latest = add(10, "--publish", "never")
	}
	importOne = func() cost {
		took, id := add(1)
		discard(id)
		return took.saying(b, "held for review")
	}
	discardOne = func() cost {
		took := discard(latest)
		_, latest = add(10, "--publish", "never")
		return took
	}
	return importOne, discardOne
}

func BenchmarkHundredHolds(b *testing.B) {
	for title, newStore := range map[string]func(testing.TB) string{"sqlite": testkit.SQLite, "sqlserver": testkit.SQLServer} {
		b.Run(title, func(b *testing.B) {
			importAmongMany, discardAmongMany := amongHolds(b, newStore(b), 100)
			importBesideOne, discardOnly := amongHolds(b, newStore(b), 1)
			costs := medians(9, importAmongMany, importBesideOne, discardAmongMany, discardOnly)
			compare(b, costs[0], costs[1], "one")
			b.ReportMetric(costs[2].seconds, "s-discard")
			b.ReportMetric(costs[2].seconds/costs[3].seconds, "x-one-discard")
		})
	}
}

func BenchmarkMillionChangesAsJSON(b *testing.B) {
	store, file := testkit.SQLite(b), importFile(b, 0, million*3/4)
	dryRun := importInto(b, store, file, "--dry-run", "--json").saying(b, `"added": %d`, million)
	importInto(b, store, file, "--publish", "never")
	diff := run(b, binary, "diff", "--store", store, "--kb", "K", "--json").saying(b, `"added": %d`, million)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(dryRun.megabytes, "MB-dry-run")
	b.ReportMetric(diff.megabytes, "MB-diff")
}
