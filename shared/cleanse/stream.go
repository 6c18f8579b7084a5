package cleanse

import (
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

var addedColumns = []string{"_Output", "_Status", "_Confidence", "_Reason"}

const confidenceAt = 2

// column is a mapped column.
type column struct {
	position int
	judge    *judge
}

// batch is input rows end to end, and a verdict for each mapped cell.
type batch struct {
	cells    []string
	kinds    []table.Kind
	verdicts []verdict
}

// pipeline reads and judges rows in one goroutine, and writes them in another.
type pipeline struct {
	rows        *table.Table
	columns     []column
	width       int // of an output row
	records     [statuses]int
	tallies     [][statuses]int // by column
	full, spare chan batch
}

func stream(ctx context.Context, request Request, judges []*judge, input io.Reader, output io.Writer, result *Result) error {
	options := table.OptionsFor(request.InputName, request.Input)
	options.Wanted = []string{request.Map[0].Column}
	for _, mapping := range request.Map[1:] {
		options.Known = append(options.Known, mapping.Column)
	}
	options.Copying = true
	rows, err := formats.Open(ctx, input, options)
	if err != nil {
		return err
	}
	defer rows.Close()
	p := &pipeline{rows: rows, full: make(chan batch, 4), spare: make(chan batch, 6)}
	header, err := p.mapColumns(request.Map, judges)
	if err != nil {
		return err
	}
	layout := request.layout(request.Format, request.OutputName)
	layout.Types = make([]table.ColumnType, len(header))
	for i := range p.columns {
		layout.Types[len(rows.Header)+i*len(addedColumns)+confidenceAt] = table.FractionColumn
	}
	out, err := formats.NewCopyWriter(output, layout, header, rows)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return p.judgeAll(ctx) })
	group.Go(func() error { return p.writeAll(out) })
	if err := group.Wait(); err != nil {
		return err
	}
	result.Warnings = append(result.Warnings, rows.Warnings()...)
	result.Counts = counts(p.records)
	for _, n := range p.records {
		result.Rows += n
	}
	for i, c := range p.columns {
		result.Columns[rows.Header[c.position]] = counts(p.tallies[i])
	}
	return out.Close()
}

func counts(n [statuses]int) Counts {
	return Counts{Correct: n[correct], Corrected: n[corrected], New: n[unknown], Suggested: n[suggested], Invalid: n[invalid]}
}

// mapColumns returns the output's header. The added columns follow the file's
// order, so that the order of a JSON map cannot matter.
func (p *pipeline) mapColumns(mappings []Mapping, judges []*judge) ([]string, error) {
	header := slices.Clone(p.rows.Header)
	for i, mapping := range mappings {
		found := table.Find(header, mapping.Column)
		switch {
		case len(found) == 0:
			return nil, kb.Problemf(kb.BadFile, "there is no column %s; the header has %s", text.Quote(mapping.Column), text.List(header))
		case len(found) > 1:
			return nil, kb.Problemf(kb.BadFile, "two columns are called %s: rename one", text.Quote(mapping.Column))
		case slices.ContainsFunc(p.columns, func(c column) bool { return c.position == found[0] }):
			return nil, kb.Problemf(kb.BadSettings, "the column %s is mapped twice: give it one domain", text.Quote(mapping.Column))
		}
		p.columns = append(p.columns, column{position: found[0], judge: judges[i]})
	}
	slices.SortFunc(p.columns, func(a, b column) int { return a.position - b.position })
	var used []int
	for _, c := range p.columns {
		used = append(used, c.position)
		for _, suffix := range addedColumns {
			header = append(header, text.Normalize(header[c.position])+suffix)
		}
	}
	p.rows.Use(used...)
	header = append(header, "Record Status")
	for _, added := range header[len(p.rows.Header):] {
		if slices.Contains(p.rows.Header, added) {
			return nil, kb.Problemf(kb.BadFile, "the file already has a column %s: clean the original, or rename that column", text.Quote(added))
		}
	}
	p.width = len(header)
	return header, nil
}

func (p *pipeline) judgeAll(ctx context.Context) error {
	defer close(p.full)
	for more := true; more; {
		var b batch
		select {
		case b = <-p.spare:
		default:
		}
		err := p.fill(&b)
		if more = !errors.Is(err, io.EOF); more && err != nil {
			return err
		}
		if err := p.judge(ctx, &b); err != nil {
			return err
		}
		select {
		case p.full <- b:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (p *pipeline) fill(b *batch) error {
	const mostCells, mostBytes = 8 << 10, 1 << 20
	width := len(p.rows.Header)
	b.cells, b.kinds = b.cells[:0], b.kinds[:0]
	for size := 0; len(b.cells) < mostCells && size < mostBytes; {
		row, err := p.rows.Next()
		if err != nil {
			return err
		}
		if row.Flaw != "" {
			return kb.Problemf(kb.BadFile, "line %d: %s", row.Line, row.Flaw)
		}
		for i := range width {
			b.cells, b.kinds = append(b.cells, row.Cell(i)), append(b.kinds, row.Kind(i))
			size += len(row.Cell(i))
		}
	}
	return nil
}

func (p *pipeline) judge(ctx context.Context, b *batch) error {
	all := table.Row{Cells: b.cells, Kinds: b.kinds}
	b.verdicts = b.verdicts[:0]
	for start := 0; start < len(b.cells); start += len(p.rows.Header) {
		if err := ctx.Err(); err != nil { // a batch of suggestions can take long
			return err
		}
		for _, c := range p.columns {
			at := start + c.position
			if reason := all.Unusable(at); reason != "" {
				b.verdicts = append(b.verdicts, verdict{invalid, b.cells[at], "1", reason})
			} else {
				b.verdicts = append(b.verdicts, c.judge.verdictOn(b.cells[at], b.kinds[at] == table.Number))
			}
		}
	}
	return nil
}

// writeAll also does the counting.
func (p *pipeline) writeAll(out table.Writer) error {
	width := len(p.rows.Header)
	cells, kinds := make([]string, p.width), make([]table.Kind, p.width)
	tallies, records := make([][statuses]int, len(p.columns)), [statuses]int{}
	for b := range p.full {
		for row := range len(b.cells) / width {
			copy(cells, b.cells[row*width:][:width])
			copy(kinds, b.kinds[row*width:][:width])
			worst := correct
			for i, v := range b.verdicts[row*len(tallies):][:len(tallies)] {
				at := width + i*len(addedColumns)
				cells[at], cells[at+1], cells[at+2], cells[at+3] = v.output, statusNames[v.status], v.confidence, v.reason
				kinds[at] = table.Text
				if kinds[p.columns[i].position] == table.Null && v.output == "" {
					kinds[at] = table.Null
				}
				kinds[at+confidenceAt], worst = table.Number, max(worst, v.status)
				tallies[i][v.status]++
			}
			cells[p.width-1] = statusNames[worst]
			records[worst]++
			if err := out.Write(cells, kinds); err != nil {
				return err
			}
		}
		select {
		case p.spare <- b:
		default:
		}
	}
	p.tallies, p.records = tallies, records // not sooner, or the two goroutines fight over p's memory
	return nil
}
