package xlsx

import (
	"math"
	"regexp"
	"strconv"
	"time"

	"dqs/shared/internal/table"
)

const secondsInDay = 24 * 60 * 60

var epoch1900 = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)

func (f numberFormat) renderSerial(raw string, serial float64, from1904 bool) (string, table.Kind) {
	const lastSerial = 2958465
	milliseconds := int64(math.Round(serial * secondsInDay * 1000))
	epoch := epoch1900
	switch {
	case serial < 0 || serial >= lastSerial+1:
		return raw, table.Broken
	case !f.date:
		return clock(milliseconds)
	case from1904:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case serial < 60: // Excel counts a 29 February 1900 that never was
		milliseconds += secondsInDay * 1000
	}
	return f.moment(time.UnixMilli(epoch.UnixMilli() + milliseconds).UTC())
}

func clock(milliseconds int64) (string, table.Kind) {
	if milliseconds%1000 != 0 {
		return table.SpellClock(milliseconds), table.Subsecond
	}
	return table.SpellClock(milliseconds), table.Text
}

func (f numberFormat) moment(t time.Time) (string, table.Kind) {
	cell := t.Format(table.TimestampLayout)
	switch {
	case t.Nanosecond() != 0:
		return cell, table.Subsecond
	case f.showsTime:
		return cell, table.Timestamp
	}
	return table.Value(cell, table.Timestamp), table.Text
}

// Each captures days, hours, minutes and seconds.
var (
	isoClock    = regexp.MustCompile(`^()T?(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?Z?$`)
	isoDuration = regexp.MustCompile(`^P(?:(\d{1,6})D)?T?(?:(\d{1,8})H)?(?:(\d{1,9})M)?(?:(\d{1,9}(?:\.\d+)?)S)?$`)
)

// renderISO reads a date or a time as a strict workbook stores it, and gives
// what the serial number of an ordinary one would.
func (f numberFormat) renderISO(raw string) (string, table.Kind) {
	for _, pattern := range []*regexp.Regexp{isoClock, isoDuration} {
		if match := pattern.FindStringSubmatch(raw); match != nil {
			var seconds float64
			for i, unit := range []float64{secondsInDay, 3600, 60, 1} {
				count, _ := strconv.ParseFloat(match[i+1], 64) // absent is 0
				seconds += count * unit
			}
			return clock(int64(math.Round(seconds * 1000)))
		}
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		t, err := time.Parse(layout, raw)
		if err != nil {
			continue
		}
		if t = t.Round(time.Millisecond); f.clock && t.Year() < 1900 {
			return clock(t.Sub(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())).Milliseconds())
		}
		return f.moment(t)
	}
	return raw, table.Broken
}
