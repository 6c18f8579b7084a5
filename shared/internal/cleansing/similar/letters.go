package similar

import "math"

// letterModel knows which letters follow which two in a list's words. A value that the list merely lacks is spelled
// much like the others, whereas a typo mostly is not.
type letterModel struct {
	triples map[gram]int
	pairs   map[gram]int // the first two letters of the triples
}

func (g gram) firstTwo() gram { return g >> bitsOfRune }

func (l *List) learnLetters() letterModel {
	m := letterModel{triples: map[gram]int{}, pairs: map[gram]int{}}
	var grams []gram
	for _, t := range l.terms {
		grams = appendGrams(grams[:0], t.runes)
		for _, g := range grams {
			m.triples[g]++
			m.pairs[g.firstTwo()]++
		}
	}
	return m
}

// surprise is how unlikely a word is as one more of the list's, in bits. It grows with the word's length.
// isCounted says that the model has learned the word itself, which is then left out.
func (m letterModel) surprise(word string, isCounted bool) (bits float64) {
	own := 0
	if isCounted {
		own = 1
	}
	for _, g := range appendGrams(nil, []rune(word)) {
		seen, all := float64(m.triples[g]-own), float64(m.pairs[g.firstTwo()]-own)
		bits -= math.Log2((seen + unseenTriple) / (all + unseenTriple*alphabetSize))
	}
	return bits
}
