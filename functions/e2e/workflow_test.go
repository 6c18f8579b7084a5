//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dqs/functions/e2e/stack"
	"dqs/shared/catalog"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// transitions lists every "From>To" that the definition has.
func transitions(t *testing.T) (all []string) {
	content, err := os.ReadFile(filepath.Join(testkit.Root(), "functions", "workflow.asl.json"))
	check(t, err)
	type rule struct{ Next string }
	definition := decode[struct {
		States map[string]struct {
			Next, Default  string
			Choices, Catch []rule
		}
	}](t, string(content))
	for name, state := range definition.States {
		for _, to := range slices.Concat(state.Choices, state.Catch, []rule{{state.Next}, {state.Default}}) {
			if to.Next != "" {
				all = append(all, name+">"+to.Next)
			}
		}
	}
	return all
}

// followsAConsoleJob tells the transitions that the console's test takes, since only a page makes a job.
func followsAConsoleJob(transition string) bool {
	return strings.Contains(transition, "DidTheJobPublish")
}

// ending is what an execution must come to.
type ending struct {
	err            string // none if it succeeds
	event          string // none if it sends no message
	knowledgeBase  string
	says           []string
	needsAttention bool
}

// tour runs executions, and strikes off the transitions in their histories.
type tour struct {
	*site
	untaken []string
}

func (r *tour) strikeOff(execution stack.Execution) {
	for i := 1; i < len(execution.States); i++ {
		r.untaken = slices.DeleteFunc(r.untaken, func(s string) bool { return s == execution.States[i-1]+">"+execution.States[i] })
	}
}

func (r *tour) run(what string, input any, want ending) stack.Execution {
	t := r.t
	t.Helper()
	execution := r.execute(input)
	r.strikeOff(execution)
	if execution.Error != want.err || execution.Succeeded != (want.err == "") {
		t.Fatalf("%s: got %+v, want the error %q", what, execution, want.err)
	}
	if want.event == "" {
		equal(t, what+": messages", len(r.messages()), 0)
		return execution
	}
	message := only(t, r.messages())
	type attribute = struct{ Type, Value string }
	equal(t, what+": event", message.Attributes["event"], attribute{"String", want.event})
	equal(t, what+": knowledge base", message.Attributes["knowledgeBase"], attribute{"String", want.knowledgeBase})
	equal(t, what+": needs attention", message.Attributes["needsAttention"], attribute{"String", strconv.FormatBool(want.needsAttention)})
	contains(t, message.Subject, "DQS: ")
	contains(t, message.Text, want.says...)
	return execution
}

func says(event string, parts ...string) ending {
	return ending{event: event, knowledgeBase: "Geo", says: parts, needsAttention: event == "held" || event == "failed"}
}

func (e ending) failing(name string) ending {
	e.err = name
	return e
}

func TestTheEngineTakesEveryBranch(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		r := &tour{site: deploy(t, store), untaken: slices.DeleteFunc(transitions(t), followsAConsoleJob)}
		city := func(rows string, settings object) object { return r.call("City", header+rows, settings) }
		task, rejects := object{"knowledgeBase": "Geo"}, "s3://"+r.Results.Name+"/rejected/Geo/City/"

		clean := r.run("clean", city("Bonn,0,\n", nil), says("published", "version 1 of Geo", "Rows read: 1"))
		result := decode[kb.Result](t, clean.Output)
		equal(t, "the output", result, r.report(result))
		equal(t, "published", result.Publication.Published, true)
		r.run("nothing new", city("Bonn,0,\n", nil), ending{})
		r.run("errors under always", city("Ulm,0,\nx,7,\n", object{"publish": "always"}), says("published", "version 2", rejects))
		r.run("a dry run", city("Hof,0,\n", object{"dryRun": true}), ending{})
		r.run("a dry run of a bad file", r.call("City", "", object{"dryRun": true}), ending{})
		failed := r.run("a rejected row under fail", city("Hof,0,\nx,7,\n", object{"onError": "fail", "publish": "always"}),
			says("failed", "changed nothing", "line 3", rejects, "drop the file again").failing("ImportFailed"))
		contains(t, failed.Cause, "line 3")

		held := invoke[kb.Result](t, r.Import, city("Kiel,0,\nx,7,\n", nil))
		r.run("errors under no-errors", held, says("held", "1 row was rejected", held.Rejects, held.ImportID, "Fix the rejects file"))
		reviewed := r.draftID()
		blocked := says("waiting", held.ImportID, "publish task")
		blocked.needsAttention = true
		r.run("behind a hold", city("Jena,0,\n", nil), blocked)
		r.run("never", city("Gera,0,\n", object{"publish": "never"}), says("waiting", "policy is never"))
		equal(t, "before the task", r.published("City"), "Bonn Ulm")
		r.run("a task for an older draft", object{"knowledgeBase": "Geo", "ifDraft": reviewed}, says("failed", reviewed, "Review it again").failing("Conflict"))
		released := r.run("the task", object{"knowledgeBase": "Geo", "ifDraft": r.draftID()}, says("published", "Geo as version 3"))
		receipt := decode[catalog.Receipt](t, released.Output)
		equal(t, "released and failed", [2]int{len(receipt.Released), len(receipt.Failed)}, [2]int{3, 1})
		equal(t, "the first released", receipt.Released[0], held.ImportID)
		r.run("the task with no draft", task, ending{})
		equal(t, "after the task", r.published("City"), "Bonn Gera Jena Kiel Ulm")

		warned := says("published", "version 4", "is read as text", "null_text")
		warned.needsAttention = true
		withWarnings := decode[kb.Result](t, r.run("warnings", city("Hof,0,NULL\n", nil), warned).Output)
		contains(t, string(r.report(withWarnings).Warnings), "null_text")
		r.run("warnings of a failed import", city("Ulm,0,NULL\n", object{"onError": "fail"}), says("failed", "is read as text").failing("ImportFailed"))
		older := decode[object](t, clean.Output)
		delete(older, "warnings")
		r.run("a result of an earlier release", older, says("published", "version 1"))

		snapshot := object{"snapshot": object{"knowledgeBase": "Geo", "version": 1}}
		r.run("a snapshot", snapshot, says("snapshot", `"version":1`))

		r.run("a console job that is not there", object{"consoleJob": "00000000000000000000"}, ending{err: "BadRequest"})
		r.run("a strict task", object{"knowledgeBase": "Geo", "strict": true}, says("failed", "nothing to publish").failing("BadRequest"))
		result.ImportID = "unknown"
		r.run("an unknown import", result, says("failed", "there is no import").failing("BadRequest"))
		r.run("a bucket that is not there", object{"bucket": "no-such-bucket", "key": "incoming/Geo/City/a.csv"},
			ending{err: "S3Fault", event: "failed", knowledgeBase: "_", needsAttention: true, says: []string{"S3Fault", "no-such-bucket", "new execution"}})

		result.ImportID = ""
		for _, input := range []any{
			object{}, object{"importId": held.ImportID, "knowledgeBase": "Geo"}, object{"bucket": "", "key": ""},
			object{"knowledgeBase": "Geo", "domain": "City"}, result,
		} {
			r.run("invalid input", input, ending{err: "InvalidInput"})
		}
		equal(t, "transitions that were never taken", strings.Join(r.untaken, " "), "")
	})
}

func TestAFailedImportKeepsItsErrorWhenNobodyCanBeTold(t *testing.T) {
	t.Parallel()
	s := deploy(t, testkit.SQLite(t))
	check(t, s.Topic.Delete(t.Context()))
	execution := s.execute(s.call("City", "", nil))
	equal(t, "error", execution.Error, "ImportFailed")
	equal(t, "attempts to notify", len(execution.TaskErrors), 4)
}

func TestTheWorkflowRetriesAFault(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s3 := newHTTPProxy(t, servers.S3URL)
		s := deploy(t, store, "AWS_ENDPOINT_URL_S3="+s3.URL, "AWS_MAX_ATTEMPTS=1")
		result := invoke[kb.Result](t, s.Import, s.call("City", header+"Bonn,0,\n", nil))

		s3.inject(&injection{matches: request("PUT", "/reports/"), harm: refuse, times: 2})
		execution := s.execute(result)
		equal(t, "errors on the way", strings.Join(execution.TaskErrors, " "), "S3Fault S3Fault")
		equal(t, "succeeded", execution.Succeeded, true)
		equal(t, "state in the report", s.report(result).State, kb.StatePublished)
		equal(t, "versions", s.count("dqs.versions"), 1)
		equal(t, "event", only(t, s.messages()).Attributes["event"].Value, "published")
	})
}
