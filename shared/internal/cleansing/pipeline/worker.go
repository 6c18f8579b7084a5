package pipeline

import (
	"context"
	"slices"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/table"
)

// worker is one goroutine's part of a run.
type worker struct {
	*sheet
	panel    *judge.Panel
	records  Counts
	byColumn []Column
	recall   *recall // nil if a verdict depends on more than its cell

	cells    []judge.Cell
	verdicts []judge.Verdict
	parts    []string
}

func (s *sheet) newWorker() (*worker, error) {
	var domains []string
	for _, c := range s.columns {
		domains = append(domains, c.domain)
	}
	panel, err := judge.NewPanel(s.version, domains, s.options)
	if err != nil {
		return nil, err
	}
	w := &worker{
		sheet:    s,
		panel:    panel,
		byColumn: make([]Column, len(domains)),
		cells:    make([]judge.Cell, len(domains)),
		verdicts: make([]judge.Verdict, len(domains)),
	}
	if judges := panel.Lone(); judges != nil {
		w.recall = &recall{sheet: s, judges: judges}
	}
	return w, nil
}

// judge gives the batch its output: as bytes if there is an encoder, and else as whole rows.
func (w *worker) judge(ctx context.Context, b *batch) error {
	const leastRows = 2000 // for which a memo pays
	recalls := w.recall != nil && b.first+b.len() >= leastRows
	if recalls {
		if err := w.recall.prepare(ctx, b); err != nil {
			return err
		}
	}
	b.encoded, b.whole.Cells, b.whole.Kinds = b.encoded[:0], b.whole.Cells[:0], b.whole.Kinds[:0]
	for at := range b.len() {
		if w.options.Suggest && ctx.Err() != nil { // a batch of suggestions can take long
			break
		}
		switch {
		case recalls && w.encoder != nil && w.encodeRecalled(b, at):
		case recalls && w.encoder == nil && w.recall.verdictsOf(at, w.verdicts):
			w.addVerdicts(b.extend(at, len(w.header)))
		default:
			w.judgeRow(b, at)
			continue
		}
		if w.options.Tally {
			w.recall.noteUnknown(at)
		}
	}
	return context.Cause(ctx)
}

func cellAt(row table.Row, position int) judge.Cell {
	cell := judge.Cell{Text: row.Cells[position]}
	if kind := row.Kinds[position]; kind != table.Text {
		cell.Text = row.Value(position)
		cell.IsNumber, cell.Unusable = kind == table.Number, row.Unusable(position)
	}
	return cell
}

func (w *worker) judgeRow(b *batch, at int) {
	row := b.extend(at, len(w.header))
	for i, c := range w.columns {
		w.cells[i] = cellAt(row, c.position)
	}
	w.parts = w.panel.Row(w.cells, w.verdicts, w.parts[:0])
	w.addVerdicts(row)
	if w.encoder != nil {
		b.encoded = w.encoder.AppendRow(b.encoded, row.Cells)
		b.whole.Cells, b.whole.Kinds = b.whole.Cells[:0], b.whole.Kinds[:0]
	}
}

// addVerdicts fills in the added cells.
func (w *worker) addVerdicts(row table.Row) {
	at, parts, worst := w.own, w.parts, judge.Correct
	clear(row.Kinds[at:])
	for i, c := range w.columns {
		v := &w.verdicts[i]
		row.Cells[at], row.Cells[at+1], row.Cells[at+2], row.Cells[at+3] =
			v.Output, v.Status.String(), v.Confidence, v.Reason
		row.Kinds[at+2] = table.Number
		if v.Output == "" && (row.Kinds[c.position] == table.Null || v.Status == judge.Corrected) {
			row.Kinds[at] = table.Null
		}
		if c.parts > 0 && row.Kinds[c.position] == table.Null && w.types[c.position].IsFromQuery() {
			copy(row.Kinds[at+4:], slices.Repeat([]table.Kind{table.Null}, c.parts))
		}
		at += 4 + copy(row.Cells[at+4:], parts[:c.parts])
		parts = parts[c.parts:]
		worst = max(worst, v.Status)
		w.byColumn[i].count(v.Status, v.IsBlank)
	}
	row.Cells[at] = worst.String()
	w.records[worst]++
}

// encodeRecalled puts a row together from its own line and what is remembered of its cells, if it can.
func (w *worker) encodeRecalled(b *batch, at int) bool {
	answers := w.recall.answersOf(at)
	if slices.Contains(answers, "") {
		return false
	}
	out := b.encoded
	var isPiece bool
	if verbatim := b.verbatim[at]; verbatim != "" && w.keepsLines {
		out = append(append(out, verbatim...), w.separator)
	} else if out, isPiece = w.encoder.AppendPiece(out, b.row(at).Cells); !isPiece {
		return false
	}
	worst := judge.Correct
	for i, remembered := range answers {
		a := answer(remembered)
		out = append(out, a.cells()...)
		worst = max(worst, a.status())
		w.byColumn[i].count(a.status(), a.isBlank())
	}
	out = append(out, w.endings[worst]...)
	b.encoded = out
	w.records[worst]++
	return true
}
