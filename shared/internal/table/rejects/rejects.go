// Package rejects names and writes the file of an import's rejected rows, and says how to read that
// file once someone has fixed it.
package rejects

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const infix = ".rejected-"

var importID = regexp.MustCompile(regexp.QuoteMeta(infix) + `([0-9a-f]{20})`)

// Name returns the default name of a rejects file. A name that has grown too
// long for a file system loses its middle, which keeps the latest ids.
func Name(file, importID string, layout table.Layout) string {
	const head, tail = 60, 140
	if len(file) > head+tail {
		file = strings.ToValidUTF8(file[:head]+"~"+file[len(file)-tail:], "")
	}
	return file + infix + importID + "." + string(layout.Format)
}

// Of returns the ids in the name of a rejects file, oldest first.
func Of(name string) (ids []string) {
	for _, match := range importID.FindAllStringSubmatch(name, -1) {
		ids = append(ids, match[1])
	}
	return ids
}

// Allowing returns an import's options, such that they also read its rejects.
func Allowing(options table.Options) table.Options {
	options.Mending = table.MayBeMended
	if len(Of(options.Name)) > 0 {
		options = options.OfRejects()
		options.Mending = table.NamedRejects
	}
	isOurCSV := strings.Contains(options.Name, infix) && formats.Of(options.Name) == kb.CSV
	if isOurCSV && options.Format != kb.TSV {
		options.Format = kb.CSV // whatever the original was
	}
	return options
}

// Misplaced is the Culprit of a row whose cells may not be in their columns.
const Misplaced = -2

// Form is what the rejected rows of a file have in common.
type Form struct {
	Header []string // as wide as the widest row, with no name for a column that had none
	Layout table.Layout
}

// Row is a row as it came, and why it was rejected.
type Row struct {
	Line    int
	Cells   []string
	Kinds   []table.Kind
	Culprit int // the column at fault, or else Misplaced or -1
	Why     problem.Message
}

// Message is the row's ExceptionMessage. It is built in one piece, since a file can have millions.
func (r Row) Message() string {
	const usualSize = 256
	message := append(make([]byte, 0, usualSize), "line "...)
	message = append(strconv.AppendInt(message, int64(r.Line), 10), ": "...)
	for _, part := range r.Why {
		message = append(message, part.String()...)
	}
	return string(message)
}

// WithLine is Message in parts.
func (r Row) WithLine() problem.Message { return problem.Say("line %d: %s", r.Line, r.Why) }

// Writer writes rows as they came, each with its message in a last column.
type Writer struct {
	out   table.Writer
	width int
	cells []string
}

// NewWriter writes the header. The header must be as wide as the widest row, with no name for a column that had none,
// so that a row that was not fixed is rejected again.
func NewWriter(w io.Writer, layout table.Layout, header []string) (*Writer, error) {
	r := &Writer{width: len(header)}
	var err error
	r.out, err = formats.NewWriter(w, layout, slices.Clone(r.padded(header, table.MessageColumn)))
	return r, err
}

// Reject writes one row.
func (r *Writer) Reject(cells []string, message string) error {
	return r.out.Write(&table.Row{Cells: r.padded(cells, message)})
}

// Close completes the file.
func (r *Writer) Close() error { return r.out.Close() }

func (r *Writer) padded(cells []string, last string) []string {
	for len(cells) > r.width && text.Blank(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	r.cells = append(r.cells[:0], cells...)
	for len(r.cells) < r.width {
		r.cells = append(r.cells, "")
	}
	r.cells = append(r.cells, last)
	return r.cells
}
