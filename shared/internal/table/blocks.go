package table

import "errors"

// Block is a stretch of a text file. It nearly always starts and ends with a row, but only reading it shows that.
type Block struct {
	Text   string
	Line   int // of its start
	IsLast bool
}

// ErrBlockEnded means that there is no further row until the next Block.
var ErrBlockEnded = errors.New("the block has ended")

// Divisible is a Source whose rest can be read in Blocks.
type Divisible interface {
	// Divide leaves the source with nothing to read. It returns what cuts the rest into Blocks.
	Divide() (cut func() (Block, error))
	// Fork returns a Source that reads a Block as if it started with a row.
	Fork(Block) Divisible
	// Feed gives the source its next Block.
	Feed(Block)
	// IsSpent reports whether the source has yielded all that it was given.
	IsSpent() bool
	Source
}

// Divide lets several goroutines read the table. One at a time cuts a Block, and
// reads it from a Fork. Then, in the Blocks' order, each either is Accepted, or
// must Feed its Block to the table itself and read it again from there.
// It returns nil if the table can only be read row by row.
func (t *Table) Divide() (cut func() (Block, error)) {
	source, can := t.source.(Divisible)
	// In a file with one column, the meaning of an empty line depends on the next line.
	if !can || len(t.Header) < 2 {
		return nil
	}
	t.forked = &Table{
		Header:  t.Header,
		options: t.options,
		source:  source.Fork(Block{}),
		use:     use{columns: t.use.columns, width: t.use.width, unnamed: t.use.unnamed},
	}
	return source.Divide()
}

// Fork returns a table that reads a Block as if ordinary rows came before it.
func (t *Table) Fork(b Block) *Table {
	fork := *t.forked
	fork.source = fork.source.(Divisible).Fork(b)
	fork.margins = &margins{header: t.margins.header, keepsHeaders: t.margins.keepsHeaders}
	return &fork
}

// Feed gives the table its next Block.
func (t *Table) Feed(b Block) { t.source.(Divisible).Feed(b) }

// Accept adds a Fork's counts to the table and reports true, if the fork was read to its end and
// the table would have read the same rows.
func (t *Table) Accept(fork *Table) bool {
	isUneventful := fork.margins.isUneventful() && (t.torn.stray || fork.torn.sawOnlyWholeRows())
	fork.torn = torn{}
	if !t.isAtRest() || !fork.isAtRest() || !isUneventful {
		return false
	}
	t.margins.rows += fork.margins.rows
	t.margins.lastLine, t.margins.lastStart = fork.margins.lastLine, fork.margins.lastStart
	t.torn.whole = true
	t.use.placeholders.add(fork.use.placeholders)
	t.use.dropped.add(fork.use.dropped)
	return true
}

// isAtRest reports whether how the next row is read depends on nothing before it.
func (t *Table) isAtRest() bool { return t.isBetweenRows() && t.source.(Divisible).IsSpent() }

func (t *Table) isBetweenRows() bool {
	m := t.margins
	return len(t.ahead) == 0 && !m.afterBlank && !m.afterCount && !m.afterHeader && (t.torn.cells == 0 || t.torn.stray)
}

func (m *margins) isUneventful() bool {
	return m.rows > 0 && m.setApart == 0 && m.underlines.count+m.counts.count+m.headers.count == 0
}
