package table

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// How the values of a format or a database that has types are written as cells.
const (
	TimeLayout      = "15:04:05.999999999"
	TimestampLayout = "2006-01-02T" + TimeLayout
	InstantLayout   = time.RFC3339Nano

	midnight     = "T00:00:00"
	binaryPrefix = "#BINARY "
)

// SpellFloat writes a float of that many bits with no exponent, and with as few digits as identify it.
func SpellFloat(number float64, bits int) (string, Kind) {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return "#" + strconv.FormatFloat(number, 'f', -1, bits), Broken
	}
	return strconv.FormatFloat(number, 'f', -1, bits), Number
}

// SpellDecimal puts the point into a whole number, and keeps every digit of the scale.
func SpellDecimal(unscaled string, scale int) string {
	if scale <= 0 {
		return unscaled
	}
	digits := strings.TrimPrefix(unscaled, "-")
	sign := unscaled[:len(unscaled)-len(digits)]
	digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits
	return sign + digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
}

// NonFinite returns the infinity or the NaN that SpellFloat has written, if the cell is one.
func NonFinite(cell string, kind Kind) (float64, bool) {
	if kind != Broken || cell != "#NaN" && cell != "#+Inf" && cell != "#-Inf" {
		return 0, false
	}
	number, _ := strconv.ParseFloat(cell[1:], 64) // it is one of those three
	return number, true
}

// SpellBytes writes bytes that are not text.
func SpellBytes(content []byte) (string, Kind) {
	return binaryPrefix + hex.EncodeToString(content), Broken
}

// Bytes returns what SpellBytes has written, if the cell is that.
func Bytes(cell string, kind Kind) ([]byte, bool) {
	if kind != Broken || !strings.HasPrefix(cell, binaryPrefix) {
		return nil, false
	}
	content, err := hex.AppendDecode([]byte{}, []byte(cell[len(binaryPrefix):]))
	return content, err == nil
}

// SpellClock writes a time of day, or a longer time in hours, to the millisecond.
func SpellClock(milliseconds int64) string {
	seconds := milliseconds / 1000
	clock := fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	return clock + time.UnixMilli(milliseconds).Format(".999")
}

// Value returns a cell as a domain stores it and looks it up.
// There a timestamp at midnight is its date, and a workbook's time is whole seconds.
func Value(cell string, kind Kind) string {
	switch kind {
	case Timestamp:
		return strings.TrimSuffix(cell, midnight)
	case Subsecond:
		return Value(toTheSecond(cell), Timestamp)
	}
	return cell
}

func toTheSecond(cell string) string {
	if t, err := time.Parse(TimestampLayout, cell); err == nil {
		return t.Round(time.Second).Format(TimestampLayout)
	}
	var hours, minutes int64
	var seconds float64
	_, _ = fmt.Sscanf(cell, "%d:%d:%f", &hours, &minutes, &seconds) // SpellClock has written it
	return SpellClock(1000 * (3600*hours + 60*minutes + int64(math.Round(seconds))))
}

// shortenTimestamps is for rows that are read for their values, and not copied.
func shortenTimestamps(row *Row) {
	for i, kind := range row.Kinds {
		if (kind == Timestamp || kind == Subsecond) && i < len(row.Cells) {
			row.Cells[i], row.Kinds[i] = Value(row.Cells[i], kind), Text
		}
	}
}
