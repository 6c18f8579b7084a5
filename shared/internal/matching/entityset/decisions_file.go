package entityset

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// A file of decisions needs the first three of these columns.
var decisionsHeader = []string{"Key1", "Key2", "Decision", "By", "At"}

const neededColumns = 3

// Verdict returns same or apart.
func (d Decision) Verdict() string {
	if d.Same {
		return "same"
	}
	return "apart"
}

// WriteDecisions writes decisions in the form that LoadDecisions reads.
func WriteDecisions(w io.Writer, layout table.Layout, decisions []Decision) error {
	out, err := formats.NewWriter(w, layout, decisionsHeader)
	if err != nil {
		return err
	}
	for _, d := range decisions {
		cells := []string{d.Keys[0], d.Keys[1], d.Verdict(), d.By, d.At.Format(time.RFC3339Nano)}
		if err := out.Write(&table.Row{Cells: cells}); err != nil {
			return err
		}
	}
	return out.Close()
}

// LoadDecisions adds all the decisions in a file, or none of them. A key need not be in the set yet.
func (s Set) LoadDecisions(
	ctx context.Context, actor, name string, content io.Reader, settings kb.Settings,
) (Decided, error) {
	decisions, warnings, err := readDecisions(ctx, content, table.Copy(name, settings, decisionsHeader[:neededColumns]))
	if err != nil {
		return Decided{}, problem.In(name, err)
	}
	decided, err := s.decide(ctx, actor, decisions, false)
	decided.Warnings = append(problem.Strings(warnings), decided.Warnings...)
	return decided, err
}

func readDecisions(
	ctx context.Context, content io.Reader, options table.Options,
) (decisions []Decision, warnings []problem.Message, err error) {
	options.Copying = false // so that blank rows are skipped
	file, err := formats.Open(ctx, content, options)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	positions, err := file.Pick(decisionsHeader[:neededColumns])
	if err != nil {
		return nil, nil, err
	}
	for _, name := range decisionsHeader[neededColumns:] {
		positions = append(positions, append(table.Find(file.Header, name), -1)[0])
	}
	for {
		row, err := file.NextSound()
		switch {
		case errors.Is(err, io.EOF):
			return decisions, file.Warnings(), nil
		case err != nil:
			return nil, nil, err
		case len(decisions) == MostRecords:
			return nil, nil, table.BadFile(problem.TooLarge, "a file can have %d decisions at most", MostRecords)
		}
		d, err := decisionIn(row, positions)
		if err != nil {
			return nil, nil, table.BadFile(problem.BadRow, "line %d: %s", row.Line, err)
		}
		decisions = append(decisions, d)
	}
}

func decisionIn(row *table.Row, positions []int) (d Decision, err error) {
	cell := func(column int) string { return strings.Clone(text.TrimEnds(row.Value(positions[column]))) }
	d = Decision{Keys: [2]string{cell(0), cell(1)}, Same: strings.EqualFold(cell(2), "same"), By: cell(3)}
	if !strings.EqualFold(cell(2), d.Verdict()) {
		return d, problem.Flawf("the decision is %s, and must be same or apart", text.Quote(cell(2)))
	}
	if cell(4) != "" {
		if d.At, err = time.Parse(time.RFC3339, cell(4)); err != nil {
			return d, problem.Flawf("%s is no time: write it like 2026-12-31T08:30:00Z, or leave it empty",
				text.Quote(cell(4)))
		}
	}
	_, err = pairOf(d.Keys)
	return d, err
}
