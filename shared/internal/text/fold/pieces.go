package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// piece is a word, or a single character that is neither part of a word nor a space.
type piece struct {
	start, end int
	isWord     bool
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

// piecesOf keeps John's and 1.5 whole.
func piecesOf(s string) (pieces []piece) {
	var before rune
	for at, r := range s {
		end := at + utf8.RuneLen(r)
		after, _ := utf8.DecodeRuneInString(s[min(end, len(s)):])
		isInName := isApostrophe(r) && unicode.IsLetter(before) && unicode.IsLetter(after)
		isInNumber := (r == '.' || r == ',') && unicode.IsDigit(before) && unicode.IsDigit(after)
		isWord := IsInWord(r) || isInName || isInNumber
		switch last := len(pieces) - 1; {
		case unicode.IsSpace(r) || r == utf8.RuneError:
		case isWord && last >= 0 && pieces[last].isWord && pieces[last].end == at:
			pieces[last].end = end
		default:
			pieces = append(pieces, piece{at, end, isWord})
		}
		before = r
	}
	return pieces
}

// holdsTogether reports whether a mark joins two words into one, as in U.S., N/A, S-Class and R&D.
func holdsTogether(r rune) bool {
	return isApostrophe(r) || strings.ContainsRune("./&_@", r) || plainRune(r) == '-'
}

// standsAlone reports whether a part of a text is no part of a longer word.
func standsAlone(s string, start, end int) bool {
	before, size := utf8.DecodeLastRuneInString(s[:start])
	twoBefore, _ := utf8.DecodeLastRuneInString(s[:start-size])
	after, size := utf8.DecodeRuneInString(s[end:])
	beyond := s[end+size:]
	isOneLetter := utf8.RuneCountInString(s[start:end]) == 1
	switch {
	case IsInWord(before), IsInWord(after), holdsTogether(before) && IsInWord(twoBefore):
		return false
	case isOneLetter && (isApostrophe(before) || isApostrophe(after)): // as in Rock 'n' Roll
		return false
	case after == '.' && !isOneLetter && isCapitalized(beyond): // St.Louis only lacks a space
		return true
	}
	return !holdsTogether(after) || !startsWord(beyond)
}

func isCapitalized(s string) bool {
	first, size := utf8.DecodeRuneInString(s)
	second, _ := utf8.DecodeRuneInString(s[size:])
	return unicode.IsUpper(first) && unicode.IsLower(second)
}
