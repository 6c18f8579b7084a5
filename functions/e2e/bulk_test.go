//go:build e2e

package e2e

import (
	"encoding/csv"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"dqs/shared/bulk"
	"dqs/shared/testkit"
)

type bulkReport struct {
	bulk.Summary
	Failed   []struct{ Key, Error string }
	Cleansed []struct {
		Key, Unsplit string
		Outputs      []string
	}
}

func (s *site) runBulk(input any) bulkReport {
	s.t.Helper()
	arn, err := s.BulkWorkflow.Start(s.t.Context(), "", string(encode(s.t, input)))
	check(s.t, err)
	execution := s.await(arn)
	if !execution.Succeeded {
		s.t.Fatalf("%+v", execution)
	}
	return decode[bulkReport](s.t, s.read(decode[bulk.Summary](s.t, execution.Output).Report))
}

// lake returns local files by their keys. Some cells of the large CSV have line breaks, and what looks like a row after them.
func lake(t *testing.T, store string) map[string]string {
	folder := t.TempDir()
	path := func(name string) string { return filepath.Join(folder, name) }
	towns := []string{"NYC", "New York", "Bonn", "Gotham", "gotham", "Gotham"}
	large := "\ufeffCustomers of 2026\r\n\r\nId;Town;Note\r\n"
	for i := range 3000 {
		large += fmt.Sprintf("%d;%s;%s\r\n", i, towns[i%len(towns)], []string{"plain", `"one; two` + "\n" + `7; Bonn"`, "=1+1"}[i%3])
	}
	check(t, os.WriteFile(path("large.csv"), []byte(large), 0o644))
	check(t, os.WriteFile(path("small.csv"), []byte("Town\nNYC\nUlm\n"), 0o644))
	check(t, os.WriteFile(path("damaged.parquet"), []byte("PAR1\x15 and no more"), 0o644))
	duckDB(t, fmt.Sprintf(`COPY (SELECT range AS Id, ['NYC', 'Bonn', NULL][1 + range %% 3] AS Town FROM range(6000)) TO '%s' (ROW_GROUP_SIZE 2048)`, path("groups.parquet")))
	runDQS(t, store, "match", path("large.csv"), "--on", "Town", "-o", path("book.xlsx"))
	files := map[string]string{}
	for _, name := range []string{"large.csv", "small.csv", "damaged.parquet", "year=2026/groups.parquet", "book.xlsx"} {
		files["lake/"+name] = path(filepath.Base(name))
	}
	return files
}

// withCommas undoes that the command keeps a file's semicolons.
func withCommas(t *testing.T, content string) string {
	if !strings.HasPrefix(content, "Id;") {
		return content
	}
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma = ';'
	rows, err := reader.ReadAll()
	check(t, err)
	var out strings.Builder
	check(t, csv.NewWriter(&out).WriteAll(rows))
	return out.String()
}

func TestBulkCleansesAPrefixAgainstOneVersion(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		proxy := newHTTPProxy(t, servers.S3URL)
		s := deploy(t, store, "AWS_ENDPOINT_URL_S3="+proxy.URL, "AWS_MAX_ATTEMPTS=1")
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		s.sweep([]byte("{}"))
		files := lake(t, store)
		for key, path := range files {
			content, err := os.ReadFile(path)
			check(t, err)
			s.put(key, string(content))
		}
		s.put("lake/_SUCCESS", "")
		s.put("lake_backup/small.csv", "Town\nNYC\n")

		// When the first worker has written its output, version 2 comes out, and that worker then fails.
		midway := make(chan struct{})
		var publishing sync.WaitGroup
		publishing.Go(func() {
			select {
			case <-midway:
				runDQS(t, store, "value", "set", "Bonn", "--kb", "Geo", "--domain", "City")
				_, _ = s.Snapshot.Invoke(t.Context(), []byte("{}")) // the end of the test shows whether it worked
			case <-t.Context().Done():
			}
		})
		isOutcome, reached := request(http.MethodPut, "/outcomes/"), sync.OnceFunc(func() { close(midway) })
		proxy.inject(&injection{harm: refuse, times: 1, matches: isOutcome, before: func() { reached(); publishing.Wait() }})
		report := s.runBulk(object{"bucket": s.Drop.Name, "prefix": "lake", "knowledgeBase": "geo", "map": object{"Town": "City"}, "partBytes": 20_000, "noBom": true})
		equal(t, "workers that failed", proxy.inject(nil), 1)
		equal(t, "the latest snapshot", decode[manifest](t, s.read("published/Geo/latest.json")).Version, 2)

		equal(t, "version, files, skipped and rows", [4]int{report.Version, report.Files, report.Skipped, report.Rows}, [4]int{1, 5, 1, 12_002})
		equal(t, "the failed file", only(t, report.Failed).Key, "lake/damaged.parquet")
		contains(t, report.Failed[0].Error, "damaged")
		outputs := 0
		for _, file := range report.Cleansed {
			var joined string
			for i, key := range file.Outputs {
				content := s.read(key)
				if i > 0 {
					_, content, _ = strings.Cut(content, "\n")
				}
				joined += content
			}
			local := filepath.Join(t.TempDir(), "local.csv")
			runDQS(t, store, "cleanse", files[file.Key], "--kb", "Geo", "--map", "Town=City", "--at", "1", "--no-bom", "-o", local)
			want, err := os.ReadFile(local)
			check(t, err)
			equal(t, file.Key+" is as dqs cleanse makes it", joined == withCommas(t, string(want)), true)
			equal(t, file.Key+" is split", len(file.Outputs) > 1, strings.Contains(file.Key, "large") || strings.Contains(file.Key, "groups"))
			equal(t, file.Key+" is said not to be", file.Unsplit != "", strings.Contains(file.Key, "book"))
			outputs += len(file.Outputs)
		}
		equal(t, "outputs", len(slices.Compact(slices.Sorted(slices.Values(s.results(report.Output))))), outputs)
		equal(t, "new values", s.read(report.NewValues["City"]), "Value,Type,CorrectTo,Count,Similarity\nBonn,0,,3000,\nGotham,0,,3000,\nUlm,0,,1,\n")
	})
}

func TestBulkLeavesNothingOfAFileThatFailsHalfway(t *testing.T) {
	t.Parallel()
	store, proxy := testkit.SQLite(t), newHTTPProxy(t, servers.S3URL)
	s := deploy(t, store, "AWS_ENDPOINT_URL_S3="+proxy.URL, "AWS_MAX_ATTEMPTS=1")
	s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
	s.sweep([]byte("{}"))
	rows := "Id,Town\n" + strings.Repeat("1,NYC\n", 1000)
	s.put("lake/unlucky.csv", rows)
	s.put("lake/unclosed.csv", rows+`2,"NYC`)
	parquet, err := os.ReadFile(lake(t, store)["lake/year=2026/groups.parquet"])
	check(t, err)
	s.put("lake/good.parquet", string(parquet))
	proxy.inject(&injection{harm: refuse, matches: request(http.MethodPut, "unlucky.csv.part-00002")})
	input := object{"bucket": s.Drop.Name, "prefix": "lake/", "knowledgeBase": "Geo", "map": object{"Town": "City"}, "partBytes": 2048, "format": "parquet"}
	report := s.runBulk(input)
	contains(t, fmt.Sprint(report.Failed), "unclosed.csv line 1002", "unlucky.csv S3Fault: writing")
	equal(t, "rows", report.Rows, 6000)
	_, gone := s.Results.Get(t.Context(), report.Output+"unlucky.csv.part-00001.parquet")
	equal(t, "its first part is gone", gone != nil, true)
	folder := t.TempDir()
	for _, key := range only(t, report.Cleansed).Outputs {
		check(t, os.WriteFile(filepath.Join(folder, filepath.Base(key)), []byte(s.read(key)), 0o644))
	}
	sums := duckDB(t, "SELECT count(DISTINCT Id), typeof(min(Id)), count(Town_Output), sum(Town_Confidence) FROM '"+folder+"/*.parquet'")
	equal(t, "what DuckDB finds", only(t, sums), "6000|BIGINT|4000|4000.0")

	// Not even the cause of a failure can be noted.
	proxy.inject(&injection{harm: refuse, matches: request(http.MethodPut, "outcomes/")})
	s.put("lost/a.csv", "Town\nNYC\n")
	lost := s.runBulk(object{"bucket": s.Drop.Name, "prefix": "lost/", "knowledgeBase": "Geo", "map": object{"Town": "City"}})
	contains(t, fmt.Sprint(lost.Failed), "a.csv its worker stopped without a word")

	for key, wrong := range map[string]struct {
		value any
		want  string
	}{"map": {object{"Town": "Ctiy"}, "Ctiy"}, "version": {7, "versions/7"}, "prefix": {"pond/", "no file"}, "sugest": {true, "sugest"}} {
		changed := maps.Clone(input)
		changed[key] = wrong.value
		arn, err := s.BulkWorkflow.Start(t.Context(), "", string(encode(t, changed)))
		check(t, err)
		contains(t, s.await(arn).Cause, wrong.want)
	}
}
