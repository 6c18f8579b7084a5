//go:build bench

package bench

import (
	"testing"

	"dqs/shared/testkit"
)

const million = 1_000_000

func importAll(b *testing.B, rows int) func() cost {
	file := importFile(b, 0, rows)
	return scratch(b, func(store string) cost { return importInto(b, store, file).saying(b, "%d added", valuesIn(rows)) })
}

func BenchmarkMillionRows(b *testing.B) {
	values := valuesFile(b, million)
	costs := medians(5, importAll(b, million), scratch(b, func(store string) cost {
		return run(b, "sqlite3", store, "PRAGMA journal_mode=WAL",
			"CREATE TABLE v (value TEXT PRIMARY KEY COLLATE NOCASE, type INTEGER, correct_to TEXT) WITHOUT ROWID",
			".import --csv "+values+" v", "SELECT total_changes()").saying(b, "%d", valuesIn(million))
	}))
	compare(b, costs[0], costs[1], "sqlite3")
}

func BenchmarkTenMillionRows(b *testing.B) {
	costs := medians(3, importAll(b, 10*million), importAll(b, million))
	compare(b, costs[0], costs[1], "million")
}

// hundredRowsInto adds new rows each time, to a domain of that many or to a new one.
func hundredRowsInto(b *testing.B, rows int) func() cost {
	store, round := testkit.SQLite(b), 0
	importInto(b, store, importFile(b, 0, rows))
	return func() cost {
		round++
		domain := "D"
		if rows == 0 {
			domain = name(round)
			importInto(b, store, importFile(b, 0, 0), "--domain", domain)
		}
		return importInto(b, store, importFile(b, million+100*round, 100), "--domain", domain).saying(b, "134 added")
	}
}

func BenchmarkHundredRowsIntoAMillion(b *testing.B) {
	costs := medians(15, hundredRowsInto(b, million), hundredRowsInto(b, 0))
	compare(b, costs[0], costs[1], "empty")
}

func publishAll(b *testing.B, rows int) func() cost {
	file := importFile(b, 0, rows)
	return scratch(b, func(store string) cost {
		importInto(b, store, file, "--publish", "never")
		return run(b, binary, "publish", "--store", store, "--kb", "K").saying(b, "Published version 1")
	})
}

func BenchmarkPublishAMillion(b *testing.B) {
	costs := medians(5, publishAll(b, million*3/4), publishAll(b, 7)) // 1,000,000 and 10 values
	compare(b, costs[0], costs[1], "ten")
}

func rejectAll(b *testing.B, first, rest string) func() cost {
	file := writeLines(b, "LeadingValue,Type,Synonym\n"+first, million, func(i int) string { return name(i) + rest })
	return scratch(b, func(store string) cost {
		return importInto(b, store, file, "--on-error", "redirect", "--rejects", store+".csv", "--json").saying(b, `"rejected": %d`, million)
	})
}

func badTypes(b *testing.B) func() cost { return rejectAll(b, "", ",7,") }

func conflicts(b *testing.B) func() cost { return rejectAll(b, "first,0,taken\n", ",0,taken") }

func BenchmarkMillionRejected(b *testing.B) {
	for title, workload := range map[string]func(*testing.B) func() cost{"bad-types": badTypes, "conflicts": conflicts} {
		b.Run(title, func(b *testing.B) {
			costs := medians(5, workload(b), importAll(b, million))
			compare(b, costs[0], costs[1], "clean")
			b.ReportMetric(float64(len(costs[0].output)), "result-bytes")
		})
	}
}
