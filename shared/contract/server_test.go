package contract

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/internal/ledger"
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
	script := regexp.MustCompile(`dqs_(writer|reader|consumer)`).ReplaceAllString(documented(t, "CREATE LOGIN"), "${0}_"+suffix)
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
	w.load(h+"New York,0,NYC\ntbd,1,\nKöln,0,\n", "")
	db := testkit.Connect(t, w.location)
	_, err := db.Exec(`CREATE TABLE dbo.Customers (Id int, City nvarchar(100));
		INSERT INTO dbo.Customers VALUES (1, N'New York'), (2, N' nyc'), (3, N'TBD'), (4, N'Koln'), (5, N'KÖLN')`)
	w.check(err)
	rows, err := db.Query(documented(t, "dbo.Customers"))
	w.check(err)
	var got [6]string
	for rows.Next() {
		var id int
		var city, output, status string
		w.check(rows.Scan(&id, &city, &output, &status))
		got[id] += output + ":" + status
	}
	w.says(strings.Join(got[1:], " "), "New York:Correct New York:Corrected TBD:Invalid Koln:New Köln:Corrected")
}

func TestKnowledgeBasesDoNotWaitForEachOther(t *testing.T) {
	w := open(t, testkit.SQLServer(t))
	w.check(store.Behind(w.Catalog).Write(w.ctx, "Busy", func(tx *store.Tx) error {
		w.is(w.load(h+"a,0,\n", ""), kb.StatePublished)
		_, err := tx.CreateKnowledgeBase(w.ctx, "Busy")
		return err
	}))
}

// cutting returns a URL that leads through a proxy, which drops each of the
// first few connections once the client has sent limit bytes.
func cutting(t *testing.T, location string, limit int64, times int32) (string, *atomic.Int32) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	target, _ := url.Parse(location)
	server, cuts := target.Host, new(atomic.Int32)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			upstream, err := net.Dial("tcp", server)
			if err != nil {
				return
			}
			go func() { _, _ = io.Copy(client, upstream) }()
			go func() {
				if _, err := io.CopyN(upstream, client, limit); err == nil && cuts.Add(1) > times {
					_, _ = io.Copy(upstream, client)
				}
				_, _ = client.Close(), upstream.Close()
			}()
		}
	}()
	target.Host = listener.Addr().String()
	return testkit.WithOption(target.String(), "hostnameincertificate", strings.Split(server, ":")[0]), cuts
}

func TestADroppedConnectionRetriesTheWholeImport(t *testing.T) {
	location, cuts := cutting(t, testkit.SQLServer(t), 400_000, 2)
	w, file := open(t, location), h
	for i := range 10_000 {
		file += fmt.Sprintf("value %d,0,\n", i)
	}
	w.is(w.load(file, ""), kb.StatePublished)
	history, err := w.History(w.ctx, w.kb, "")
	if values := len(w.values(catalog.Published)); err != nil || cuts.Load() != 3 || values != 10_000 || len(history.Imports) != 1 {
		t.Fatalf("%d cuts, %d values, %+v, %v", cuts.Load(), values, history, err)
	}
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

func TestCredentials(t *testing.T) {
	location := testkit.SQLServer(t)
	wrong, _ := url.Parse(location)
	wrong.User = url.UserPassword(wrong.User.Username(), "hunter2")
	if _, err := catalog.Open(t.Context(), wrong.String(), catalog.Options{}); !errors.Is(err, kb.ErrStore) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a wrong password gave %v", err)
	}
	c, err := catalog.Open(t.Context(), wrong.String(), catalog.Options{Refresh: func(context.Context) (string, error) { return location, nil }})
	if err != nil {
		t.Fatalf("after a rotation: %v", err)
	}
	_ = c.Close()
}

func TestTheCertificateIsCheckedByDefault(t *testing.T) {
	location := testkit.SQLServer(t)
	if !strings.Contains(location, "certificate=") {
		t.Skip("skipped: the test server has no certificate of a private CA")
	}
	for _, option := range []string{"certificate", "encrypt", "trustservercertificate", "TrustServerCertificate"} {
		location = testkit.WithOption(location, option, "")
	}
	if _, err := catalog.Open(t.Context(), location, catalog.Options{}); err == nil || !strings.Contains(err.Error(), "not trusted") {
		t.Errorf("got %v", err)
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
