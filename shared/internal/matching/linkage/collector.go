package linkage

import (
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/text"
)

// collector turns rows into a compare.Table.
type collector struct {
	*rows
	keys  []*text.Set // by column
	cells [][]text.ID // by column and record
	ids   []uint32

	placeholders  placeholders // nil if they are kept
	filled, words []int        // by column: the cells that have a value, and the words in them
}

// Shape describes the rows that a Matcher will get.
type Shape struct {
	Columns int // at most compare.MostColumns
	Files   int // 1 or 2
	// KeepsPlaceholders takes N/A and its like for values. Otherwise they are blanks.
	KeepsPlaceholders bool
}

func newCollector(s Shape) *collector {
	c := &collector{rows: newRows(s.Files), cells: make([][]text.ID, s.Columns), ids: make([]uint32, s.Columns)}
	c.filled, c.words = make([]int, s.Columns), make([]int, s.Columns)
	if !s.KeepsPlaceholders {
		c.placeholders = placeholders{}
	}
	for range s.Columns {
		c.keys = append(c.keys, text.NewSet())
	}
	return c
}

// Add implements Matcher.
func (c *collector) Add(file int, cells []string) {
	for i, keys := range c.keys {
		c.ids[i] = 0
		if key := compare.Key(cells[i]); key != "" && (c.placeholders == nil || !c.placeholders.note(i, cells[i], key)) {
			c.ids[i] = uint32(keys.Value(keys.Add(key)))
			c.filled[i]++
			c.words[i] += countWords(cells[i])
		}
	}
	if c.add(file, c.ids) {
		for i, id := range c.ids {
			c.cells[i] = append(c.cells[i], text.ID(id))
		}
	}
}

// IsFilled reports whether any row has a value in a column.
func (c *collector) IsFilled(column int) bool { return c.filled[column] > 0 }

// table numbers the records anew by their content, so that nothing after it depends on the order of the rows.
func (c *collector) table(seed uint64) *compare.Table {
	order := c.orderByContent(seed)
	c.renumber(order)
	t := c.emptyTable()
	sorted := make([]text.ID, len(order))
	for i, keys := range c.keys {
		for a, was := range order {
			sorted[a] = c.cells[i][was]
		}
		t.Columns = append(t.Columns, compare.NewColumn(keys, sorted))
	}
	c.keys, c.cells = nil, nil
	return t
}

// tableKeys is the part of a scorer that gives a table's keys.
type tableKeys struct{ table *compare.Table }

func (t tableKeys) key(a record, column int) string {
	c := t.table.Columns[column]
	return c.Key(c.Cells[a])
}
