package snapshot_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func publishCity(t *testing.T, c *catalog.Catalog, city string) {
	t.Helper()
	source := importer.File("cities.csv", func(context.Context) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("Value\n" + city + "\n")), nil
	})
	result, _, err := importer.Run(t.Context(), c, importer.Request{
		KnowledgeBase: "Geo", Domain: "City", Settings: kb.Settings{Create: new(true)}, Source: source,
	})
	if err == nil {
		result, err = c.PublishImport(t.Context(), result.ImportID)
	}
	if err != nil || !result.Publication.Published {
		t.Fatalf("%+v, %v", result, err)
	}
}

func TestCallersShareAStoresDomainsUntilAnotherVersionIsPublished(t *testing.T) {
	c, err := catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	var cache snapshot.Cache
	load := func(domain string) (*snapshot.Snapshot, error) {
		request := snapshot.Request{KnowledgeBase: "geo", Domains: []string{domain}}
		return cache.Load(t.Context(), store.Behind(c), request)
	}
	for before, city := range []string{"Bonn", "Ulm"} {
		publishCity(t, c, city)
		if _, err := load("Town"); kb.AsProblem(err) == nil {
			t.Errorf("an unknown domain gives %v", err)
		}
		var loaded [8]*snapshot.Snapshot
		var callers errgroup.Group
		for i := range loaded {
			callers.Go(func() (err error) {
				loaded[i], err = load("city")
				return err
			})
		}
		if err := callers.Wait(); err != nil {
			t.Fatal(err)
		}
		for _, s := range loaded {
			d := s.Domain("City")
			if s.Version != before+1 || d != loaded[0].Domain("City") || !d.Find(city).Exists() {
				t.Errorf("after %s, a caller has version %d, or a domain that is stale or its own", city, s.Version)
			}
		}
	}
}
