package tally

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestAPrunedTallyKeepsWhatIsFrequent(t *testing.T) {
	tally, prunings := New(), 0
	for row := range 1000 {
		tally.Add(Counted{Text: strconv.Itoa(row), Count: 1})
		tally.Add(Counted{Text: "Ulm", Count: 1})
		if tally.Prune(100) {
			prunings++
		}
	}
	if first := tally.Values().Sorted()[0]; tally.Len() > 100 || prunings == 0 || first.Text != "Ulm" || first.Count != 1000 {
		t.Errorf("%d spellings after %d prunings, led by %+v", tally.Len(), prunings, first)
	}
}

func TestAValueHasItsUsualSpellingAndAllItsCells(t *testing.T) {
	tally := New()
	for _, spelling := range []string{"ulm", "Hof", "ULM", "Ulm", "Ulm", "ULM", "Ulm"} {
		tally.Add(Counted{Text: spelling, Count: 1})
	}
	tally.Add(Counted{Text: "Ulm", Detail: Detail{Suggestion: "Olm"}})
	tally.Add(Counted{Text: "Bon", Count: 9, Corrected: 9})
	values := tally.Values()
	if got := values.Find("uLM"); got.Text != "Ulm" || got.Count != 6 || got.Suggestion != "Olm" || tally.Len() != 5 {
		t.Errorf("%+v among %d spellings", got, tally.Len())
	}
	if open := values.MostOpen(5); len(open) != 2 || values.Find("Kiel") != (Counted{}) {
		t.Errorf("%+v", open)
	}
}

func TestNoValueThatIsLeftOutIsMoreFrequent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		tally, most := New(), random.IntN(12)
		for range random.IntN(40) {
			tally.Add(Counted{Text: strconv.Itoa(random.IntN(15)), Count: 1})
		}
		all, kept := tally.Values().Sorted(), tally.Values().MostOpen(most)
		slices.SortFunc(kept, func(a, b Counted) int { return b.Count - a.Count })
		if !slices.EqualFunc(kept, all[:min(most, len(all))], func(a, b Counted) bool { return a.Count == b.Count }) {
			t.Fatalf("the first %d of %v are not %v", most, all, kept)
		}
	}
}
