package main

import (
	"slices"
	"testing"
)

// matchSet returns each row's cluster as found, and its true one.
func matchSet(t *testing.T, set string, records rows) (found, truth []string) {
	args := []string{"match", "--raw"}
	for _, column := range records[0] {
		if column != "id" && column != "source" {
			args = append(args, "--on", column)
		}
	}
	if at := slices.Index(records[0], "source"); at < 0 {
		args = append(args, records.file(t))
	} else {
		from := func(source string) string {
			return slices.DeleteFunc(slices.Clone(records), func(row []string) bool { return row[at] != source && row[at] != "source" }).file(t)
		}
		args = append(args, from("a"), "--with", from("b"), "--one-to-one")
	}
	out := parseRows(t, dqs(t, "", args...))
	return out.column("ClusterId"), clustersOf(t, set, out.column("id"))
}

func TestAccuracyOfMatching(t *testing.T) {
	for set, aim := range map[string]struct{ f1, precision float64 }{
		"febrl3": {f1: 0.995}, "fake_1000": {f1: 0.91}, "historical_50k": {0.90, 0.98}, "chicago": {f1: 0.88}, "dblp_acm": {f1: 0.97},
	} {
		t.Run(set, func(t *testing.T) {
			precision, recall, f1 := pairwise(matchSet(t, set, public(t, "records/"+set+"/records.csv")))
			if t.Logf("precision %.3f, recall %.3f, F1 %.3f", precision, recall, f1); !(f1 >= aim.f1 && precision >= aim.precision) {
				t.Errorf("the aim is %v", aim)
			}
		})
	}
}

// Real people share names and birthdays, so only the generated sets must give none.
func TestAccuracyWithNoDuplicates(t *testing.T) {
	for set, most := range map[string]int{"febrl3": 0, "fake_1000": 0, "historical_50k": 10} {
		records, seen := public(t, "records/"+set+"/records.csv"), map[string]bool{}
		firsts := records[:1:1]
		for i, cluster := range clustersOf(t, set, records.column("id")) {
			if !seen[cluster] {
				firsts = append(firsts, records[i+1])
			}
			seen[cluster] = true
		}
		found, _ := matchSet(t, set, firsts)
		joined := len(found) - len(slices.Compact(slices.Sorted(slices.Values(found))))
		if t.Logf("%s: %d of %d rows are taken for duplicates", set, joined, len(found)); joined > most {
			t.Fail()
		}
	}
}
