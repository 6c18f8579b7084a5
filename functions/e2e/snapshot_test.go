//go:build e2e

package e2e

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"dqs/shared/testkit"
)

type snapshotsAnswer struct{ Snapshots int }

type snapshotFile struct {
	Key, SHA256 string
	Bytes       int
}

type manifest struct {
	Version int
	Domains []struct {
		Name, Current string
		Values        int
		Parquet, CSV  snapshotFile
	}
}

// sweep runs the snapshot function until it succeeds, as the schedule would, and
// returns the versions that are then announced.
func (s *site) sweep(event []byte) (announced []int) {
	s.t.Helper()
	earlier, latest := len(s.Workflow.Started()), 0
	for tries := 0; ; tries++ {
		_, err := s.Snapshot.Invoke(s.t.Context(), event)
		if content, missing := s.Results.Get(s.t.Context(), "published/Geo/latest.json"); missing == nil {
			now := s.checked(decode[manifest](s.t, string(content))).Version
			equal(s.t, "latest.json goes backwards", now < latest, false)
			latest = now
		}
		if err == nil {
			break
		}
		if contains(s.t, err.Error(), "S3Fault"); tries > 60 {
			s.t.Fatal(err)
		}
	}
	for _, arn := range s.Workflow.Started()[earlier:] {
		equal(s.t, "the announcement's error", s.await(arn).Error, "")
	}
	for _, message := range s.messages() {
		if message.Attributes["event"].Value == "snapshot" {
			named := decode[struct{ Bucket, Manifest string }](s.t, message.Text)
			announced = append(announced, s.checked(decode[manifest](s.t, s.read("s3://"+named.Bucket+"/"+named.Manifest))).Version)
		}
	}
	slices.Sort(announced)
	return announced
}

// checked makes sure that each file of a manifest is as it says.
func (s *site) checked(m manifest) manifest {
	s.t.Helper()
	for _, d := range m.Domains {
		for _, file := range []snapshotFile{d.Parquet, d.CSV} {
			content := s.read(file.Key)
			equal(s.t, file.Key, snapshotFile{file.Key, fmt.Sprintf("%x", sha256.Sum256([]byte(content))), len(content)}, file)
		}
	}
	return m
}

func (s *site) latest() manifest { return decode[manifest](s.t, s.read("published/Geo/latest.json")) }

// sameAsView has DuckDB read each domain's files.
func (s *site) sameAsView() {
	s.t.Helper()
	total := 0
	for _, d := range s.latest().Domains {
		const query = "SELECT value, type, COALESCE(correct_to, '-') FROM dqs.published_values WHERE domain = @name"
		rows, err := s.db.Query(testkit.SQL(s.store, query), sql.Named("name", d.Name))
		check(s.t, err)
		var want []string
		for rows.Next() {
			var cells [3]string
			check(s.t, rows.Scan(&cells[0], &cells[1], &cells[2]))
			want = append(want, strings.Join(cells[:], "|"))
		}
		slices.Sort(want)
		for _, key := range []string{d.Parquet.Key, d.Current, d.CSV.Key} {
			path := filepath.Join(s.t.TempDir(), "values"+filepath.Ext(key))
			check(s.t, os.WriteFile(path, []byte(s.read(key)), 0o644))
			got := duckDB(s.t, "SELECT v, t, COALESCE(c, '-') FROM (FROM '"+path+"') AS file(v, t, c)")
			slices.Sort(got)
			equal(s.t, key, strings.Join(got, " "), strings.Join(want, " "))
		}
		total += d.Values
	}
	equal(s.t, "values in all", total, s.count("dqs.published_values"))
}

// eachWriteOnce matches the first try at each write to published/.
func eachWriteOnce() func(*http.Request) bool {
	var tried sync.Map
	return func(r *http.Request) bool {
		if r.Method == http.MethodGet || !strings.Contains(r.URL.Path, "/published/") {
			return false
		}
		_, again := tried.LoadOrStore(r.Method+r.URL.Path+r.Header.Get("If-Match")+r.Header.Get("X-Amz-Copy-Source"), true)
		return !again
	}
}

func TestEveryVersionGetsASnapshotAndAnAnnouncement(t *testing.T) {
	for _, fault := range []harm{unharmed, refuse, loseAnswer} {
		t.Run(string(fault), func(t *testing.T) {
			onEachStore(t, func(t *testing.T, store string) {
				s3 := newHTTPProxy(t, servers.S3URL)
				s := deploy(t, store, "AWS_ENDPOINT_URL_S3="+s3.URL, "AWS_MAX_ATTEMPTS=1")
				s3.inject(&injection{matches: eachWriteOnce(), harm: fault})
				everyWayToPublish(t, s)
				if harmed := s3.inject(nil); harmed < 20 {
					t.Errorf("only %d writes were harmed", harmed)
				}
			})
		})
	}
}

func everyWayToPublish(t *testing.T, s *site) {
	const odd = "Größe + 100%"
	scheduled := []byte("{}")
	s.drop("incoming/Geo/City/a.csv", header+"Köln,0,Cologne\n+49,0,\ntbd,1,\n")
	equal(t, "after a drop", fmt.Sprint(s.sweep(only(t, s.Snapshot.TakeQueued()))), "[1]")
	s.sameAsView()
	first := s.latest().Domains[0]

	sizes := filepath.Join(t.TempDir(), "sizes.csv")
	check(t, os.WriteFile(sizes, []byte("Value\nS\nXL\n"), 0o644))
	runDQS(t, s.store, "import", sizes, "--kb", "Geo", "--domain", odd, "--create", "--publish", "never")
	runDQS(t, s.store, "publish", "--kb", "Geo")
	runDQS(t, s.store, "domain", "rename", "City", "Town", "--kb", "Geo")
	equal(t, "after the command", fmt.Sprint(s.sweep(scheduled)), "[2 3]")
	s.sameAsView()
	equal(t, "the file of a domain whose values are the same", s.latest().Domains[1].Parquet, first.Parquet)
	if _, err := s.Results.Get(t.Context(), first.Current); err == nil {
		t.Error("the old name still has a current file")
	}

	runDQS(t, s.store, "rollback", "--kb", "Geo", "--to", "1")
	equal(t, "after a rollback", fmt.Sprint(s.sweep(scheduled)), "[4]")
	s.sameAsView()
	equal(t, "with nothing to do", len(s.sweep(scheduled))+s.count("dqs.outbox"), 0)
}

func TestAVersionStaysInTheOutboxUntilItIsAnnounced(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		s.drop("incoming/Geo/City/a.csv", header+"Bonn,0,\n")
		check(t, s.Topic.Delete(t.Context()))
		for range 2 {
			equal(t, "snapshots", invoke[snapshotsAnswer](t, s.Snapshot, object{}).Snapshots, 1)
		}
		equal(t, "the one announcement succeeded", s.await(only(t, s.Workflow.Started()[1:])).Succeeded, false)
		equal(t, "in the outbox", s.count("dqs.outbox"), 1)
	})
}
