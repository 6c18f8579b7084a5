package pipeline

import (
	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/tally"
)

// total adds up what the workers have found. They hand it their unknown values in the order of the rows,
// so that the same file always gives the same lists.
type total struct {
	Outcome
	mostTallied int // for each domain; 0 for no bound
}

func newTotal(panel *judge.Panel, mostTallied int) *total {
	t := &total{mostTallied: mostTallied / len(panel.Judges)}
	for _, j := range panel.Judges {
		t.Unknown = append(t.Unknown, Unknown{j.Domain.Name, tally.New()})
	}
	for _, unlisted := range panel.Unlisted() {
		t.Unlisted = append(t.Unlisted, Unknown{unlisted.Composite, tally.New()})
	}
	return t
}

// takeUnknown empties a panel's lists, whose texts last only as long as its batch.
func (t *total) takeUnknown(panel *judge.Panel) {
	take := func(into *tally.Tally, seen *[]tally.Counted) {
		into.AddAll(*seen)
		*seen = (*seen)[:0]
		t.IsPruned = t.mostTallied > 0 && into.Prune(t.mostTallied) || t.IsPruned
	}
	for i, j := range panel.Judges {
		take(t.Unknown[i].Tally, &j.Seen)
	}
	for i, unlisted := range panel.Unlisted() {
		take(t.Unlisted[i].Tally, &unlisted.Seen)
	}
}

// with adds the workers' counts, once they are done.
func (t *total) with(workers []*worker) Outcome {
	t.Columns = make([]Column, len(workers[0].columns))
	for _, w := range workers {
		t.Records.Add(w.records)
		for i, c := range w.columns {
			t.Columns[c.inJob].Name = w.header[c.position]
			t.Columns[c.inJob].Add(w.byColumn[i])
		}
	}
	return t.Outcome
}
