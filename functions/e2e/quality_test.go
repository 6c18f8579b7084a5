//go:build e2e

package e2e

import (
	"path"
	"testing"

	"dqs/functions/e2e/stack"
	"dqs/shared/cleanse"
	"dqs/shared/testkit"
)

func gatesFailed(t *testing.T, function *stack.Function) (sum float64) {
	for _, line := range metricLines(t, function) {
		failed, _ := line["QualityFailed"].(float64)
		sum += failed
	}
	return sum
}

func TestAFailedGateLeavesTheFunctionsOutputAsItWas(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store, dataEnv(t, store)...)
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		good, bad := s.put("staging/good.csv", "Town\nNYC\n").Key, s.put("staging/bad.csv", "Town\nNYC\nGotham\n").Key
		call := object{
			"bucket": s.Drop.Name, "key": bad, "knowledgeBase": "Geo", "map": object{"Town": "City"},
			"run": "nightly", "requestId": "monday", "failIf": []string{"Town:New>10%"}, "newValues": true,
		}
		for range 2 {
			contains(t, refused(t, s.Cleanse, call, "QualityFailed"), "the share is 50% (1 of 2 rows) and the limit is 10%")
		}
		equal(t, "files", len(s.results("cleansed/")), 0)
		equal(t, "failed runs", s.count("dqs.run_columns WHERE passed = 0"), 1)
		contains(t, runDQS(t, store, "queue", "--kb", "Geo", "--domain", "City"), "Gotham,0,,1")

		call["key"], call["into"], call["ifExists"], call["requestId"] = good, "clean", "replace", "tuesday"
		equal(t, "passed", *invoke[cleanse.Result](t, s.Cleanse, call).Passed, true)
		call["key"], call["requestId"] = bad, "wednesday"
		refused(t, s.Cleanse, call, "QualityFailed")
		equal(t, "rows", s.count("clean"), 1)
		equal(t, "runs", s.count("dqs.run_columns"), 3)
		equal(t, "the alarm's metric", gatesFailed(t, s.Cleanse), 3)

		call["failIf"] = []string{"City:New>0"}
		contains(t, refused(t, s.Cleanse, call, "BadRequest"), "is not mapped")
	})
}

func TestABulkRunIsJudgedAndRecordedOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		s.sweep([]byte("{}"))
		s.put("lake/a.csv", "Town\nNYC\nGotham\n")
		s.put("lake/b.csv", "Town\nGotham\n")
		input := object{"bucket": s.Drop.Name, "prefix": "lake", "knowledgeBase": "Geo", "map": object{"Town": "City"}, "run": "lake"}

		input["failIf"] = []string{"New>2"}
		passed := s.runBulk(input)
		input["failIf"] = []string{"New>1"}
		failed := s.runBulk(input)
		equal(t, "passed", [2]bool{*passed.Passed, *failed.Passed}, [2]bool{true, false})
		for folder, want := range map[string]int{passed.Output: 2, failed.Output: 0} {
			outputs, err := s.Results.Keys(t.Context(), folder)
			check(t, err)
			equal(t, "files in "+folder, len(outputs), want)
		}

		// A redrive runs the last steps again.
		execution := path.Base(path.Dir(failed.Report))
		invoke[object](t, s.Bulk, object{"step": "report", "run": execution})
		invoke[object](t, s.Cleanse, object{"bulkRun": execution})
		equal(t, "runs", s.count("dqs.run_columns WHERE [rows] = 3 AND [new] = 2"), 2)
		equal(t, "failed runs", s.count("dqs.run_columns WHERE passed = 0"), 1)
		equal(t, "the alarm's metric", gatesFailed(t, s.Bulk), 2)
		contains(t, runDQS(t, store, "queue", "--kb", "Geo", "--domain", "City"), "Gotham,0,,2")
	})
}

func TestAStackWithNoRecorderRefusesANamedRunAtOnce(t *testing.T) {
	t.Parallel()
	s := deploy(t, testkit.SQLite(t), "DQS_HAS_RECORDER=false", "DQS_SECRET_ARN=never-read")
	call := object{"bucket": s.Drop.Name, "key": "a.csv", "knowledgeBase": "Geo", "map": object{"Town": "City"}, "run": "nightly"}
	contains(t, refused(t, s.Cleanse, call, "BadRequest"), "RecorderSecretArn")
	set := object{"bucket": "b", "key": "a.csv", "knowledgeBase": "Geo", "entities": "Customers", "keyColumn": "Id"}
	contains(t, refused(t, s.Match, set, "BadRequest"), "RecorderSecretArn")
	contains(t, refused(t, s.Bulk, object{"step": "plan", "run": "a", "request": call}, "BadRequest"), "RecorderSecretArn")
}
