//go:build bench

package bench

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

var kindsOfFirm = []string{"Holdings", "Group", "Trading Company", "and Sons", "International", "Services Limited", "Bank", "Industries"}

// firm is the i-th of distinct names of three to five words, some of them common.
func firm(i int) string {
	return name(i) + " " + name(i % 5003)[:6] + " " + kindsOfFirm[i%len(kindsOfFirm)]
}

// mangled is a firm as someone might write it: with a slip, or a word left out.
func mangled(i, round int) string {
	s := firm(i)
	at := 1 + (i+3*round)%9
	switch (i + round) % 3 {
	case 0:
		return s[:at] + s[at+1:]
	case 1:
		return s[:at] + "x" + s[at:strings.LastIndexByte(s, ' ')]
	}
	return s[:at] + s[at+1:at+2] + s[at:at+1] + s[at+2:] + " Inc"
}

// peer runs a script, which prints its own seconds last.
func peer(b *testing.B, script string, args ...string) cost {
	c := run(b, filepath.Join(os.Getenv("DQS_TOOLS"), "peers", "bin", "python"), append([]string{filepath.Join("testdata", script)}, args...)...)
	words := strings.Fields(c.output)
	var err error
	if c.seconds, err = strconv.ParseFloat(words[len(words)-1], 64); err != nil {
		b.Fatal(c.output)
	}
	return c
}

func BenchmarkSuggest(b *testing.B) {
	const values, queries, peersQueries = 100_000, 200_000, 200
	store, list := testkit.SQLite(b), writeLines(b, "Value\n", values, firm)
	importInto(b, store, list)
	unknown := func(count int) string {
		return writeLines(b, "Firm\n", count, func(i int) string { return mangled(i%values, i/values) })
	}
	suggest := func(file string) func() cost {
		return func() cost {
			return run(b, binary, "cleanse", file, "--store", store, "--kb", "K", "--map", "Firm=D", "--suggest", "-o", os.DevNull)
		}
	}
	const long = 2000
	longFile := writeLines(b, "Firm\n", long, func(i int) (value string) {
		for ; len(value) < 390; i += long {
			value += mangled(i, 0) + " "
		}
		return value[:390]
	})
	few := unknown(peersQueries)
	costs := medians(3, suggest(unknown(queries)), suggest(longFile), suggest(unknown(1)), func() cost { return peer(b, "lookup_rapidfuzz.py", list, few) })
	b.Log(costs[0].output)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(queries/costs[0].seconds, "values/s")
	b.ReportMetric(costs[0].megabytes, "MB")
	b.ReportMetric((costs[1].seconds-costs[2].seconds)/long*1000, "ms-long-value")
	b.ReportMetric(peersQueries/costs[3].seconds, "values/s-rapidfuzz")
}

// suggestForMisspellings looks each up among the right words alone.
func suggestForMisspellings(b *testing.B) func() cost {
	store, file := testkit.SQLite(b), testkit.Data(b, "misspellings.csv")
	importInto(b, store, file, "--synonym", "none")
	return func() cost {
		return run(b, binary, "cleanse", file, "--store", store, "--kb", "K", "--map", "Synonym=D", "--suggest", "-o", filepath.Join(b.TempDir(), "out.csv"))
	}
}

// correctFirms has values of several words, for which a domain must also calibrate itself.
func correctFirms(flag string) func(*testing.B) func() cost {
	return func(b *testing.B) func() cost {
		const values = 100_000
		store, file := testkit.SQLite(b), writeLines(b, "Firm\n", values, func(i int) string { return mangled(i, 0) })
		importInto(b, store, writeLines(b, "Value\n", values, firm))
		return func() cost {
			return run(b, binary, "cleanse", file, "--store", store, "--kb", "K", "--map", "Firm=D", flag, "-o", os.DevNull)
		}
	}
}

func discover(b *testing.B, values int) func() cost {
	file := writeLines(b, "Firm\n", values, func(i int) string {
		if i%4 == 3 {
			return mangled(i-1, 0)
		}
		return firm(i)
	})
	return func() cost { return run(b, binary, "discover", file, "--column", "Firm", "-o", os.DevNull) }
}

func BenchmarkDiscover(b *testing.B) {
	costs := medians(3, discover(b, million), discover(b, million/10))
	b.Log(costs[0].output, costs[1].output)
	compare(b, costs[0], costs[1], "tenth")
}
