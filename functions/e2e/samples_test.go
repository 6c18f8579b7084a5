//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

var sampleImportID = regexp.MustCompile(`("importId": *")\w+`)

func TestEverySampleEventWorks(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s, folder := deploy(t, store), filepath.Join(testkit.Root(), "events")
		bucket := os.DirFS(filepath.Join(folder, "bucket"))
		check(t, fs.WalkDir(bucket, ".", func(key string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(bucket, key)
			s.put(key, string(content))
			return err
		}))
		unused, err := fs.Glob(os.DirFS(folder), "*.json")
		check(t, err)
		var cities kb.Result
		// An id derives from the object's version, so no sample can know it.
		event := func(name string) []byte {
			unused = slices.DeleteFunc(unused, func(file string) bool { return file == name+".json" })
			content, err := os.ReadFile(filepath.Join(folder, name+".json"))
			check(t, err)
			return []byte(sampleImportID.ReplaceAllString(strings.ReplaceAll(string(content), "dqs-drop", s.Drop.Name), "${1}"+cities.ImportID))
		}
		notify := func(name string) kb.Result {
			result := only(t, invoke[struct{ Results []kb.Result }](t, s.Import, event(name)).Results)
			s.executionOf(result)
			return result
		}

		equal(t, "the test event", len(invoke[struct{ Results []kb.Result }](t, s.Import, event("import-s3-test")).Results), 0)
		cities = notify("import-s3")
		sample := decode[kb.Result](t, strings.ReplaceAll(string(event("publish-import-result")), "dqs-drop", s.Drop.Name))
		equal(t, "the sample of a result", sample, cities)
		equal(t, "published by the step", invoke[kb.Result](t, s.Publish, event("publish-import-result")).Publication.Version, 1)
		equal(t, "published by the workflow", decode[kb.Result](t, s.execute(event("workflow-import-result")).Output).Publication.Version, 1)
		contains(t, s.published("City"), "NYC>New York")
		equal(t, "cleansed", invoke[cleansed](t, s.Cleanse, event("cleanse")).Counts.Suggested, 1)
		equal(t, "matched", invoke[matched](t, s.Match, event("match")).Clusters, 3)

		notify("import-s3-update")
		contains(t, s.published("City"), ">Springfield")
		notify("import-s3-mapped")
		contains(t, s.published("Country"), "NA>Namibia")
		equal(t, "a direct call", invoke[kb.Result](t, s.Import, event("import-direct")).State, kb.StatePending)
		equal(t, "through the workflow", s.execute(event("workflow-direct")).Succeeded, true)
		contains(t, s.published("PostCode"), "01067")

		dryRun, faulty := invoke[kb.Result](t, s.Import, event("import-dry-run")), notify("import-s3-faulty")
		equal(t, "states", [2]kb.State{dryRun.State, faulty.State}, [2]kb.State{kb.StateDryRun, kb.StateHeld})
		equal(t, "the dry run's rows", dryRun.Rows, faulty.Rows)
		equal(t, "the task", invoke[catalog.Release](t, s.Publish, event("publish-task")).Publication.Published, true)
		contains(t, s.execute(event("workflow-publish-task")).Output, "nothing new to publish")
		equal(t, "snapshots", invoke[snapshotsAnswer](t, s.Snapshot, event("snapshot")).Snapshots, 5)
		equal(t, "records", invoke[cleansed](t, s.Cleanse, event("cleanse-records")).Counts.Corrected, 1)
		equal(t, "one file", s.runBulk(event("bulk-file")).Counts.Suggested, 1)
		equal(t, "a prefix, of which one file has no such column", s.runBulk(event("bulk-prefix")).FailedFiles, 1)
		equal(t, "files that were not sent", strings.Join(unused, " "), "env.json")
	})
}
