package csv

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/textfile"
)

// writer writes UTF-8, by default with a BOM, without which Excel garbles it.
type writer struct {
	w         io.Writer
	delimiter byte
	raw       bool
	columns   int
	needs     [256]need // by byte, to be tested without a branch for each
	buffer    []byte
}

// need is what a cell's bytes call for.
type need uint8

const (
	quotes need = 1 << iota
	lineBreak
)

// NewWriter starts a file with its header.
func (f Format) NewWriter(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	c := &writer{w: w, delimiter: cmp.Or(layout.Delimiter, f.Usual), raw: layout.Raw, columns: len(header)}
	if !layout.NoBOM {
		c.buffer = []byte(textfile.BOM)
	}
	// The other separators are quoted too: no reader can then take them for ours.
	for _, special := range []byte(separators + `"` + string(c.delimiter)) {
		c.needs[special] = quotes
	}
	c.needs['\r'] = quotes | lineBreak
	c.needs['\n'] = quotes | lineBreak
	return c, c.Write(&table.Row{Cells: header})
}

func (c *writer) Write(row *table.Row) error {
	if c.buffer = c.AppendRow(c.buffer, row.Cells); len(c.buffer) < 128<<10 {
		return nil
	}
	return c.Close()
}

func (c *writer) Separator() byte { return c.delimiter }

func (c *writer) AppendPiece(out []byte, cells []string) ([]byte, bool) {
	out, needed := c.appendCells(out, cells, 0)
	out[len(out)-1] = c.delimiter
	return out, needed&lineBreak == 0
}

func (c *writer) WriteEncoded(encoded []byte) error {
	if len(c.buffer) > 0 {
		if err := c.Close(); err != nil {
			return err
		}
	}
	_, err := c.w.Write(encoded)
	return err
}

func (c *writer) AppendRow(out []byte, cells []string) []byte {
	start := len(out)
	out, needed := c.appendCells(out, cells, 0)
	if needed&lineBreak != 0 && c.looksLikeRows(string(out[start:]), cells) {
		out, _ = c.appendCells(out[:start], cells, quotes)
	}
	return out
}

// appendCells appends the cells and a line feed.
func (c *writer) appendCells(out []byte, cells []string, always need) (_ []byte, needed need) {
	for i, cell := range cells {
		if i > 0 {
			out = append(out, c.delimiter)
		}
		if cell != "" && cell[0] <= '@' && !c.raw && runsAsFormula(cell) {
			cell = "'" + cell
		}
		needs := c.needsOf(cell) | always
		if needs == 0 {
			out = append(out, cell...)
			continue
		}
		needed |= needs
		out = append(out, '"')
		out = append(out, strings.ReplaceAll(cell, `"`, `""`)...)
		out = append(out, '"')
	}
	return append(out, '\n'), needed
}

// looksLikeRows reports whether our reader would doubt the record, unless all its cells are quoted.
func (c *writer) looksLikeRows(record string, cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		return swallowsRows(record, cell, c.delimiter, c.columns)
	})
}

func (c *writer) needsOf(cell string) (found need) {
	for ; len(cell) >= 4; cell = cell[4:] {
		found |= c.needs[cell[0]] | c.needs[cell[1]] | c.needs[cell[2]] | c.needs[cell[3]]
	}
	for i := range len(cell) {
		found |= c.needs[cell[i]]
	}
	return found
}

func (c *writer) Close() error {
	_, err := c.w.Write(c.buffer)
	c.buffer = c.buffer[:0]
	return err
}
