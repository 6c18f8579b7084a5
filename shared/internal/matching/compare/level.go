package compare

// Level is how far two cells agree.
type Level uint8

// The levels. Those from Equal to Different are in order.
const (
	Equal Level = iota
	Almost
	Similar
	Partly
	Slightly
	Different
	Shortened      // one word, of which the other is the initial or an abbreviation
	Swapped        // with another column, as a first and a last name can be
	MistypedNumber // long numbers or codes that are one edit apart
	OtherNumber    // alike but for a number, a letter, a sign, or a suffix that only one has
	OtherDate      // dates that are more than a typo apart
	OtherSuffix    // alike but for two suffixes, such as Jr and Sr
	Blank          // which says nothing
)

// Levels counts those that say something.
const Levels = int(Blank)

var levelNames = [...]string{
	"equal", "almost equal", "similar", "partly alike", "slightly alike", "different",
	"shortened", "swapped", "mistyped number", "another number or letter", "another date", "another suffix", "blank",
}

func (l Level) String() string { return levelNames[l] }

// Differs reports whether the cells say different things.
func (l Level) Differs() bool {
	return l == Slightly || l == Different || l >= OtherNumber && l <= OtherSuffix
}

// Pattern has a Level for each column.
type Pattern []Level

// Comparer compares the records of a Table. It is for one goroutine, and is quickest while the first stays the same.
type Comparer struct {
	table     *Table
	rulers    []Ruler // by column, as are the next two
	pairings  []pairing
	swappable [][]int
}

// NewComparer returns a Comparer for the table's records.
func (t *Table) NewComparer() *Comparer {
	return &Comparer{t, make([]Ruler, len(t.Columns)), make([]pairing, len(t.Columns)), t.swappable()}
}

// AppendPattern appends a Level for each column.
func (c *Comparer) AppendPattern(p Pattern, a, b Record) Pattern {
	for i, column := range c.table.Columns {
		level := c.level(i, column.Cells[a], column.Cells[b])
		if (level == Slightly || level == Different) && c.isSwapped(i, a, b) {
			level = Swapped
		}
		p = append(p, level)
	}
	return p
}

func (c *Comparer) level(i int, a, b Value) Level {
	column := c.table.Columns[i]
	switch {
	case a == 0 || b == 0:
		return Blank
	case a == b:
		return Equal
	}
	switch ours, theirs := column.kinds[a], column.kinds[b]; {
	case ours == aDate && theirs == aDate:
		return dateLevel(column.Key(a), column.Key(b))
	case ours == aText || theirs == aText:
		return c.textLevel(i, a, b)
	case ours == aNumber && theirs == aNumber:
		return Different
	}
	return c.codeLevel(i, column.Spelling(a), column.Spelling(b))
}

func dateLevel(a, b string) Level {
	if isSameDay(a, b) || isDateTypo(a, b) {
		return Almost
	}
	return OtherDate
}

func (c *Comparer) codeLevel(i int, a, b string) Level {
	switch {
	case a == b || isSamePhone(a, b):
		return Almost
	case len(a) > LongestMeasured || c.rulers[i].Distance(a, b) > 1:
		return Different
	case len(a) == len(b) && countDigits(a) != countDigits(b): // a letter for a digit, which makes no other number
		return Almost
	}
	return MistypedNumber
}

func countDigits(s string) (count int) {
	for i := range len(s) {
		if isDigit(s[i]) {
			count++
		}
	}
	return count
}

func (c *Comparer) textLevel(i int, a, b Value) Level {
	column, p := c.table.Columns[i], &c.pairings[i]
	likeness := c.likenessOfLetters(i, column.Spelling(a), column.Spelling(b))
	p.ours.set(column.Key(a), column.weightsOf(a))
	p.theirs.set(column.Key(b), column.weightsOf(b))
	if len(p.ours.words) == 1 && len(p.theirs.words) == 1 {
		if likeness < almostLikeness && isShortened(p.ours.key, p.theirs.key) && !p.ours.isExact(0) {
			return Shortened
		}
		return levelOf(likeness)
	}
	if p.pairEqual(); p.shared == 0 && likeness < slightlyLikeness {
		return Different
	}
	p.pairLoosely()
	ours, theirs := p.ours.leftovers(), p.theirs.leftovers()
	// One cell often has only a part of the other, so the shorter one counts for half.
	likeness = max(likeness, (p.shared/ours.total+p.shared/theirs.total)/2)
	restIsAlike := p.shared > similarLikeness*(p.shared+(ours.words+theirs.words)/2)
	switch {
	case !p.differInMark(ours, theirs):
		return levelOf(likeness)
	case restIsAlike && ours.hasSuffix && theirs.hasSuffix:
		return OtherSuffix
	case restIsAlike:
		return OtherNumber
	}
	return max(levelOf(likeness), Partly)
}

// likenessOfLetters is the share of the longer spelling that needs no edit. One typo always leaves them almost equal.
func (c *Comparer) likenessOfLetters(i int, a, b string) float32 {
	longer := max(len(a), len(b))
	if longer > LongestMeasured { // such texts are compared by their words alone
		return 0
	}
	edits := c.rulers[i].Distance(a, b)
	if likeness := 1 - float32(edits)/float32(longer); edits > 1 || longer < leastTypoLetters {
		return likeness
	}
	return 1
}

func levelOf(likeness float32) Level {
	switch {
	case likeness >= almostLikeness:
		return Almost
	case likeness >= similarLikeness:
		return Similar
	case likeness >= partlyLikeness:
		return Partly
	case likeness >= slightlyLikeness:
		return Slightly
	}
	return Different
}
