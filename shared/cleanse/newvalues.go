package cleanse

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/internal/valuelist"
)

// tally counts a domain's unknown values, each under its first spelling.
type tally struct {
	set         *text.Set
	counts      []int
	suggestions map[text.ID]verdict
}

func newTally() *tally {
	return &tally{set: text.NewSet(), counts: []int{0}, suggestions: map[text.ID]verdict{}}
}

func (t *tally) count(value string, v verdict) {
	id := t.set.Find(value)
	if id == 0 {
		id = t.set.Add(value)
		t.counts = append(t.counts, 0)
		if v.status == suggested {
			t.suggestions[id] = v
		}
	}
	t.counts[id]++
}

// writeNewValues writes an import file: a value with a suggestion as its
// synonym, and any other as Correct.
func (j *judge) writeNewValues(w io.Writer, layout table.Layout) error {
	t := j.unknown
	ids := make([]text.ID, t.set.Len())
	for i := range ids {
		ids[i] = text.ID(i + 1)
	}
	t.set.Sort(ids)
	slices.SortStableFunc(ids, func(a, b text.ID) int { return cmp.Compare(t.counts[b], t.counts[a]) })
	layout.Types = valuelist.Types
	out, err := formats.NewWriter(w, layout, valuelist.ProposalHeader)
	if err != nil {
		return err
	}
	for _, id := range ids {
		suggestion, kind := t.suggestions[id], "0"
		if suggestion.status == suggested {
			kind = "2"
		}
		cells := []string{t.set.Text(id), kind, suggestion.output, strconv.Itoa(t.counts[id]), suggestion.confidence}
		if err := out.Write(cells, []table.Kind{table.Text, table.Number, table.Text, table.Number, table.Number}); err != nil {
			return err
		}
	}
	return out.Close()
}
