package tables_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"dqs/shared/cleanse"
	"dqs/shared/kb"
	"dqs/shared/tables"
	"dqs/shared/testkit"
)

func TestATableThatExistsKeepsItsOwnColumnsAndIndexes(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.exec(`CREATE TABLE clean (n `+w.either("int IDENTITY", "INTEGER")+` PRIMARY KEY, note nvarchar(9) DEFAULT 'none', ZIP int, city nvarchar(9), `+verdicts+`)`,
			"CREATE UNIQUE INDEX by_city ON clean (city)")
		const query = "SELECT note, ZIP, city, City_Output FROM clean ORDER BY n"
		w.refuses("City\nNYC\n", "clean", creating, "table-exists")
		w.mustCleanse("City,Zip\nNYC,10001\n+49 =1,\n", "Clean", appending)
		w.mustCleanse("City\nBonn\n", "clean", appending)
		const three = "none,10001,NYC,New York;none,NULL,+49 =1,+49 =1;none,NULL,Bonn,Bonn"
		w.has(query, three)

		w.refuses("City\nUlm\nBonn\n", "clean", appending, "write-refused")
		w.refuses("City,Phone\nUlm,1\n", "clean", appending, "unfit-for-table", `no column "Phone"`)
		w.refuses("City\nUlm\n", "clean", replacing, "would-shrink", "3 rows")
		w.refuses("City\nUlm\nUlm\n", "clean", replacing, "write-refused")
		w.has(query, three)

		if written := w.mustCleanse("n,City\n70,Ulm\n50,Hof\n", "clean", replacing); written.Rows != 2 || written.Deleted != 3 || written.Created {
			w.Errorf("%+v", written)
		}
		w.has("SELECT n, city FROM clean ORDER BY n", "50,Hof;70,Ulm")
		w.mustCleanse("City\n", "clean", tables.Options{IfExists: tables.Replace, AllowShrink: true})
		w.has(query, "")

		w.exec("CREATE TABLE orders (n int REFERENCES clean (n) ON DELETE CASCADE)", "CREATE VIEW seen AS SELECT * FROM clean")
		w.refuses("City\nUlm\n", "clean", replacing, "table-referenced")
		w.refuses("City\nUlm\n", "seen", appending, "bad-table-name", "view")
		w.mustCleanse("City\nUlm\n", "clean", appending)
	})
}

func TestAValueThatDoesNotFitIsNamed(t *testing.T) {
	onEachDatabase(t, func(w world) {
		// Each type has a value that just fits, and some that just do not.
		cases := map[string][]string{
			"INTEGER":          {"9223372036854775807", "9223372036854775809", "01234", "+49"},
			"REAL":             {"0.1", "9007199254740993"},
			"DECIMAL(30, 2)":   {"1.25", "1234567890123456789.25"},
			"INTEGER NOT NULL": {"0", ""},
		}
		if w.isServer {
			cases = map[string][]string{
				"tinyint":           {"255", "256", "1.5", "007", "x"},
				"int NOT NULL":      {"0", ""},
				"decimal(4, 2)":     {"99.99", "100", "0.001"},
				"smallmoney":        {"214748.3647", "214748.3648"},
				"real":              {"0.5", "16777217", "1e-40"},
				"nvarchar(3)":       {"äöü", "abcd", "abc ", "😀😀"},
				"varchar(3)":        {"é€", "日", "Łódź"},
				"date":              {"2024-02-29", "2024-02-29T00:00:01", "01/02/2024", "0000-01-01"},
				"datetime":          {"1753-01-01T00:00:00.997", "1752-12-31", "2024-01-01T00:00:00.001"},
				"smalldatetime":     {"2079-06-06T23:59", "2079-06-07", "2024-01-01T00:00:30"},
				"datetime2(2)":      {"2024-01-01T00:00:00.99", "2024-01-01T00:00:00.999", "2024-01-01T00:00:00+01:00"},
				"datetimeoffset(0)": {"2024-01-01T00:00:00+14:00", "0001-01-01T00:00:00+01:00"},
				"uniqueidentifier":  {"00112233-4455-6677-8899-AABBCCDDEEFF", "00112233-4455-6677-8899-AABBCCDDEEFF0"},
			}
		}
		for sqlType, values := range cases {
			w.exec("CREATE TABLE t (City nvarchar(9), x " + sqlType + ", " + verdicts + ")")
			fitting := fmt.Sprintf("City,x\nBonn,%q\n", values[0])
			for _, value := range values[1:] {
				w.refuses(fitting+fmt.Sprintf("Ulm,%q\n", value), "t", appending, "unfit-for-table", "row 2", `column "x"`)
			}
			w.mustCleanse(fitting, "t", appending)
			w.has("SELECT COUNT(x) FROM t", "1")
			w.exec("DROP TABLE t")
		}
	})
}

func TestASeventhDigitOfASecondIsKeptOrRefused(t *testing.T) {
	w := newWorld(t, testkit.SQLServer(t))
	w.exec("CREATE TABLE t (City nvarchar(9), x datetime2(7), " + verdicts + ")")
	_, err := w.cleanse("City,x\nBonn,2024-01-01T00:00:00.1234567\n", "t", appending)
	if kept := w.rows("SELECT x FROM t"); kb.ReasonOf(err) != "unfit-for-table" && kept != "2024-01-01T00:00:00.1234567Z" {
		t.Errorf("%q, %v", kept, err)
	}
}

func TestSQLiteDropsAndInventsNothing(t *testing.T) {
	w := newWorld(t, testkit.SQLite(t))
	w.exec("CREATE TABLE t (id INTEGER PRIMARY KEY, City TEXT UNIQUE ON CONFLICT REPLACE, twice AS (2 * id), "+verdicts+")",
		"CREATE TRIGGER picky BEFORE INSERT ON t WHEN new.City = 'Hof' BEGIN SELECT RAISE(IGNORE); END",
		"CREATE TABLE s (City TEXT, n INT, a ANY, City_Output TEXT, City_Status TEXT, City_Confidence REAL, City_Reason TEXT, [Record Status] TEXT) STRICT")
	w.refuses("id,City\n,Bonn\n", "t", appending, "unfit-for-table", "NULL")
	w.refuses("City\nBonn\nBonn\n", "t", appending, "write-refused", "UNIQUE")
	w.refuses("City\nBonn\nHof\n", "t", appending, "write-refused", "only 1 of the 2")
	w.refuses("City,twice\nBonn,1\n", "t", appending, "unfit-for-table", "computed")
	w.has("SELECT COUNT(*) FROM t", "0")
	w.refuses("City,n\nBonn,x\n", "s", appending, "unfit-for-table", "row 1")
	w.mustCleanse("City,n,a\nBonn,7,007\n", "s", appending)
	w.has("SELECT n, a FROM s", "7,007")
}

func TestAFailedRunDoesNotSpoilAnotherInANewFile(t *testing.T) {
	w := newWorld(t, testkit.SQLite(t))
	failing, err := w.stage("Town\nBonn\n", "t", creating)
	if kb.ReasonOf(err) != "no-such-column" {
		t.Fatal(err)
	}
	other, err := w.stage("City\nBonn\n", "u", creating)
	w.check(err)
	failing.Close()
	_, err = other.Commit(t.Context())
	w.check(err)
	w.has("SELECT City FROM u", "Bonn")
}

func TestSQLiteValuesKeepTheirClassesOrAreRefused(t *testing.T) {
	w := newWorld(t, testkit.SQLite(t))
	w.exec("CREATE TABLE a (City TEXT, n NUMERIC, w REAL)", "INSERT INTO a VALUES ('Bonn', 1, 1.0)",
		"CREATE TABLE b (City TEXT, w INTEGER)", "INSERT INTO b VALUES ('Ulm', 7)",
		"CREATE TABLE flags (City TEXT, b BOOLEAN, "+verdicts+")")
	w.refuses("SELECT City, n FROM a UNION ALL SELECT 'Ulm', '7.0'", "t", creating, "unfit-for-table", "row 2", "is text")
	toFile, _ := w.request("SELECT City, CAST(x'4dfc6c' AS TEXT) AS s FROM a")
	if _, err := cleanse.Run(t.Context(), w.store, toFile, nil, io.Discard); kb.ReasonOf(err) != "unfit-for-format" {
		t.Errorf("text that is not UTF-8: %v", err)
	}
	w.check(w.match("both", "survivors", creating, "SELECT * FROM a", "SELECT * FROM b"))
	w.has("SELECT typeof(w) FROM [both] ORDER BY RecordId", "real;integer")
	w.mustCleanse("City,b\nBonn,TRUE\nUlm,false\nHof,maybe\n", "flags", appending)
	w.has("SELECT quote(b) FROM flags", "1;0;'maybe'")
}

func TestALargeFloatKeepsItsValueAsAnInteger(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.exec("CREATE TABLE t (City nvarchar(9), x bigint, " + verdicts + ")")
		w.mustCleanse("SELECT 'Bonn' AS City, CAST(4611686018427387904 AS float) AS x", "t", appending)
		w.has("SELECT x FROM t", "4611686018427387904")
	})
}

func TestAReplacementLeavesNoOldRow(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.mustCleanse("City\nBonn\nUlm\n", "t", creating)
		w.exec(w.either("CREATE TRIGGER keep ON t INSTEAD OF DELETE AS BEGIN SELECT 1 WHERE 1 = 0 END",
			"CREATE TRIGGER keep BEFORE DELETE ON t WHEN old.City = 'Ulm' BEGIN SELECT RAISE(IGNORE); END"))
		w.refuses("City\nHof\nUlm\n", "t", replacing, "write-refused", "old rows")
		w.has("SELECT City FROM t ORDER BY City", "Bonn;Ulm")
	})
}

func TestARepeatedRequestAddsNoTable(t *testing.T) {
	onEachDatabase(t, func(w world) {
		const source = "SELECT 'Bonn' AS City"
		once := tables.Options{IfExists: tables.Append, RequestID: "monday"}
		w.check(w.match("first", "second", once, source))
		if err := w.match("first", "third", once, source); kb.ReasonOf(err) != "id-reused" {
			w.Error(err)
		}
	})
}

func TestANameIsNeverSQL(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.exec("CREATE TABLE keep (n int)")
		const rows = "City,\"a]; DROP TABLE keep --\"\nBonn,1\n"
		for _, name := range []string{"x; DROP TABLE keep", "[a.b]", `"it's"`, w.either("dbo.", "main.") + "Order Details"} {
			w.mustCleanse(rows, name, creating)
			w.mustCleanse(rows, name, appending)
		}
		for _, name := range []string{"dqs.t", "[DQS].t", "dqs .t", "DQS_loads", "dbo.[dqs_x]", "#t", "a.b.c", "nowhere.t", "", "[a", "a\nb", strings.Repeat("a", 129)} {
			w.refuses(rows, name, creating, "bad-table-name")
		}
		if got := w.tableNames(); got != "a.b;it's;keep;order details;x; drop table keep" {
			w.Error(got)
		}
		w.refuses("City,a,A\nBonn,1,2\n", "t", creating, "unfit-for-table", "two columns")
		w.refuses("City,,b\nBonn,1,2\n", "t", creating, "unfit-for-table", "column 2")
		if err := w.match("t", "T", creating); kb.ReasonOf(err) != "bad-table-name" {
			w.Errorf("one table for two outputs: %v", err)
		}
	})
}

func TestABadQueryIsNamedAndChangesNothing(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.exec("CREATE TABLE source (City nvarchar(9), n bigint)", "INSERT INTO source VALUES ('Bonn', 1), ('Ulm', -9223372036854775808)")
		w.refuses("SELECT City FROM nowhere", "t", creating, "query-refused", "nowhere")
		w.refuses("SELECT n FROM source", "t", creating, "no-such-column", `"n"`)
		w.refuses("SELECT City, ABS(n) AS n FROM source", "t", creating, "query-refused") // at its second row
		w.refuses("SELECT City FROM source; SELECT City FROM source", "t", creating, "query-refused", "one SELECT")
		if w.isServer {
			w.refuses("SELECT City, CAST(n AS sql_variant) AS v FROM source", "t", creating, "uncopyable-type", `"v"`, "sql_variant")
		}
		if got := w.tableNames(); got != "source" {
			w.Error(got)
		}
		_, _ = w.cleanse("SELECT City FROM source; DELETE FROM source", "u", creating)
		_, _ = w.cleanse("SELECT City FROM source; COMMIT; DELETE FROM source; commit", "v", creating)
		w.has("SELECT COUNT(*) FROM source", "2")
		w.mustCleanse("SELECT City FROM source ORDER BY n; ", "t", creating)
		w.mustCleanse("SELECT City FROM source -- a remark", "t", appending)
		w.mustCleanse("SELECT City FROM source; -- a remark", "t", appending)
		w.mustCleanse("SELECT City FROM source WHERE City <> '; -- no remark'", "t", appending)
	})
}

func TestAQueryCanReplaceItsOwnTable(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.mustCleanse("City\n"+strings.Repeat("NYC\n", 30_000), "t", creating)
		w.mustCleanse("SELECT City_Output AS City FROM t", "t", replacing)
		w.has("SELECT City, City_Status, COUNT(*) FROM t GROUP BY City, City_Status", "New York,Correct,30000")
	})
}

func TestBothTablesAreWrittenOrNeither(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.exec("CREATE TABLE source (City nvarchar(9))", "INSERT INTO source VALUES ('Bonn')")
		w.check(w.match("first", "second", creating, "SELECT * FROM source"))
		w.exec("CREATE UNIQUE INDEX once ON [second] (City)")
		for _, rows := range []string{"first", "third"} {
			if err := w.match(rows, "second", appending, "SELECT * FROM source"); kb.ReasonOf(err) != "write-refused" {
				w.Error(err)
			}
		}
		w.has("SELECT COUNT(*) FROM [first]", "1")
		if got := w.tableNames(); got != "first;second;source" {
			w.Error(got)
		}
	})
}

func TestARequestIsCarriedOutOnce(t *testing.T) {
	onEachDatabase(t, func(w world) {
		const rows = "City\nBonn\nUlm\n"
		with := func(mode tables.IfExists, id string) tables.Options {
			return tables.Options{IfExists: mode, RequestID: id}
		}
		w.mustCleanse(rows, "warm", creating) // a new Babelfish server must make its first temporary table alone
		var calls sync.WaitGroup
		written := make([]tables.Written, 6)
		for i := range written {
			calls.Go(func() {
				var err error
				if written[i], err = w.cleanse(rows, "t", with(tables.Append, []string{"monday", "Monday"}[i%2])); err != nil {
					w.Error(err)
				}
			})
		}
		calls.Wait()
		if all := fmt.Sprintf("%+v", written); strings.Count(all, "Repeated:true") != 4 || strings.Count(all, "Created:true") != 1 {
			w.Error(all)
		}
		w.has("SELECT COUNT(*) FROM t", "4")
		w.refuses("City\nHof\n", "t", with(tables.Append, "monday"), "id-reused")
		w.refuses(rows, "t", with(tables.Append, "monday "), "bad-request")

		// A call that failed has not used its id up, and one that made a table can be repeated too.
		w.refuses("City,x\nHof,1\n", "t", with(tables.Append, "tuesday"), "unfit-for-table")
		w.mustCleanse(rows, "t", with(tables.Append, "tuesday"))
		w.has("SELECT COUNT(*) FROM t", "6")
		for _, isRepeated := range []bool{false, true} {
			if w.mustCleanse(rows, "u", with(tables.Fail, "monday")).Repeated != isRepeated {
				w.Errorf("repeated is not %t", isRepeated)
			}
		}
		w.exec("DROP TABLE u")
		w.mustCleanse(rows, "u", with(tables.Fail, "monday"))
		w.has("SELECT COUNT(*) FROM u", "2")
	})
}

func TestATableThatChangesDuringTheRunIsLeftAlone(t *testing.T) {
	onEachDatabase(t, func(w world) {
		load, err := w.stage("City,Zip\nBonn,01234\n", "t", appending)
		w.check(err)
		w.exec("CREATE TABLE t (City nvarchar(9), Zip int, " + verdicts + ")")
		if _, err := load.Commit(w.Context()); kb.ReasonOf(err) != "table-changed" {
			w.Error(err)
		}
		w.has("SELECT COUNT(*) FROM t", "0")
	})
}

func TestAMissingRightIsNamed(t *testing.T) {
	w := newWorld(t, testkit.SQLServer(t))
	w.mustCleanse("City\nBonn\n", "clean", creating)
	w.exec("CREATE TABLE secret (City nvarchar(9))")
	limited := w
	limited.url = testkit.Login(t, w.url, "SELECT, INSERT ON clean")
	limited.refuses("SELECT City FROM secret", "clean", appending, "query-refused", "secret")
	limited.refuses("City\nUlm\n", "clean", replacing, "write-refused", "clean")
	limited.mustCleanse("City\nUlm\n", "clean", appending)
	w.has("SELECT City FROM clean ORDER BY City", "Bonn;Ulm")
}

// Each connection is cut after more bytes than the last, until the run gets through.
func TestALostConnectionLeavesTheTableWhole(t *testing.T) {
	w := newWorld(t, testkit.SQLServer(t))
	w.mustCleanse("City\n"+strings.Repeat("Bonn\n", 300), "source", creating)
	w.mustCleanse("City\nUlm\n", "t", creating)
	measured := make(chan int64, 1)
	through := func(most int64) world {
		cut := w
		cut.url = testkit.Through(t, w.url, func(server io.Writer, client io.Reader) {
			if n, _ := io.CopyN(server, client, most); most == 1<<30 && n > 10_000 {
				measured <- n
			}
		})
		return cut
	}
	call := func(cut world, id int64) error {
		_, err := cut.cleanse("SELECT City FROM source", "t", tables.Options{IfExists: tables.Append, RequestID: fmt.Sprint(id)})
		return err
	}
	w.check(call(w, -1))
	w.check(call(through(1<<30), 0))
	sent, loads, failures := <-measured, 2, 0
	w.has("SELECT COUNT(*) FROM t", "601")
	for left := int64(40); left < sent; left += left {
		err := call(through(sent-left), left)
		if loads++; err != nil {
			failures++
			if !errors.Is(err, kb.ErrStore) {
				t.Errorf("this is no fault of the database: %v", err)
			}
		}
		w.has("SELECT COUNT(*) % 300 FROM t", "1")
		w.check(call(w, left))
		w.has("SELECT COUNT(*) FROM t", fmt.Sprint(1+300*loads))
	}
	if got := w.tableNames(); failures < 8 || got != "dqs_loads;source;t" {
		t.Errorf("%d failures; the tables are %s", failures, got)
	}
}
