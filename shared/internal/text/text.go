// Package text decides what a value is and when two are the same, and holds
// millions of them compactly.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxUnits is the longest value in UTF-16 units. It keeps SQL Server's
// clustered key under 900 bytes.
const MaxUnits = 400

// MaxRowBytes is the longest row of a file, and so the longest that cleansing may make a cell.
const MaxRowBytes = 1 << 20

// Null is the leading value that stands for no value. It is the name that Data Quality Services has for that.
const Null = "DQS_NULL"

// IsNull reports whether a value is Null, in any case.
func IsNull(value string) bool { return len(value) == len(Null) && strings.EqualFold(value, Null) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Normalize trims white space and composes to NFC. A line break inside becomes
// LF, so that a value does not depend on the system that saved the file.
func Normalize(s string) string {
	s = strings.TrimSpace(s)
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf || s[i] == '\r' {
			return norm.NFC.String(lineEnds.Replace(s))
		}
	}
	return s
}

// Clean is Normalize for a cell, whose ends may also be invisible. Names and
// stored values can have such ends, so Normalize must keep them.
func Clean(cell string) string { return Normalize(TrimEnds(cell)) }

// Units returns the length of s in UTF-16 units.
func Units(s string) int {
	units := 0
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}

// Check says why a normalized value cannot be stored, or returns nil.
func Check(value string) error {
	if strings.IndexByte(value, 0) >= 0 {
		return fmt.Errorf("%s holds a NUL character: remove it", Quote(value))
	}
	if len(value) > MaxUnits && Units(value) > MaxUnits {
		return fmt.Errorf("%s is %d UTF-16 units long: shorten it to %d", Quote(value), Units(value), MaxUnits)
	}
	return nil
}

// Key returns the text that two values share exactly when strings.EqualFold
// holds for them. Keys are stored, so the mapping must never change.
func Key(value string) string {
	var buffer [64]byte
	key := AppendKey(buffer[:0], value)
	if string(key) == value {
		return value
	}
	return string(key)
}

// AppendKey appends the Key of value to dst.
func AppendKey(dst []byte, value string) []byte {
	start := len(dst)
	dst = append(dst, value...)
	for i, c := range dst[start:] {
		if c >= utf8.RuneSelf {
			dst = dst[:start+i]
			for _, r := range value[i:] {
				dst = utf8.AppendRune(dst, fold(r))
			}
			break
		}
		if c-'A' < 26 {
			dst[start+i] = c + 'a' - 'A'
		}
	}
	return dst
}

// fold picks one rune for all of r's case variants: the lower case of the
// smallest. İ stays, since it lowers to i without being equal to it.
func fold(r rune) rune {
	if r < utf8.RuneSelf {
		return unicode.ToLower(r)
	}
	if unicode.SimpleFold(r) == r {
		return r
	}
	smallest := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		smallest = min(smallest, other)
	}
	return unicode.ToLower(smallest)
}

// Quote puts users' text into a message: quoted, with control characters
// escaped, and cut short if it is long.
func Quote(s string) string {
	const most = 80
	plain := len(s) <= most
	for i := 0; plain && i < len(s); i++ {
		plain = s[i] >= ' ' && s[i] <= '~' && s[i] != '"' && s[i] != '\\'
	}
	switch {
	case plain:
		return `"` + s + `"`
	case utf8.RuneCountInString(s) > most:
		return fmt.Sprintf("%.*q…", most, s)
	default:
		return strconv.Quote(s)
	}
}

// List quotes the first few items for a message, and counts the rest.
func List(items []string) string {
	const most = 12
	quoted := make([]string, min(len(items), most))
	for i := range quoted {
		quoted[i] = Quote(items[i])
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(items)-most)
	}
	return strings.Join(quoted, ", ")
}

// Count returns "1 row was" or "2 rows were", given both wordings.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
