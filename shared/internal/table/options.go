package table

import (
	"slices"
	"strconv"

	"dqs/shared/kb"
)

// Options say how to read a file.
type Options struct {
	Name         string // its extension gives the format, unless Format is set
	Format       kb.Format
	Encoding     string
	Delimiter    string
	Quote        kb.Quote
	Sheet        string
	HeaderRow    int // 0 to search for it
	NoHeader     bool
	Wide         bool
	NullText     []string
	Raw          bool // leave a ' in front of a formula
	HasColumns   bool // without a header, a column after the first is mapped
	DecimalComma bool

	Wanted     []string // the header has one of these columns; if there are none, it is guessed
	Known      []string // it may have these too
	Repeatable []string // those of Known that several columns may have

	Copying        bool // every column is carried along, and so is a row of blank cells
	KeepsStored    bool // rows also have their cells as the file stores them
	KeepsInvisible bool // a row of nothing but invisible characters is a row
	KeysMayLack    bool // a column that no JSON record has is blank
	Mending        Mending
}

// Mending says whether a file may be one of our rejects files that someone has fixed and sent back.
type Mending uint8

// The degrees of Mending.
const (
	NotMended    Mending = iota
	MayBeMended          // it is if it has the column of messages
	NamedRejects         // its name says so
)

// OptionsFor returns the options for reading a file, taken from the settings.
func OptionsFor(name string, s kb.Settings) Options {
	isAfterFirst := func(c kb.Column) bool {
		number, _ := strconv.Atoi(string(c))
		return number > 1
	}
	return Options{
		Name:         name,
		Format:       s.Format,
		Encoding:     s.Encoding,
		Delimiter:    s.Delimiter,
		Quote:        s.Quote,
		Sheet:        s.Sheet,
		HeaderRow:    s.HeaderRow,
		NoHeader:     kb.On(s.NoHeader),
		Wide:         kb.On(s.Wide),
		NullText:     s.NullText,
		Raw:          kb.On(s.Raw),
		HasColumns:   slices.ContainsFunc(append(kb.Columns{s.Value, s.Type, s.CorrectTo}, s.Synonym...), isAfterFirst),
		DecimalComma: s.DecimalMark == kb.Comma,
	}
}

// Positional reports whether columns go by their place, and not by their names.
func (o Options) Positional() bool { return o.NoHeader || o.Wide }

// Guessing reports whether no name shows which row is the header. A guess is for
// a person to confirm.
func (o Options) Guessing() bool { return len(o.Wanted) == 0 && !o.Positional() }

// Accepts reports whether a row of those cells could be the header.
func (o Options) Accepts(header []string) bool {
	return len(o.Wanted) == 0 || o.Positional() || FindAny(header, o.Wanted) >= 0
}

// OfRejects returns the options for reading a rejects file. It resets the header row and the quoting, since those
// describe the original and we write rejects in our own form.
func (o Options) OfRejects() Options {
	o.HeaderRow = 0
	o.Quote = kb.DoubleQuote
	return o
}

// known counts the cells that name a column which is looked for.
func (o Options) known(cells []string) (count int) {
	for _, name := range slices.Concat(o.Wanted, o.Known) {
		count += min(len(Find(cells, name)), 1)
	}
	return count
}
