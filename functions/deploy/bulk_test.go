package deploy

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
)

// A child that fails returns its whole record, and a few hundred of those pass the limit on a map's result.
func TestNoChildOfADistributedMapCanFail(t *testing.T) {
	type catcher struct{ ErrorEquals []string }
	type state struct {
		Type          string
		Catch         []catcher
		ItemProcessor struct{ States map[string]state }
	}
	var machine struct{ States map[string]state }
	content, err := os.ReadFile("../bulk.asl.json")
	if err != nil || json.Unmarshal(content, &machine) != nil {
		t.Fatal("the definition cannot be read", err)
	}
	tasks := 0
	for _, parent := range machine.States {
		for name, child := range parent.ItemProcessor.States {
			catchesAll := slices.ContainsFunc(child.Catch, func(c catcher) bool { return slices.Contains(c.ErrorEquals, "States.ALL") })
			if child.Type == "Fail" || child.Type == "Task" && !catchesAll {
				t.Errorf("%s can fail", name)
			}
			tasks++
		}
	}
	if tasks == 0 {
		t.Error("no map was found")
	}
}
