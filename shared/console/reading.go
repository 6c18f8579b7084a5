package console

import (
	"cmp"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

// firstRowsView is a file's first rows, with the forms that say how it is read and what its columns are.
type firstRowsView struct {
	job.Job
	File      job.File
	FirstRows *job.FirstRows // nil if the file cannot be read
	Reading   kb.Settings
	Roles     []choice
	Columns   []column
	Window    columnWindow
}

// column is a column of a file, with the role chosen for it.
type column struct{ Name, Role string }

func columnField(position int) string { return "column." + strconv.Itoa(position) }

func (firstRowsView) Field(position int) string { return columnField(position) }

func (g firstRowsView) NullText() string { return strings.Join(g.Reading.NullText, ", ") }

// columnWindow is the columns that a page shows of a wide file, from From to just before To.
type columnWindow struct{ From, To, Earlier int }

// Shows reports whether the page has the column. The others keep their roles in hidden fields.
func (w columnWindow) Shows(position int) bool { return position >= w.From && position < w.To }

// Shown returns the cells of a row that the page shows. The row has no number if the format has no header row.
func (g firstRowsView) Shown(line job.Line) job.Line {
	if g.FirstRows.HeaderRow == 0 {
		line.Number = 0
	}
	line.Cells = line.Cells[min(g.Window.From, g.Window.To):g.Window.To]
	return line
}

// withColumns gives the view a column for each heading, with its role.
func (v *visit) withColumns(view firstRowsView, roles []choice, roleOf func(position int) string) firstRowsView {
	const mostColumns, mostOptions = 50, 5000
	view.Roles = roles
	if view.FirstRows == nil {
		return view
	}
	for i, name := range view.FirstRows.Header {
		view.Columns = append(view.Columns, column{job.Shortened(name, 120), roleOf(i)})
	}
	size, from := max(1, min(mostColumns, mostOptions/len(roles))), wholeNumber(v.field("window"))
	view.Window = columnWindow{From: from, To: min(from+size, len(view.Columns)), Earlier: max(0, from-size)}
	return view
}

// columnsPage is the step between a file's first rows and the work that they are for.
type columnsPage interface {
	show(v *visit, view firstRowsView) error
	// choose puts the form's choices into the work, as far as it gets.
	choose(v *visit, shown job.FirstRows) error
}

func columnsPageOf(work job.FileWork) columnsPage {
	switch work := work.(type) {
	case *job.Cleanse:
		return cleanseColumns{work}
	case *job.Discover:
		return discoverColumns{work}
	case *job.Match:
		return matchColumns{work}
	}
	return importColumns{work.(*job.Preview)}
}

func (v *visit) showFirstRows(j job.Job, look *job.Look) error {
	input := look.Purpose().Source()
	view := firstRowsView{Job: j, File: input.File, Reading: input.Reading}
	if j.State == job.Done {
		view.FirstRows, view.Reading = &look.Result, look.Result.Settings
	}
	return columnsPageOf(look.Purpose()).show(v, view)
}

// afterFirstRows reads the file in another way, or goes on to what it was uploaded for.
func (v *visit) afterFirstRows(j job.Job, look *job.Look) (err error) {
	if v.ticked("window") {
		return v.showAsTyped(func() error { return v.showFirstRows(j, look) })
	}
	work, shown := look.Purpose(), look.Result
	reading, err := v.readingInForm(shown.Sheet)
	if err != nil {
		return err
	}
	work.Source().Reading = reading
	if j.State != job.Done {
		return v.startJob(j.KnowledgeBase, job.LookFor(work))
	}
	err = columnsPageOf(work).choose(v, shown)
	// Columns can be chosen only among those that have been seen.
	isOtherLayout := layoutOf(reading, shown) != layoutOf(shown.Settings, shown)
	switch {
	case v.ticked("reread") || v.ticked("header") || isOtherLayout:
		return v.startJob(j.KnowledgeBase, job.LookFor(work))
	case err != nil:
		return err
	}
	work.Source().Seen = shown.Place
	return v.startJob(j.KnowledgeBase, work)
}

// layout has the settings that decide which columns a file has.
type layout struct {
	sheet, delimiter, encoding string
	headerRow                  int
	noHeader                   bool
	quote                      kb.Quote
}

func layoutOf(s kb.Settings, shown job.FirstRows) layout {
	return layout{cmp.Or(s.Sheet, shown.Sheet), s.Delimiter, s.Encoding, s.HeaderRow, kb.On(s.NoHeader), s.Quote}
}

func (v *visit) readingInForm(shownSheet string) (kb.Settings, error) {
	headerRow, badRow := v.number("header_row", "the header row")
	s := kb.Settings{
		Sheet:     v.field("sheet"),
		HeaderRow: headerRow,
		NoHeader:  new(v.ticked("no_header")),
		Delimiter: v.field("delimiter"),
		Encoding:  strings.TrimSpace(v.field("encoding")),
	}
	switch clicked := wholeNumber(v.field("header")); {
	case cmp.Or(s.Sheet, shownSheet) != shownSheet, *s.NoHeader && clicked == 0: // each sheet finds its own header
		s.HeaderRow = 0
	case clicked > 0:
		s.HeaderRow, s.NoHeader = clicked, new(false)
	}
	for word := range strings.SplitSeq(v.field("null_text"), ",") {
		if word = strings.TrimSpace(word); word != "" {
			s.NullText = append(s.NullText, word)
		}
	}
	return s, cmp.Or(
		badRow,
		problem.About("quote", s.Quote.UnmarshalText([]byte(v.field("quote")))),
		problem.About("date_order", s.DateOrder.UnmarshalText([]byte(v.field("date_order")))),
		problem.About("decimal_mark", s.DecimalMark.UnmarshalText([]byte(v.field("decimal_mark")))),
		problem.About("encoding", formats.Check(table.Options{Encoding: s.Encoding})),
		problem.About("delimiter", formats.Check(table.Options{Delimiter: s.Delimiter})),
	)
}
