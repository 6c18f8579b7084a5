package compare

import "dqs/shared/internal/text"

// Dictionary finds a table's values and words by their text, so that a record from outside can be compared
// as if it were in the table. Several goroutines may use it at once.
type Dictionary struct {
	table  *Table
	values []*text.Set // by column, as is words
	words  []wordCounts
}

// NewDictionary reads each value once.
func (t *Table) NewDictionary() *Dictionary {
	d := &Dictionary{table: t}
	for _, c := range t.Columns {
		values := text.NewSet()
		for v := Value(1); int(v) < c.Values(); v++ {
			values.Add(c.Key(v))
		}
		words, _, _ := c.countWords()
		d.values, d.words = append(d.values, values), append(d.words, words)
	}
	return d
}

// Value returns 0 for a key that no record has in that column.
func (d *Dictionary) Value(column int, key string) Value { return Value(d.values[column].Find(key)) }

// Excerpt is a small table. Its record 0 is from outside, and the others are those of a large one.
type Excerpt struct {
	*Table
	// Originals has, by column and value, the large table's value, or 0 if it has none.
	Originals [][]Value
}

// Excerpt takes the keys of the record from outside. Words weigh in it what they weigh in the large table.
func (d *Dictionary) Excerpt(keys []string, records []Record) Excerpt {
	all := [][]string{keys}
	for _, a := range records {
		own := make([]string, len(keys))
		for i, c := range d.table.Columns {
			own[i] = c.Key(c.Cells[a])
		}
		all = append(all, own)
	}
	e := Excerpt{Table: TableOf(all)}
	e.swaps.once.Do(func() { e.swaps.byColumn = d.table.swappable() })
	var words []string
	for i, c := range e.Columns {
		originals, counts := make([]Value, c.Values()), d.words[i]
		for v := Value(1); int(v) < c.Values(); v++ {
			originals[v], words = d.Value(i, c.Key(v)), c.AppendWords(words[:0], v)
			for at, word := range words {
				c.weightsOf(v)[at] = counts.weight(counts.words.Find(word))
			}
		}
		e.Originals = append(e.Originals, originals)
	}
	return e
}
