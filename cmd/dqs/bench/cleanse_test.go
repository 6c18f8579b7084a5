//go:build bench

package bench

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

const cleansedRows = 5 * million

// cleansing is a store with 100,000 values, a file to cleanse against it, and where that goes.
type cleansing struct{ store, input, output string }

func newCleansing(b *testing.B) cleansing {
	const leaders = 75_000
	store, random := testkit.SQLite(b), seeded()
	importInto(b, store, importFile(b, 0, leaders))
	input := writeLines(b, "Id,City,Amount\n", cleansedRows, func(i int) string {
		n := random.IntN(leaders)
		city := name(n)
		switch random.IntN(10) {
		case 0:
			city = name(leaders + n)
		case 1:
			city = strings.ToUpper(city)
		case 2, 3:
			city = synonym(n - n%3)
		}
		return strconv.Itoa(i) + "," + city + "," + strconv.Itoa(n)
	})
	return cleansing{store, input, filepath.Join(b.TempDir(), "ours.csv")}
}

func (c cleansing) workload(b *testing.B, flags ...string) func() cost {
	return func() cost {
		run(b, "rm", "-f", c.output)
		args := []string{"cleanse", c.input, "--store", c.store, "--kb", "K", "--map", "City=D", "-o", c.output}
		return run(b, binary, append(args, flags...)...).saying(b, "%d", cleansedRows)
	}
}

func BenchmarkCleanse(b *testing.B) {
	fromCSV, folder := newCleansing(b), b.TempDir()
	fromParquet := cleansing{fromCSV.store, filepath.Join(folder, "rows.parquet"), filepath.Join(folder, "ours.parquet")}
	run(b, "duckdb", "-c", fmt.Sprintf("COPY (FROM '%s') TO '%s'", fromCSV.input, fromParquet.input))
	b.Run("csv", func(b *testing.B) { fromCSV.besideDuckDB(b, "read_csv('%s', all_varchar = true)") })
	b.Run("parquet", func(b *testing.B) { fromParquet.besideDuckDB(b, "read_parquet('%s')") })
}

// besideDuckDB takes the format of the SQL that reads a file.
func (c cleansing) besideDuckDB(b *testing.B, reading string) {
	folder, read := b.TempDir(), func(path string) string { return fmt.Sprintf(reading, path) }
	domain, theirs := filepath.Join(folder, "domain.csv"), filepath.Join(folder, "theirs"+filepath.Ext(c.output))
	run(b, binary, "export", "--store", c.store, "--kb", "K", "--domain", "D", "-o", domain)
	join := fmt.Sprintf(`COPY (SELECT Id, City, Amount, o AS City_Output, s AS City_Status, CASE s WHEN 'New' THEN 0 ELSE 1 END AS City_Confidence,
			r AS City_Reason, s AS "Record Status" FROM (
		SELECT i.*, coalesce(d.CorrectTo, d.Value, i.City) AS o, CASE WHEN d.Value IS NULL THEN 'New' WHEN o = i.City THEN 'Correct' ELSE 'Corrected' END AS s,
			CASE WHEN d.Value IS NULL THEN 'not in the domain' WHEN d.CorrectTo IS NOT NULL THEN 'a synonym' WHEN o = i.City THEN 'a Correct value' ELSE 'another spelling' END AS r
		FROM %s i LEFT JOIN read_csv('%s', all_varchar = true) d ON lower(trim(i.City)) = lower(d.Value))) TO '%s'`, read(c.input), domain, theirs)
	costs := medians(5, c.workload(b), func() cost {
		run(b, "rm", "-f", theirs)
		return run(b, "duckdb", "-c", join)
	})
	compare(b, costs[0], costs[1], "duckdb")
	run(b, "duckdb", "-csv", "-c", fmt.Sprintf(`SELECT count(*) || ' differ' FROM (FROM %s EXCEPT ALL FROM %s)`, read(c.output), read(theirs))).saying(b, "\n0 differ")
}
