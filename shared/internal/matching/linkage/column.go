package linkage

import (
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
)

// value is one of a column's distinct values. 0 is a blank.
type value = uint32

// vocabulary numbers the words of all columns, so that a word is the same in any of them.
type vocabulary struct {
	words   *text.Set
	scratch []string
}

func newVocabulary() *vocabulary { return &vocabulary{words: text.NewSet()} }

// symbol gives each character one byte. Beyond ASCII some share theirs, which only makes them look a little more alike.
func symbol(r rune) byte {
	if r < 0x80 {
		return byte(r)
	}
	return byte(0x80 + r%0x7f)
}

// column has each distinct value once, as loosely as people compare them.
type column struct {
	keys        *text.Set // by value: its words, with spaces between
	spelled     text.Slab // by value: its words' symbols, with nothing between
	words       []text.ID // end to end
	wordEnds    []uint32  // by value
	hashes      []uint32  // by value: of its words, the same in every column
	cells       []value   // by record
	withNumbers int       // values

	counts  []int32   // by value: the records that have it
	filled  int       // records
	weights []float32 // beside words: how much each tells
}

func newColumn() *column {
	c := &column{keys: text.NewSet(), wordEnds: []uint32{0}, hashes: []uint32{0}}
	c.spelled.Append("")
	return c
}

func (c *column) valueOf(cell string, all *vocabulary) value {
	const mostWords = 64
	words := fold.AppendWords(all.scratch[:0], cell)
	all.scratch = words
	if len(words) == 0 {
		return 0
	}
	key := strings.Join(words, " ")
	if found := c.keys.Find(key); found != 0 {
		return value(found)
	}
	var spelled []byte
	for _, word := range words[:min(len(words), mostWords)] {
		for _, r := range word {
			spelled = append(spelled, symbol(r))
		}
		id := all.words.Value(all.words.Add(word))
		if !slices.Contains(c.words[c.wordEnds[len(c.wordEnds)-1]:], id) {
			c.words = append(c.words, id)
		}
	}
	c.wordEnds = append(c.wordEnds, uint32(len(c.words)))
	c.spelled.Append(string(spelled))
	if slices.ContainsFunc(words, fold.IsNumber) {
		c.withNumbers++
	}
	c.hashes = append(c.hashes, crc32.ChecksumIEEE(spelled)|1)
	return value(c.keys.Add(key))
}

func (c *column) wordsOf(v value) ([]text.ID, []float32) {
	start, end := c.wordEnds[v-1], c.wordEnds[v]
	return c.words[start:end], c.weights[start:end]
}

func (c *column) values() int { return len(c.wordEnds) }

// hasCodes reports whether most values have a number in them.
func (c *column) hasCodes() bool { return 2*c.withNumbers > c.values() }

// count is called once all records are there.
func (c *column) count(all *vocabulary) {
	c.counts = make([]int32, c.values())
	for _, v := range c.cells {
		c.counts[v]++
	}
	c.filled = len(c.cells) - int(c.counts[0])
	records := make([]int32, all.words.End()) // by word
	for v := 1; v < c.values(); v++ {
		for _, word := range c.words[c.wordEnds[v-1]:c.wordEnds[v]] {
			records[word] += c.counts[v]
		}
	}
	c.weights = make([]float32, len(c.words))
	for i, word := range c.words {
		c.weights[i] = float32(math.Log(1 + float64(c.filled)/float64(max(records[word], 1))))
	}
}
