package compare

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dqs/shared/internal/text/fold"
)

// Referee decides whether two cells clearly disagree. It looks at nothing but the two.
// The zero value is ready, and is for one goroutine.
type Referee struct{ pairing pairing }

// Disagree takes two keys. It forgives a blank, typos in words, initials and abbreviations.
// It does not forgive another number or date, however near, nor a word that only one of them has.
func (r *Referee) Disagree(a, b string) bool {
	if a == b || a == "" || b == "" {
		return false
	}
	a, b = min(a, b), max(a, b) // so that the answer does not depend on their order
	ourKind, theirKind := kindOf(a), kindOf(b)
	switch {
	case ourKind == aDate && theirKind == aDate:
		return !isSameDay(a, b)
	case ourKind == aCode && theirKind == aCode:
		return !isSamePhone(a, b) && joined(a) != joined(b)
	}
	if joined(a) == joined(b) && !strings.ContainsFunc(a, unicode.IsDigit) {
		return false
	}
	p := &r.pairing
	p.ours.set(a, nil)
	p.theirs.set(b, nil)
	p.pairEqual()
	p.pairLoosely()
	ours, theirs := p.ours.leftovers(), p.theirs.leftovers()
	if !ours.hasMark && !theirs.hasMark && p.areLeftoversOneName() {
		return false
	}
	return p.differInMark(ours, theirs) || p.ours.addsMoreThanInitials() || p.theirs.addsMoreThanInitials()
}

// addsMoreThanInitials forgives a middle initial, but not the X of X-Large.
func (s *side) addsMoreThanInitials() bool {
	for i, word := range s.words {
		if s.isFree(i) && (i == 0 || utf8.RuneCountInString(word) > 1 || s.isExact(i)) {
			return true
		}
	}
	return false
}

func joined(key string) string { return strings.ReplaceAll(key, " ", "") }

// areLeftoversOneName knows "Mary Ann" for "Maryann", and "IBM" for "International Business Machines".
func (p *pairing) areLeftoversOneName() bool {
	ours, ourInitials := p.ours.unpaired()
	theirs, theirInitials := p.theirs.unpaired()
	if ours == "" || theirs == "" {
		return false
	}
	return ours == theirs || isTypo(ours, theirs) || ours == theirInitials || theirs == ourInitials
}

// unpaired returns the words that have no partner run together, and the initials of those that are not short.
func (s *side) unpaired() (letters, initials string) {
	for i, word := range s.words {
		if !s.isFree(i) {
			continue
		}
		if letters += word; !s.isShort(i) && !fold.IsNumber(word) {
			_, size := utf8.DecodeRuneInString(word)
			initials += word[:size]
		}
	}
	return letters, initials
}
