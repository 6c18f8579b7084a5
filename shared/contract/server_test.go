package contract

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// documented returns the SQL block of docs/sql-server.md that contains marker.
func documented(t *testing.T, marker string) string {
	t.Helper()
	page, _ := os.ReadFile(filepath.Join(testkit.Root(), "docs", "sql-server.md"))
	for _, block := range regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if strings.Contains(block[1], marker) {
			return block[1]
		}
	}
	t.Fatalf("no documented SQL has %q", marker)
	return ""
}

func TestTheDocumentedGrants(t *testing.T) {
	const password = "Pw-1 @/?#%x"
	admin := open(t, testkit.SQLServer(t))
	db, suffix := testkit.Connect(t, admin.location), strings.ToLower(rand.Text()[:8])
	script := regexp.MustCompile(`dqs_(writer|reader|recorder|consumer)`).ReplaceAllString(documented(t, "CREATE LOGIN"), "${0}_"+suffix)
	for statement := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(script), ";"), ";") {
		_, err := db.Exec(strings.ReplaceAll(statement, "<password>", password))
		admin.check(err)
	}
	as := func(role string) string {
		t.Cleanup(func() {
			_, _ = db.Exec(fmt.Sprintf("DROP USER dqs_%[1]s_%[2]s; DROP LOGIN dqs_%[1]s_%[2]s", role, suffix))
		})
		location, _ := url.Parse(admin.location)
		location.User = url.UserPassword("dqs_"+role+"_"+suffix, password)
		return location.String()
	}

	writer := open(t, as("writer"))
	writer.load(h+"a,0,b\nc,0,\nd,0,\ne,0,\nf,0,\n", "")
	writer.is(writer.load(h+"c,1,\n", "mode: update; publish: never"), kb.StateHeld)
	_, err := writer.Discard(writer.ctx, "Geo", "", "tester")
	writer.check(err)
	if _, err := testkit.Connect(t, writer.location).Exec("CREATE TABLE dqs.more (n int)"); err == nil {
		t.Error("the writer has DDL rights")
	}

	reader := open(t, as("reader"))
	reader.holds(catalog.Published, "a b>a c d e f")
	_, _, err = importer.Run(reader.ctx, reader.Catalog, reader.request("a.csv", h+"x,0,\n", ""))
	reader.says(fmt.Sprint(err), "lacks a right")

	_, err = reader.tryCleanse(reader.cleansing("nightly"), "City\nUlm\n")
	reader.says(fmt.Sprint(err), "was not recorded", "lacks a right")

	recorder := open(t, as("recorder"))
	for range 2 {
		recorder.record("nightly", "City\nUlm\n")
	}
	recorder.waits("Ulm:1")
	_, err = recorder.tryEdit("set|Ulm")
	recorder.says(fmt.Sprint(err), "lacks a right")

	set := recorder.customers()
	set.start("a" + byName + "b" + byAddress + "t" + twin)
	set.add("m" + margaret)
	set.decide("m/t")
	set.must(set.matching("remove"), "Id\nm\n")
	set.kb = "Missing"
	_, err = set.try(set.first(), people+"a"+margaret)
	recorder.says(fmt.Sprint(err), "lacks a right")

	consumer := testkit.Connect(t, as("consumer"))
	var count int
	if err := consumer.QueryRow("SELECT COUNT(*) FROM dqs.published_values").Scan(&count); err != nil || count != 6 {
		t.Errorf("the consumer sees %d values: %v", count, err)
	}
	if err := consumer.QueryRow("SELECT COUNT(*) FROM dqs.domain_values").Scan(&count); err == nil {
		t.Error("the consumer can read drafts")
	}
}

func TestTheDocumentedJoin(t *testing.T) {
	w := open(t, testkit.SQLServer(t))
	w.load(h+"New York,0,NYC\ntbd,1,\nKöln,0,\nDQS_NULL,0,N/A\n", "")
	db := testkit.Connect(t, w.location)
	_, err := db.Exec(`CREATE TABLE dbo.Customers (Id int, City nvarchar(100));
		INSERT INTO dbo.Customers VALUES (1, N'New York'), (2, N' nyc'), (3, N'TBD'), (4, N'Koln'), (5, N'KÖLN'), (6, N'n/a')`)
	w.check(err)
	rows, err := db.Query(documented(t, "dbo.Customers"))
	w.check(err)
	var got [7]string
	for rows.Next() {
		var id int
		var city, status string
		var output sql.NullString
		w.check(rows.Scan(&id, &city, &output, &status))
		if !output.Valid {
			output.String = "NULL"
		}
		got[id] += output.String + ":" + status
	}
	w.says(strings.Join(got[1:], " "), "New York:Correct New York:Corrected TBD:Invalid Koln:New Köln:Corrected NULL:Corrected")
}

func TestKnowledgeBasesDoNotWaitForEachOther(t *testing.T) {
	w := open(t, testkit.SQLServer(t))
	w.check(store.Behind(w.Catalog).Write(w.ctx, "Busy", func(tx *store.Tx) error {
		w.is(w.load(h+"a,0,\n", ""), kb.StatePublished)
		_, err := tx.CreateKnowledgeBase(w.ctx, "Busy")
		return err
	}))
}

func TestADeadlockRetriesTheWholeTransaction(t *testing.T) {
	w := open(t, testkit.SQLServer(t))
	w.load(h+"a,0,\n", "")
	w.load(h+"b,0,\n", "")
	s, done := store.Behind(w.Catalog), make(chan error)
	var attempts atomic.Int32
	started := [2]chan bool{make(chan bool, 9), make(chan bool, 9)}
	for i := range 2 { // each updates both imports, in the other's order
		go func() {
			done <- s.Write(w.ctx, fmt.Sprint("lock ", i), func(tx *store.Tx) error {
				first := attempts.Add(1) <= 2
				if err := tx.SaveEntry(w.ctx, ledger.Entry{Number: 1 + i}); err != nil {
					return err
				}
				if started[i] <- true; first {
					<-started[1-i]
				}
				return tx.SaveEntry(w.ctx, ledger.Entry{Number: 2 - i})
			})
		}()
	}
	if err := errors.Join(<-done, <-done); err != nil || attempts.Load() < 3 {
		t.Fatalf("%d attempts: %v", attempts.Load(), err)
	}
}

func TestImportFromAQuery(t *testing.T) {
	source, w := testkit.SQLServer(t), open(t, testkit.SQLite(t))
	query := func(sql, settings string) kb.Result {
		request := w.request("", "", settings)
		request.Source = importer.Query(source, sql)
		return w.run(request)
	}
	result := query(`SELECT N'Köln' AS Value, CAST(NULL AS int) AS Type, N'Cologne' AS Synonym UNION ALL SELECT N'tbd', 1, NULL UNION ALL SELECT N'x', NULL, NULL`, "on_error: redirect")
	w.says(w.rejects, "line 3: the type is blank")
	if w.holds(catalog.Draft, "Cologne>Köln Köln tbd!"); strings.Contains(result.Source, "@") {
		t.Errorf("the source shows credentials: %s", result.Source)
	}
	w.domain = "Types"
	query(`SELECT CAST(1.250 AS decimal(9,3)), CAST('2024-01-31' AS date), CAST(9007199254740993 AS bigint), CAST(1.1 AS real),
		CAST('6F9619FF-8B86-D011-B42D-00C04FC964FF' AS uniqueidentifier), CAST('pad' AS char(9))`, "wide: true")
	w.holds(catalog.Draft, "1.1>1.250 1.250 2024-01-31>1.250 6F9619FF-8B86-D011-B42D-00C04FC964FF>1.250 9007199254740993>1.250 pad>1.250")
	for sql, want := range map[string]string{
		"SELECT * FROM missing": "refused", "SELECT 1 AS Name": `it has "Name"`, "SELECT 'a' AS Value; SELECT 'b' AS Value": "more than one result set",
		"SELECT 'a' AS Value; THROW 50000, 'halfway', 1": "halfway",
	} {
		w.says(w.is(query(sql, ""), kb.StateFailed).Error, want)
	}
}
