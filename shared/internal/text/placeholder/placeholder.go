// Package placeholder knows what people and systems write where they have no value.
// docs/cleansing.md prints this list, so keep the two in step.
package placeholder

import (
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
