package similar

import (
	"math/bits"
	"regexp"

	"dqs/shared/internal/text/fold"
)

// term is one of a value's words.
type term struct {
	runes   []rune
	letters uint64  // a bit for each rune, which rules most pairs out
	weight  float32 // how much it tells about a value
	kind    kind
	known   bool // the list shows it to be a word, and so no slip
}

type kind uint8

const (
	letters kind = iota
	number
	roman
)

var romanNumeral = regexp.MustCompile(`^x{0,3}(ix|iv|v?i{0,3})$`)

func newTerm(text string) term {
	t := term{runes: []rune(text)}
	for _, r := range t.runes {
		t.letters |= 1 << (r % 64)
	}
	const romanLetters = 1<<('i'%64) | 1<<('v'%64) | 1<<('x'%64)
	if fold.IsNumber(text) {
		t.kind = number
	} else if t.letters&^romanLetters == 0 && romanNumeral.MatchString(text) {
		t.kind = roman
	}
	return t
}

// likeness scores two words that are not equal. isSlip says that one is a typo for the other, which
// is enough to link two values.
func likeness(a, b *term) (like float32, isSlip bool) {
	if a.kind != letters || b.kind != letters {
		return 0, false
	}
	short, long := a.runes, b.runes
	if len(short) > len(long) {
		short, long = long, short
	}
	common, gap := commonStart(short, long), len(long)-len(short)
	switch isStart := common == len(short); {
	case isStart && len(short) == 1:
		return asInitial, false
	case isStart && len(short) >= 3 && len(long) <= 5: // Paul, Paula and Pauli are three names
		return 0, false
	case isStart && gap > 1:
		return asShortened, false
	}
	areKnown := a.known && b.known
	most := forgiven(a, b, len(long), areKnown)
	if gap <= most && bits.OnesCount64(a.letters^b.letters) <= 2*most {
		if edits := Edits(short, long, most); edits <= most {
			like = 1 - float32(edits)/float32(len(long))
			if areKnown {
				return like * betweenKnown, false
			}
			return like, edits <= max(1, maxEdits(len(long))) && (common > 0 || edits == 1)
		}
	}
	const stem = 5
	if sameStem := common >= stem && common*10 >= len(short)*7; sameStem || common > 0 && isContraction(short, long) {
		return asShortened, false
	}
	return 0, false
}

// forgiven returns the most edits allowed between two words. length is that of the longer word.
func forgiven(a, b *term, length int, areKnown bool) int {
	switch {
	case length == 3 && a.letters == b.letters:
		return 1
	case length <= 3:
		return 0
	case areKnown:
		return length / 4
	}
	return length * 3 / 8
}

// isContraction knows St for Saint, and Blvd for Boulevard.
func isContraction(short, long []rune) bool {
	const longest = 4
	if len(short) > longest || len(long) < len(short)+2 || short[len(short)-1] != long[len(long)-1] {
		return false
	}
	for _, r := range long {
		if len(short) > 0 && short[0] == r {
			short = short[1:]
		}
	}
	return len(short) == 0
}
