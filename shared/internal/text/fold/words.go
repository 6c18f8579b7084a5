package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendWords appends a value's words and numbers, as loosely as people compare
// them: with no case, accents or punctuation, but with the signs of -5, A+ and C#.
func AppendWords(words []string, value string) []string {
	return AppendWordsOfPlain(words, WithoutAccents(Plain(value)))
}

// AppendWordsOfPlain is AppendWords for a Plain text that has no accents.
func AppendWordsOfPlain(words []string, plain string) []string {
	rest := plain
	if strings.IndexByte(rest, '\'') >= 0 {
		rest = strings.ReplaceAll(rest, "'", "")
	}
	for isFirst := true; ; isFirst = false {
		start := strings.IndexFunc(rest, IsInWord)
		if start < 0 {
			return words
		}
		var word string
		before := rest[:start]
		if rest = rest[start:]; IsNumber(rest) {
			word, rest = cutNumber(rest)
			if isNegative := before == "-" && isFirst || strings.HasSuffix(before, " -"); isNegative {
				word = "-" + word
			}
		} else {
			word, rest = cutLetters(rest)
		}
		words = append(words, word+signAfter(word, rest))
	}
}

// signAfter returns the sign that follows a word. A dash counts as a sign only after a word as
// short as a grade or a blood group.
func signAfter(word, rest string) string {
	if rest == "" || rest[0] == ' ' {
		return ""
	}
	after := strings.TrimLeft(rest, "+#")
	if len(word) <= 2 && (rest == "-" || strings.HasPrefix(rest, "- ")) && !IsNumber(word) {
		return "-"
	}
	if startsWord(after) {
		return ""
	}
	return rest[:len(rest)-len(after)]
}

// IsNumber reports whether a word starts with a digit, or with a minus sign and a digit.
func IsNumber(word string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(word, "-"))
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

// cutNumber cuts the leading number off s. It reads 1,000 as 1000, and 1.5 as one number.
func cutNumber(s string) (number, rest string) {
	const group = 3
	number, rest = cutWhile(s, unicode.IsDigit)
	for rest != "" && (rest[0] == ',' || rest[0] == '.') && IsNumber(rest[1:]) && rest[1] != '-' {
		digits, after := cutWhile(rest[1:], unicode.IsDigit)
		if rest[0] == '.' || len(digits) != group {
			number += "."
		}
		number, rest = number+digits, after
	}
	return number, rest
}
