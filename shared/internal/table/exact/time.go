package exact

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"dqs/shared/internal/table"
)

// Only ISO 8601 is read, since 01/02/2024 is two dates.
var (
	zonelessLayouts = []string{table.TimestampLayout, time.DateOnly, "2006-01-02T15:04"}
	zonedLayouts    = []string{table.InstantLayout, table.TimestampLayout + " Z07:00"}
	timeLayouts     = []string{table.TimeLayout, "15:04"}
)

// moment returns a time of day on 1 January of the year 0, and what has no zone in UTC.
func moment(cell string, to table.ColumnType) (time.Time, error) {
	cell = strings.TrimSpace(cell)
	if _, fraction, has := strings.Cut(strings.Replace(cell, ",", ".", 1), "."); has {
		digits := fraction[:len(fraction)-len(strings.TrimLeft(fraction, "0123456789"))]
		if len(strings.TrimRight(digits, "0")) > to.Scale {
			return time.Time{}, fmt.Errorf("%w, since a second has %d decimals there", errRounded, to.Scale)
		}
	}
	if to.Base == table.TimeColumn {
		if t, isTime := parseAny(timeLayouts, cell); isTime {
			return t, nil
		}
		return time.Time{}, errors.New("is not a time such as 23:59:00")
	}
	t, hasZone, err := parseDate(cell)
	_, offset := t.Zone()
	switch {
	case err != nil:
		return t, err
	case to.Base == table.InstantColumn && !hasZone:
		return t, errors.New("has no offset from UTC, which the column needs")
	case to.Base == table.InstantColumn:
		return t, nil
	case offset != 0:
		return t, errors.New("would lose its offset from UTC")
	case to.Base == table.DateColumn && t.Hour()+t.Minute()+t.Second() > 0:
		return t, errors.New("would lose its time")
	}
	return t.UTC(), nil
}

func parseDate(cell string) (t time.Time, hasZone bool, err error) {
	if at := len(time.DateOnly); len(cell) > at && cell[at] == ' ' {
		cell = cell[:at] + "T" + cell[at+1:]
	}
	if t, is := parseAny(zonelessLayouts, cell); is {
		return t, false, nil
	}
	if t, is := parseAny(zonedLayouts, cell); is {
		return t, true, nil
	}
	return t, false, errors.New("is not a date such as 2024-12-31 or 2024-12-31T23:59:00")
}

func parseAny(layouts []string, cell string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, cell); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
