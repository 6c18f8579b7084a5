// Package placeholder recognizes what people and systems write when they have no value. docs/cleansing.md and
// docs/matching.md print these lists, so keep them in step.
package placeholder

import (
	"slices"
	"strings"
	"unicode"

	"dqs/shared/internal/text/fold"
)

// words are written without case, spaces or punctuation.
var words = map[string]bool{
	"na": true, "nan": true, "nil": true, "none": true, "null": true, "blank": true, "empty": true, "missing": true,
	"unknown": true, "unk": true, "undefined": true, "unspecified": true, "tbd": true, "tba": true, "tbc": true,
	"notapplicable": true, "notavailable": true, "notgiven": true, "notknown": true, "notprovided": true,
	"notspecified": true, "dqsnull": true,
}

// longestWord allows for the spaces and brackets around the longest of the words.
const longestWord = 24

// IsWord reports whether a cell says in words that it has no value, as N/A and (unknown) do.
func IsWord(cell string) bool {
	if len(cell) > longestWord {
		return false
	}
	var letters [longestWord]byte
	bare := letters[:0]
	for _, r := range strings.TrimSpace(cell) {
		switch {
		case r >= 'a' && r <= 'z', r >= 'A' && r <= 'Z':
			bare = append(bare, byte(unicode.ToLower(r)))
		case fold.IsInWord(r), r == '+':
			return false
		}
	}
	return words[string(bare)]
}

// defaultDates are what databases, spreadsheets and programs put in a date that has no value.
var defaultDates = []string{
	"0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01", "9999-12-31",
}

// IsDate reports whether a date, written as yyyy-mm-dd, is some system's default.
func IsDate(date string) bool { return slices.Contains(defaultDates, date) }

// IsRepeatedDigit reports whether a cell repeats one digit, as 00000 and 999-999-9999 do. Shorter runs do not count,
// since they are house numbers and amounts.
func IsRepeatedDigit(cell string) bool {
	const leastDigits = 5
	at := strings.IndexAny(cell, "0123456789")
	return at >= 0 && strings.Trim(cell, cell[at:at+1]+" ()+-./") == "" &&
		strings.Count(cell, cell[at:at+1]) >= leastDigits
}

// mailboxes are the names that people give an address which does not exist, besides the words.
var mailboxes = []string{"no", "noemail", "nomail", "noreply", "donotreply", "nobody", "dummy", "test", "email"}

// IsAddress reports whether a cell is a dummy e-mail address, at any domain.
func IsAddress(cell string) bool {
	mailbox, _, isAddress := strings.Cut(cell, "@")
	if !isAddress || len(mailbox) > longestWord {
		return false
	}
	bare := strings.ToLower(strings.Join(strings.FieldsFunc(mailbox, func(r rune) bool { return !fold.IsInWord(r) }),
		""))
	return words[bare] || slices.Contains(mailboxes, bare)
}
