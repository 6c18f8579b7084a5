//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/match"
	"dqs/shared/testkit"
)

type matched struct {
	Key, Pairs, Survivors string
	match.Result
}

func TestMatchAppliesAPublishedPolicy(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store)
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		config := filepath.Join(t.TempDir(), "policy.yaml")
		check(t, os.WriteFile(config, []byte("domains: {Name: {}}\nmatching: {P: [{fields: {Name: {similar: 100}, City: prerequisite}}]}"), 0o644))
		runDQS(t, store, "define", "--kb", "Geo", "--config", config)
		call := object{
			"bucket": s.Drop.Name, "key": s.put("staging/a.csv", "Name,Town\nAcme Tools,NYC\nAcme Tools,Bonn\n").Key,
			"with":          object{"key": s.put("staging/b.jsonl", `{"Name": "Acme Tool", "City": "New York"}`).Key},
			"knowledgeBase": "Geo", "policy": "P", "map": object{"Town": "City"}, "oneToOne": true, "pairs": true, "survivor": "merged",
		}
		lines := func(key string) (all string) {
			for _, row := range dataRows(t, s.read(key)) {
				all += strings.Join(row, ",") + "\n"
			}
			return all
		}
		answer := invoke[matched](t, s.Match, call)
		equal(t, "rows", lines(answer.Key), "Acme Tools,NYC,,1,1,2,true,100,,1\nAcme Tools,Bonn,,2,2,1,true,0,,1\nAcme Tool,,New York,3,1,2,false,90,1,2\n")
		equal(t, "pairs", lines(answer.Pairs), "1,3,1,90,1,NYC,New York,equal,0,Acme Tools,Acme Tool,90% similar,90\n")
		contains(t, lines(answer.Survivors), "Acme Tools,NYC,New York,1,")
		equal(t, "version", answer.Version, 2)

		call["version"] = 1
		contains(t, refused(t, s.Match, call, "BadRequest"), "no matching policy")
		delete(call, "policy")
		refused(t, s.Match, call, "InvalidEvent")
		call["on"] = []string{"Nom", "Town"}
		contains(t, refused(t, s.Match, call, "BadRequest"), "Nom")
		equal(t, "objects", len(s.results("matched/")), 3)
	})
}

func TestMatchTakesTheOptionsForFreeText(t *testing.T) {
	s := deploy(t, testkit.SQLite(t))
	call := object{
		"bucket": s.Drop.Name, "key": s.put("staging/a.csv", "Title,Size\nOrvex Espresso Machine,2\nBrightwell Floor Lamp,none\n").Key,
		"with": object{"key": s.put("staging/b.csv", "Item,Size\norvex espresso maker,3\nTallis Drill,4\n").Key},
		"on":   []string{"Title", "Size"}, "withColumn": object{"Item": "Title"}, "loose": true, "conflicts": true,
	}
	answer := invoke[matched](t, s.Match, call)
	equal(t, "doubtful", answer.Doubtful, 1)
	contains(t, s.read(answer.Key), `,2,"Title, Size"`)
	call["mustAgree"], call["keepPlaceholders"] = []string{"Size"}, true
	answer = invoke[matched](t, s.Match, call)
	equal(t, "clusters and warnings", answer.Clusters+len(answer.Warnings), 0)
}
