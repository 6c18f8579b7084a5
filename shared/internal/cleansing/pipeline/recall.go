package pipeline

import (
	"context"
	"slices"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/memo"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/table"
)

// recall is a cache of verdicts. It lets a worker skip the cells that any worker has already
// judged, which in real data are most cells.
type recall struct {
	*sheet
	judges  []*judge.Judge // by column
	keys    []memo.Key     // of a batch, by row and then by column
	answers []string       // likewise; "" where the row must be judged as a whole
	scratch []byte
}

func (r *recall) prepare(ctx context.Context, b *batch) error {
	const kinds = int(table.Kinds)
	r.keys = r.keys[:0]
	for at := 0; at < len(b.cells); at += b.own {
		for i, c := range r.columns {
			r.keys = append(r.keys, memo.Key{
				Text: b.cells[at+c.position], Use: uint16(i*kinds) + uint16(b.kinds[at+c.position]),
			})
		}
	}
	r.answers = slices.Grow(r.answers[:0], len(r.keys))[:len(r.keys)]
	known := r.memo()
	known.FindAll(r.keys, r.answers)
	for i, answer := range r.answers {
		if answer != "" || known.IsFull() || len(r.keys[i].Text) > memo.LongestKey {
			continue
		}
		if r.options.Suggest && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if r.answers[i] = known.Find(r.keys[i]); r.answers[i] == "" { // it may have come earlier in the batch
			r.answers[i] = r.learn(known, r.keys[i], b.row(i/len(r.columns)), i%len(r.columns))
		}
	}
	return nil
}

func (r *recall) learn(known *memo.Memo, key memo.Key, row table.Row, column int) string {
	v := r.judges[column].Unnoted(cellAt(row, r.columns[column].position))
	var seen tally.Counted
	if r.options.Tally {
		seen, _ = v.Seen()
	}
	var isFit bool
	if r.scratch, isFit = appendAnswer(r.scratch[:0], v, key.Text, seen, r.encoder); !isFit {
		return ""
	}
	return known.Add(key, r.scratch)
}

// noteUnknown notes the unknown values of a cached row, as its judges would have done.
func (r *recall) noteUnknown(row int) {
	for i, remembered := range r.answersOf(row) {
		if a := answer(remembered); a.isUnknown() {
			r.judges[i].Seen = append(r.judges[i].Seen, a.seen(r.keys[row*len(r.columns)+i].Text))
		}
	}
}

func (r *recall) answersOf(row int) []string {
	return r.answers[row*len(r.columns):][:len(r.columns)]
}

// verdictsOf fills in a row's verdicts from the cache, and reports whether all of them were there.
func (r *recall) verdictsOf(row int, verdicts []judge.Verdict) bool {
	for i, remembered := range r.answersOf(row) {
		if remembered == "" {
			return false
		}
		answer(remembered).fill(&verdicts[i])
	}
	return true
}
