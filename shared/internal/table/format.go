package table

import (
	"bufio"
	"io"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Format reads and writes one kind of file. Package formats lists them.
type Format interface {
	// Open reads up to the header. An error of content itself is returned as it
	// is, so that a dropped connection is never mistaken for a damaged file.
	Open(content *bufio.Reader, options Options) (*Table, error)
	// NewWriter starts a file with its header.
	NewWriter(w io.Writer, layout Layout, header []string) (Writer, error)
}

// Source yields rows, blank ones too, and then io.EOF. It reuses row's slices.
// If it is an io.Closer, its Table closes it.
type Source interface {
	Next(row *Row) error
}

// Layout is the form of a file that we write.
type Layout struct {
	Format    kb.Format // CSV, XLSX, JSONL or Parquet
	Delimiter byte      // a comma if 0
	Sheet     string
	Raw       bool // put no ' in front of a formula
	NoBOM     bool
	Types     []ColumnType // by column, for a format that has them; a column without one is text
}

// Extender is a Source whose file can be copied with more columns, so that its
// own stay exactly as they are.
type Extender interface {
	// Extend takes the whole header. Its Writer needs each of the file's rows, in order.
	Extend(w io.Writer, layout Layout, header []string) (Writer, error)
	Format() kb.Format
}

// Encoder is a Writer that lets several goroutines turn rows into bytes, and put a row together from pieces.
type Encoder interface {
	AppendRow(out []byte, cells []string) []byte
	// AppendPiece appends some of a row's cells, each followed by a separator.
	// It reports false if their row must be given whole to AppendRow.
	AppendPiece(out []byte, cells []string) ([]byte, bool)
	// Separator is the one after each cell, in place of which a row's last has a line feed.
	Separator() byte
	// WriteEncoded takes the place of Write.
	WriteEncoded([]byte) error
}

// Narrower is a Source that can leave columns unread.
type Narrower interface {
	// Narrow leaves the cells of all other columns null.
	Narrow(columns []int)
	// Prefer still reads the others, but gives one up, with a warning, if it cannot be read.
	Prefer(columns []int)
}

// Warner is a Source that has warnings of its own.
type Warner interface {
	Warnings() []problem.Message
}

// Sink starts an output, which is a file or a database's table.
type Sink func(header []string, types []ColumnType) (Writer, error)

// Writer writes rows below a header. A format that has only text ignores their kinds.
type Writer interface {
	Write(row *Row) error
	// Close completes the file, and leaves the underlying writer open.
	Close() error
}
