package cleanse

import (
	"context"
	"slices"

	"dqs/shared/internal/judge"
	"dqs/shared/internal/snapshot"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// sheet is the shape of the output: a file's own columns, and then those of each mapped one.
type sheet struct {
	own     int
	header  []string
	types   []table.ColumnType
	columns []column // in the file's order, so that the order of a JSON map cannot matter

	version *snapshot.Snapshot
	options judge.Options
}

type column struct {
	position int
	domain   string
	parts    int // into which it is split
}

func newSheet(version *snapshot.Snapshot, request Request, rows *table.Table) (*sheet, error) {
	positions, err := rows.Pick(columnsOf(request.Map))
	if err != nil {
		return nil, err
	}
	s := &sheet{own: len(rows.Header), types: make([]table.ColumnType, len(rows.Header)), version: version, options: request.options()}
	for i, position := range positions {
		s.columns = append(s.columns, column{position: position, domain: request.Map[i].Domain})
	}
	slices.SortFunc(s.columns, func(a, b column) int { return a.position - b.position })
	w, err := s.newWorker()
	if err != nil {
		return nil, err
	}
	var added []string
	for i, c := range s.columns {
		parts := w.panel.Parts(i)
		s.columns[i].parts = len(parts)
		for _, suffix := range append([]string{"Output", "Status", "Confidence", "Reason"}, parts...) {
			added = append(added, text.Normalize(rows.Header[c.position])+"_"+suffix)
		}
		s.types = append(s.types, table.TextColumn, table.TextColumn, table.FractionColumn, table.TextColumn)
		s.types = append(s.types, make([]table.ColumnType, len(parts))...)
	}
	s.header, err = table.Extended(rows.Header, append(added, "Record Status"))
	return s, err
}

// tally counts by status.
type tally [judge.Statuses]int

func (t *tally) add(other tally) {
	for status, n := range other {
		t[status] += n
	}
}

func (t tally) counts() Counts {
	return Counts{Correct: t[judge.Correct], Corrected: t[judge.Corrected], New: t[judge.New], Suggested: t[judge.Suggested], Invalid: t[judge.Invalid]}
}

// worker is one goroutine's part of a run.
type worker struct {
	*sheet
	panel    *judge.Panel
	records  tally
	byColumn []tally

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
	return &worker{
		sheet:    s,
		panel:    panel,
		byColumn: make([]tally, len(domains)),
		cells:    make([]judge.Cell, len(domains)),
		verdicts: make([]judge.Verdict, len(domains)),
	}, err
}

func (w *worker) judge(ctx context.Context, b *batch) error {
	width := len(w.header)
	for row := range len(b.cells) / width {
		if w.options.Suggest && ctx.Err() != nil { // a batch of suggestions can take long
			return context.Cause(ctx)
		}
		w.judgeRow(b.first+row, table.Row{Cells: b.cells[row*width:][:width], Kinds: b.kinds[row*width:][:width]})
	}
	return context.Cause(ctx)
}

// judgeRow fills in the added cells.
func (w *worker) judgeRow(number int, row table.Row) {
	for i, c := range w.columns {
		w.cells[i] = judge.Cell{Text: row.Cells[c.position]}
		if kind := row.Kinds[c.position]; kind != table.Text {
			w.cells[i].IsNumber, w.cells[i].Unusable = kind == table.Number, row.Unusable(c.position)
		}
	}
	w.parts = w.panel.Row(number, w.cells, w.verdicts, w.parts[:0])
	at, parts, worst := w.own, w.parts, judge.Correct
	clear(row.Kinds[at:])
	for i, c := range w.columns {
		v := &w.verdicts[i]
		row.Cells[at], row.Cells[at+1], row.Cells[at+2], row.Cells[at+3] = v.Output, v.Status.String(), v.Confidence, v.Reason
		row.Kinds[at+2] = table.Number
		if row.Kinds[c.position] == table.Null && v.Output == "" {
			row.Kinds[at] = table.Null
		}
		at += 4 + copy(row.Cells[at+4:], parts[:c.parts])
		parts = parts[c.parts:]
		worst = max(worst, v.Status)
		w.byColumn[i][v.Status]++
	}
	row.Cells[at] = worst.String()
	w.records[worst]++
}

// sum puts the workers' counts in the result, and returns judges that have all their tallies.
func (s *sheet) sum(workers []*worker, result *Result) []*judge.Judge {
	all := workers[0]
	for _, w := range workers[1:] {
		all.records.add(w.records)
		for i := range all.byColumn {
			all.byColumn[i].add(w.byColumn[i])
		}
		for i, j := range all.panel.Judges {
			j.Tally.Merge(w.panel.Judges[i].Tally)
		}
	}
	result.Counts = all.records.counts()
	for _, n := range all.records {
		result.Rows += n
	}
	for i, c := range s.columns {
		result.Columns[s.header[c.position]] = all.byColumn[i].counts()
	}
	return all.panel.Judges
}
