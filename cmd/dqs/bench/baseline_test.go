//go:build bench

package bench

import (
	"os"
	"testing"

	"dqs/shared/testkit"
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

// replaceATenth exchanges a tenth of a domain's rows each time.
func replaceATenth(b *testing.B) func() cost {
	const rows = million / 4
	store, files, round := testkit.SQLite(b), []string{importFile(b, 0, rows), importFile(b, rows/10, rows)}, 0
	importInto(b, store, files[0])
	return func() cost {
		round++
		return importInto(b, store, files[round%2], "--mode", "replace").saying(b, "Published")
	}
}

func page(path string) func(*testing.B) func() cost {
	return func(b *testing.B) func() cost {
		v := newVisitor(b, testkit.SQLite(b), million/4)
		return func() cost { return v.get(path) }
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
		{"suggest-firms", 3, correctFirms("--suggest")},
		{"auto-correct-firms", 3, correctFirms("--auto-correct")},
		{"cleanse", 5, func(b *testing.B) func() cost { return newCleansing(b).workload(b) }},
		{"replace", 5, replaceATenth},
		{"cascade", 7, func(b *testing.B) func() cost { return cascade(b, 25_000) }},
		{"hundred-holds", 15, func(b *testing.B) func() cost {
			importOne, _ := amongHolds(b, testkit.SQLite(b), 100)
			return importOne
		}},
		{"match", 5, matchHistorical},
		{"discover", 3, func(b *testing.B) func() cost { return discover(b, million/10) }},
		{"overview-page", 201, page("/overview?kb=K")},
		{"values-page", 201, page("/values?kb=K&domain=D")},
		{"prefix-page", 201, page("/values?kb=K&domain=D&q=" + name(1)[:3])},
		{"review-page", 201, page("/review?kb=K")},
	} {
		b.Run(c.title, func(b *testing.B) {
			costs := medians(c.rounds, c.prepare(b), using(baseline, b, c.prepare))
			compare(b, costs[0], costs[1], "baseline")
			b.ReportMetric(costs[1].megabytes, "MB-baseline")
		})
	}
}
