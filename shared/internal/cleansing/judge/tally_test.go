package judge

import (
	"strconv"
	"testing"
)

func TestAPrunedTallyKeepsWhatIsFrequent(t *testing.T) {
	tally, prunings := Tally{}, 0
	for row := range 1000 {
		tally.Count("Ulm", row, Verdict{})
		tally.Count(strconv.Itoa(row), row, Verdict{})
		if tally.Prune(100) {
			prunings++
		}
	}
	if first := tally.Values()[0]; len(tally) > 100 || prunings == 0 || first.Text != "Ulm" || first.Count != 1000 {
		t.Errorf("%d spellings after %d prunings, led by %+v", len(tally), prunings, first)
	}
}
