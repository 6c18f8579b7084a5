package fold

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

var (
	// titleWord takes in the apostrophes and points inside a word, as in O'Neill and U.S.
	titleWord = regexp.MustCompile(`[\pL\pM\pN]+(?:['’.][\pL\pM\pN]+)*`)
	ordinal   = regexp.MustCompile(`^(?i)\d+(st|nd|rd|th)$`)
	// smallRoman goes up to 39. Higher numerals are rare in names, and many are words too, such as Li and Mix.
	smallRoman = regexp.MustCompile(`^x{0,3}(ix|iv|v?i{0,3})$`)
	// secondCapital finds the start of a name that has another capital after it: O'Neill, d'Angelo and McAllister.
	secondCapital = regexp.MustCompile(`^(\pL['’]|mc)(\pL{3}.*)$`)
)

// Titler writes names in title case. It is for one goroutine.
type Titler struct{ lower cases.Caser }

// NewTitler returns a Titler that works for any language.
func NewTitler() Titler { return Titler{cases.Lower(language.Und)} }

// Title leaves alone a word that has both cases, since its writer knew best, and a code such as 4B or 500mg.
func (t Titler) Title(value string) string {
	isFirst := true
	return titleWord.ReplaceAllStringFunc(value, func(word string) string {
		defer func() { isFirst = false }()
		// Unicode's own rule would lower İ to an i with a second dot.
		lower := t.lower.String(strings.ReplaceAll(word, "İ", "i"))
		switch {
		case ordinal.MatchString(word):
			return lower
		case strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower), hasDigit(word):
			return word
		case !isFirst && smallRoman.MatchString(lower), isInitials(lower):
			return strings.ToUpper(word)
		}
		if parts := secondCapital.FindStringSubmatch(lower); parts != nil {
			lower = parts[1] + capital(parts[2], parts[2])
		}
		return capital(word, lower)
	})
}

// capital returns lower with the first letter of written, as a capital.
func capital(written, lower string) string {
	first, _ := utf8.DecodeRuneInString(written)
	_, size := utf8.DecodeRuneInString(lower)
	return string(unicode.ToTitle(first)) + lower[size:]
}

// isInitials recognizes initials such as u.s.a, but not example.com.
func isInitials(word string) bool {
	return utf8.RuneCountInString(word) == 2*strings.Count(word, ".")+1
}
