//go:build bench

package bench

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"dqs/shared/testkit"
)

// visitor is signed in to a dqs serve.
type visitor struct {
	b      *testing.B
	client *http.Client
	origin string
}

// newVisitor serves a domain with that many values, and a draft that changes a tenth as many.
func newVisitor(b *testing.B, store string, values int) visitor {
	rows := values * 3 / 4
	importInto(b, store, importFile(b, 0, rows))
	importInto(b, store, writeLines(b, "Value,Type\n", values/10, func(i int) string { return name(3*i+1) + ",1" }), "--mode", "update", "--publish", "never")
	entrance, _ := startServer(b, "--store", store, "--files", b.TempDir())
	origin, path, _ := strings.Cut(entrance, "/?")
	jar, _ := cookiejar.New(nil)
	v := visitor{b, &http.Client{Jar: jar}, origin}
	v.get("/?" + path)
	return v
}

func (v visitor) get(path string) cost {
	started := time.Now()
	response, err := v.client.Get(v.origin + path)
	if err != nil {
		v.b.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		v.b.Fatalf("%s: %s, %v", path, response.Status, err)
	}
	return cost{seconds: time.Since(started).Seconds(), output: string(page)}
}

var nextPage = regexp.MustCompile(`(?:href|value)="([^"]+)"[^>]*>Next page`)

// turned returns the address of a later page, if there is one.
func (v visitor) turned(path string, times int) string {
	for range times {
		if link := nextPage.FindStringSubmatch(v.get(path).output); link != nil {
			path = strings.ReplaceAll(link[1], "&amp;", "&")
		}
	}
	return path
}

func BenchmarkConsole(b *testing.B) {
	const values = "/values?kb=K&domain=D"
	for title, newStore := range map[string]func(testing.TB) string{"sqlite": testkit.SQLite, "sqlserver": testkit.SQLServer} {
		b.Run(title, func(b *testing.B) {
			store := newStore(b)
			large, small := newVisitor(b, store, million), newVisitor(b, newStore(b), 100)
			b.ReportMetric(0, "ns/op")
			pages := map[string]string{"overview": "/overview?kb=K", "values": values, "prefix": values + "&q=" + name(1)[:3], "review": "/review?kb=K"}
			for page, path := range pages {
				later := large.turned(path, map[string]int{"values": 100, "review": 100}[page])
				costs := medians(51, func() cost { return large.get(later) }, func() cost { return small.get(path) })
				b.ReportMetric(costs[0].seconds*1000, "ms-"+page)
				b.ReportMetric(costs[0].seconds/costs[1].seconds, "x-hundred-"+page)
			}
			b.ReportMetric(large.get(values+"&inside=1&q=zzz").saying(b, "No value fits").seconds*1000, "ms-inside")

			load := exec.Command(binary, "import", importFile(b, million, million), "--store", store, "--kb", "K", "--domain", "D")
			done := make(chan error, 1)
			go func() { done <- load.Run() }()
			pages["value"], pages["versions"], pages["history"] = "/value?kb=K&domain=D&value="+strings.ReplaceAll(name(0), " ", "+"), "/versions?kb=K", "/domain/history?kb=K&domain=D"
			slowest := 0.0
			for ; len(done) == 0; time.Sleep(100 * time.Millisecond) {
				for _, path := range pages {
					slowest = max(slowest, large.get(path).seconds)
				}
			}
			if err := <-done; err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(slowest*1000, "ms-slowest-during-import")
		})
	}
}
