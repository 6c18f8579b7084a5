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
	people := func(rows int, line func(int) string) func() cost {
		return matchOn(b, writeLines(b, strings.Join(personColumns, ",")+"\n", rows, line), personColumns...)
	}
	costs := medians(3, people(million, person), people(million/10, person), people(million/10, func(int) string { return person(0) }))
	costs[2].saying(b, "The largest has 100000")
	b.Log(strings.Split(costs[0].output, "\n")[0])
	compare(b, costs[0], costs[1], "tenth")
	b.ReportMetric(costs[2].seconds, "s-identical")
}

// product is a title. Every fourth is the one before it with a word left out and its model moved.
func product(i int) string {
	of := i - i%4/3
	random := rand.New(rand.NewPCG(uint64(of), 8))
	word := func(kinds int) string {
		return strings.ReplaceAll(name(random.IntN(1+random.IntN(kinds))), " ", "")[:7]
	}
	words := []string{word(500), word(5000), word(5000), word(50_000), word(200), fmt.Sprintf("M%05d", random.IntN(100_000))}
	if of != i {
		words[2], words = words[5], words[:5]
	}
	return strings.Join(words, " ")
}

func BenchmarkMatchLoosely(b *testing.B) {
	products := func(rows int) func() cost {
		file, out := writeLines(b, "Title\n", rows, product), filepath.Join(b.TempDir(), "matched.csv")
		return func() cost { return run(b, binary, "match", file, "--on", "Title", "--loose", "-o", out) }
	}
	costs := medians(3, products(200_000), products(20_000))
	var clusters int
	_, summary, _ := strings.Cut(costs[0].output, "Clusters of two or more: ")
	if _, _ = fmt.Sscanf(summary, "%d", &clusters); clusters < 45_000 {
		b.Errorf("it is quick only because it misses many of the 50,000 pairs: %s", costs[0].output)
	}
	b.Log(costs[0].output)
	compare(b, costs[0], costs[1], "tenth")
}

func BenchmarkAPolicyOnNearlyEqualNames(b *testing.B) {
	store, config := filepath.Join(b.TempDir(), "dqs.db"), filepath.Join(b.TempDir(), "policy.yaml")
	if err := os.WriteFile(config, []byte("domains: {Name: {}}\nmatching: {P: [{fields: {Name: {similar: 100}}}]}"), 0o600); err != nil {
		b.Fatal(err)
	}
	run(b, binary, "define", "--store", store, "--kb", "K", "--config", config)
	file := writeLines(b, "Name\n", 6000, func(i int) string { return fmt.Sprintf("Consolidated Holdings Group %04d", i) })
	spent := run(b, binary, "match", file, "--store", store, "--kb", "K", "--policy", "P", "-o", filepath.Join(b.TempDir(), "matched.csv"))
	spent.saying(b, "The largest has 6000")
	b.ReportMetric(spent.seconds, "s")
	b.ReportMetric(spent.megabytes, "MB")
}
