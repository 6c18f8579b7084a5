//go:build bench

package bench

import (
	"os"
	"testing"
)

// using prepares and runs a workload with another build of dqs.
func using(other string, b *testing.B, prepare func(*testing.B) func() cost) func() cost {
	ours := binary
	defer func() { binary = ours }()
	binary = other
	workload := prepare(b)
	return func() cost {
		defer func() { binary = ours }()
		binary = other
		return workload()
	}
}

func BenchmarkAgainstBaseline(b *testing.B) {
	baseline := os.Getenv("DQS_BENCH_BASELINE")
	if baseline == "" {
		b.Skip("skipped: DQS_BENCH_BASELINE names no other build of dqs")
	}
	for _, c := range []struct {
		title   string
		rounds  int
		prepare func(*testing.B) func() cost
	}{
		{"million-rows", 9, func(b *testing.B) func() cost { return importAll(b, million) }},
		{"ten-million-rows", 3, func(b *testing.B) func() cost { return importAll(b, 10*million) }},
		{"hundred-rows", 41, func(b *testing.B) func() cost { return hundredRowsInto(b, million) }},
		{"publish", 9, func(b *testing.B) func() cost { return publishAll(b, million*3/4) }},
		{"bad-types", 9, badTypes},
		{"conflicts", 9, conflicts},
		{"misspellings", 5, suggestForMisspellings},
		{"cleanse", 5, func(b *testing.B) func() cost { return newCleansing(b).workload(b) }},
	} {
		b.Run(c.title, func(b *testing.B) {
			costs := medians(c.rounds, c.prepare(b), using(baseline, b, c.prepare))
			compare(b, costs[0], costs[1], "baseline")
			b.ReportMetric(costs[1].megabytes, "MB-baseline")
		})
	}
}
