package difference

import (
	"strings"
)

// pairAbbreviations pairs abbreviations with their full forms, and reports whether it found any.
func (p pairing) pairAbbreviations() bool {
	inCell := pairShortened(p.cell, p.known)
	return pairShortened(p.known, p.cell) || inCell
}

func pairShortened(short, long *side) (found bool) {
	for _, word := range short.free() {
		for _, start := range long.free() {
			if !short.isFree(word) || short.followsNumber(word) {
				break
			}
			end := long.endOfInitials(short.words[word], start)
			if end == 0 && short.abbreviates(word, long.words[start]) {
				end = start + 1
			}
			if end > 0 {
				short.link(word, long, start, end)
				found = true
			}
		}
	}
	return found
}

// abbreviates reports whether a word is short for long, as Univ. and Blvd are. A word with a vowel must end in a
// period, since it may otherwise be a word of its own: pen is not short for pencil.
func (s *side) abbreviates(word int, long string) bool {
	short := s.words[word]
	if short[0] != long[0] || letters(short)+leastShortening > letters(long) || !isSpelled(short) {
		return false
	}
	rest := short
	for _, r := range long {
		rest = strings.TrimPrefix(rest, string(r))
	}
	return rest == "" && (!hasVowel(short) || s.hasPointAfter(short))
}

// endOfInitials returns the end of the free words from start on that have those initials, or 0.
func (s *side) endOfInitials(initials string, start int) int {
	if letters(initials) < leastInitials {
		return 0
	}
	for at := start; at < len(s.words) && s.isFree(at); at++ {
		rest, isInitial := strings.CutPrefix(initials, string([]rune(s.words[at])[0]))
		switch initials = rest; {
		case initials == "":
			return at + 1
		case !isInitial && (at == start || letters(s.words[at]) > longestSmallWord):
			return 0
		}
	}
	return 0
}
