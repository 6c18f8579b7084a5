//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

type cleansed struct {
	Bucket, Key string
	cleanse.Result
}

func (s *site) cleanseCall(content string) object {
	return object{"bucket": s.Drop.Name, "key": s.put("staging/customers.csv", content).Key, "knowledgeBase": "Geo", "map": object{"Town": "City"}}
}

func TestCleanseAnswersFromThePublishedVersion(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\nUnknown,2,\n")
		invoke[kb.Result](t, s.Import, s.call("City", header+"Bonn,0,\n", nil))
		call := s.cleanseCall("Town\nNYC\nNew Yrok\nUnknown\nBonn\n")
		verdicts := func(version int) string {
			answer := invoke[cleansed](t, s.Cleanse, call)
			equal(t, "bucket", answer.Bucket, s.Results.Name)
			equal(t, "version and rows", [2]int{answer.Version, answer.Rows}, [2]int{version, 4})
			var all []string
			for _, row := range dataRows(t, s.read(answer.Key)) {
				all = append(all, row[1]+" "+row[2])
			}
			return strings.Join(all, ", ")
		}
		const first = "New York Corrected, New Yrok New, Unknown Invalid, Bonn New"
		equal(t, "with a draft open", verdicts(1), first)
		invoke[catalog.Release](t, s.Publish, object{"knowledgeBase": "Geo"})
		call["suggest"] = true
		equal(t, "once it is published", verdicts(2), "New York Corrected, New York Suggested, Unknown Invalid, Bonn Correct")
		call["suggest"], call["version"] = false, 1
		equal(t, "against the old version", verdicts(1), first)

		call["map"] = object{"Town": "Ctiy"}
		contains(t, refused(t, s.Cleanse, call, "BadRequest"), "City")
		delete(call, "map")
		refused(t, s.Cleanse, call, "InvalidEvent")
	})
}

func TestCleanseUploadsALargeFileWholeOrNotAtAll(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		const rows = 40_000
		proxy := newHTTPProxy(t, servers.S3URL)
		s := deploy(t, store, "AWS_ENDPOINT_URL_S3="+proxy.URL, "AWS_MAX_ATTEMPTS=1")
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		large := "Town,Note\n" + strings.Repeat("NYC,"+strings.Repeat("n", 700)+"\n", rows)

		contains(t, refused(t, s.Cleanse, s.cleanseCall("Town\n\"NYC\n"), "BadRequest"), "line 2")
		contains(t, refused(t, s.Cleanse, s.cleanseCall(large+"\"NYC\n"), "BadRequest"), "line 40002")
		call := s.cleanseCall(large)
		for _, fault := range []injection{{matches: request("GET", "/staging/"), harm: cutBody}, {matches: request("PUT", "/cleansed/"), harm: refuse}} {
			proxy.inject(&fault)
			refused(t, s.Cleanse, call, "S3Fault")
		}
		equal(t, "objects after the failures", len(s.results("cleansed/")), 0)
		unfinished, err := servers.S3.ListMultipartUploads(t.Context(), &s3.ListMultipartUploadsInput{Bucket: &s.Results.Name})
		check(t, err)
		equal(t, "unfinished uploads", len(unfinished.Uploads), 0)

		proxy.inject(&injection{matches: request("PUT", "/cleansed/"), harm: unharmed})
		answer := invoke[cleansed](t, s.Cleanse, call)
		equal(t, "sent in several parts", proxy.inject(nil) > 1, true)
		equal(t, "corrected", answer.Counts.Corrected, rows)
		equal(t, "corrected in the object", strings.Count(s.read(answer.Key), ",New York,Corrected,"), rows)
	})
}

func TestCleanseLearnsFromAFile(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		s.drop("incoming/Geo/City/a.csv", header+"San Francisco,0,\n")
		invoke[kb.Result](t, s.Import, s.call("City", header+"Bonn,0,\n", nil))
		call := s.cleanseCall("Town\nSan Fransisco\nBonn\nLake Placid\nLake Placid\nlake placid.\n")
		call["autoCorrect"], call["draft"], call["newValues"] = true, true, true
		answer := invoke[struct {
			cleansed
			NewValues map[string]string
		}](t, s.Cleanse, call)
		equal(t, "counts", answer.Counts, cleanse.Counts{Correct: 1, Corrected: 1, New: 3})
		contains(t, s.read(answer.NewValues["City"]), "Lake Placid,0,,2")

		discovered := invoke[cleansed](t, s.Cleanse, object{"bucket": call["bucket"], "key": call["key"], "map": object{"Town": ""}, "discover": true})
		contains(t, s.read(discovered.Key), "lake placid.,2,Lake Placid,1")

		colleges := s.cleanseCall("Name\nAshford Technical College\nAshford Technical College\nAshford Technical College of Art\n")
		for loose, groups := range map[bool]int{false: 2, true: 1} {
			event := object{"bucket": call["bucket"], "key": colleges["key"], "map": object{"Name": ""}, "discover": true, "loose": loose}
			equal(t, "groups", invoke[struct{ Discovery cleanse.Discovery }](t, s.Cleanse, event).Discovery.Groups, groups)
		}
	})
}

func TestAWarmFunctionLoadsADomainOnlyWhenTheVersionHasChanged(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		call := object{"records": []object{{"Id": 1.5, "Town": "NYC"}, {"Tags": []string{"a"}}}, "knowledgeBase": "Geo", "map": object{"Town": "City"}}
		answer := func() string { return fmt.Sprint(invoke[struct{ Records []object }](t, s.Cleanse, call).Records) }
		first := answer()
		contains(t, first, "Id:1.5 Record Status:Corrected", "Town_Output:New York", "Tags:[a] Town:<nil>")

		// Only a load would see this.
		table := map[bool]string{true: "dqs.domain_values", false: "dqs_domain_values"}[strings.Contains(store, "://")]
		_, err := s.db.Exec("UPDATE " + table + " SET type = 1, correct_to = NULL WHERE value_key = 'nyc'")
		check(t, err)
		equal(t, "with the same version", answer(), first)
		s.drop("incoming/Geo/City/b.csv", header+"Bonn,0,\n")
		contains(t, answer(), "Town_Status:Invalid")

		call["records"] = []object{{"Id": 1}}
		contains(t, answer(), "Town_Reason:blank")
		call["records"] = []object{}
		equal(t, "with no records", answer(), "[]")
		call["records"] = []int{1}
		contains(t, refused(t, s.Cleanse, call, "BadRequest"), "expected a JSON object")
	})
}
