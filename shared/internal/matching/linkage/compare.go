package linkage

import (
	"strings"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
)

// Level is how far two cells agree.
type Level uint8

// The levels.
const (
	Equal Level = iota
	Almost
	Similar
	Partly
	Slightly
	Different
	Swapped // each has the other's value in another column
	Blank   // which says nothing
	levels  = int(Blank)
)

func (l Level) String() string {
	return levelNames[l]
}

var levelNames = [...]string{"equal", "almost equal", "similar", "partly alike", "slightly alike", "different", "swapped", "blank"}

// MostColumns is how many a pattern has room for.
const MostColumns = 21

// pattern packs a Level for each column.
type pattern uint64

func (p pattern) at(column int) Level { return Level(p >> (3 * column) & 7) }

// comparer compares one record with others. It is for one goroutine.
type comparer struct {
	*records
	rulers []ruler // by column
}

func (r *records) newComparer() *comparer { return &comparer{r, make([]ruler, len(r.columns))} }

// pattern is quickest while a stays the same.
func (c *comparer) pattern(a, b record) (p pattern) {
	for i, col := range c.columns {
		level := c.level(i, col.cells[a], col.cells[b])
		if level >= Partly && level != Blank && c.isElsewhere(i, a, b) && c.isElsewhere(i, b, a) {
			level = Swapped
		}
		p |= pattern(level) << (3 * i)
	}
	return p
}

// isElsewhere reports whether b has a's value of one column in another, where a has not.
func (c *comparer) isElsewhere(column int, a, b record) bool {
	own := c.columns[column]
	hash := own.hashes[own.cells[a]]
	for _, other := range c.columns {
		if other.hashes[other.cells[b]] == hash && other.cells[a] != other.cells[b] {
			return true
		}
	}
	return false
}

func (c *comparer) level(column int, a, b value) Level {
	switch {
	case a == 0 || b == 0:
		return Blank
	case a == b:
		return Equal
	}
	col, ruler := c.columns[column], &c.rulers[column]
	ours, theirs := col.spelled.At(int(a)), col.spelled.At(int(b))
	ours, theirs = ours[:min(len(ours), longestMeasured)], theirs[:min(len(theirs), longestMeasured)]
	ruler.set(ours)
	edits, longer := ruler.distance(theirs), max(len(ours), len(theirs))
	likeness := 1 - float32(edits)/float32(longer)
	if longer == longestMeasured {
		likeness = 0 // their starts may be all that they share
	}
	likeness = max(likeness, c.overlap(col, a, b))
	switch {
	case likeness >= 0.9 || edits <= 1 && longer >= 4 && longer < longestMeasured:
		return Almost
	case likeness >= 0.75:
		return Similar
	case likeness >= 0.55:
		return Partly
	case likeness >= 0.35 || isShortFor(ours, theirs) || isShortFor(theirs, ours):
		return Slightly
	}
	return Different
}

func isShortFor(short, long string) bool {
	return strings.HasPrefix(long, short) && !fold.IsNumber(short)
}

// overlap weighs the words that two values share, and forgives slips and initials.
func (c *comparer) overlap(col *column, a, b value) float32 {
	ours, ourWeights := col.wordsOf(a)
	theirs, theirWeights := col.wordsOf(b)
	if len(ours) == 1 && len(theirs) == 1 {
		return 0
	}
	var shared, ourTotal, theirTotal float32
	var ourMatched, theirMatched uint64
	for i, word := range ours {
		ourTotal += ourWeights[i]
		for j, other := range theirs {
			if word == other {
				shared += ourWeights[i]
				ourMatched, theirMatched = ourMatched|1<<i, theirMatched|1<<j
			}
		}
	}
	for _, weight := range theirWeights {
		theirTotal += weight
	}
	const mostTried = 100
	for i := 0; shared > 0 && len(ours)*len(theirs) <= mostTried && i < len(ours); i++ {
		for j := 0; ourMatched>>i&1 == 0 && j < len(theirs); j++ {
			if theirMatched>>j&1 == 0 && c.areAlike(ours[i], theirs[j]) {
				shared += 0.8 * min(ourWeights[i], theirWeights[j])
				ourMatched, theirMatched = ourMatched|1<<i, theirMatched|1<<j
			}
		}
	}
	// One value often has only a part of the other.
	return (shared/min(ourTotal, theirTotal) + shared/max(ourTotal, theirTotal)) / 2
}

func (c *comparer) areAlike(a, b text.ID) bool {
	short, long := c.word(a), c.word(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	if short[0] != long[0] || fold.IsNumber(short) {
		return false
	}
	return strings.HasPrefix(long, short) || len(long) >= 4 && len(long) <= 32 && similar.Edits([]byte(short), []byte(long), 1) <= 1
}
