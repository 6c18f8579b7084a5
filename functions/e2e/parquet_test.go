//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// everyType has DuckDB's types, and each of them null in every third row.
const everyType = `SELECT CASE i % 3 WHEN 0 THEN 'NYC' WHEN 1 THEN 'v' || i END AS city, CASE WHEN i % 3 < 2 THEN COLUMNS(* EXCLUDE i) END FROM (
	SELECT i, 9007199254740993::BIGINT AS big, 18446744073709551615::UBIGINT AS unsigned, -7::TINYINT AS tiny, 1.1::FLOAT AS single, 1e-7::DOUBLE AS double,
		-0.250::DECIMAL(9, 3) AS price, -12345678901234567890.12::DECIMAL(30, 2) AS long, true AS flag,
		DATE '1969-12-31' AS day, TIME '09:30:00.5' AS clock, TIMESTAMP '2024-03-01' AS midnight, TIMESTAMP_MS '1960-03-01 09:30:00.25' AS moment,
		TIMESTAMPTZ '2024-03-01 09:30:00+00' AS zoned, '6f9619ff-8b86-d011-b42d-00c04fc964ff'::UUID AS id,
		[[1, NULL], [], NULL] AS lists, {'at': DATE '2024-01-31', 'tags': ['a', 'b']} AS parts, MAP {'k': 1.5} AS pairs
	FROM range(5000) AS numbers(i))`

func TestParquetThatDuckDBWrote(t *testing.T) {
	t.Parallel()
	store, folder := testkit.SQLite(t), t.TempDir()
	cities, cleansed := filepath.Join(folder, "cities.parquet"), filepath.Join(folder, "cleansed.parquet")
	duckDB(t, fmt.Sprintf(`COPY (SELECT 'New York' AS value, NULL::INT AS type, 'NYC' AS synonym UNION ALL SELECT 'tbd', 1, NULL) TO '%s'`, cities))
	contains(t, runDQS(t, store, "import", cities, "--kb", "K", "--domain", "City", "--create"), "3 added")

	for _, options := range []string{"COMPRESSION snappy", "COMPRESSION zstd, PARQUET_VERSION v2", "COMPRESSION gzip"} {
		input := filepath.Join(folder, "input.parquet")
		duckDB(t, fmt.Sprintf(`COPY (%s) TO '%s' (ROW_GROUP_SIZE 2048, %s)`, everyType, input, options))
		clean := []string{"cleanse", input, "--kb", "K", "--map", "city=City"}
		lines := strings.Split(runDQS(t, store, append(clean, "--format", "jsonl")...), "\n")
		contains(t, lines[4998], `{"city":"NYC","big":9007199254740993,"unsigned":18446744073709551615,"tiny":-7,"single":1.1,"double":0.0000001,`+
			`"price":-0.250,"long":-12345678901234567890.12,"flag":true,"day":"1969-12-31","clock":"09:30:00.5","midnight":"2024-03-01T00:00:00",`+
			`"moment":"1960-03-01T09:30:00.25","zoned":"2024-03-01T09:30:00Z","id":"6f9619ff-8b86-d011-b42d-00c04fc964ff",`+
			`"lists":[[1,null],[],null],"parts":{"at":"2024-01-31","tags":["a","b"]},"pairs":[{"key":"k","value":1.5}],"city_Output":"New York"`)
		equal(t, "nulls", strings.Count(lines[2], "null"), 19)

		runDQS(t, store, append(clean, "-o", cleansed)...)
		own := fmt.Sprintf(`SELECT * EXCLUDE (city_Output, city_Status, city_Confidence, city_Reason, "Record Status") FROM '%s'`, cleansed)
		for _, view := range []string{"%s", "SELECT column_name, column_type FROM (DESCRIBE %s)"} {
			equal(t, "the file's own columns", strings.Join(duckDB(t, fmt.Sprintf(view, own)), "\n"), strings.Join(duckDB(t, fmt.Sprintf(view, "FROM '"+input+"'")), "\n"))
		}
		nulls := fmt.Sprintf("SELECT count(*) FROM '%s' WHERE city_Output IS NULL AND big IS NULL", cleansed)
		equal(t, "nulls, which DuckDB looks for only if the statistics allow them", only(t, duckDB(t, nulls)), "1666")
		verdicts := duckDB(t, fmt.Sprintf(`SELECT left(city, 1), city_Status, typeof(city_Confidence), sum(city_Confidence), count(*) FROM '%s' GROUP BY ALL ORDER BY 2`, cleansed))
		equal(t, "the verdicts", strings.Join(verdicts, " "), "NULL|Correct|DOUBLE|1666.0|1666 N|Corrected|DOUBLE|1667.0|1667 v|New|DOUBLE|0.0|1667")
	}

	empty := filepath.Join(folder, "empty.parquet")
	duckDB(t, fmt.Sprintf(`COPY (%s LIMIT 0) TO '%s'`, everyType, empty))
	runDQS(t, store, "cleanse", empty, "--kb", "K", "--map", "city=City", "-o", cleansed)
	equal(t, "rows of an empty file", only(t, duckDB(t, "SELECT count(city_Status) FROM '"+cleansed+"'")), "0")

	s := deploy(t, store)
	content, err := os.ReadFile(cities)
	check(t, err)
	call := object{"bucket": s.Drop.Name, "key": s.put("staging/a.parquet", string(content)).Key, "knowledgeBase": "K", "map": object{"value": "City"}, "format": "parquet"}
	check(t, os.WriteFile(cleansed, []byte(s.read(invoke[struct{ Key string }](t, s.Cleanse, call).Key)), 0o644))
	equal(t, "from the function", strings.Join(duckDB(t, "SELECT type, value_Status FROM '"+cleansed+"'"), " "), "NULL|Correct 1|Invalid")
}
