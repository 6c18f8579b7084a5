package fold

import (
	"strings"
	"unicode"
)

// runes is a Plain text in which a character's neighbours can be asked for without a check of the bounds.
type runes []rune

// at returns a space for a place outside the text.
func (s runes) at(i int) rune {
	if i < 0 || i >= len(s) {
		return ' '
	}
	return s[i]
}

// isMeant reports whether a punctuation mark is a part of what the text says, as in 1.5, -3, 5%, 12", B- and C#.
func (s runes) isMeant(i int) bool {
	r, before, after := s[i], s.at(i-1), s.at(i+1)
	switch {
	case r == '%' || r == '‰':
		return true
	case unicode.IsDigit(after):
		return unicode.IsDigit(before) || !IsInWord(before) && strings.ContainsRune("-.,", r) ||
			r == '(' && i == 0 && s.isDebit() || r == '#' && unicode.IsLetter(before)
	case r == '#':
		return unicode.IsLetter(before)
	case r == '*':
		return s.endsGrade(i)
	case r == '-':
		isLast := i == len(s)-1 && i > 0 && !unicode.IsPunct(before)
		return isLast || s.endsGrade(i) || unicode.IsDigit(before) && after == ' '
	case r == '\'' || r == '"':
		isQuoted := s[0] == '"' || s[0] == '\''
		return unicode.IsDigit(before) && !unicode.IsLetter(after) && !isQuoted
	}
	return r == '(' && i == 0 && s.isDebit()
}

// endsGrade reports whether a mark ends a word of up to three characters, as a grade, a rating or a blood group is.
func (s runes) endsGrade(i int) bool {
	isShort := IsInWord(s.at(i-1)) && (!IsInWord(s.at(i-2)) || !IsInWord(s.at(i-3)) || !IsInWord(s.at(i-4)))
	return isShort && !IsInWord(s.at(i+1)) && s.at(i+1) != s[i]
}

// isDebit reports whether the text is a number in parentheses, such as (100), which is how accountants write -100.
func (s runes) isDebit() bool {
	return s[0] == '(' && strings.Trim(string(s[1:]), "0123456789.,") == ")"
}

// Signs returns the symbols of a Plain text in order, with a 0 for each number among them.
// So <5 and >5 differ in their signs, as do $5 and €5, and 1/2 and 1-2.
func Signs(plain string) string {
	if !strings.ContainsFunc(plain, func(r rune) bool { return r != ' ' && !unicode.IsLetter(r) }) {
		return ""
	}
	var signs strings.Builder
	s, isInNumber := runes(plain), false
	for i, r := range s {
		continuesNumber := isInNumber && (r == '.' || r == ',') && unicode.IsDigit(s.at(i+1))
		switch {
		case continuesNumber, isInNumber && unicode.IsDigit(r):
		case unicode.IsDigit(r):
			signs.WriteByte('0')
		case unicode.IsPunct(r) && s.isMeant(i), isSymbol(r):
			signs.WriteRune(r)
		}
		isInNumber = continuesNumber || unicode.IsDigit(r)
	}
	return signs.String()
}

// isSymbol takes in fractions and raised digits. It leaves out stray accents and the marks of a trade name.
func isSymbol(r rune) bool {
	return unicode.In(r, unicode.Sm, unicode.Sc, unicode.So, unicode.No, unicode.Nl) && !strings.ContainsRune("®™©", r)
}
