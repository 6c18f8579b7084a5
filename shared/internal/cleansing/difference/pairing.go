package difference

import (
	"slices"
	"strings"
)

const unpaired = -1

// side is one text's words while they are paired with the other's.
type side struct {
	*Text
	partner  []int  // by word: the first of the other's words that it stands for
	isJoined []bool // by word: it is one word on one side, and several on the other
}

func newSide(t *Text) *side {
	return &side{Text: t, partner: slices.Repeat([]int{unpaired}, len(t.words)), isJoined: make([]bool, len(t.words))}
}

func (s *side) isFree(word int) bool { return s.partner[word] == unpaired }

func (s *side) free() (words []int) {
	for i := range s.words {
		if s.isFree(i) {
			words = append(words, i)
		}
	}
	return words
}

func (s *side) unpaired() (words []string) {
	for _, i := range s.free() {
		words = append(words, s.words[i])
	}
	return words
}

// marks returns the single letters and Roman numerals in order, but for those that the other side has in a word.
func (s *side) marks() (found []string) {
	for i, word := range s.words {
		if !s.isJoined[i] && isMark(word) {
			found = append(found, word)
		}
	}
	return found
}

// link pairs one word of s with a run of the other's.
func (s *side) link(word int, other *side, start, end int) {
	s.partner[word] = start
	for i := start; i < end; i++ {
		other.partner[i] = word
	}
}

// pairing says which of a cell's words stands for which of a known value's.
type pairing struct{ cell, known *side }

// pairWords pairs the words that are equal, including words that one side has joined together.
func pairWords(cell, known *Text) pairing {
	p := pairing{newSide(cell), newSide(known)}
	pairIfSame := func(i, j int) bool {
		isSame := p.cell.isFree(i) && p.known.isFree(j) && cell.words[i] == known.words[j]
		if isSame {
			p.cell.link(i, p.known, j, j+1)
		}
		return isSame
	}
	// The two ends come first, so that a repeated word is paired with the one in its own place.
	shorter := min(len(cell.words), len(known.words))
	for i := 0; i < shorter && pairIfSame(i, i); {
		i++
	}
	for back := 1; back <= shorter && pairIfSame(len(cell.words)-back, len(known.words)-back); {
		back++
	}
	for _, i := range p.cell.free() {
		for j := 0; j < len(known.words) && !pairIfSame(i, j); {
			j++
		}
	}
	pairJoined(p.cell, p.known)
	pairJoined(p.known, p.cell)
	return p
}

// pairJoined finds the words of one side that are several words of the other.
func pairJoined(one, several *side) {
	for _, word := range one.free() {
		for start := 0; start < len(several.words) && one.isFree(word); start++ {
			rest, end := one.words[word], start
			for ; end < len(several.words) && several.isFree(end) &&
				strings.HasPrefix(rest, several.words[end]); end++ {
				rest = rest[len(several.words[end]):]
			}
			if rest != "" {
				continue
			}
			one.link(word, several, start, end)
			one.isJoined[word] = true
			for i := start; i < end; i++ {
				several.isJoined[i] = true
			}
		}
	}
}

// kindOfLeftovers judges the words that have no partner.
func (p pairing) kindOfLeftovers() Kind {
	inCell, inKnown := p.cell.free(), p.known.free()
	switch {
	case len(inCell)+len(inKnown) == 0:
		return Punctuation
	case len(inCell) > 0 && len(inKnown) > 0:
		return Replacement
	case slices.ContainsFunc(inCell, p.cell.followsNumber), slices.ContainsFunc(inKnown, p.known.followsNumber):
		return Mark // it may be a unit
	}
	return Addition
}

// kindOfOrder judges the order of the words that have a partner.
func (p pairing) kindOfOrder() Kind {
	order := slices.Compact(slices.DeleteFunc(slices.Clone(p.cell.partner), func(j int) bool { return j == unpaired }))
	switch {
	case slices.IsSorted(order):
		return Punctuation
	case !isOneMove(order), p.cell.turnsAtSeparator() && p.known.turnsAtSeparator():
		return Replacement
	case p.cell.setOffParts() != p.known.setOffParts():
		return Inversion
	}
	return WordOrder
}

// turnsAtSeparator reports whether the words change places around a mark. If both texts have one there,
// each names a direction of its own, as USD/EUR and EUR/USD do.
func (s *side) turnsAtSeparator() bool {
	before := unpaired
	for word, partner := range s.partner {
		if partner == unpaired {
			continue
		}
		if before != unpaired && partner < before {
			return s.followsSeparator(s.words[word])
		}
		before = partner
	}
	return false
}

// isOneMove reports whether numbers that are out of order can be sorted by moving one run of them.
func isOneMove(order []int) bool {
	sorted := slices.Sorted(slices.Values(order))
	for order[0] == sorted[0] {
		order, sorted = order[1:], sorted[1:]
	}
	for last := len(order) - 1; order[last] == sorted[last]; last-- {
		order, sorted = order[:last], sorted[:last]
	}
	turn := slices.Index(order, sorted[0])
	return slices.Equal(slices.Concat(order[turn:], order[:turn]), sorted)
}
