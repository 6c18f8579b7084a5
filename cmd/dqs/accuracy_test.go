package main

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// docs/performance.md has the method of these tests, and their figures.

type rows [][]string

func parseRows(t *testing.T, content string) rows {
	t.Helper()
	all, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(content, "\ufeff"))).ReadAll()
	if err != nil || len(all) == 0 {
		t.Fatal(len(all), err)
	}
	return all
}

func public(t *testing.T, name string) rows {
	t.Helper()
	content, _ := os.ReadFile(testkit.Data(t, name))
	return parseRows(t, string(content))
}

func (r rows) file(t *testing.T) string {
	var content bytes.Buffer
	_ = csv.NewWriter(&content).WriteAll(r)
	return file(t, content.String())
}

func (r rows) column(name string) (cells []string) {
	at := slices.Index(r[0], name)
	for _, row := range r[1:] {
		cells = append(cells, row[at])
	}
	return cells
}

// shares are in percent of the queries.
type shares struct{ right, wrong float64 }

func (s shares) reach(t *testing.T, what string, aim shares) {
	t.Helper()
	if t.Logf("%s: %.1f%% right, %.1f%% wrong", what, s.right, s.wrong); s.right < aim.right || s.wrong > aim.wrong {
		t.Errorf("the aim is %v", aim)
	}
}

// lookUp returns the shares of all answers, and of those that are no mere suggestions.
func lookUp(t *testing.T, task string, halfMissing bool) (all, corrected shares) {
	reference, queries := public(t, task+"/reference.csv"), public(t, task+"/queries.csv")
	truths := queries.column("Truth")
	if halfMissing {
		gone := map[string]bool{}
		for i, truth := range slices.Compact(slices.Sorted(slices.Values(truths))) {
			gone[truth] = i%2 == 1
		}
		reference = slices.DeleteFunc(reference, func(row []string) bool { return gone[row[0]] })
	}
	store := testkit.SQLite(t)
	dqs(t, store, "import", reference.file(t), "--kb", "K", "--domain", "D", "--create", "--value", reference[0][0], "--on-error", "ignore", "--publish", "always", "--raw")
	out := parseRows(t, dqs(t, store, "cleanse", queries.file(t), "--kb", "K", "--map", "Value=D", "--auto-correct", "--raw"))
	outputs, share := out.column("Value_Output"), 100/float64(len(truths))
	for i, status := range out.column("Value_Status") {
		for tally, counts := range map[*shares]bool{&all: status != "New", &corrected: status != "New" && status != "Suggested"} {
			if counts && strings.EqualFold(outputs[i], strings.TrimSpace(truths[i])) {
				tally.right += share
			} else if counts {
				tally.wrong += share
			}
		}
	}
	return all, corrected
}

func TestAccuracyOfLookups(t *testing.T) {
	t.Parallel()
	tasks, _ := filepath.Glob(filepath.Join(testkit.Data(t, "lookup/wikipedia"), "*", "queries.csv"))
	var suggested, corrected, halfMissing shares
	for _, path := range tasks {
		task := "lookup/wikipedia/" + filepath.Base(filepath.Dir(path))
		all, sure := lookUp(t, task, false)
		_, sureOfHalf := lookUp(t, task, true)
		for mean, one := range map[*shares]shares{&suggested: all, &corrected: sure, &halfMissing: sureOfHalf} {
			mean.right += one.right / float64(len(tasks))
			mean.wrong += one.wrong / float64(len(tasks))
		}
	}
	suggested.reach(t, "wikipedia, suggested", shares{64, 13})
	corrected.reach(t, "wikipedia, corrected", shares{31, 1})
	halfMissing.reach(t, "wikipedia, corrected with half missing", shares{15, 1.2})
	parks, _ := lookUp(t, "lookup/parks", false)
	parks.reach(t, "parks, suggested", shares{93, 4})
}

func TestAccuracyOnMisspellings(t *testing.T) {
	t.Parallel()
	listed, seen := map[[2]string]bool{}, map[string]bool{}
	var typos rows
	for _, pair := range public(t, "misspellings.csv") { // the header too, which names the column Synonym
		if listed[[2]string{strings.ToLower(pair[0]), pair[1]}] = true; !seen[pair[1]] {
			typos = append(typos, pair[1:])
		}
		seen[pair[1]] = true
	}
	store := testkit.SQLite(t)
	dqs(t, store, "import", testkit.Data(t, "misspellings.csv"), "--kb", "K", "--domain", "D", "--create", "--synonym", "none")
	out := parseRows(t, dqs(t, store, "cleanse", typos.file(t), "--kb", "K", "--map", "Synonym=D", "--auto-correct", "--raw"))[1:]
	var all, corrected shares
	for _, row := range out {
		isGuess := row[3] != "0" && row[3] != "1"
		for tally, counts := range map[*shares]bool{&all: isGuess, &corrected: isGuess && row[2] == "Corrected"} {
			if counts && listed[[2]string{strings.ToLower(row[1]), row[0]}] {
				tally.right += 100 / float64(len(out))
			} else if counts {
				tally.wrong += 100 / float64(len(out))
			}
		}
	}
	all.reach(t, "misspellings, suggested", shares{86, 2.5})
	corrected.reach(t, "misspellings, corrected", shares{40, 0.5})
}

// pairwise scores the pairs of rows that share a cluster.
func pairwise(found, truth []string) (precision, recall, f1 float64) {
	pairs := func(cluster func(i int) string) (count float64) {
		sizes := map[string]float64{}
		for i := range truth {
			count += sizes[cluster(i)]
			sizes[cluster(i)]++
		}
		return count
	}
	both := pairs(func(i int) string { return found[i] + "\x00" + truth[i] })
	precision, recall = both/pairs(func(i int) string { return found[i] }), both/pairs(func(i int) string { return truth[i] })
	return precision, recall, 2 * precision * recall / (precision + recall)
}

// clustersOf returns the true cluster of each of the ids.
func clustersOf(t *testing.T, set string, ids []string) (clusters []string) {
	byID := map[string]string{}
	for _, row := range public(t, "records/"+set+"/truth.csv") {
		byID[row[0]] = row[1]
	}
	for _, id := range ids {
		clusters = append(clusters, byID[id])
	}
	return clusters
}

func TestAccuracyOfDiscovery(t *testing.T) {
	records, leaders := public(t, "records/vauniv/records.csv"), map[string]string{}
	for _, row := range parseRows(t, dqs(t, "", "discover", records.file(t), "--column", "name", "--loose")) {
		leaders[strings.ToLower(row[0])] = map[bool]string{true: row[0], false: row[2]}[row[2] == ""]
	}
	var found []string
	for _, name := range records.column("name") {
		found = append(found, leaders[strings.ToLower(strings.Join(strings.Fields(name), " "))])
	}
	precision, recall, _ := pairwise(found, clustersOf(t, "vauniv", records.column("id")))
	if t.Logf("precision %.3f, recall %.3f", precision, recall); precision < 0.995 || recall < 0.867 {
		t.Fail()
	}
}

func TestAccuracyOfAComposite(t *testing.T) {
	store, fields := testkit.SQLite(t), []string{"City", "State", "ZipCode"}
	composite := []string{"import", testkit.Data(t, "hospital/clean.csv"), "--kb", "K", "--domain", "Place", "--create"}
	run := []string{"cleanse", testkit.Data(t, "hospital/dirty.csv"), "--kb", "K", "--suggest"}
	for _, field := range fields {
		dqs(t, store, "import", composite[1], "--kb", "K", "--domain", field, "--create", "--value", field)
		composite, run = append(composite, "--fields", field), append(run, "--map", field+"=Place/"+field)
	}
	dqs(t, store, composite...)
	out, clean := parseRows(t, dqs(t, store, run...)), public(t, "hospital/clean.csv")
	var wrong, mended, spoiled int
	for _, field := range fields {
		dirty, outputs := out.column(field), out.column(field+"_Output")
		for i, right := range clean.column(field) {
			switch {
			case dirty[i] != right && outputs[i] == right:
				wrong, mended = wrong+1, mended+1
			case dirty[i] != right:
				wrong++
			case outputs[i] != right:
				spoiled++
			}
		}
	}
	if t.Logf("%d of %d wrong cells are fixed, and %d right ones changed", mended, wrong, spoiled); mended*100 < wrong*85 || spoiled > 0 {
		t.Fail()
	}
}
