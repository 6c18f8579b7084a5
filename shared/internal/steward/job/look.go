package job

import (
	"context"
	"errors"
	"io"
	"strings"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// Look reads a file's first rows, so that a person can choose the columns for other work.
type Look struct {
	For    Task // FileWork, with the choices that have been made so far
	Result FirstRows
}

// LookFor returns the Look that comes before work. The header is detected again, unless the person has chosen it.
func LookFor(work FileWork) *Look {
	work.Source().Seen = Place{}
	return &Look{For: Task{work}}
}

// Purpose returns the work that the look is for.
func (l *Look) Purpose() FileWork { return l.For.Work.(FileWork) }

// FirstRows is the top of a file, as it is read.
type FirstRows struct {
	Place
	Header   []string
	Above    []Line // the header
	Rows     []Line
	Sheets   []string
	Fields   []string    // of the composite that the file is to be imported into
	Settings kb.Settings // the person's, over the knowledge base's
}

// Line is a row of a file, with long cells cut short.
type Line struct {
	Number int
	Cells  []string
}

func (*Look) kind() string { return "look" }

func (l *Look) run(ctx context.Context, r run) (err error) {
	if preview, isImport := l.For.Work.(*Preview); isImport {
		return l.runForImport(ctx, r, preview.ImportRequest)
	}
	in := *l.Purpose().Source()
	l.Result, err = r.firstRows(ctx, in, showingAllColumns(in, r.settingsOf(in)))
	l.Result.Settings = r.settingsOf(in)
	return err
}

// runForImport finds the header as an import would, and else guesses it.
func (l *Look) runForImport(ctx context.Context, r run, load ImportRequest) error {
	base, err := r.steward.BaseIfThere(ctx, r.KnowledgeBase)
	if err != nil {
		return err
	}
	settings, domain, err := load.configured(ctx, r, base)
	if err != nil {
		return err
	}
	guessing := rejects.Allowing(showingAllColumns(load.Input, settings))
	byName := guessing
	if byName.Wanted = valuelist.NamesOr(valuelist.UsualValue, settings.Value); domain.IsComposite() {
		byName.Wanted = domain.Fields[:1]
	}
	if l.Result, err = r.firstRows(ctx, load.Input, byName); kb.AsProblem(err) != nil {
		l.Result, err = r.firstRows(ctx, load.Input, guessing)
	}
	l.Result.Settings, l.Result.Fields = settings, domain.Fields
	return err
}

// showingAllColumns reads every column, whichever are chosen later.
func showingAllColumns(in Input, settings kb.Settings) table.Options {
	options := table.OptionsFor(in.File.Name, settings)
	options.Copying, options.HasColumns, options.Wide = true, true, false
	return options
}

func (r run) firstRows(ctx context.Context, in Input, options table.Options) (g FirstRows, err error) {
	err = r.readTable(ctx, in, options, func(rows *table.Table) (err error) {
		g, err = firstRowsOf(rows, options)
		return err
	})
	return g, err
}

func firstRowsOf(rows *table.Table, options table.Options) (FirstRows, error) {
	const mostRows, mostAbove = 8, 12
	g := FirstRows{Place: Place{rows.Layout.Sheet, rows.HeaderLine()}, Header: rows.Header, Sheets: rows.Sheets}
	above := rows.AboveHeader()
	if len(above) == 0 && options.HeaderRow > 1 { // in text they are skipped unread, but one may yet be chosen
		for line := range min(options.HeaderRow-1, mostAbove) {
			above = append(above, table.Row{Line: line + 1, Cells: []string{"…"}})
		}
	}
	for _, row := range above[:min(len(above), mostAbove)] {
		g.Above = append(g.Above, lineOf(&row, len(g.Header)))
	}
	for len(g.Rows) < mostRows {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return FirstRows{}, err
		}
		g.Rows = append(g.Rows, lineOf(row, len(g.Header)))
	}
	return g, nil
}

func lineOf(row *table.Row, width int) Line {
	const mostRunes = 120
	line := Line{Number: row.Line, Cells: make([]string, width)}
	for i := range line.Cells {
		line.Cells[i] = Shortened(row.Cell(i), mostRunes)
	}
	return line
}

// Shortened returns the start of a cell, to be shown.
func Shortened(cell string, mostRunes int) string {
	for at := range cell {
		if mostRunes--; mostRunes < 0 {
			return cell[:at] + "…"
		}
	}
	return strings.Clone(cell)
}
