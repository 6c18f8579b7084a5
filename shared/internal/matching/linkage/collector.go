package linkage

import (
	"context"
	"strings"

	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/text"
)

// collector turns rows into a compare.Table.
type collector struct {
	*rows
	columns []*collected
	ids     []uint32
}

// collected is what a collector has of one column.
type collected struct {
	keys  *text.Set
	cells []text.ID        // by record
	known map[string]known // the first cells as they were written, which spares making their keys again

	placeholders  placeholders // nil if they are kept
	filled, words int          // the cells that have a value, and the words in them
}

type known struct {
	id    text.ID // 0 for a blank
	words int
}

// Shape describes the rows that a Matcher will get.
type Shape struct {
	Columns int // at most compare.MostColumns
	Files   int // 1 or 2
	// KeepsPlaceholders treats N/A and similar texts as values. Otherwise they are blanks.
	KeepsPlaceholders bool
}

func newCollector(s Shape) *collector {
	c := &collector{rows: newRows(s.Files), ids: make([]uint32, s.Columns)}
	for range s.Columns {
		column := &collected{keys: text.NewSet(), known: map[string]known{}}
		if !s.KeepsPlaceholders {
			column.placeholders = placeholders{}
		}
		c.columns = append(c.columns, column)
	}
	return c
}

// Add implements Matcher.
func (c *collector) Add(file int, cells []string) {
	for i, cell := range cells {
		c.ids[i] = c.columns[i].take(cell)
	}
	c.addIDs(file, c.ids)
}

// AddRows implements SetMatcher.
func (c *collector) AddRows(ctx context.Context, rows int, cell func(row Row, column int) string) error {
	number := func(row Row, column int) uint32 { return c.columns[column].take(cell(row, column)) }
	return c.addByColumn(ctx, rows, len(c.columns), number, c.addIDs)
}

func (c *collector) addIDs(file int, ids []uint32) {
	if c.add(file, ids) {
		for i, id := range ids {
			c.columns[i].cells = append(c.columns[i].cells, text.ID(id))
		}
	}
}

// take counts a cell and returns the ID of its key, or 0 for a blank.
func (c *collected) take(cell string) uint32 {
	const mostKnown, longestKnown = 1 << 14, 64
	k, isKnown := c.known[cell]
	if !isKnown {
		key := compare.Key(cell)
		if key == "" || c.placeholders != nil && c.placeholders.note(cell, key) {
			return 0
		}
		k = known{c.keys.Value(c.keys.Add(key)), countWords(cell)}
		if len(c.known) < mostKnown && len(cell) <= longestKnown {
			c.known[strings.Clone(cell)] = k
		}
	}
	c.filled, c.words = c.filled+1, c.words+k.words
	return uint32(k.id)
}

// keysOf returns the keys of a row from outside, and notes nothing.
func (c *collector) keysOf(cells []string) []string {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = KeyOf(cell, c.columns[i].placeholders == nil)
	}
	return keys
}

// KeyOf returns a cell in the form in which it is compared.
func KeyOf(cell string, keepsPlaceholders bool) string {
	if key := compare.Key(cell); keepsPlaceholders || !isPlaceholder(cell, key) {
		return key
	}
	return ""
}

// IsFilled reports whether any row has a value in a column.
func (c *collector) IsFilled(column int) bool { return c.columns[column].filled > 0 }

// table numbers the records anew by their content, so that nothing after it depends on the order of the rows.
func (c *collector) table(ctx context.Context, seed uint64) (*compare.Table, error) {
	order, err := c.orderByContent(ctx, seed)
	if err != nil {
		return nil, err
	}
	c.renumber(order)
	t := c.emptyTable()
	t.Columns = make([]*compare.Column, len(c.columns))
	return t, parallel.Each(ctx, len(c.columns), func(_, start, end int) {
		for i := start; i < end; i++ {
			column, sorted := c.columns[i], make([]text.ID, len(order))
			for a, was := range order {
				sorted[a] = column.cells[was]
			}
			t.Columns[i] = compare.NewColumn(column.keys, sorted)
			column.keys, column.cells, column.known = nil, nil, nil
		}
	})
}

func (c *collector) findings(options Options, newScorer func() scorer, matches []cluster.Edge) findings {
	return findings{
		rows: c.rows, scorer: newScorer(), newScorer: newScorer, columns: len(c.columns),
		mustAgree: options.MustAgree, matches: matches, witnesses: witnesses,
	}
}

// tableKeys is the part of a scorer that gives a table's keys.
type tableKeys struct{ table *compare.Table }

func (t tableKeys) key(a record, column int) string {
	c := t.table.Columns[column]
	return c.Key(c.Cells[a])
}
