//go:build bench

package bench

import (
	"bytes"
	"dqs/shared/testkit"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// apiServer is a dqs serve --api-only on a million values.
type apiServer struct {
	b                     *testing.B
	client                *http.Client
	store, address, token string
	pid                   int
}

const apiClients = 32

func newAPIServer(b *testing.B, store string) apiServer {
	importInto(b, store, importFile(b, 0, million*3/4))
	s := apiServer{b: b, store: store, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: apiClients}}}
	s.token = regexp.MustCompile(`dqs_\w+`).FindString(run(b, binary, "token", "create", "bench", "--role", "publisher", "--store", store).output)
	s.address, s.pid = startServer(b, "--store", store, "--api-only")
	return s
}

// ask is a GET if it has no body.
func (s apiServer) ask(path, body string) []byte {
	request, _ := http.NewRequest(http.MethodPost, s.address+path, strings.NewReader(body))
	if request.Header.Set("Authorization", "Bearer "+s.token); body == "" {
		request.Method = http.MethodGet
	}
	response, err := s.client.Do(request)
	if err != nil {
		s.b.Error(err)
		return nil
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		s.b.Errorf("%s: %s %s %v", path, response.Status, answer, err)
	}
	return answer
}

func (s apiServer) cleanse(cells ...string) []byte {
	return s.ask("/api/v1/cleanse", `{"knowledgeBase":"K","map":{"C":"D"},"records":[{"C":"`+strings.Join(cells, `"},{"C":"`)+`"}]}`)
}

// underLoad has all clients send requests while work runs, and returns the time for each request.
func underLoad(request func(number int), work func()) cost {
	var clients sync.WaitGroup
	var requests atomic.Int64
	var isOver atomic.Bool
	started := time.Now()
	for range apiClients {
		clients.Go(func() {
			for !isOver.Load() {
				request(int(requests.Add(1)))
			}
		})
	}
	work()
	isOver.Store(true)
	clients.Wait()
	return cost{seconds: time.Since(started).Seconds() / float64(requests.Load())}
}

func BenchmarkAPIRate(b *testing.B) {
	onEachStore(b, func(b *testing.B, newStore func(testing.TB) string) {
		s := newAPIServer(b, newStore(b))
		s.cleanse(name(0))
		measure := func(request func(int)) func() cost {
			return func() cost { return underLoad(request, func() { time.Sleep(2 * time.Second) }) }
		}
		costs := medians(3, measure(func(i int) { s.cleanse(name(i * 7 % million)) }), measure(func(int) { s.ask("/healthz", "") }))
		b.ReportMetric(1/costs[0].seconds, "cleansed/s")
		b.ReportMetric(1/costs[1].seconds, "healthz/s")
		b.ReportMetric(costs[1].seconds/costs[0].seconds, "of-healthz")
	})
}

// checkOneVersion asks about the two ends of an import that came with version 2.
func (s apiServer) checkOneVersion(first, last string) {
	var answer struct {
		Version int
		Counts  struct{ Correct, New int }
	}
	if err := json.Unmarshal(s.cleanse(first, last), &answer); err != nil || answer.Counts.Correct != 2*min(answer.Version-1, 1) {
		s.b.Errorf("an answer is not of one version: %+v, %v", answer, err)
	}
}

func (s apiServer) residentMegabytes() float64 {
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(run(s.b, "ps", "-o", "rss=", "-p", strconv.Itoa(s.pid)).output), 64)
	if err != nil {
		s.b.Fatal(err)
	}
	return kilobytes * 1024 / 1e6
}

func BenchmarkAPIWhilePublishing(b *testing.B) {
	const imported, publications = 100_000, 100
	s := newAPIServer(b, testkit.SQLite(b))
	first, last := name(2*million), name(2*million+imported-1)
	var memory []float64
	underLoad(func(int) { s.checkOneVersion(first, last) }, func() {
		importInto(b, s.store, importFile(b, 2*million, imported))
		for i := range publications {
			added := name(3*million + i)
			run(b, binary, "value", "set", added, "--kb", "K", "--domain", "D", "--store", s.store)
			if answer := s.cleanse(added); !bytes.Contains(answer, []byte(`"C_Status":"Correct"`)) {
				b.Errorf("a published value is not known: %s", answer)
			}
			memory = append(memory, s.residentMegabytes())
		}
	})
	b.ReportMetric(slices.Max(memory[:20]), "MB-first-20")
	b.ReportMetric(slices.Max(memory[publications-20:]), "MB-last-20")
}
