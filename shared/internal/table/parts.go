package table

import (
	"io"
)

// Ranged is a file of which any stretch can be read.
type Ranged interface {
	Size() int64
	Range(start, end int64) (io.ReadCloser, error)
}

// Part is some of a file's rows, which one machine can read without those before them.
type Part struct {
	Start int64 `json:"start"` // a byte of a text file, or a Parquet file's row group
	End   int64 `json:"end"`
	Line  int   `json:"line"`           // on which it starts
	Rows  int   `json:"rows,omitempty"` // that are not blank before it, in a text file
	// HasTop says that it also has the rows which were read to find the header.
	HasTop bool `json:"hasTop,omitempty"`
}

// Seeker is a Source of text that knows where in its file it is.
type Seeker interface {
	// Position is that of the next row. It is not known at the file's end, nor unless the text is UTF-8.
	Position() (offset int64, line int, isKnown bool)
	// Jump goes on with other bytes of the file, which start with a row on that line.
	Jump(content io.Reader, line int)
}

// Split reads all of a text file of that size, since nothing else shows where a row
// truly ends, and returns parts of about partBytes. It returns none if it cannot tell.
func (t *Table) Split(size, partBytes int64) (parts []Part, err error) {
	source, can := t.source.(Seeker)
	if !can {
		return nil, nil
	}
	offset, line, isKnown := source.Position()
	if !isKnown {
		return nil, nil
	}
	current := Part{Start: offset, Line: line, HasTop: true}
	for {
		if _, err := t.NextSound(); isEOF(err) {
			current.End = size
			return append(parts, current), nil
		} else if err != nil {
			return nil, err
		}
		offset, line, isKnown = source.Position()
		if offset-current.Start >= partBytes && isKnown && t.isBetweenRows() {
			current.End = offset
			parts = append(parts, current)
			current = Part{Start: offset, Line: line, Rows: t.margins.rows}
		}
	}
}

// Jump makes a table that has just been opened read a Part that Split has returned, whose bytes content has.
// The table then closes the closer, and has no warnings: those of the Split are the whole file's.
func (t *Table) Jump(part Part, content io.Reader, closer io.Closer) {
	t.source.(Seeker).Jump(content, part.Line)
	t.part = closer
	if !part.HasTop {
		t.ahead = nil
		t.margins.afterHeader = false
		t.margins.rows = part.Rows
	}
}
