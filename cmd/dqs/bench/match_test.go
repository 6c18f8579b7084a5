//go:build bench

package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

func matchOn(b *testing.B, file string, columns ...string) func() cost {
	args := []string{"match", file, "-o", filepath.Join(b.TempDir(), "matched.csv")}
	for _, column := range columns {
		args = append(args, "--on", column)
	}
	return func() cost { return run(b, binary, args...) }
}

const historical = "records/historical_50k/records.csv"

func matchHistorical(b *testing.B) func() cost {
	file := testkit.Data(b, historical)
	content, _ := os.ReadFile(file)
	header, _, _ := strings.Cut(string(content), "\n")
	return matchOn(b, file, strings.Split(strings.TrimSpace(header), ",")[1:]...)
}

func BenchmarkMatch(b *testing.B) {
	file := testkit.Data(b, historical)
	costs := medians(3, matchHistorical(b), func() cost { return peer(b, "match_splink.py", file, filepath.Join(filepath.Dir(file), "truth.csv")) })
	b.Log(costs[1].output)
	compare(b, costs[0], costs[1], "splink")
}

// person is a row. Every fourth is the one before it with a slip or a blank, and all are in one country.
func person(i int) string {
	of := i - i%4/3
	random := rand.New(rand.NewPCG(uint64(of), 7))
	common := func(kinds int) int { return random.IntN(1 + random.IntN(kinds)) }
	cells := []string{
		name(common(3000))[:6],
		strings.ReplaceAll(name(common(80_000)), " ", "")[:8],
		fmt.Sprintf("%d-%02d-%02d", 1930+random.IntN(80), 1+random.IntN(12), 1+random.IntN(28)),
		fmt.Sprint(1+common(300), " ", name(common(50_000))[:6], " Street"),
		name(common(2000)),
	}
	if at := i / 4 % len(cells); of != i && i%3 == 0 {
		cells[at] = ""
	} else if of != i {
		cells[at] = cells[at][:3] + cells[at][4:]
	}
	return strings.Join(cells, ",") + ",Utopia"
}

func BenchmarkMatchAMillion(b *testing.B) {
	columns := []string{"First", "Last", "Born", "Street", "City", "Country"}
	people := func(rows int, line func(int) string) func() cost {
		return matchOn(b, writeLines(b, strings.Join(columns, ",")+"\n", rows, line), columns...)
	}
	costs := medians(3, people(million, person), people(million/10, person), people(million/10, func(int) string { return person(0) }))
	costs[2].saying(b, "The largest has 100000")
	b.Log(strings.Split(costs[0].output, "\n")[0])
	compare(b, costs[0], costs[1], "tenth")
	b.ReportMetric(costs[2].seconds, "s-identical")
}
