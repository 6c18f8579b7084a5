package xlsx

import (
	"strconv"
	"strings"
	"time"

	"dqs/shared/internal/table"
)

var (
	dateStyle      = customStyle("yyyy-mm-dd")
	timestampStyle = customStyle("yyyy-mm-dd hh:mm:ss")
)

// storeQueried makes a number or a date of a query's cell, if a spreadsheet can hold it exactly. Any other stays text.
func storeQueried(cell string, kind table.Kind, t table.ColumnType) table.Stored {
	const mostDigits = 15
	switch {
	case kind == table.Number && len(strings.TrimLeft(strings.Replace(cell, ".", "", 1), "-")) <= mostDigits:
		return generalStyle.store(storedNumber, cell)
	case t.Base == table.DateColumn:
		return storeMoment(cell, time.DateOnly, dateStyle)
	case kind == table.Timestamp:
		return storeMoment(cell, table.TimestampLayout, timestampStyle)
	}
	return table.Stored{}
}

func storeMoment(cell, layout string, s style) table.Stored {
	const firstTrueSerial = 61 // Excel counts a 29 February 1900 that never was
	t, err := time.Parse(layout, cell)
	serial := float64(t.Unix()-epoch1900.Unix()) / secondsInDay
	if err != nil || t.Nanosecond() != 0 || serial < firstTrueSerial {
		return table.Stored{}
	}
	return s.store(storedNumber, strconv.FormatFloat(serial, 'f', -1, 64))
}
