package typed

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

var (
	errNotNumber  = errors.New("is not a number")
	errNotInteger = errors.New("is not a whole number")
	errTwoNumbers = problem.Flawf(`%w numbers: %s`, ErrAmbiguous, problem.SetDecimalMark)
	errDigitsLost = errors.New("looks like a long number that a spreadsheet cut short: write out all its digits")

	withPoint = numberPattern(`\.`, `,`)
	withComma = numberPattern(`,`, `\.`)
	// A number with an exponent has no groups, so its one mark is the decimal one.
	scientific = regexp.MustCompile(`^([+\-−]?)(\d*)(?:[.,](\d+))?[eE]([+-]?\d{1,3})$`)
	// signedBehind is how SAP and ledgers write a sign: 12-, 12+ or (12).
	signedBehind = regexp.MustCompile(`^(?:([\d.,].*?) ?([+\-−])|\( ?([\d.,].*?) ?\))$`)
	plain        = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][+-]?\d+)?$`)
)

// numberPattern captures the sign, the whole part, the fraction, and no exponent.
func numberPattern(mark, group string) *regexp.Regexp {
	return regexp.MustCompile(`^([+\-−]?)(\d*|[1-9]\d{0,2}(?:[` + group + ` '’\x{a0}\x{202f}]\d{3})+)(?:` + mark + `(\d+))?()$`)
}

// Respell rewrites a number known to have a decimal point, such as a
// workbook's numeric cell, so that it has only that meaning in the checker's
// notation. It then keeps its meaning as text in a rejects file, too.
func (c *Checker) Respell(number string) string {
	if c.dataType != kb.Decimal && c.dataType != kb.Integer || !plain.MatchString(number) {
		return number
	}
	if c.notation.DecimalMark == kb.Comma {
		return strings.Replace(number, ".", ",", 1)
	}
	if _, err := canonicalNumber(number, c.notation.DecimalMark, false); errors.Is(err, errTwoNumbers) {
		return number + "0"
	}
	return number
}

// IsCanonical reports whether value is a fraction as a decimal domain stores it.
func (c *Checker) IsCanonical(value string) bool {
	if c.dataType != kb.Decimal {
		return false
	}
	number, err := parseNumber(value, withPoint)
	return err == nil && number == value
}

func canonicalNumber(value string, mark kb.DecimalMark, whole bool) (number string, err error) {
	value = signInFront(value)
	switch {
	case strings.ContainsAny(value, "eE"):
		number, err = parseNumber(value, scientific)
	case mark == kb.Point:
		number, err = parseNumber(value, withPoint)
	case mark == kb.Comma:
		number, err = parseNumber(value, withComma)
	default:
		number, err = parseNumber(value, withPoint)
		other, otherErr := parseNumber(value, withComma)
		if errors.Is(err, errNotNumber) {
			number, err = other, otherErr
		} else if err == nil && otherErr == nil && other != number {
			err = errTwoNumbers
		}
	}
	if err == nil && whole && strings.Contains(number, ".") {
		err = errNotInteger
	}
	return number, err
}

func signInFront(value string) string {
	if value == "" || value[len(value)-1] >= '0' && value[len(value)-1] <= '9' {
		return value
	}
	if match := signedBehind.FindStringSubmatch(value); match != nil {
		return cmp.Or(match[2], "-") + match[1] + match[3]
	}
	return value
}

// parseNumber works on digits, not floats, so that none is ever lost.
func parseNumber(value string, pattern *regexp.Regexp) (string, error) {
	match := pattern.FindStringSubmatch(value)
	if match == nil || match[2]+match[3] == "" {
		return "", errNotNumber
	}
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, match[2]+match[3])
	exponent, _ := strconv.Atoi(match[4]) // absent is 0
	point := len(digits) - len(match[3]) + exponent

	const spreadsheetDigits = 12 // from here on Excel saves 4006381333931 as 4.00638E+12
	switch {
	case point > len(digits) && point >= spreadsheetDigits:
		return "", errDigitsLost
	case point > len(digits):
		digits += strings.Repeat("0", point-len(digits))
	case point < 0:
		digits, point = strings.Repeat("0", -point)+digits, 0
	}
	number := cmp.Or(strings.TrimLeft(digits[:point], "0"), "0")
	if fraction := strings.TrimRight(digits[point:], "0"); fraction != "" {
		number += "." + fraction
	}
	if match[1] != "" && match[1] != "+" && number != "0" {
		number = "-" + number
	}
	return number, nil
}
