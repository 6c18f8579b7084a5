//go:build bench

package bench

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/testkit"
)

// BenchmarkRecordedRun repeats one run, so that each recording rewrites a full queue.
func BenchmarkRecordedRun(b *testing.B) {
	usual := newCleansing(b)
	distinct := usual
	distinct.input = writeLines(b, "Id,City,Amount\n", cleansedRows, func(i int) string {
		n := i * 7919 % 75_000
		if i%10 == 0 {
			n = 100_000 + i
		}
		return strconv.Itoa(i) + "," + name(n) + "," + strconv.Itoa(n)
	})
	for title, c := range map[string]cleansing{"repeated": usual, "distinct": distinct} {
		b.Run(title, func(b *testing.B) {
			costs := medians(9, c.workload(b, "--run", "nightly"), c.workload(b))
			compare(b, costs[0], costs[1], "unrecorded")
			run(b, binary, "queue", "--store", c.store, "--kb", "K", "--domain", "D", "-o", c.output).saying(b, ": 10000.")
		})
	}
}

// withRuns serves a store with that many runs of ten names, the last of which has that many unknown values.
func withRuns(b *testing.B, location string, runs, unknown int) visitor {
	v := newVisitor(b, location, 1000)
	store, err := catalog.Open(b.Context(), location, catalog.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = store.Close() }()
	request := cleanse.Request{KnowledgeBase: "K", Cache: &cleanse.Cache{}}
	request.Map = []cleanse.Mapping{{Column: "City", Domain: "D"}, {Column: "Born", Domain: "D"}}
	for i := range runs {
		rows := []string{"City,Born", name(0) + "," + synonym(0), name(million) + ","}
		for n := 0; i == runs-1 && n < unknown; n++ {
			rows = append(rows, name(million+n)+",")
		}
		request.Run = "job " + strconv.Itoa(i%10)
		if _, err := cleanse.Run(b.Context(), store, request, strings.NewReader(strings.Join(rows, "\n")), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
	return v
}

// BenchmarkQualityPages gives the small store one page of values, so that both queue pages show as much.
func BenchmarkQualityPages(b *testing.B) {
	for title, newStore := range map[string]func(testing.TB) string{"sqlite": testkit.SQLite, "sqlserver": testkit.SQLServer} {
		b.Run(title, func(b *testing.B) {
			large, small := withRuns(b, newStore(b), 5000, 20_000), withRuns(b, newStore(b), 10, 50)
			b.ReportMetric(0, "ns/op")
			for page, path := range map[string]string{"quality": "/quality?kb=K", "queue": "/queue?kb=K&domain=D"} {
				costs := medians(51, func() cost { return large.get(path) }, func() cost { return small.get(path) })
				b.ReportMetric(costs[0].seconds*1000, "ms-"+page)
				b.ReportMetric(costs[0].seconds/costs[1].seconds, "x-ten-"+page)
			}
		})
	}
}
