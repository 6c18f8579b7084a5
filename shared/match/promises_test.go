package match_test

import (
	"slices"
	"testing"

	"dqs/shared/match"
)

// crowd has households in which rows are incomplete, so that many clusters hang on a close call.
func crowd(seed uint64) *town {
	w := newTown(seed, household)
	for range 10 + w.IntN(120) {
		home := w.customer()
		for range 1 + w.IntN(3) {
			member := home.with("First", w.oneOf(w.firsts...), "Born", w.oneOf(home["Born"], w.customer()["Born"]))
			for range 1 + w.IntN(4) {
				w.add(member.with(w.oneOf(w.file.header...), "", "First", w.oneOf(member["First"], member["First"], member["First"][:1], "")))
			}
		}
	}
	return w
}

func TestTheOrderOfTheRowsDoesNotChangeTheClusters(t *testing.T) {
	for seed := range uint64(9) {
		w := crowd(seed)
		request := []match.Request{{}, {Loose: true}, {MustAgree: []string{"First"}}}[seed%3]
		rows := w.file.files[0]
		w.file.truth = clustersOf(t, w.file.match(t, request))
		w.Shuffle(len(rows), func(i, j int) {
			rows[i], rows[j], w.file.truth[i], w.file.truth[j] = rows[j], rows[i], w.file.truth[j], w.file.truth[i]
		})
		if found, wanted, same := w.file.pairs(clustersOf(t, w.file.match(t, request))); found != same || wanted != same || same == 0 {
			t.Errorf("seed %d: %v pairs became %v, of which %v are the same", seed, wanted, found, same)
		}
	}
}

func TestMustAgreeHoldsForWholeClusters(t *testing.T) {
	for seed := range uint64(8) {
		w := crowd(seed)
		// Two birthdays in one cluster, or two first names that start differently, are beyond any forgiving.
		countBroken := func(mustAgree ...string) (broken int) {
			found := w.file.match(t, match.Request{MustAgree: mustAgree, Loose: seed%2 == 1, MinScore: 20})
			seen := map[string][][]string{}
			for at, cluster := range clustersOf(t, found) {
				row := w.file.files[0][at]
				if slices.ContainsFunc(seen[cluster], func(other []string) bool { return areOthers(row, other) }) {
					broken++
				}
				seen[cluster] = append(seen[cluster], row)
			}
			if found.Result.Clusters == 0 {
				t.Errorf("seed %d: nothing matches", seed)
			}
			return broken
		}
		if without, with := countBroken(), countBroken("First", "Born"); with > 0 || without == 0 {
			t.Errorf("seed %d: %d rows disagree with their clusters, and %d without the option", seed, with, without)
		}
	}
}

func areOthers(a, b []string) bool {
	const first, born = 0, 2
	hasOtherName := a[first] != "" && b[first] != "" && a[first][0] != b[first][0] &&
		(len(a[first]) == 1 || len(b[first]) == 1 || a[first][1:] != b[first][1:])
	return hasOtherName || a[born] != "" && b[born] != "" && a[born] != b[born]
}
