package table

import (
	"regexp"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
)

// use is what a caller reads of a table, and what was noticed on the way.
type use struct {
	columns []int // that are mapped
	width   int   // of the header, or more if a column beyond it is mapped
	unnamed []int // inside the header, and not read

	dropped, covered, placeholders Notice
}

// Use names the columns that are mapped. In those, a merged cell's value holds
// for every row that it covers. Under Wide all are.
func (t *Table) Use(columns ...int) {
	t.use.columns = slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return column < 0 })
	t.use.width = len(t.Header)
	for _, column := range t.use.columns {
		t.use.width = max(t.use.width, column+1)
	}
	for column, name := range t.Header {
		if text.Blank(name) && !t.options.Copying && !t.uses(column) {
			t.use.unnamed = append(t.use.unnamed, column)
		}
	}
	if narrower, can := t.narrower(); can && !t.options.Copying {
		narrower.Prefer(t.use.columns)
	}
}

func (t *Table) uses(column int) bool {
	return t.options.Wide || slices.Contains(t.use.columns, column)
}

// fitToUse completes a row of that width, and looks at what is in and outside its mapped columns.
func (t *Table) fitToUse(row *Row, width int) {
	u := &t.use
	for _, merge := range row.Merges {
		t.applyMerge(row, merge)
	}
	if t.options.Wide {
		for column := range width {
			u.notePlaceholder(row, column)
		}
		return
	}
	for _, column := range u.columns {
		u.notePlaceholder(row, column)
	}
	for _, column := range u.unnamed {
		u.noteDropped(row, column)
	}
	for column := t.usedWidth(); column < width && t.isWorkbook(); column++ {
		u.noteDropped(row, column)
	}
}

func (t *Table) usedWidth() int { return max(t.use.width, len(t.Header)) }

// checkWidth marks a row of text that has a cell beyond the last column.
func (t *Table) checkWidth(row *Row, width int) {
	if !t.canSlip() {
		return
	}
	t.torn.see(row, len(t.Header))
	if width > t.usedWidth() {
		row.Flaw = problem.Say(
			`there is text beyond the last column (%s): put a value that contains the separator in quotes, `+
				`or %s (to ";" for one column from a German Excel)`,
			text.Quote(row.Cells[width-1]), problem.SetDelimiter)
	}
}

// applyMerge gives a mapped column the text of a merged cell that starts in it.
func (t *Table) applyMerge(row *Row, merge Merge) {
	if t.uses(merge.Column) {
		if merge.Line < row.Line {
			row.Set(merge.Column, merge.Text, merge.Kind)
			row.Store(merge.Column, merge.Stored)
		}
		if !t.options.Copying {
			shortenTimestamps(row)
		}
		return
	}
	covers := func(column int) bool { return column > merge.Column && column <= merge.LastColumn }
	if slices.ContainsFunc(t.use.columns, covers) && !text.Blank(merge.Text) && t.use.covered.Count() {
		t.use.covered.First = problem.Say(
			"line %d: the merged cell %s is read only in column %s, where it starts", row.Line,
			text.Quote(merge.Text), Letters(merge.Column))
	}
}

func (u *use) noteDropped(row *Row, column int) {
	if cell := row.Cell(column); !text.Blank(cell) && u.dropped.Count() {
		u.dropped.First = problem.Say(
			"line %d: %s is not read, because column %s has no heading", row.Line, text.Quote(cell), Letters(column))
	}
}

func (u *use) notePlaceholder(row *Row, column int) {
	if cell := row.Cell(column); IsPlaceholder(cell) && row.Kind(column) == Text && u.placeholders.Count() {
		u.placeholders.First = problem.Say(
			"line %d: %s is read as text: if it means an empty cell, %s", row.Line, text.Quote(text.TrimEnds(cell)),
			problem.SetNullText)
	}
}

func (u *use) warnings() []problem.Message { return Warnings(u.dropped, u.covered, u.placeholders) }

// sheetError is a spreadsheet's #N/A or #DIV/0! in any language, or the ### of a narrow column.
var sheetError = regexp.MustCompile(`^#(N/?[ADBVMT]|Н/Д|[¡¿]?\p{Lu}[\p{Lu}/0]+[!?]|##+)$`)

// IsPlaceholder reports whether a cell is what a SQL tool writes for a null, or a
// spreadsheet for a formula that failed. Only null_text makes such a cell blank.
func IsPlaceholder(cell string) bool {
	const longest = len("(null)")
	if len(cell) > longest && cell[0] > '#' && cell[len(cell)-1] > ' ' {
		return false
	}
	cell = strings.TrimSpace(cell)
	if strings.HasPrefix(cell, "#") {
		return sheetError.MatchString(cell)
	}
	return cell == `\N` || len(cell) >= len("null") && strings.EqualFold(strings.Trim(cell, "()<>[]"), "null")
}
