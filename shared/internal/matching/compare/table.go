package compare

import (
	"hash/crc32"
	"math"
	"slices"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
)

// Record is a position in a Table. It stands for all the rows of one file that are alike in every column.
type Record = uint32

// Value is one of a column's distinct keys. 0 is a blank.
type Value = uint32

// MostColumns is how many a Table can have.
const MostColumns = 21

// Table has the cells of the records that are to be compared. Nothing changes it once it is made.
type Table struct {
	Columns []*Column
	// FirstFile is the number of records that are of the first file, which come first. It is -1 if there is no second.
	FirstFile int
	// Rows counts the rows of each record.
	Rows []int32

	swaps swaps
}

// TableOf takes each record's keys, by column. It is for a few records.
func TableOf(records [][]string) *Table {
	t := &Table{FirstFile: -1, Rows: slices.Repeat([]int32{1}, len(records))}
	cells := make([]text.ID, len(records))
	for column := range records[0] {
		keys := text.NewSet()
		for a, record := range records {
			if cells[a] = 0; record[column] != "" {
				cells[a] = keys.Value(keys.Add(record[column]))
			}
		}
		t.Columns = append(t.Columns, NewColumn(keys, cells))
	}
	return t
}

// Len counts the records.
func (t *Table) Len() int { return len(t.Rows) }

// MayPair reports whether two records may be paired. With two files, they must come from different files.
func (t *Table) MayPair(a, b Record) bool {
	return t.FirstFile < 0 || int(a) < t.FirstFile != (int(b) < t.FirstFile)
}

// Pairs counts the pairs of records that MayPair.
func (t *Table) Pairs() float64 {
	n, first := float64(t.Len()), float64(t.FirstFile)
	if t.FirstFile < 0 {
		return n * (n - 1) / 2
	}
	return first * (n - first)
}

// IsMostlyBlank reports whether half of a record's cells or more are blank.
func (t *Table) IsMostlyBlank(a Record) bool {
	blanks := 0
	for _, c := range t.Columns {
		if c.Cells[a] == 0 {
			blanks++
		}
	}
	return 2*blanks >= len(t.Columns)
}

// Column has each distinct key once.
type Column struct {
	Cells  []Value // by record
	Counts []int32 // by value: the records that have it
	Filled int     // the records that have any

	keys      text.Slab // by value, as are these four
	spellings text.Slab
	kinds     []kind
	hashes    []uint32  // of the spelling, and so the same in every column
	wordEnds  []uint32  // in weights
	weights   []float32 // of each word of each value: its inverse document frequency
}

// NewColumn takes each record's key as an ID in a set of keys. It numbers the values in the order of the records.
func NewColumn(keys *text.Set, cells []text.ID) *Column {
	c := &Column{Cells: make([]Value, len(cells))}
	c.add("")
	renumbered := make([]Value, keys.End())
	for a, id := range cells {
		if id != 0 && renumbered[id] == 0 {
			renumbered[id] = c.add(keys.Text(id))
		}
		c.Cells[a] = renumbered[id]
		c.Counts[c.Cells[a]]++
	}
	c.Filled = len(cells) - int(c.Counts[0])
	c.weighWords()
	return c
}

func (c *Column) add(key string) Value {
	of := kindOf(key)
	spelled := spelling(key, of)
	c.spellings.Append(spelled)
	c.kinds, c.Counts = append(c.kinds, of), append(c.Counts, 0)
	c.hashes = append(c.hashes, crc32.ChecksumIEEE([]byte(spelled)))
	return Value(c.keys.Append(key))
}

func (c *Column) weighWords() {
	counts, words, ends := c.countWords()
	c.wordEnds, c.weights = ends, make([]float32, len(words))
	for i, word := range words {
		c.weights[i] = counts.weight(word)
	}
}

// wordCounts says how many of a column's records have each word.
type wordCounts struct {
	words   *text.Set
	records []int32 // by word
	filled  int
}

// weight returns a word's weight, which is higher for rarer words. Pass 0 for a word that no record has.
func (w wordCounts) weight(word text.ID) float32 {
	return float32(math.Log(1 + float64(max(w.filled, 1))/float64(max(w.records[word], 1))))
}

// countWords returns the word counts, the words of all values end to end, and the offset at which each value ends.
func (c *Column) countWords() (counts wordCounts, all []text.ID, ends []uint32) {
	counts, ends = wordCounts{text.NewSet(), []int32{0}, c.Filled}, make([]uint32, 1, c.Values())
	var words []string
	for v := Value(1); int(v) < c.Values(); v++ {
		words = c.AppendWords(words[:0], v)
		for _, word := range words {
			id := counts.words.Add(word)
			if int(id) == len(counts.records) {
				counts.records = append(counts.records, 0)
			}
			counts.records[id] += c.Counts[v]
			all = text.AppendDoubling(all, id)
		}
		ends = append(ends, uint32(len(all)))
	}
	return counts, all, ends
}

// Values counts the distinct values, and the blank.
func (c *Column) Values() int { return len(c.kinds) }

// Key returns a value's key.
func (c *Column) Key(v Value) string { return c.keys.At(int(v)) }

// Spelling returns a value's letters and digits, with one byte for each.
func (c *Column) Spelling(v Value) string { return c.spellings.At(int(v)) }

// AppendWords appends a value's words. The value must not be blank.
func (c *Column) AppendWords(words []string, v Value) []string { return AppendWords(words, c.Key(v)) }

func (c *Column) weightsOf(v Value) []float32 { return c.weights[c.wordEnds[v-1]:c.wordEnds[v]] }

// MeanWords returns how many words the values have on average, not counting numbers and short words.
func (c *Column) MeanWords() float64 {
	count := 0
	var words []string
	for v := Value(1); int(v) < c.Values(); v++ {
		words = c.AppendWords(words[:0], v)
		for _, word := range words {
			if len(word) > longestShortWord && !fold.IsNumber(word) {
				count++
			}
		}
	}
	return float64(count) / float64(max(c.Values()-1, 1))
}
