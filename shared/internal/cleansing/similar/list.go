// Package similar finds which of many values a text is meant to be. A single word is treated as a
// possible typo. Several words are weighed by how rare each is, and by their letters. The package
// has no model, and knows nothing but the values.
package similar

import (
	"math"
	"slices"
	"sync"

	"dqs/shared/internal/text/fold"
)

// feature is a word, or three letters of one. Features are numbered as they are met.
type feature = uint32

// List holds values by their words. It is safe for concurrent searches once it is sealed.
type List struct {
	labels   []uint32
	texts    []string
	words    ragged    // by value: its words, in order
	features ragged    // by value: each of its features once
	postings ragged    // by feature: the values that have it
	lengths  []float32 // by value: of its vector of grams

	wordIDs map[string]uint32
	terms   []term // by word
	ofWord  ragged // by word: itself as a feature, and then its grams
	gramIDs map[gram]feature
	weights []float32 // by feature, squared; 0 for a word, which is no part of a vector
	rarest  float32   // the weight of what no value has

	// These are made when they are first needed.
	slips       func() *index
	calibration func() calibration

	scratch []string
}

// gram packs three runes.
type gram uint64

const bitsOfRune = 21

func appendGrams(grams []gram, word []rune) []gram {
	const three = 1<<(3*bitsOfRune) - 1
	g := gram(' ')<<bitsOfRune | gram(word[0])
	for _, r := range word[1:] {
		g = (g<<bitsOfRune | gram(r)) & three
		grams = append(grams, g)
	}
	return append(grams, (g<<bitsOfRune|' ')&three)
}

// ragged holds lists of numbers, stored end to end.
type ragged struct {
	items []uint32
	ends  []uint32
}

func (r *ragged) at(i uint32) []uint32 {
	if i == 0 {
		return r.items[:r.ends[0]]
	}
	return r.items[r.ends[i-1]:r.ends[i]]
}

func (r *ragged) endList() { r.ends = append(r.ends, uint32(len(r.items))) }

// NewList returns an empty List.
func NewList() *List { return &List{wordIDs: map[string]uint32{}, gramIDs: map[gram]feature{}} }

// Add appends a value. Values with the same label are one answer.
func (l *List) Add(value string, label uint32) {
	l.labels, l.texts = append(l.labels, label), append(l.texts, value)
	start := len(l.features.items)
	l.scratch = fold.AppendWords(l.scratch[:0], value)
	for _, text := range l.scratch {
		id := l.wordID(text)
		l.words.items = append(l.words.items, id)
		l.features.items = append(l.features.items, l.ofWord.at(id)...)
	}
	slices.Sort(l.features.items[start:])
	l.features.items = l.features.items[:start+len(slices.Compact(l.features.items[start:]))]
	l.words.endList()
	l.features.endList()
}

func (l *List) wordID(text string) uint32 {
	id, isKnown := l.wordIDs[text]
	if isKnown {
		return id
	}
	id = uint32(len(l.terms))
	l.wordIDs[text] = id
	t := newTerm(text)
	l.terms = append(l.terms, t)
	l.ofWord.items = append(l.ofWord.items, l.newFeature(0))
	for _, g := range appendGrams(make([]gram, 0, 32), t.runes) {
		f, isKnown := l.gramIDs[g]
		if !isKnown {
			f = l.newFeature(1)
			l.gramIDs[g] = f
		}
		l.ofWord.items = append(l.ofWord.items, f)
	}
	l.ofWord.endList()
	return id
}

func (l *List) newFeature(weight float32) feature {
	l.weights = append(l.weights, weight)
	return feature(len(l.weights) - 1)
}

// rarity returns the inverse document frequency of a feature that occurs in the given number of values.
func (l *List) rarity(values int) float32 {
	return 1 + float32(math.Log(float64(len(l.labels)+1)/float64(values+1)))
}

// Seal builds the index. Nothing may be added afterwards. A word that occurs in at least vouching values counts as a
// real word and not as a typo.
func (l *List) Seal(vouching int) {
	l.slips = sync.OnceValue(l.indexForSlips)
	l.calibration = sync.OnceValue(l.calibrate)
	l.invert()
	l.rarest = l.rarity(1)
	for f := range l.weights {
		rarity := l.rarity(len(l.postings.at(feature(f))))
		l.weights[f] *= rarity * rarity
	}
	for id := range l.terms {
		values := l.valuesWith(uint32(id))
		l.terms[id].weight = l.rarity(values)
		l.terms[id].known = values >= vouching
	}
	l.lengths = make([]float32, len(l.labels))
	for value := range l.lengths {
		var squared float32
		for _, f := range l.features.at(uint32(value)) {
			squared += l.weights[f]
		}
		l.lengths[value] = float32(math.Sqrt(float64(squared)))
	}
}

func (l *List) valuesWith(word uint32) int { return len(l.postings.at(l.ofWord.at(word)[0])) }

// uses counts the values that have a word.
func (l *List) uses(word string) int {
	if id, isKnown := l.wordIDs[word]; isKnown {
		return l.valuesWith(id)
	}
	return 0
}

// appendSpelling appends a value's words, with a space between them.
func (l *List) appendSpelling(runes []rune, value uint32) []rune {
	for i, id := range l.words.at(value) {
		if i > 0 {
			runes = append(runes, ' ')
		}
		runes = append(runes, l.terms[id].runes...)
	}
	return runes
}

// indexForSlips builds an index of the values that one mistyped word can stand for.
func (l *List) indexForSlips() *index {
	x := newIndex()
	var runes []rune
	for value := range uint32(len(l.labels)) {
		hasNumber := slices.ContainsFunc(l.words.at(value), func(id uint32) bool { return l.terms[id].kind == number })
		if runes = l.appendSpelling(runes[:0], value); len(runes) <= longestWord && !hasNumber {
			x.add(runes, value)
		}
	}
	return x
}

func (l *List) invert() {
	next := make([]uint32, len(l.weights))
	for _, f := range l.features.items {
		next[f]++
	}
	total := uint32(0)
	for f, count := range next {
		next[f] = total
		total += count
	}
	l.postings.items = make([]uint32, total)
	for value := range uint32(len(l.labels)) {
		for _, f := range l.features.at(value) {
			l.postings.items[next[f]] = value
			next[f]++
		}
	}
	l.postings.ends = next
}
