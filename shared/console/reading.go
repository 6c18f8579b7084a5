package console

import (
	"cmp"
	"fmt"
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

// purposePages is the step between a file's first rows and the job that they are for.
type purposePages struct {
	show func(*visit, glimpseView) error
	// choose puts the form's choices into the job, as far as it gets.
	choose func(v *visit, next *job.Job, header []string) error
}

func pagesFor(purpose job.Kind) purposePages {
	return map[job.Kind]purposePages{
		job.Preview:  {(*visit).showColumns, (*visit).chooseImport},
		job.Cleanse:  {(*visit).showMapping, (*visit).chooseCleansing},
		job.Match:    {(*visit).showMatchColumns, (*visit).chooseMatching},
		job.Discover: {(*visit).showDiscoveryColumn, (*visit).chooseDiscovery},
	}[purpose]
}

func (v *visit) showGlimpse(f finished) error { return pagesFor(f.Purpose).show(v, viewOfGlimpse(f)) }

// afterGlimpse reads the file in another way, or goes on to what it was uploaded for.
func (v *visit) afterGlimpse(f finished) error {
	next := f.Job
	next.ID = ""
	reading, err := v.readingInForm()
	if err != nil {
		return err
	}
	if f.Glimpse == nil {
		next.Settings = withReading(f.Settings, reading)
		return v.startJob(next)
	}
	next.Settings = withReading(kb.Settings{Create: f.Settings.Create}, reading)
	err = pagesFor(f.Purpose).choose(v, &next, f.Glimpse.Header)
	shown := f.Glimpse.Settings
	shown.Sheet = f.Glimpse.Sheet
	// Columns can be chosen only among those that have been seen.
	if v.ticked("reread") || layoutOf(reading, shown) != layoutOf(shown, shown) {
		return v.startJob(next)
	}
	if err != nil {
		return err
	}
	next.Kind, next.Purpose = f.Purpose, ""
	next.Settings.Sheet = shown.Sheet
	if !kb.On(reading.NoHeader) {
		next.Settings.HeaderRow = cmp.Or(reading.HeaderRow, f.Glimpse.HeaderRow) // the guess has been seen, and so holds
	}
	return v.startJob(next)
}

// layoutOf has the settings that decide which columns a file has.
func layoutOf(s, shown kb.Settings) string {
	return fmt.Sprint(cmp.Or(s.Sheet, shown.Sheet), "|", s.HeaderRow, kb.On(s.NoHeader), s.Delimiter, "|", s.Encoding, s.Quote)
}

func withReading(s, reading kb.Settings) kb.Settings {
	s.Sheet, s.HeaderRow, s.NoHeader = reading.Sheet, reading.HeaderRow, reading.NoHeader
	s.Delimiter, s.Encoding, s.Quote = reading.Delimiter, reading.Encoding, reading.Quote
	s.NullText, s.DateOrder, s.DecimalMark = reading.NullText, reading.DateOrder, reading.DecimalMark
	return s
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
