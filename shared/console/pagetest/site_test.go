// Package pagetest does a steward's work on the console's pages, with a real store and no browser.
package pagetest

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/xuri/excelize/v2"

	"dqs/shared/catalog"
	"dqs/shared/console"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// site is a running console, whose knowledge base is Geo.
type site struct {
	*testing.T
	url     string
	folder  string
	store   *catalog.Catalog
	files   *files
	config  kb.Config
	options console.Options
	console atomic.Pointer[console.Console]
}

func newSite(t *testing.T) *site {
	t.Parallel()
	return siteOn(t, testkit.SQLite(t))
}

func siteOn(t *testing.T, location string) *site {
	s := &site{T: t, folder: t.TempDir()}
	var err error
	s.store, err = catalog.Open(t.Context(), location, catalog.Options{Create: true})
	s.must(err)
	t.Cleanup(func() { _ = s.store.Close() })
	folder, err := console.Folder(s.folder)
	s.must(err)
	s.files = &files{Files: folder}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.console.Load().ServeHTTP(w, r) }))
	s.url = server.URL
	s.options = console.Options{
		Store:  func(context.Context) (*catalog.Catalog, error) { return s.store, nil },
		Files:  s.files,
		Config: func(context.Context, string) (kb.Config, error) { return s.config, nil },
		Access: console.Access{
			URL: s.url, Token: "token", User: "steward",
			Key: func(context.Context) ([]byte, error) { return bytes.Repeat([]byte("k"), 32), nil },
		},
	}
	s.start()
	t.Cleanup(func() { s.console.Load().Close() })
	t.Cleanup(server.Close)
	return s
}

// start puts a new console in the place of the one that runs, with the same store and files.
func (s *site) start() {
	started, err := console.New(s.options)
	s.must(err)
	if earlier := s.console.Swap(started); earlier != nil {
		s.Cleanup(earlier.Close)
	}
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// steward signs in, and follows those links.
func (s *site) steward(links ...string) *person {
	s.Helper()
	jar, _ := cookiejar.New(nil)
	p := &person{site: s, client: &http.Client{Jar: jar}, address: &url.URL{}}
	p.open(s.console.Load().Entrance())
	return p.follow(links...)
}

func (s *site) configure(yaml string) {
	s.Helper()
	var err error
	s.config, err = kb.ParseConfig("geo.yaml", []byte(yaml))
	s.must(err)
}

// imported is an import that the console has no part in. It publishes, unless the settings say otherwise.
func (s *site) imported(domain, content string, settings ...kb.Settings) {
	s.Helper()
	request := importer.Request{KnowledgeBase: "Geo", Domain: domain, Settings: kb.Settings{Create: new(true)}}
	for _, more := range settings {
		request.Settings = more.Over(request.Settings)
	}
	request.Source = importer.File(domain+".csv", func(context.Context) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(content)), nil
	})
	result, _, err := importer.Run(s.Context(), s.store, request)
	if s.must(err); result.Outcome == kb.Failed {
		s.Fatal(result.Error)
	}
	_, err = s.store.PublishImport(s.Context(), result.ImportID)
	s.must(err)
}

var held = kb.Settings{Publish: kb.Never}

func (s *site) publish() {
	s.Helper()
	_, err := s.store.Publish(s.Context(), "Geo", "someone", false)
	s.must(err)
}

func (s *site) rename(domain, to string) {
	s.Helper()
	_, err := s.store.RenameDomain(s.Context(), catalog.Write{KnowledgeBase: "Geo", Publish: kb.Never}, domain, to)
	s.must(err)
}

func (s *site) define(yaml string) {
	s.Helper()
	config, err := kb.ParseConfig("geo.yaml", []byte(yaml))
	s.must(err)
	_, err = s.store.Define(s.Context(), catalog.Write{KnowledgeBase: "Geo", Publish: kb.Never}, "geo.yaml", config)
	s.must(err)
}

// draftHas checks a domain's values, as "Bonn,0, NYC,2,New York".
func (s *site) draftHas(domain, want string) {
	s.Helper()
	var out strings.Builder
	request := catalog.ExportRequest{KnowledgeBase: "Geo", Domain: domain, Revision: catalog.Draft, Format: kb.CSV}
	_, err := s.store.Export(s.Context(), &out, request)
	s.must(err)
	if got := (file{content: out.String()}).rows(); got != want {
		s.Fatalf("the draft of %s has %q, want %q", domain, got, want)
	}
}

const cities = "Value,Synonym\nBonn,\nKöln,Cologne\nMumbai,\nNew York,NYC\n"

const citiesAsStored = "Bonn,0, Cologne,2,Köln Köln,0, Mumbai,0, New York,0, NYC,2,New York"

// numbered returns a file of so many values.
func numbered(header, format string, count int) string {
	lines := []string{header}
	for i := range count {
		lines = append(lines, fmt.Sprintf(format, i))
	}
	return strings.Join(lines, "\n") + "\n"
}

type file struct{ name, content string }

// rows returns those under a CSV file's header, in one line.
func (f file) rows() string {
	return strings.Join(strings.Split(strings.TrimSpace(strings.ReplaceAll(f.content, "\r", "")), "\n")[1:], " ")
}

func cellsOf(content string) [][]string {
	reader := csv.NewReader(strings.NewReader(content))
	reader.FieldsPerRecord = -1
	rows, _ := reader.ReadAll()
	return rows
}

func commas(name, content string) file { return file{name + ".csv", content} }

func separatedBy(separator rune) func(name, content string) file {
	return func(name, content string) file {
		var out strings.Builder
		writer := csv.NewWriter(&out)
		writer.Comma = separator
		_ = writer.WriteAll(cellsOf(content))
		return file{name + ".csv", out.String()}
	}
}

func workbook(name, content string) file { return sheets(name, content) }

func sheets(name string, contents ...string) file {
	book := excelize.NewFile()
	for number, content := range contents {
		sheet := "Sheet" + strconv.Itoa(number+1)
		_, _ = book.NewSheet(sheet)
		for i, row := range cellsOf(content) {
			_ = book.SetSheetRow(sheet, "A"+strconv.Itoa(i+1), &row)
		}
	}
	content, _ := book.WriteToBuffer()
	return file{name + ".xlsx", content.String()}
}

// files are a real folder's, and let a test step in before each is opened or written.
type files struct {
	console.Files
	beforeOpen, beforePut atomic.Pointer[func(ctx context.Context, key string) error]
}

var errDiskFull = errors.New("no space left on device")

func (f *files) Open(ctx context.Context, key string) (io.ReadCloser, error) {
	if step := f.beforeOpen.Load(); step != nil {
		if err := (*step)(ctx, key); err != nil {
			return nil, err
		}
	}
	return f.Files.Open(ctx, key)
}

func (f *files) Put(ctx context.Context, key string, write func(io.Writer) error) error {
	if step := f.beforePut.Load(); step != nil {
		if err := (*step)(ctx, key); err != nil {
			return err
		}
	}
	return f.Files.Put(ctx, key, write)
}
