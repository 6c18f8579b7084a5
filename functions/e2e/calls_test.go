//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"dqs/functions/e2e/stack"
	"dqs/shared/catalog"
	"dqs/shared/kb"
)

func TestANotificationMayHaveAnyRecords(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		var files []stack.Object
		for _, name := range []string{"~$cities.xlsx", ".DS_Store", "a.csv", "b.csv"} {
			files = append(files, s.put("incoming/Geo/City/"+name, header+name+",0,\n"))
		}
		marker, gone := files[0], files[2]
		marker.Key, gone.Key = "incoming/Geo/City/update/", "incoming/Geo/City/deleted.csv"
		results := s.deliver(append(files, marker, gone)...)
		if len(results) != 3 {
			t.Fatalf("got %+v, want results for a.csv, b.csv and deleted.csv", results)
		}
		for i, want := range []string{"", "", "ImportFailed"} {
			equal(t, "the execution's error", s.executionOf(results[i]).Error, want)
		}
		equal(t, "an object that is gone", results[2].ErrorCode, kb.NotFound)
		equal(t, "published", s.published("City"), "a.csv b.csv")
		contains(t, s.Import.Log(), "passed over Excel's lock file", "passed over a dot-file", "passed over a folder marker")
		refused(t, s.Import, object{"knowledgeBase": "Geo"}, "InvalidEvent")
	})
}

func TestADirectCallStartsNoExecution(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		first := s.put("incoming/Geo/City/a.csv", header+"Bonn,0,\n")
		s.put(first.Key, header+"Ulm,0,\nHof,0,\n")
		byKey := object{"bucket": s.Drop.Name, "key": first.Key}
		latest := invoke[kb.Result](t, s.Import, byKey)
		equal(t, "rows of the latest version", latest.Rows.Read, 2)
		equal(t, "a repeat", invoke[kb.Result](t, s.Import, byKey), latest)
		pinned := invoke[kb.Result](t, s.Import, object{"bucket": s.Drop.Name, "key": first.Key, "versionId": first.VersionID, "domain": "Town"})
		equal(t, "imports", s.count("dqs.imports"), 2)
		equal(t, "executions", len(s.Workflow.Started()), 0)

		equal(t, "published", invoke[kb.Result](t, s.Publish, object{"importId": pinned.ImportID}).Publication.Published, true)
		equal(t, "values", s.published("City")+" and "+s.published("Town"), "Hof Ulm and Bonn")
		contains(t, invoke[kb.Result](t, s.Import, s.call("City", header, object{"onErorr": "ignore"})).Error, "on_erorr")
	})
}

func TestADirectCallRunsAgainAfterAFailureOrADiscard(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s3 := newHTTPProxy(t, servers.S3URL)
		s := deploy(t, store, "AWS_ENDPOINT_URL_S3="+s3.URL, "AWS_MAX_ATTEMPTS=1")
		call := s.call("Name", header+"Red,0,\n", object{"knowledgeBase": "Colors"})
		failed := invoke[kb.Result](t, s.Import, call)
		equal(t, "an unknown knowledge base", failed.ErrorCode, kb.NotFound)

		s.put("config/Colors.yaml", "domains: {Name: {}}\n")
		s3.inject(&injection{matches: request("PUT", "/reports/"), harm: refuse, times: 1})
		refused(t, s.Import, call, "S3Fault") // which leaves the failed run's report
		second := invoke[kb.Result](t, s.Import, call)
		equal(t, "id", second.ImportID, failed.ImportID)
		equal(t, "state in the report", s.report(second).State, kb.StatePending)

		s.dqs("discard", "--kb", "Colors")
		equal(t, "publishing what was discarded", decode[kb.Result](t, s.execute(second).Output).State, kb.StateDiscarded)
		equal(t, "messages", len(s.messages()), 0)
		s.execute(call)
		equal(t, "published", s.published("Name"), "Red")
	})
}

func TestThePublishFunctionTrustsOnlyTheImportID(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		held := invoke[kb.Result](t, s.Import, s.call("City", header+"Bonn,0,\nx,7,\n", nil))
		forged := held
		forged.Outcome, forged.Policy = kb.Clean, kb.Always
		equal(t, "answer", invoke[kb.Result](t, s.Publish, forged), held)
		equal(t, "report", s.report(held), held)
		forged.ImportID = ""
		refused(t, s.Publish, forged, "InvalidEvent")
		equal(t, "versions", s.count("dqs.versions"), 0)

		task := object{"knowledgeBase": "geo"}
		equal(t, "the task", invoke[catalog.Release](t, s.Publish, task).Publication.Published, true)
		equal(t, "the task again", invoke[catalog.Release](t, s.Publish, task).Publication.Published, false)
		contains(t, invoke[kb.Result](t, s.Publish, held).Publication.Reason, "already published")
		contains(t, refused(t, s.Publish, object{"knowledgeBase": "Goe"}, "BadRequest"), "Geo")
	})
}

func TestADryRunChangesNothingAndReportsMoreThanItAnswers(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		refused(t, s.Publish, object{"knowledgeBase": "Geo"}, "BadRequest") // makes the schema, as a dry run does not
		s.put("config/Geo.yaml", "create: true\non_error: redirect\ndry_run: true\n")
		answer := only(t, s.deliver(s.put("incoming/Geo/City/a.csv", halfBadFile())))
		listed := s.report(answer).Preview
		equal(t, "in the report", [2]int{len(listed.Changes), len(listed.Rejected)}, [2]int{goodRows, badRows})
		equal(t, "in the answer", [2]int{len(answer.Preview.Changes), answer.Preview.Omitted}, [2]int{10, goodRows + badRows - 20})
		equal(t, "imports, values and executions", s.count("dqs.imports")+s.count("dqs.domain_values")+len(s.Workflow.Started()), 0)
	})
}

func TestSettingsAreLayered(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store, "DQS_ON_ERROR=Ignore Failure", "DQS_PUBLISH=never", "DQS_ENCODING=windows-1252")
		const file = header + "K\xf6ln,0,\nx,7,\n"
		s.put("config/Geo.yaml", "create: true\n")
		result := invoke[kb.Result](t, s.Import, s.call("City", file, nil))
		equal(t, "by the stack's parameters", fmt.Sprintf("%s %s %q", result.Outcome, result.Policy, result.Rejects), `errors never ""`)

		s.put("config/Geo.yaml", "create: true\npublish: no-errors\ndomains: {Town: {publish: always}}\n")
		for _, layer := range []struct {
			name, domain string
			settings     object
			want         kb.Policy
		}{
			{"the file", "City", object{"knowledgeBase": "GEO"}, kb.NoErrors},
			{"the domain's keys", "town", nil, kb.Always},
			{"the call", "Town", object{"publish": "never"}, kb.Never},
		} {
			equal(t, "by "+layer.name, invoke[kb.Result](t, s.Import, s.call(layer.domain, file, layer.settings)).Policy, layer.want)
		}
		invoke[catalog.Release](t, s.Publish, object{"knowledgeBase": "Geo"})
		equal(t, "published", s.published("City"), "Köln")
	})
}

func TestBadSettingsFailTheImportAndSayWhere(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		const file = header + "Bonn,0,\n"
		s.put("config/Geo.yaml", "create: true\non_eror: ignore\n")
		contains(t, s.drop("incoming/Geo/City/a.csv", file).Error, "config/Geo.yaml", "line 2", "on_eror")
		contains(t, only(t, s.messages()).Text, "on_eror")

		s.put("config/Geo.yaml", strings.Repeat("# padding\n", 110_000))
		contains(t, invoke[kb.Result](t, s.Import, s.call("City", file, nil)).Error, "1 MiB")
		s.put("config/geo.yml", "create: true\n")
		contains(t, invoke[kb.Result](t, s.Import, s.call("City", file, nil)).Error, "config/Geo.yaml", "config/geo.yml")
		equal(t, "values", s.count("dqs.domain_values"), 0)
	})
}
