//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"dqs/shared/match"
)

func TestTheMatchFunctionKeepsAnEntitySet(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store, dataEnv(t, store)...)
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		const columns = "Id,First,Last,Born,Street\n"
		halves := s.put("staging/1.csv", columns+"a,Margaret,Thornbury,,\nb,,,1961-04-09,12 Alder Road\no,Oswald,Fairweather,,\n").Key
		call := object{
			"bucket": s.Drop.Name, "key": halves, "knowledgeBase": "Geo", "entities": "Customers", "keyColumn": "Id",
			"on": []string{"First", "Last", "Born", "Street"}, "into": "customers", "ifExists": "replace",
		}
		for _, added := range []int{3, 0} {
			equal(t, "added", invoke[match.Result](t, s.Match, call).Entities.Added, added)
		}
		equal(t, "rows with their ids", s.count("customers WHERE Id = 'o' AND EntityId = 3"), 1)

		whole := s.put("staging/2.csv", "Note,"+columns+"new,m,Margaret,Thornbury,1961-04-09,12 Alder Road\n").Key
		later := object{"bucket": s.Drop.Name, "key": whole, "knowledgeBase": "Geo", "entities": "Customers", "keyColumn": "Id"}
		call["key"] = whole
		contains(t, refused(t, s.Match, call, "BadRequest"), "Note")
		later["dryRun"] = true
		change := invoke[match.Result](t, s.Match, later).Entities.Changes[0]
		equal(t, "the change", fmt.Sprint(change.Kind, change.OldID, change.EntityID), "merge2 1")
		equal(t, "records and files", s.count("dqs.entity_records")+len(s.results("matched/")), 3)

		delete(later, "dryRun")
		invoke[match.Result](t, s.Match, later)
		equal(t, "merges", s.count("dqs.entity_merges WHERE old_id = 2 AND entity_id = 1"), 1)
		equal(t, "files", len(s.results("matched/")), 1)
	})
}
