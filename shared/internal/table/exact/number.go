package exact

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"dqs/shared/internal/table"
)

var (
	errNoNumber   = errors.New("is not a number such as -1234.5")
	errOutOfRange = errors.New("is out of range")
	errRounded    = errors.New("would be rounded")
	// A postcode or a phone number must not silently become another.
	errLeadingMark = errors.New("would lose the zero or the plus sign that it starts with")
)

// number is digits times ten to the exponent. The digits neither start nor end with a zero, so zero has none.
type number struct {
	isNegative bool
	digits     string
	exponent   int
}

func parseNumber(cell string) (n number, err error) {
	mantissa, isNegative := strings.CutPrefix(strings.TrimSpace(cell), "-")
	mantissa, hasPlus := strings.CutPrefix(mantissa, "+")
	if at := strings.IndexAny(mantissa, "eE"); at >= 0 {
		exponent, err := strconv.ParseInt(mantissa[at+1:], 10, 16)
		if err != nil {
			return n, errNoNumber
		}
		mantissa, n.exponent = mantissa[:at], int(exponent)
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := whole + fraction
	switch {
	case digits == "" || strings.Trim(digits, "0123456789") != "":
		return n, errNoNumber
	case hasPlus || len(whole) > 1 && whole[0] == '0':
		return n, errLeadingMark
	}
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return number{}, nil
	}
	n.exponent += len(digits) - len(significant) - len(fraction)
	n.isNegative, n.digits = isNegative, strings.TrimLeft(significant, "0")
	return n, nil
}

// unscaled writes the number times ten to the scale, if that is whole and has no more than size digits.
func (n number) unscaled(size, scale int) (string, error) {
	zeros := n.exponent + scale
	switch {
	case n.digits == "":
		return "0", nil
	case zeros < 0:
		return "", errRounded
	case len(n.digits)+zeros > size:
		return "", errOutOfRange
	case n.isNegative:
		return "-" + n.digits + strings.Repeat("0", zeros), nil
	}
	return n.digits + strings.Repeat("0", zeros), nil
}

// expanded gives a large float all its digits. Its cell has only those that identify it, and then zeros.
func expanded(cell string, kind table.Kind, from table.ColumnType) string {
	isFloat := from.Base == table.FloatColumn || from.Native.System == table.SQLite && strings.Contains(cell, ".")
	if kind != table.Number || !isFloat {
		return cell
	}
	bits := 64
	if from.Base == table.FloatColumn {
		bits = from.Size
	}
	if value, err := strconv.ParseFloat(cell, bits); err == nil && value == math.Trunc(value) {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return cell
}

// Integer reads a whole number that fits in that many bits.
func Integer(cell string, bits int) (int64, error) {
	const mostDigits = 19
	n, err := parseNumber(cell)
	if err != nil {
		return 0, err
	}
	digits, err := n.unscaled(mostDigits, 0)
	if err != nil {
		return 0, err
	}
	value, err := strconv.ParseInt(digits, 10, max(bits, 16))
	if err != nil || bits == 8 && (value < 0 || value > math.MaxUint8) {
		return 0, errOutOfRange
	}
	return value, nil
}

// decimal returns the number with exactly scale decimals.
func decimal(cell string, size, scale int) (string, error) {
	n, err := parseNumber(cell)
	if err != nil {
		return "", err
	}
	digits, err := n.unscaled(size, scale)
	return table.SpellDecimal(digits, scale), err
}

// Float reads a number that a float of that many bits gives back digit for digit.
// One that comes from a float must keep its very value.
func Float(cell string, kind table.Kind, from table.ColumnType, bits int) (float64, error) {
	if value, is := table.NonFinite(cell, kind); is {
		return value, nil
	}
	if from.Base == table.FloatColumn && kind == table.Number {
		value, err := strconv.ParseFloat(cell, max(from.Size, 32))
		if err != nil || bits == 32 && float64(float32(value)) != value {
			return 0, errRounded
		}
		return value, nil
	}
	n, err := parseNumber(cell)
	if err != nil {
		return 0, err
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(cell), bits)
	if err != nil {
		return 0, errOutOfRange
	}
	for _, decimals := range []int{-1, len(n.digits) - 1} { // the shortest form, and the one with as many digits
		if back, _ := parseNumber(strconv.FormatFloat(value, 'e', decimals, bits)); back == n {
			return value, nil
		}
	}
	return 0, fmt.Errorf("%w, since the column keeps too few digits", errRounded)
}
