package contract

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// queueModel is the manual's rule and nothing else. It has, by value and then by the run's name, the latest count.
type queueModel map[string]map[string]int

func (m queueModel) see(run string, counts map[string]int) {
	for value, count := range counts {
		if m[value] == nil {
			m[value] = map[string]int{}
		}
		m[value][run] = count
	}
}

func (m queueModel) without(decided map[string]bool) map[string]int {
	open := map[string]int{}
	for value, byRun := range m {
		for _, count := range byRun {
			if !decided[value] {
				open[value] += count
			}
		}
	}
	return open
}

// nightlyTable has a few towns often and many rarely, in several spellings. It counts them by their lower case.
func nightlyTable(random *rand.Rand, rows int) (content string, counts map[string]int) {
	var lines strings.Builder
	counts = map[string]int{}
	for range rows {
		town := fmt.Sprint("town ", int(random.ExpFloat64()*40))
		counts[town]++
		lines.WriteString([]string{town, strings.ToUpper(town), " " + strings.Replace(town, " ", "  ", 1)}[random.IntN(3)] + "\n")
	}
	return "City\n" + lines.String(), counts
}

func TestTenNightsWithAStewardInBetween(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\nBonn\n", "")
		random, model := rand.New(rand.NewPCG(23, 1)), queueModel{}
		published, inDraft := map[string]bool{}, map[string]bool{}
		agrees := func(when string) []queued {
			queue, got := w.queue(), map[string]int{}
			for _, q := range queue {
				got[strings.ToLower(q.value)] += q.count
			}
			if want := model.without(inDraft); !maps.Equal(got, want) || len(queue) != len(want) {
				t.Fatalf("%s:\n got %v\nwant %v", when, got, want)
			}
			if !slices.IsSortedFunc(queue, func(a, b queued) int { return b.count - a.count }) {
				t.Fatalf("%s: the most frequent are not first: %v", when, queue)
			}
			return queue
		}
		var shares []float64
		for night := range 10 {
			// The large table is past the size at which verdicts are remembered, and the small one is not.
			for run, rows := range []int{4000 + 100*night, 300}[:1+night%2] {
				content, counts := nightlyTable(random, rows)
				result := w.record(fmt.Sprint("table ", run), content)
				maps.DeleteFunc(counts, func(town string, _ int) bool { return published[town] })
				model.see(fmt.Sprint(run), counts)
				if run == 0 {
					shares = append(shares, float64(result.Counts.New)/float64(rows))
				}
			}
			var edits []catalog.Edit
			for i, q := range agrees(fmt.Sprint("after night ", night))[:12] {
				edit := []catalog.Edit{
					{Action: catalog.Set}, {Action: catalog.Set, Other: "Bonn", Type: kb.Invalid},
					{Action: catalog.Set, Type: kb.Invalid}, {Action: catalog.Dismiss},
				}[i%4]
				edit.Value = q.value
				edits, inDraft[strings.ToLower(q.value)] = append(edits, edit), true
			}
			w.editInDraft(edits...)
			agrees("after the decisions")
			switch night % 5 {
			case 1: // they wait for review through the next night
			case 3:
				w.discard("")
				inDraft = maps.Clone(published)
			default:
				w.publish()
				published = maps.Clone(inDraft)
			}
			agrees("after the review")
		}
		if !(shares[0] == 1 && shares[9] < shares[4] && shares[4] < shares[0] && shares[9] < 0.45) {
			t.Errorf("the shares of New: %.2f", shares)
		}
		if runs := w.runs(""); len(runs) != 15 || len(w.runs("TABLE 1")) != 5 || runs[0].Version <= runs[14].Version {
			t.Errorf("%+v", runs)
		}
	})
}
