package contract

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func TestTwentyColdStartsMigrateOnce(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, location string) {
		var starts sync.WaitGroup
		for range 20 {
			starts.Go(func() {
				c, err := catalog.Open(t.Context(), location, catalog.Options{Create: true})
				if err != nil {
					t.Error(err)
					return
				}
				_ = c.Close()
			})
		}
		starts.Wait()
		var applied int
		err := testkit.Connect(t, location).QueryRow(testkit.SQL(location, "SELECT COUNT(*) FROM dqs.schema_version")).Scan(&applied)
		if err != nil || applied != store.SchemaVersion {
			t.Fatal(applied, err)
		}
	})
}

func TestANewerSchemaIsUsedOnlyIfItAllowsThisProgram(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.exec(fmt.Sprintf("INSERT INTO dqs.schema_version (version, oldest_program) VALUES (%d, %d)", store.SchemaVersion+1, store.SchemaVersion))
		w.is(open(t, w.location).load(h+"a,0,\n", ""), kb.StatePublished)

		w.exec("INSERT INTO dqs.schema_version (version) VALUES (9999)")
		_, err := catalog.Open(w.ctx, w.location, catalog.Options{})
		w.refuses(err, "upgrade")
		_, _, err = importer.Run(w.ctx, w.Catalog, w.request("a.csv", h+"b,0,\n", "")) // as a warm function would
		w.refuses(err, "upgrade")
		w.holds(catalog.Draft, "a")
	})
}

func TestOnlyACallerThatMayInstallTouchesAnotherDatabase(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, location string) {
		db := testkit.Connect(t, location)
		if _, err := db.Exec("CREATE TABLE customers (id int)"); err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(location)
		for _, options := range []catalog.Options{{ReadOnly: true}, {NoInstall: true}} {
			if _, err := catalog.Open(t.Context(), location, options); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), "dqs migrate") {
				t.Errorf("%+v: %v", options, err)
			}
		}
		after, _ := os.ReadFile(location)
		if _, err := db.Exec(testkit.SQL(location, "SELECT COUNT(*) FROM dqs.schema_version")); err == nil || !bytes.Equal(before, after) {
			t.Error("the database was written to")
		}
	})
}
