package compare

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"dqs/shared/internal/text/fold"
)

// A date's key is yyyy-mm-dd, with 00 for an unknown century.
// It ends in a question mark if the day and the month may be meant the other way round.
const (
	dateLength = len(time.DateOnly)
	doubtMark  = "?"
	noCentury  = "00"
)

const lastDay = 31

// An eight-digit number is taken for a date only in these years.
const firstCompactYear, lastCompactYear = 1800, 2100

func isDateKey(key string) bool {
	return len(strings.TrimSuffix(key, doubtMark)) == dateLength && isDigit(key[0]) && key[4] == '-' && key[7] == '-'
}

// readDate knows 1996-06-11, 19960611, 11/06/1996, 11.6.96, 11 June 1996 and June 11, 1996, also at midnight.
func readDate(plain string) (key string, isDate bool) {
	const shortest, longest = len("1/1/96"), len("september 11, 1996 00:00:00.0000000")
	if len(plain) < shortest || len(plain) > longest ||
		!isDigit(plain[len(plain)-1]) && !strings.HasSuffix(plain, "0z") {
		return "", false
	}
	if at := strings.Index(plain, "00:00"); at > 0 && strings.Trim(plain[at:], "0:.z") == "" {
		plain = plain[:at-1]
	}
	if len(plain) == len("19960611") && strings.Trim(plain, "0123456789") == "" {
		year := numberOf(plain[:4])
		key, isDate = dateKey(year, numberOf(plain[4:6]), numberOf(plain[6:]))
		return key, isDate && year >= firstCompactYear && year <= lastCompactYear
	}
	parts := strings.FieldsFunc(plain, func(r rune) bool { return strings.ContainsRune(" ,./-", r) })
	if len(parts) != 3 || !fold.IsInWord(rune(plain[0])) {
		return "", false
	}
	first, second, third := numberOf(parts[0]), numberOf(parts[1]), numberOf(parts[2])
	switch {
	case len(parts[0]) == len("1996") && first > lastDay:
		return dateKey(first, max(second, monthOf(parts[1])), third)
	case len(parts[2]) != 2 && len(parts[2]) != 4:
		return "", false
	case monthOf(parts[0]) > 0:
		return dateKey(third, monthOf(parts[0]), second)
	case monthOf(parts[1]) > 0:
		return dateKey(third, monthOf(parts[1]), first)
	case strings.ContainsAny(plain, " ,"):
		return "", false
	case second > 12:
		return dateKey(third, first, second)
	}
	if key, isDate = dateKey(third, second, first); first <= 12 && first != second {
		key += doubtMark
	}
	return key, isDate
}

// numberOf returns -1 for anything but a number, such as 4 or 4th.
func numberOf(digits string) int {
	if !isDigit(digits[0]) {
		return -1
	}
	for _, ending := range ordinals {
		digits = strings.TrimSuffix(digits, ending)
	}
	number, err := strconv.Atoi(digits)
	if err != nil {
		return -1
	}
	return number
}

// monthOf knows English names from their first three letters on, and returns -1 for anything else.
func monthOf(word string) int {
	for month := time.January; month <= time.December && len(word) >= 3 && !isDigit(word[0]); month++ {
		if name := month.String(); len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return int(month)
		}
	}
	return -1
}

func dateKey(year, month, day int) (key string, isDate bool) {
	if year < 0 || month < 1 || month > 12 || day < 1 || day > lastDay {
		return "", false
	}
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day), true
}

// date has the digits of yyyymmdd.
type date [8]byte

// datesOf returns two keys' digits. If one has no century, it gets the other's.
func datesOf(a, b string) (one, other date) {
	digits := func(key string) date { return date{key[0], key[1], key[2], key[3], key[5], key[6], key[8], key[9]} }
	one, other = digits(a), digits(b)
	if strings.HasPrefix(a, noCentury) || strings.HasPrefix(b, noCentury) {
		copy(one[:], other[:len(noCentury)])
	}
	return one, other
}

// turned has the day and the month the other way round.
func (d date) turned() date {
	d[4], d[5], d[6], d[7] = d[6], d[7], d[4], d[5]
	return d
}

func isInDoubt(key string) bool { return strings.HasSuffix(key, doubtMark) }

// isSameDay reports whether two keys can be the same date. It tries swapping day and month only if exactly one key is
// ambiguous, since dates written in the same way are assumed to use the same order.
func isSameDay(a, b string) bool {
	one, other := datesOf(a, b)
	return one == other || isInDoubt(a) != isInDoubt(b) && one.turned() == other
}

// isDateTypo reports whether two dates differ in one digit, in two swapped ones, or in the order of day and month.
func isDateTypo(a, b string) bool {
	one, other := datesOf(a, b)
	turned, mayBeTurned := one.turned(), isInDoubt(a) != isInDoubt(b)
	return isOneEdit(one[:], other[:]) || turned == other || mayBeTurned && isOneEdit(turned[:], other[:])
}
