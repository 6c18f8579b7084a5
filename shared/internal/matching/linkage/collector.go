package linkage

import (
	"strings"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/text"
)

// collector turns rows into a compare.Table.
type collector struct {
	*rows
	keys  []*text.Set          // by column
	cells [][]text.ID          // by column and record
	known []map[string]text.ID // by column: the first cells as they were written, which spares making their keys again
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
		c.keys, c.known = append(c.keys, text.NewSet()), append(c.known, map[string]text.ID{})
	}
	return c
}

// Add implements Matcher.
func (c *collector) Add(file int, cells []string) {
	for i, cell := range cells {
		id, isKnown := c.known[i][cell]
		if !isKnown {
			id = c.idOf(i, cell)
		}
		if c.ids[i] = uint32(id); id != 0 {
			c.filled[i]++
			c.words[i] += countWords(cell)
		}
	}
	if c.add(file, c.ids) {
		for i, id := range c.ids {
			c.cells[i] = append(c.cells[i], text.ID(id))
		}
	}
}

// idOf returns 0 for a blank.
func (c *collector) idOf(column int, cell string) text.ID {
	const mostKnown, longestKnown = 1 << 14, 64
	key := compare.Key(cell)
	if key == "" || c.placeholders != nil && c.placeholders.note(column, cell, key) {
		return 0
	}
	id := c.keys[column].Value(c.keys[column].Add(key))
	if len(c.known[column]) < mostKnown && len(cell) <= longestKnown {
		c.known[column][strings.Clone(cell)] = id
	}
	return id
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
	c.keys, c.cells, c.known = nil, nil, nil
	return t
}

// tableKeys is the part of a scorer that gives a table's keys.
type tableKeys struct{ table *compare.Table }

func (t tableKeys) key(a record, column int) string {
	c := t.table.Columns[column]
	return c.Key(c.Cells[a])
}
