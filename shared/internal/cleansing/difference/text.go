package difference

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dqs/shared/internal/text/fold"
)

// Text is a value that is ready to be compared. The zero Text is ready for Set.
type Text struct {
	plain string
	words []string
	signs string
}

// Of returns a value as a Text.
func Of(value string) *Text { return new(Text).Set(value) }

// Set makes t another value, and uses its memory again.
func (t *Text) Set(value string) *Text {
	t.plain = fold.WithoutAccents(fold.Plain(value))
	t.words = fold.AppendWordsOfPlain(t.words[:0], t.plain)
	t.signs = fold.Signs(t.plain)
	return t
}

// Words returns the words without case, accents or punctuation. They are valid until the next Set.
func (t *Text) Words() []string { return t.words }

func letters(word string) int { return utf8.RuneCountInString(word) }

// followsNumber reports whether a word stands where a unit would.
// A number that a hyphen ties to the word before it, as in Under-18, is a part of a name and has no unit.
func (t *Text) followsNumber(word int) bool {
	if word == 0 || !fold.IsNumber(t.words[word-1]) {
		return false
	}
	isInName := word > 1 && !fold.IsNumber(t.words[word-2]) &&
		strings.Contains(t.plain, t.words[word-2]+"-"+t.words[word-1])
	return !isInName
}

// quantities returns the numbers in order, each with the short word after it, which may be its unit.
func (t *Text) quantities() (found []string) {
	for i, word := range t.words {
		if fold.IsNumber(word) || i > 0 && fold.IsNumber(t.words[i-1]) && letters(word) <= longestUnitSymbol {
			found = append(found, word)
		}
	}
	return found
}

var romanNumeral = regexp.MustCompile(`^m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})$`)

// isMark reports whether a word is a single letter or a Roman numeral.
func isMark(word string) bool {
	return letters(word) == 1 || strings.Trim(word, "mdclxvi") == "" && romanNumeral.MatchString(word)
}

// isWritten reports whether the word stands somewhere in the text between two characters that fit.
func (t *Text) isWritten(word string, fits func(before, after rune) bool) bool {
	for from := 0; ; {
		at := strings.Index(t.plain[from:], word)
		if at < 0 {
			return false
		}
		before, _ := utf8.DecodeLastRuneInString(t.plain[:from+at])
		from += at + len(word)
		after, _ := utf8.DecodeRuneInString(t.plain[from:])
		if !unicode.IsLetter(before) && !unicode.IsLetter(after) && fits(before, after) {
			return true
		}
	}
}

// isInCode reports whether the word touches a digit, as in ABCDE123.
func (t *Text) isInCode(word string) bool {
	return t.isWritten(word, func(before, after rune) bool { return unicode.IsDigit(before) || unicode.IsDigit(after) })
}

func (t *Text) hasPointAfter(word string) bool {
	return t.isWritten(word, func(_, after rune) bool { return after == '.' })
}

// setOffParts counts the commas and brackets, by which a writer shows that words are out of their usual order.
func (t *Text) setOffParts() int { return strings.Count(t.plain, ",") + strings.Count(t.plain, "(") }

func (t *Text) followsSeparator(word string) bool {
	return slices.ContainsFunc([]string{"/", "-", ",", ":", ">", "→"}, func(mark string) bool {
		return strings.Contains(t.plain, mark+word) || strings.Contains(t.plain, mark+" "+word)
	})
}

// doubtfulSign finds what may be a minus or only a careless dash, and a number in brackets that is no year.
var doubtfulSign = regexp.MustCompile(`[\pL\pN]- |(?:^| )-\pL| - \d{1,3}\b|\((?:\d{1,3}|\d{5,}|\d+[.,][\d.,]+)\)`)

func countDoubtfulSigns(plain string) int {
	if !strings.Contains(plain, "(") && !strings.Contains(plain, "- ") && !strings.Contains(" "+plain, " -") {
		return 0
	}
	return len(doubtfulSign.FindAllStringIndex(plain, -1))
}
