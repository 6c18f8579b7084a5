package console

import (
	"cmp"
	"strings"

	"dqs/shared/console/internal/job"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

// glimpseView is a file's first rows, with the form that says how it is read.
type glimpseView struct {
	finished
	Reading kb.Settings
}

func (g glimpseView) NullText() string { return strings.Join(g.Reading.NullText, ", ") }

func viewOfGlimpse(f finished) glimpseView {
	if f.Glimpse == nil {
		return glimpseView{f, f.Settings}
	}
	return glimpseView{f, f.Glimpse.Settings}
}

func (v *visit) showGlimpse(f finished) error {
	return v.showColumns(viewOfGlimpse(f))
}

// afterGlimpse reads the file in another way, or goes on to what it was uploaded for.
func (v *visit) afterGlimpse(f finished) error {
	next := f.Job
	next.ID = ""
	reading, err := v.readingInForm()
	if err != nil {
		return err
	}
	reading.Create = f.Settings.Create
	next.Settings = reading
	if v.field("reread") != "" || f.Glimpse == nil {
		return v.startJob(next)
	}
	// What was guessed has now been seen, and so holds.
	next.Settings.Sheet = cmp.Or(reading.Sheet, f.Glimpse.Sheet)
	if !kb.On(reading.NoHeader) {
		next.Settings.HeaderRow = cmp.Or(reading.HeaderRow, f.Glimpse.HeaderRow)
	}
	next.Kind, next.Purpose = f.Purpose, ""
	if next.Settings, err = v.importInForm(next.Settings, f.Glimpse.Header); err != nil {
		return err
	}
	return v.startJob(next)
}

func (v *visit) readingInForm() (kb.Settings, error) {
	headerRow, badRow := v.number("header_row", "the header row")
	s := kb.Settings{
		Sheet:     v.field("sheet"),
		HeaderRow: headerRow,
		NoHeader:  new(v.ticked("no_header")),
		Delimiter: v.field("delimiter"),
		Encoding:  strings.TrimSpace(v.field("encoding")),
	}
	for word := range strings.SplitSeq(v.field("null_text"), ",") {
		if word = strings.TrimSpace(word); word != "" {
			s.NullText = append(s.NullText, word)
		}
	}
	err := cmp.Or(
		badRow,
		s.Quote.UnmarshalText([]byte(v.field("quote"))),
		s.DateOrder.UnmarshalText([]byte(v.field("date_order"))),
		s.DecimalMark.UnmarshalText([]byte(v.field("decimal_mark"))),
	)
	return s, cmp.Or(err, formats.Check(table.OptionsFor("", s)))
}

// lookAgain goes back to a job's first rows, with its choices as they were.
func (v *visit) lookAgain(j job.Job) error {
	j.ID, j.Kind, j.Purpose = "", job.Look, j.Kind
	return v.startJob(j)
}
