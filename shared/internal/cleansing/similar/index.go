package similar

import (
	"math/bits"
	"slices"
)

// maxEdits returns the most edits that still count as typos: three for every ten characters of the longer text.
func maxEdits(longer int) int { return longer * 3 / 10 }

// index finds the strings that are the fewest edits away from a query, exactly.
//
// Strings are grouped by length. Each group has one bitmap for every "holds this
// character at least n times". A character that a string lacks costs an edit, so
// the bitmaps give a lower bound on the distance of 64 strings at a time. Only
// strings whose bound could still win are compared, nearest first.
type index struct {
	symbols map[rune]uint32 // numbered from 1, as they were met
	groups  []group         // by length
}

// classes bounds the bitmaps for large alphabets. Symbols that share a class
// only weaken the bound.
const classes = 128

type group struct {
	symbols []uint32 // all strings, end to end
	labels  []uint32
	bitmaps [classes][][]uint64 // by class, then by occurrence
}

func newIndex() *index { return &index{symbols: map[rune]uint32{}} }

func (x *index) add(runes []rune, label uint32) {
	x.groups = append(x.groups, make([]group, max(0, len(runes)+1-len(x.groups)))...)
	g := &x.groups[len(runes)]
	word, bit := len(g.labels)/64, len(g.labels)%64
	g.labels = append(g.labels, label)
	var seen [classes]int
	for _, r := range runes {
		if x.symbols[r] == 0 {
			x.symbols[r] = uint32(len(x.symbols) + 1)
		}
		g.symbols = append(g.symbols, x.symbols[r])
		class := x.symbols[r] % classes
		if seen[class] == len(g.bitmaps[class]) {
			g.bitmaps[class] = append(g.bitmaps[class], nil)
		}
		bitmap := &g.bitmaps[class][seen[class]]
		*bitmap = append(*bitmap, make([]uint64, word+1-len(*bitmap))...)
		(*bitmap)[word] |= 1 << bit
		seen[class]++
	}
}

// searcher holds one goroutine's scratch space.
type searcher struct {
	index   *index
	query   []uint32
	matcher matcher
	misses  [][]uint64 // by length: counters as bit planes; empty until needed
	found   []uint32
	edits   int               // of those found
	skips   func(uint32) bool // the labels that are no answer; nil for none
}

// newSearcher is for an index to which nothing more is added.
func (x *index) newSearcher() *searcher {
	return &searcher{index: x, matcher: matcher{alphabet: len(x.symbols) + 1}, misses: make([][]uint64, len(x.groups))}
}

// allows returns the most edits with which a pair of that longer length is among the nearest.
func (s *searcher) allows(longer int) int { return min(s.edits, maxEdits(longer)) }

// nearest returns the labels of the nearest strings, which are valid until the next call.
func (s *searcher) nearest(query []rune) (labels []uint32, edits int) {
	s.query = s.query[:0]
	for _, r := range query {
		s.query = append(s.query, s.index.symbols[r])
	}
	n, groups := len(s.query), s.index.groups
	if n == 0 || n-maxEdits(n) >= len(groups) {
		return nil, 0
	}
	s.matcher.setQuery(s.query)
	for length := range s.misses {
		s.misses[length] = s.misses[length][:0]
	}
	s.found, s.edits = s.found[:0], n
	for bound := 0; bound <= s.allows(n+bound); bound++ {
		for length := max(n-bound, 1); length <= n+bound && length < len(groups); length++ {
			if len(groups[length].labels) > 0 && bound <= s.allows(max(n, length)) {
				s.compare(length, bound)
			}
		}
	}
	return s.found, s.edits
}

// compare looks at the strings of one length whose lower bound is exactly bound.
func (s *searcher) compare(length, bound int) {
	g, longer := &s.index.groups[length], max(len(s.query), length)
	words, planes := (len(g.labels)+63)/64, bits.Len(uint(len(s.query)))
	if len(s.misses[length]) == 0 {
		s.countMisses(length, words, planes)
	}
	misses := bound - (longer - len(s.query)) // a longer string needs those insertions besides
	if misses >= 1<<planes {
		return
	}
	for word := range words {
		candidates := ^uint64(0)
		for plane, counter := range s.misses[length][word*planes:][:planes] {
			candidates &= counter ^ (uint64(misses>>plane&1) - 1)
		}
		for ; candidates != 0; candidates &= candidates - 1 {
			i := word*64 + bits.TrailingZeros64(candidates)
			if i >= len(g.labels) {
				break
			}
			most := s.allows(longer)
			edits := s.matcher.distance(g.symbols[i*length:][:length], most)
			if edits > most || s.skips != nil && s.skips(g.labels[i]) {
				continue
			}
			if edits < s.edits {
				s.found, s.edits = s.found[:0], edits
			}
			s.found = append(s.found, g.labels[i])
		}
	}
}

// countMisses counts, for each string of a length, the query's characters that it lacks.
func (s *searcher) countMisses(length, words, planes int) {
	counters := slices.Grow(s.misses[length], words*planes)[:words*planes]
	clear(counters)
	var seen [classes]uint16
	for _, symbol := range s.query {
		class := symbol % classes
		var has []uint64
		if bitmaps := s.index.groups[length].bitmaps[class]; int(seen[class]) < len(bitmaps) {
			has = bitmaps[seen[class]]
		}
		seen[class]++
		for word := range words {
			carry := ^uint64(0)
			if word < len(has) {
				carry = ^has[word]
			}
			for plane := word * planes; plane < (word+1)*planes; plane++ {
				counters[plane], carry = counters[plane]^carry, counters[plane]&carry
			}
		}
	}
	s.misses[length] = counters
}
