// Package compare says how far two cells agree, for matching. It knows how people write
// words, numbers and dates, and leaves it to others to say what an agreement is worth.
package compare

import (
	"html"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"dqs/shared/internal/text/fold"
)

// Key returns a cell in the form in which it is compared, which is empty for a blank.
// That is a date, the digits of a long number, or else its words with spaces between and its signs last.
func Key(cell string) string {
	if strings.Contains(cell, ";") { // as in AT&amp;T
		cell = html.UnescapeString(cell)
	}
	plain := strings.TrimSpace(fold.WithoutAccents(fold.Plain(cell)))
	if date, isDate := readDate(plain); isDate {
		return date
	}
	if digits, isLong := readLongNumber(plain); isLong {
		return digits
	}
	var buffer [16]string
	found := fold.AppendWordsOfPlain(buffer[:0], plain)
	words, before := found[:0], ""
	for i, word := range found {
		word = strings.TrimRight(word, "+#-") // these are among the signs
		if i > 0 && suffixes[word] != "" {
			word = suffixes[word]
		}
		endsOrdinal := fold.IsNumber(before) && slices.Contains(ordinals, word) && strings.Contains(plain, before+word)
		isAmpersand := word == "and" && i > 0 // which is left out as punctuation where it is written &
		if before = word; !endsOrdinal && !isAmpersand {
			words = append(words, word)
		}
	}
	if signs := signsOf(plain); signs != "" {
		words = append(words, signs)
	}
	return strings.Join(words, " ")
}

var ordinals = []string{"st", "nd", "rd", "th"}

// suffixes tell generations and editions apart. Each spelling leads to one form.
var suffixes = map[string]string{
	"jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "senior": "sr",
	"ii": "ii", "iii": "iii", "iv": "iv", "vi": "vi", "vii": "vii", "viii": "viii", "ix": "ix",
}

// signsOf leaves out the punctuation between two numbers, which is layout in 723-725.
func signsOf(plain string) string {
	if strings.TrimLeft(plain, "abcdefghijklmnopqrstuvwxyz 0123456789") == "" {
		return ""
	}
	all := []rune(fold.Signs(plain))
	var signs []rune
	for i, r := range all {
		isBetween := i > 0 && i < len(all)-1 && all[i-1] == '0' && all[i+1] == '0' && unicode.IsPunct(r) && r != '%'
		if r != '0' && r != '|' && !isBetween && !fold.IsInWord(r) {
			signs = append(signs, r)
		}
	}
	return string(signs)
}

// readLongNumber takes the layout out of a phone number or the like. A plus at its start stays.
func readLongNumber(plain string) (digits string, isLong bool) {
	if len(plain) < leastPhoneDigits || !isDigit(plain[len(plain)-1]) ||
		strings.Trim(plain[1:], "0123456789 ()-./") != "" {
		return "", false
	}
	if first := plain[0]; !isDigit(first) && first != '(' && first != '+' || strings.Count(plain, ".") == 1 {
		return "", false
	}
	if strings.Count(plain, ".") > 0 {
		if _, err := netip.ParseAddr(plain); err == nil {
			return "", false
		}
	}
	digits = strings.Map(func(r rune) rune {
		if r == '+' || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, plain)
	return digits, len(digits) >= leastPhoneDigits
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// isSamePhone reports whether one key is the other with a country code in place of its leading zero.
func isSamePhone(a, b string) bool { return isInternationalFor(a, b) || isInternationalFor(b, a) }

func isInternationalFor(international, other string) bool {
	digits, hasPlus := strings.CutPrefix(international, "+")
	switch {
	case hasPlus && (other == "00"+digits || other == digits):
		return len(digits) >= leastPhoneDigits
	case strings.HasPrefix(other, "00"): // which may as well be a number that is padded with zeros
		return false
	case !hasPlus && !strings.HasPrefix(digits, "00"):
		return false
	}
	national := strings.TrimPrefix(other, "0")
	code, endsSo := strings.CutSuffix(strings.TrimPrefix(digits, "00"), national)
	code = strings.TrimSuffix(code, "0") // as in +44 (0)20
	hasCode := code != "" && code[0] != '0' && len(code) <= longestCountryCode
	return endsSo && hasCode && len(national) >= leastPhoneDigits
}

// kind is what a key holds.
type kind uint8

const (
	aText   kind = iota
	aNumber      // that is too short to be a code, or has a fraction or a sign
	aCode        // digits, perhaps with letters in ones and twos, as in a phone number or a postcode
	aDate
)

func kindOf(key string) kind {
	if isDateKey(key) {
		return aDate
	}
	words, length, numbers := 0, 0, 0
	for word := range strings.SplitSeq(strings.TrimPrefix(key, "+"), " ") {
		words, length = words+1, length+len(word)
		switch isNumber := fold.IsNumber(word); {
		case isNumber && strings.ContainsAny(word, ".-") && len(word) == len(key):
			return aNumber
		case isNumber && !strings.ContainsAny(word, ".-"):
			numbers++
		case len(word) > longestShortWord || isSign(word):
			return aText
		}
	}
	switch isQuantity := words == 2 && numbers == 1 && fold.IsNumber(key); {
	case numbers == 0 || isQuantity:
		return aText
	case length >= leastCodeLength:
		return aCode
	case words == 1:
		return aNumber
	}
	return aText
}

// spelling returns a key's letters and digits with nothing between them, and one byte for each.
// Beyond ASCII some characters share a byte, which only makes them look a little more alike.
func spelling(key string, of kind) string {
	spelled := make([]byte, 0, len(key))
	for _, r := range key {
		switch {
		case r == ' ', of == aDate && !unicode.IsDigit(r):
		case r < unicode.MaxASCII:
			spelled = append(spelled, byte(r))
		default:
			spelled = append(spelled, byte(0x80+r%0x7f))
		}
	}
	return string(spelled)
}

// isPhone reports whether a key looks like a phone number in full, with a country code or a single leading zero.
func isPhone(key string) bool {
	const shortest, longest = 10, 16
	hasPrefix := strings.HasPrefix(key, "+") || strings.HasPrefix(key, "0") && !strings.HasPrefix(key, "00")
	return hasPrefix && len(key) >= shortest && len(key) <= longest && strings.Trim(key[1:], "0123456789") == ""
}
