package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendWords appends a value's words and numbers, as loosely as people compare
// them: with no case, accents or punctuation.
func AppendWords(words []string, value string) []string {
	rest := WithoutAccents(Plain(value))
	if strings.IndexByte(rest, '\'') >= 0 {
		rest = strings.ReplaceAll(rest, "'", "")
	}
	for {
		start := strings.IndexFunc(rest, IsInWord)
		if start < 0 {
			return words
		}
		var word string
		if rest = rest[start:]; IsNumber(rest) {
			word, rest = cutNumber(rest)
		} else {
			word, rest = cutLetters(rest)
		}
		words = append(words, word)
	}
}

// IsNumber reports whether a word starts with a digit.
func IsNumber(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsDigit(first)
}

func cutWhile(s string, holds func(rune) bool) (taken, rest string) {
	for at, r := range s {
		if !holds(r) {
			return s[:at], s[at:]
		}
	}
	return s, ""
}

func isLetter(r rune) bool { return IsInWord(r) && !unicode.IsDigit(r) }

// cutLetters takes u.s.a. for one word.
func cutLetters(s string) (word, rest string) {
	word, rest = cutWhile(s, isLetter)
	for last := word; utf8.RuneCountInString(last) == 1 && strings.HasPrefix(rest, "."); {
		next, after := cutWhile(rest[1:], isLetter)
		if utf8.RuneCountInString(next) != 1 {
			break
		}
		word, rest, last = word+next, after, next
	}
	return word, rest
}

// cutNumber takes 1,000 for 1000, and 1.5 for one number.
func cutNumber(s string) (number, rest string) {
	const group = 3
	number, rest = cutWhile(s, unicode.IsDigit)
	for rest != "" && (rest[0] == ',' || rest[0] == '.') && IsNumber(rest[1:]) {
		digits, after := cutWhile(rest[1:], unicode.IsDigit)
		if rest[0] == '.' || len(digits) != group {
			number += "."
		}
		number, rest = number+digits, after
	}
	return number, rest
}
