package fold

import (
	"slices"
	"strings"
	"unicode"

	"dqs/shared/kb"
)

// Ignored says which differences do not count in a domain.
type Ignored struct{ Accents, Punctuation, Spaces, WordOrder bool }

// IgnoredBy returns what a definition ignores.
func IgnoredBy(d kb.Definition) Ignored {
	return Ignored{
		Accents:     slices.Contains(d.Ignore, kb.Accents),
		Punctuation: slices.Contains(d.Ignore, kb.Punctuation),
		Spaces:      slices.Contains(d.Ignore, kb.Spaces),
		WordOrder:   slices.Contains(d.Ignore, kb.WordOrder),
	}
}

// AppendKeys appends what is left of a value. Two values fit if they share a key.
// There can be several, since a dash may stand for a space or for nothing.
func (i Ignored) AppendKeys(keys []string, value string) []string {
	plain := Plain(value)
	if i.Accents {
		plain = WithoutAccents(plain)
	}
	readings := []string{plain}
	if i.Punctuation && strings.ContainsFunc(plain, unicode.IsPunct) {
		readings = []string{
			withoutPunctuation(plain, func(rune) bool { return false }),
			withoutPunctuation(plain, func(rune) bool { return true }),
			withoutPunctuation(plain, func(r rune) bool { return r != '.' && r != '\'' }),
		}
	}
	start := len(keys)
	add := func(words []string) {
		if key := i.join(words); key != "" && !slices.Contains(keys[start:], key) {
			keys = append(keys, key)
		}
	}
	for _, reading := range readings {
		words := strings.Fields(reading)
		if !i.WordOrder || i.Spaces {
			add(words)
		}
		if i.WordOrder {
			add(sorted(words))
		}
	}
	return keys
}

// withoutPunctuation keeps the marks that are signs, or belong to a number.
func withoutPunctuation(plain string, separates func(rune) bool) string {
	var left strings.Builder
	s := runes(plain)
	for i, r := range s {
		switch {
		case !unicode.IsPunct(r) || s.isMeant(i):
			left.WriteRune(r)
		case separates(r) || unicode.IsDigit(s.at(i-1)) && unicode.IsPunct(s.at(i+1)):
			left.WriteByte(' ')
		}
	}
	return left.String()
}

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// sorted puts the words with digits last, in the order that they had.
func sorted(words []string) []string {
	slices.SortStableFunc(words, func(a, b string) int {
		switch {
		case hasDigit(a) && hasDigit(b):
			return 0
		case hasDigit(a):
			return 1
		case hasDigit(b):
			return -1
		}
		return strings.Compare(a, b)
	})
	return words
}

// join joins the words, and always keeps a space between two numbers so that they do not merge.
func (i Ignored) join(words []string) string {
	if !i.Spaces {
		return strings.Join(words, " ")
	}
	var joined strings.Builder
	endsInDigit := false
	for _, word := range words {
		if endsInDigit && IsNumber(word) {
			joined.WriteByte(' ')
		}
		joined.WriteString(word)
		endsInDigit = strings.TrimRightFunc(word, unicode.IsDigit) != word
	}
	return joined.String()
}
