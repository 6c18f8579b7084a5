package table

import "dqs/shared/internal/problem"

// torn detects a row that an unquoted line break has cut in two. People also leave out a row's last cells, so it warns
// only if every short row is half of such a row.
type torn struct {
	whole       bool // some row has all its cells
	stray       bool // some short row is no half
	line, cells int  // of what may be a first half
	notice      Notice
}

func (t *torn) see(row *Row, columns int) {
	cells := len(row.Cells)
	switch {
	case t.cells == 0 && cells >= columns:
		t.whole = true
	case t.cells == 0:
		t.line, t.cells = row.Line, cells
	case t.cells+cells-1 == columns:
		if t.notice.Count() {
			t.notice.First = problem.Say(
				"lines %d and %d are read as two rows, but have the cells of one: "+
					"put a value that has a line break in quotes", t.line, row.Line)
		}
		t.cells = 0
	default:
		t.stray = true
		t.cells = 0
	}
}

func (t *torn) warnings() []problem.Message {
	if !t.whole || t.stray || t.cells > 0 {
		return nil
	}
	return Warnings(t.notice)
}

func (t *torn) sawOnlyWholeRows() bool { return t.whole && !t.stray && t.line == 0 }
