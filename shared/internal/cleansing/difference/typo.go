package difference

import (
	"slices"
	"strings"
	"unicode"
)

// Edit is the sort of a typo. In one list a changed ending often makes another word, and in another a changed start.
type Edit uint8

// The sorts of edit.
const (
	NoEdit   Edit = iota
	Fumbled       // two neighbours are swapped, or a letter is doubled or left single
	AtStart       // of the first letter
	AtEnd         // of one of the last two letters
	Inserted      // any other letter is added or left out
	Replaced      // any other letter is another
)

// Mistyped is a word of a cell that is one edit from a known value's.
type Mistyped struct {
	Word    string
	Letters int // of the longer of its two spellings
	Edit    Edit
}

// pairTypo pairs the first two words that are a typo apart. It returns the zero value if there are none.
func (p pairing) pairTypo(isWord func(string) bool) Mistyped {
	for _, i := range p.cell.free() {
		for _, j := range p.known.free() {
			typed, meant := p.cell.words[i], p.known.words[j]
			edit := editBetween([]rune(typed), []rune(meant))
			if edit == NoEdit || !isSpelled(typed) || !isPronounceable(meant) {
				continue
			}
			// One letter is all that parts million from billion, and decilitre from decalitre.
			changesUnit := p.known.followsNumber(j) &&
				(edit == AtStart || edit == Replaced && j == len(p.known.words)-1)
			if !changesUnit && !p.known.isInCode(meant) && !isWord(typed) {
				p.cell.link(i, p.known, j, j+1)
				return Mistyped{Word: typed, Letters: max(letters(typed), letters(meant)), Edit: edit}
			}
		}
	}
	return Mistyped{}
}

// editBetween finds one letter that is added, left out or replaced, or two neighbours that are swapped.
func editBetween(short, long []rune) Edit {
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(long) < leastSwapLetters || len(long)-len(short) > 1 || slices.Equal(short, long) {
		return NoEdit
	}
	at := 0
	for at < len(short) && short[at] == long[at] {
		at++
	}
	isAdded := len(short) < len(long)
	switch {
	case !isAdded && isSwap(short[at:], long[at:]):
		return Fumbled
	case len(long) < leastTypoLetters:
		return NoEdit
	case at == len(short) && len(short) < leastTypoLetters: // Paul, Paula and Pauli are three names
		return NoEdit
	case isAdded && !slices.Equal(short[at:], long[at+1:]):
		return NoEdit
	case isAdded && at > 0 && long[at] == long[at-1]:
		return Fumbled
	case !isAdded && !slices.Equal(short[at+1:], long[at+1:]):
		return NoEdit
	case at == 0:
		return AtStart
	case at >= len(long)-2:
		return AtEnd
	case isAdded:
		return Inserted
	}
	return Replaced
}

func isSwap(a, b []rune) bool {
	return len(a) >= 2 && a[0] == b[1] && a[1] == b[0] && slices.Equal(a[2:], b[2:])
}

// isSpelled reports whether a word is made of an alphabet's letters.
// Where a character is a syllable or a word, another character makes another word.
func isSpelled(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		if r <= unicode.MaxASCII {
			return !unicode.IsLetter(r)
		}
		return !unicode.In(r, unicode.L, unicode.M) ||
			unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana)
	})
}

func hasVowel(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return r > unicode.MaxASCII || strings.ContainsRune("aeiouy", r)
	})
}

// isPronounceable tells a word from a code such as XXXXL or HTTPS.
func isPronounceable(word string) bool { return isSpelled(word) && hasVowel(word) }
