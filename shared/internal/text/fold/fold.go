// Package fold takes out of a text the differences that do not count. What it
// makes is never stored, and so may change from release to release.
package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"dqs/shared/internal/text"
)

// Plain takes out what never counts: case, invisible characters, and the kinds of
// space, quote, dash, width and i.
func Plain(value string) string {
	if IsPlain(value) {
		return text.Key(value)
	}
	// Composed again, since half-width kana have their marks apart.
	value = norm.NFC.String(width.Fold.String(strings.Map(plainRune, value)))
	return text.Key(SingleSpaced(strings.TrimSpace(strings.ReplaceAll(value, "i\u0307", "i"))))
}

// IsPlain is a quick way to see that Plain would take out nothing but case.
func IsPlain(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' || s[i] == ' ' && i > 0 && s[i-1] == ' ' {
			return false
		}
	}
	return true
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func plainRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf && r != '\x1a':
		return r
	case text.IsInvisible(r):
		return -1
	case r == 'İ', r == 'ı':
		return 'i'
	case strings.ContainsRune("‘’‚‛′ʼ´", r):
		return '\''
	case strings.ContainsRune("“”„‟″", r):
		return '"'
	case unicode.Is(unicode.Dash, r):
		return '-'
	}
	return r
}

// SingleSpaced turns each run of white space into one space.
func SingleSpaced(s string) string {
	if IsPlain(s) {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// unaccented has the letters whose stroke or ligature Unicode does not take apart.
var unaccented = strings.NewReplacer(
	"ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ŧ", "t", "ß", "ss", "æ", "ae", "œ", "oe")

// WithoutAccents removes the accents from a Plain text. It keeps the marks that are a script's
// vowels or change its sounds.
func WithoutAccents(plain string) string {
	if isASCII(plain) {
		return plain
	}
	const firstAccent, lastAccent = 0x300, 0x36f
	bare := strings.Map(func(r rune) rune {
		if r >= firstAccent && r <= lastAccent {
			return -1
		}
		return r
	}, norm.NFD.String(plain))
	return norm.NFC.String(unaccented.Replace(bare))
}

// IsInWord reports whether r is a part of a word or a number.
func IsInWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M)
}
