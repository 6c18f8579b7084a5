package compare

import (
	"strings"
	"unicode/utf8"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/text/fold"
)

func isOneEdit[T byte | rune](a, b []T) bool { return similar.Edits(a, b, 1) <= 1 }

func isSign(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return !fold.IsInWord(first) && !fold.IsNumber(word)
}

// isTypo reports whether one word is a typo for the other. The words must not be equal.
func isTypo(a, b string) bool {
	const mostBytesOfRune = utf8.UTFMax
	longer := max(len(a), len(b))
	if longer < leastTypoLetters || longer > longestTypo || longer-min(len(a), len(b)) > mostBytesOfRune {
		return false
	}
	if isConsonants(a) && isConsonants(b) { // as are XXL and XXXL
		return false
	}
	one, other := []rune(a), []rune(b)
	return max(len(one), len(other)) >= leastTypoLetters && isOneEdit(one, other)
}

// isShortened reports whether one word is the other's initial or start, or a contraction such as Ln or Dept.
func isShortened(a, b string) bool {
	short, long := a, b
	if len(short) > len(long) {
		short, long = long, short
	}
	if short[0] != long[0] || len(short)+leastShortening > len(long) {
		return false
	}
	if strings.HasPrefix(long, short) {
		return true
	}
	rest := short
	for i := 0; i < len(long) && rest != ""; i++ {
		rest = strings.TrimPrefix(rest, long[i:i+1])
	}
	keepsBothEnds := len(short) >= leastTypoLetters && 2*len(short) <= len(long) &&
		short[len(short)-1] == long[len(long)-1]
	return rest == "" && (keepsBothEnds || isConsonants(short[1:]))
}

func isConsonants(s string) bool { return strings.Trim(s, "bcdfghjklmnpqrstvwxz") == "" }

// side is one of the two cells whose words are paired.
type side struct {
	key     string
	words   []string
	weights []float32 // by word: how much it tells; nil if all tell the same
	paired  uint64    // a bit for each word
}

func (s *side) set(key string, weights []float32) {
	if s.paired, s.weights = 0, weights; key != s.key {
		s.key, s.words = key, AppendWords(s.words[:0], key)
	}
}

// AppendWords appends the words of a key, which must not be blank.
func AppendWords(words []string, key string) []string {
	for count := 1; count < mostWords; count++ {
		at := strings.IndexByte(key, ' ')
		if at < 0 {
			break
		}
		words, key = append(words, key[:at]), key[at+1:]
	}
	return append(words, key)
}

func (s *side) isFree(word int) bool { return s.paired>>word&1 == 0 }

func (s *side) weight(word int) float32 {
	if s.weights == nil {
		return 1
	}
	return s.weights[word]
}

// isExact reports whether a word means something else after any change: a number, a sign, or a suffix such as Jr.
func (s *side) isExact(word int) bool {
	const longestSuffix = len("viii")
	w := s.words[word]
	return fold.IsNumber(w) || isSign(w) || word > 0 && len(w) <= longestSuffix && suffixes[w] != ""
}

func (s *side) isShort(word int) bool { return len(s.words[word]) <= longestShortWord }

// isUnit reports whether a word is a letter or a unit after a number.
func (s *side) isUnit(word int) bool {
	return word > 0 && s.isShort(word) && fold.IsNumber(s.words[word-1])
}

// leftovers are a side's words that have no partner.
type leftovers struct {
	hasMark      bool // a number, a sign, a suffix, or a letter after a number
	hasMarkAtEnd bool // such a mark, unless it is a number with words after it
	hasSuffix    bool
	hasLetter    bool    // a single letter, or a short word at the end, such as XL
	words        float32 // the weight of the rest
	total        float32 // the weight of all its words, paired ones too
}

func (s *side) leftovers() (l leftovers) {
	for word := range s.words {
		switch l.total += s.weight(word); {
		case !s.isFree(word):
		case s.isExact(word) || s.isUnit(word):
			l.hasMark, l.hasSuffix = true, l.hasSuffix || suffixes[s.words[word]] != ""
			l.hasMarkAtEnd = l.hasMarkAtEnd || !fold.IsNumber(s.words[word]) || word == len(s.words)-1
		case s.isShort(word) && (len(s.words[word]) == 1 || word == len(s.words)-1):
			l.hasLetter = true
		default:
			l.words += s.weight(word)
		}
	}
	return l
}

// pairing finds the words of two cells that stand for each other.
type pairing struct {
	ours, theirs side
	shared       float32 // the weight of the paired words
}

func (p *pairing) link(i, j int, share float32) {
	p.ours.paired, p.theirs.paired = p.ours.paired|1<<i, p.theirs.paired|1<<j
	p.shared += share * min(p.ours.weight(i), p.theirs.weight(j))
}

func (p *pairing) pairEqual() {
	p.shared = 0
	for i, word := range p.ours.words {
		for j, other := range p.theirs.words {
			if word == other && p.theirs.isFree(j) {
				p.link(i, j, 1)
				break
			}
		}
	}
}

// pairLoosely pairs typos, initials and abbreviations among the words that are left.
func (p *pairing) pairLoosely() {
	tried := 0
	for i := range p.ours.words {
		for j := 0; j < len(p.theirs.words) && p.ours.isFree(i) && tried < mostLoosePairs; j++ {
			if !p.theirs.isFree(j) {
				continue
			}
			if tried++; p.areAlike(i, j) {
				p.link(i, j, looseWordShare)
			}
		}
	}
}

func (p *pairing) areAlike(i, j int) bool {
	a, b := p.ours.words[i], p.theirs.words[j]
	if p.ours.isShort(i) && p.theirs.isShort(j) { // J and JP are initials, but 5 g and 5 GB are not alike
		return a[0] == b[0] && len(a) != len(b) && !p.ours.isUnit(i) && !p.ours.isExact(i) && !p.theirs.isExact(j)
	}
	return (isShortened(a, b) || isTypo(a, b)) && !p.ours.isExact(i) && !p.theirs.isExact(j)
}

// differInMark reports whether a number, a letter, a sign or a suffix is replaced, moved, or is all that one cell adds.
// A house number, or one that comes with words of its own as "Flat 2" does, only makes the cell more complete.
func (p *pairing) differInMark(ours, theirs leftovers) bool {
	isReplaced := (ours.hasMark || ours.hasLetter) && (theirs.hasMark || theirs.hasLetter)
	isAdded := ours.hasMarkAtEnd && ours.words == 0 || theirs.hasMarkAtEnd && theirs.words == 0
	return isReplaced || isAdded || p.areNumbersMoved()
}

// areNumbersMoved knows "Flat 2, 1 High Street" from "Flat 1, 2 High Street".
func (p *pairing) areNumbersMoved() (areMoved bool) {
	if len(p.ours.words) != len(p.theirs.words) {
		return false
	}
	for i, word := range p.ours.words {
		other := p.theirs.words[i]
		if fold.IsNumber(word) != fold.IsNumber(other) || !fold.IsNumber(word) && word[0] != other[0] {
			return false
		}
		areMoved = areMoved || fold.IsNumber(word) && word != other
	}
	return areMoved
}
