package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsInvisible reports whether r takes no room: a zero-width space, a mark of
// direction, a BOM, a soft hyphen, a joiner, a selector, or DOS's end of file.
func IsInvisible(r rune) bool {
	if r < '\u00ad' {
		return r == '\x1a'
	}
	isFormat := unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
	return isFormat || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func takesNoInk(r rune) bool { return unicode.IsSpace(r) || IsInvisible(r) }

func isPlain(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

// TrimEnds takes white space and invisible characters off both ends. A joiner or
// a selector stays if it shapes the character before it, as in an emoji.
func TrimEnds(s string) string {
	if s == "" || isPlain(s[0]) && isPlain(s[len(s)-1]) {
		return s
	}
	s = strings.TrimLeftFunc(s, takesNoInk)
	end := len(strings.TrimRightFunc(s, takesNoInk))
	last, _ := utf8.DecodeLastRuneInString(s[:end])
	for _, r := range s[end:] {
		if !shapes(r, last) {
			break
		}
		end += utf8.RuneLen(r)
	}
	return s[:end]
}

func shapes(r, base rune) bool {
	const firstTag, lastTag = 0xe0020, 0xe007f // which spell a region's flag
	switch {
	case unicode.Is(unicode.Join_Control, r):
		return unicode.In(base, unicode.So, unicode.Sk, unicode.M, unicode.Arabic)
	case unicode.Is(unicode.Variation_Selector, r), r >= firstTag && r <= lastTag:
		return !unicode.Is(unicode.Latin, base)
	}
	return false
}

// HasInvisibleEnd reports whether TrimEnds takes off more than white space.
func HasInvisibleEnd(s string) bool { return len(TrimEnds(s)) != len(strings.TrimSpace(s)) }

// Blank reports whether s has nothing to be seen.
func Blank(s string) bool { return s == "" || !isPlain(s[0]) && TrimEnds(s) == "" }

// HasInvisible reports whether s has a no-break or zero-width space, as text
// from a web page often has, or a control character.
func HasInvisible(s string) bool {
	for _, r := range s {
		if r < ' ' || r == '\u00a0' || r == '\u202f' || r == '\u200b' || r == '\ufeff' {
			return true
		}
	}
	return false
}
