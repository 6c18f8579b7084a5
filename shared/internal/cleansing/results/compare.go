package results

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// Difference is a value to which cleansing now gives another output or status than the file has.
type Difference struct {
	Column        string `json:"column"`
	Value         string `json:"value"`
	Count         int    `json:"count"` // of rows
	EarlierOutput string `json:"earlierOutput"`
	EarlierStatus string `json:"earlierStatus"`
	Output        string `json:"output"`
	Status        string `json:"status"`
	Reason        string `json:"reason"` // for the new status
}

// Comparison is what Compare has found.
type Comparison struct {
	Rows, Different int          // a row is different if any of its columns is
	Differences     []Difference // the most frequent first
	Warnings        []problem.Message
}

// These bound the memory of a comparison.
const (
	mostDifferences     = 1_000_000
	mostDifferenceBytes = 256 << 20
)

// Compare cleanses the sources again. The job's Columns are the names of the results.
// It hands the rows to the pipeline that every run uses, so its verdicts are those of cleanse.
func Compare(ctx context.Context, job pipeline.Job, rows *table.Table) (Comparison, error) {
	c := &comparer{names: job.Columns, statuses: make([]Statuses, len(job.Columns)), counts: map[Difference]int{}}
	sources, header, err := selectResults(rows, c.names)
	if err != nil {
		return Comparison{}, err
	}
	job.Columns = header[:len(c.names)]
	selected, err := table.Named(sources, header, table.Layout{}, table.Options{Copying: true})
	if err != nil {
		return Comparison{}, err
	}
	if _, err := job.Run(ctx, selected, c.begin); err != nil {
		return Comparison{}, err
	}
	c.Warnings = rows.Warnings()
	for i, columns := range sources.columns {
		heading := rows.Header[columns.Status]
		if err := c.statuses[i].Check(heading); err != nil {
			return Comparison{}, err
		}
		c.Warnings = append(c.Warnings, c.statuses[i].Warnings(heading)...)
	}
	if c.Rows == 0 {
		c.Warnings = append(c.Warnings, problem.Plain("there are no rows, so nothing was compared"))
	}
	if c.hasSuggested && !job.Options.Suggest {
		c.Warnings = append(c.Warnings,
			problem.Plain("the file has Suggested rows, which differ unless this run suggests too"))
	}
	return c.Comparison, nil
}

// selection is a table.Source with all the sources of a file's results, then their outputs, and then their statuses.
type selection struct {
	rows      *table.Table
	columns   []Columns
	positions []int
}

// selectResults also returns a header of numbers, which cannot clash with the columns that cleansing adds.
func selectResults(rows *table.Table, names []string) (*selection, []string, error) {
	s := &selection{rows: rows, positions: make([]int, 3*len(names))}
	for i, name := range names {
		at, err := Find(rows, name)
		if err != nil {
			return nil, nil, err
		}
		s.columns = append(s.columns, at)
		s.positions[i], s.positions[len(names)+i], s.positions[2*len(names)+i] = at.Source, at.Output, at.Status
	}
	rows.Use(s.positions...)
	rows.Narrow()
	return s, table.Numbers(len(s.positions)), nil
}

// Next implements table.Source.
func (s *selection) Next(row *table.Row) error {
	whole, err := s.rows.NextSound()
	for err == nil && whole.Width() == 0 { // a spreadsheet may leave rows of nothing but separators
		whole, err = s.rows.NextSound()
	}
	if err != nil {
		return err
	}
	row.Reset(whole.Line)
	for i, position := range s.positions {
		row.Set(i, whole.Cell(position), whole.Kind(position))
	}
	return nil
}

// comparer is a table.Writer for the cleansed rows of a selection.
type comparer struct {
	Comparison
	names        []string
	statuses     []Statuses
	verdicts     []struct{ output, status, reason int } // by name: their positions
	counts       map[Difference]int
	bytes        int // of the texts in counts
	hasSuggested bool
}

func (c *comparer) begin(header []string, _ []table.ColumnType) (table.Writer, error) {
	c.verdicts = make([]struct{ output, status, reason int }, len(c.names))
	for i := range c.verdicts {
		at := func(ending string) int { return slices.Index(header, header[i]+ending) }
		c.verdicts[i].output, c.verdicts[i].status, c.verdicts[i].reason =
			at(outputEnding), at(statusEnding), at(reasonEnding)
	}
	return c, nil
}

// Write implements table.Writer.
func (c *comparer) Write(row *table.Row) error {
	isDifferent := false
	for i, at := range c.verdicts {
		d := Difference{
			Column: c.names[i], Value: row.Value(i),
			EarlierOutput: row.Value(len(c.names) + i), EarlierStatus: row.Cell(2*len(c.names) + i),
			Output: row.Value(at.output), Status: row.Cell(at.status), Reason: row.Cell(at.reason),
		}
		if status, isKnown := c.statuses[i].Read(d.EarlierStatus); isKnown {
			d.EarlierStatus, c.hasSuggested = status.String(), c.hasSuggested || status == judge.Suggested
		}
		if d.EarlierStatus != d.Status || asCompared(d.EarlierOutput) != asCompared(d.Output) {
			isDifferent = true
			c.count(d)
		}
	}
	if c.Rows++; isDifferent {
		c.Different++
	}
	if len(c.counts) > mostDifferences || c.bytes > mostDifferenceBytes {
		return table.BadFile(problem.TooLarge,
			"the values that differ are more than a million, or 256 MiB: "+
				"check the mapping, or verify a part of the rows")
	}
	return nil
}

// asCompared strips what a table or a file may add to an output, and turns DQS's word for a null into a blank.
func asCompared(output string) string {
	if output = text.Clean(output); text.IsNull(output) {
		return ""
	}
	return output
}

func (c *comparer) count(d Difference) {
	count := c.counts[d]
	// A map keeps the latest key, and a cell is a part of a large block of the file.
	for _, field := range []*string{&d.Value, &d.EarlierOutput, &d.EarlierStatus, &d.Output, &d.Reason} {
		if *field = strings.Clone(*field); count == 0 {
			c.bytes += len(*field)
		}
	}
	c.counts[d] = count + 1
}

// Close implements table.Writer.
func (c *comparer) Close() error {
	c.Differences = make([]Difference, 0, len(c.counts))
	for d, count := range c.counts {
		d.Count = count
		c.Differences = append(c.Differences, d)
	}
	slices.SortFunc(c.Differences, func(a, b Difference) int {
		order := cmp.Or(b.Count-a.Count, cmp.Compare(a.Column, b.Column), cmp.Compare(a.Value, b.Value))
		if order != 0 {
			return order
		}
		return slices.Compare(a.Cells(), b.Cells())
	})
	return nil
}

// DifferenceHeader names the Cells.
var DifferenceHeader = []string{
	"Column", "Value", "Count", "EarlierOutput", "EarlierStatus", "Output", "Status", "Reason",
}

// Cells returns the difference as a row.
func (d Difference) Cells() []string {
	return []string{
		d.Column, d.Value, strconv.Itoa(d.Count), d.EarlierOutput, d.EarlierStatus, d.Output, d.Status, d.Reason,
	}
}
