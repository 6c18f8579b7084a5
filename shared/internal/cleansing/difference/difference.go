// Package difference says how a cell differs from a known value that it resembles. The kind of difference decides
// whether the cell may be corrected without review, and supplies the reason for a suggestion.
package difference

import (
	"slices"
	"strings"

	"dqs/shared/internal/text"
)

// Kind is the gravest way in which two texts differ. Kinds are ordered from the most harmless.
type Kind uint8

// The kinds.
const (
	Punctuation  Kind = iota // or accents, or the spaces between words
	Inversion                // a run of words is moved and set off, as in "Smith, John"
	Typo                     // one edit in one word
	WordOrder                // a run of words is moved, and nothing shows that the meaning stays
	Abbreviation             // of a word, or of several to their initials
	Addition                 // one of the two has words that the other lacks
	Replacement              // each has words that the other lacks, or the words are shuffled
	Mark                     // a number, sign, unit, single letter or Roman numeral
)

// IsSpelling reports whether this kind of difference leaves two spellings of the same words.
func (k Kind) IsSpelling() bool { return k <= Typo }

// MayBeHarmless reports whether this kind of difference is harmless in some domains and changes the meaning in others.
func (k Kind) MayBeHarmless() bool { return k > Typo && k <= Addition }

// Difference is what tells a cell from a known value.
type Difference struct {
	Kind Kind
	// Typo describes the mistyped word. It is the zero value if there is none.
	Typo Mistyped
	// IsOneWord says that there is no other word to confirm the likeness.
	IsOneWord bool

	inCell, inKnown []string // the words that are not in the other as they stand
}

// Between compares two texts. isWord reports whether a word of the cell is in use, and so is no typo.
func Between(cell, known *Text, isWord func(string) bool) Difference {
	d := Difference{IsOneWord: len(cell.words) == 1 && len(known.words) == 1}
	sameNumbers := cell.signs == known.signs && slices.Equal(cell.quantities(), known.quantities())
	sameNumbers = sameNumbers && countDoubtfulSigns(cell.plain) == countDoubtfulSigns(known.plain)
	if sameNumbers && spellSame(cell.words, known.words) {
		return d
	}
	p := pairWords(cell, known)
	d.inCell, d.inKnown = p.cell.unpaired(), p.known.unpaired()
	if !sameNumbers || !slices.Equal(p.cell.marks(), p.known.marks()) {
		d.Kind = Mark
		return d
	}
	if d.Typo = p.pairTypo(isWord); d.Typo.Edit != NoEdit {
		d.Kind = Typo
	}
	if p.pairAbbreviations() {
		d.Kind = Abbreviation
	}
	d.Kind = max(d.Kind, p.kindOfLeftovers(), p.kindOfOrder())
	return d
}

// spellSame reports whether the two are the same letters, wherever the words end.
func spellSame(a, b []string) bool { return strings.Join(a, "") == strings.Join(b, "") }

// String says what differs, as a cell's reason.
func (d Difference) String() string {
	inCell, inKnown := text.Quote(strings.Join(d.inCell, " ")), text.Quote(strings.Join(d.inKnown, " "))
	switch {
	case d.Kind == Punctuation:
		return "differs from the known value only in punctuation, accents or spaces"
	case len(d.inCell) > 0 && len(d.inKnown) > 0:
		return "has " + inCell + " where the known value has " + inKnown + remarks[d.Kind]
	case len(d.inCell) > 0:
		return "has " + inCell + ", which the known value lacks"
	case len(d.inKnown) > 0:
		return "lacks the known value's " + inKnown
	case d.Kind == Mark:
		return "has other signs than the known value, or its numbers, units or letters in another order"
	}
	return "has the known value's words in another order"
}

var remarks = map[Kind]string{
	Typo:         ", which looks like a typo",
	Abbreviation: ", which looks like an abbreviation",
}
