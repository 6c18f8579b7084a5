package match_test

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"dqs/shared/internal/extra"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

// labelled is rows to match, each with the thing that it truly is.
type labelled struct {
	header []string
	files  [][][]string
	truth  []string // by row of both files
}

func asCSV(header []string, rows [][]string) string {
	var content strings.Builder
	_ = csv.NewWriter(&content).WriteAll(append([][]string{header}, rows...))
	return content.String()
}

// match compares every column, and two files one to one.
func (l labelled) match(t *testing.T, request match.Request) *match.Matches {
	t.Helper()
	request.On, request.OneToOne = on(l.header...).On, len(l.files) == 2
	var contents []string
	for _, rows := range l.files {
		contents = append(contents, asCSV(l.header, rows))
	}
	return find(t, nil, request, contents...)
}

func clustersOf(t *testing.T, found *match.Matches) []string {
	return strings.Fields(written(t, found.WriteRows, "ClusterId"))
}

// pairs counts the pairs of rows that are in one cluster, that are one thing, and that are both.
func (l labelled) pairs(clusters []string) (found, wanted, both float64) {
	inCluster, ofThing, inBoth := map[string]float64{}, map[string]float64{}, map[[2]string]float64{}
	for row, cluster := range clusters {
		thing := l.truth[row]
		found, wanted, both = found+inCluster[cluster], wanted+ofThing[thing], both+inBoth[[2]string{cluster, thing}]
		inCluster[cluster]++
		ofThing[thing]++
		inBoth[[2]string{cluster, thing}]++
	}
	return found, wanted, both
}

func publicSet(t *testing.T, name string) (l labelled) {
	read := func(file string) [][]string {
		content, err := os.ReadFile(testkit.Data(t, "records/"+name+"/"+file))
		must(t, err)
		rows, err := csv.NewReader(strings.NewReader(string(content))).ReadAll()
		must(t, err)
		return rows
	}
	records, things := read("records.csv"), map[string]string{}
	for _, row := range read("truth.csv") {
		things[row[0]] = row[1]
	}
	sources := []string{""}
	if l.header = records[0][1:]; l.header[len(l.header)-1] == "source" {
		l.header, sources = l.header[:len(l.header)-1], []string{"a", "b"}
	}
	for _, source := range sources {
		var rows [][]string
		for _, row := range records[1:] {
			if source == "" || row[len(row)-1] == source {
				rows, l.truth = append(rows, row[1:1+len(l.header)]), append(l.truth, things[row[0]])
			}
		}
		l.files = append(l.files, rows)
	}
	return l
}

func TestAccuracyOfMatching(t *testing.T) {
	for name, aim := range map[string]struct {
		f1, precision float64
		loose         bool
	}{
		"febrl3": {f1: 0.995}, "fake_1000": {f1: 0.95}, "historical_50k": {f1: 0.92, precision: 0.98}, "chicago": {f1: 0.92},
		"dblp_acm": {f1: 0.98}, "census": {f1: 0.94}, "cora_large": {f1: 0.88},
		"abt_buy": {f1: 0.92, loose: true}, "affiliations": {f1: 0.67, loose: true},
	} {
		t.Run(name, func(t *testing.T) {
			set := publicSet(t, name)
			for seed := range uint64(3) {
				request := match.Request{Loose: aim.loose}
				extra.Put(&request, extra.Matching{Seed: seed})
				matches := set.match(t, request)
				found, wanted, right := set.pairs(clustersOf(t, matches))
				precision, f1 := right/found, 2*right/(found+wanted)
				t.Logf("seed %d: precision %.3f, recall %.3f, F1 %.3f", seed, precision, right/wanted, f1)
				if !(f1 >= aim.f1 && precision >= aim.precision) || warns(matches, "--loose") {
					t.Errorf("the aim is %v; %q", aim, matches.Result.Warnings)
				}
			}
			if aim.loose && !warns(set.match(t, match.Request{}), "--loose") {
				t.Error("without --loose, nothing names it")
			}
		})
	}
}

func warns(found *match.Matches, text string) bool {
	return slices.ContainsFunc(found.Result.Warnings, func(warning string) bool { return strings.Contains(warning, text) })
}

// Real people share names and birthdays, so only the generated sets must give none.
func TestAccuracyWithNoDuplicates(t *testing.T) {
	for name, most := range map[string]int{"febrl3": 0, "fake_1000": 0, "historical_50k": 10} {
		set, seen := publicSet(t, name), map[string]bool{}
		var firsts [][]string
		for row, thing := range set.truth {
			if !seen[thing] {
				firsts, seen[thing] = append(firsts, set.files[0][row]), true
			}
		}
		set.files[0] = firsts
		r := set.match(t, match.Request{}).Result
		if t.Logf("%s: %d of %d rows are taken for duplicates", name, r.Matched-r.Clusters, r.Rows); r.Matched-r.Clusters > most {
			t.Fail()
		}
	}
}

func TestARealFileInReverseGivesTheSameClusters(t *testing.T) {
	set := publicSet(t, "chicago")
	set.truth = clustersOf(t, set.match(t, match.Request{}))
	slices.Reverse(set.files[0])
	slices.Reverse(set.truth)
	if found, wanted, right := set.pairs(clustersOf(t, set.match(t, match.Request{}))); found != right || wanted != right {
		t.Errorf("%v pairs became %v, of which %v are the same", wanted, found, right)
	}
}
