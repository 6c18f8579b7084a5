package pipeline

import (
	"context"
	"slices"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/memo"
	"dqs/shared/internal/table"
)

// recall spares a worker the cells that any worker has judged before, which in real data are most.
// An answer starts with the status. With an encoder the rest is the verdict's cells as bytes,
// and without one it is the lengths of the output and the confidence, those two, and the reason.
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
			r.keys = append(r.keys, memo.Key{Text: b.cells[at+c.position], Use: uint16(i*kinds) + uint16(b.kinds[at+c.position])})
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
	j, cell := r.judges[column], cellAt(row, r.columns[column].position)
	var v judge.Verdict
	if !r.options.Tally {
		v = j.Verdict(cell, 0)
	} else if v = j.Known(cell); v.Unknown() != "" {
		return "" // it must be counted each time
	}
	answer, isFit := r.scratch[:0], true
	answer = append(answer, byte(v.Status))
	if r.encoder != nil {
		answer, isFit = r.encoder.AppendPiece(answer, []string{v.Output, v.Status.String(), v.Confidence, v.Reason})
	} else {
		answer = append(answer, byte(len(v.Output)>>8), byte(len(v.Output)), byte(len(v.Confidence)))
		answer = append(append(append(answer, v.Output...), v.Confidence...), v.Reason...)
	}
	if r.scratch = answer; !isFit {
		return ""
	}
	return known.Add(key, answer)
}

func (r *recall) answersOf(row int) []string {
	return r.answers[row*len(r.columns):][:len(r.columns)]
}

// verdictsOf reports whether all of a row's are remembered.
func (r *recall) verdictsOf(row int, verdicts []judge.Verdict) bool {
	const head = 4
	for i, answer := range r.answersOf(row) {
		if answer == "" {
			return false
		}
		outputEnd := head + int(answer[1])<<8 + int(answer[2])
		confidenceEnd := outputEnd + int(answer[3])
		v := &verdicts[i]
		v.Status, v.Output, v.Confidence, v.Reason = judge.Status(answer[0]), answer[head:outputEnd], answer[outputEnd:confidenceEnd], answer[confidenceEnd:]
	}
	return true
}
