package load

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/exact"
	"dqs/shared/internal/table/sqltype"
)

// stagedType returns a type that a bulk copy carries faithfully. The driver garbles text in a code page,
// and Babelfish decimals and times of day. So those go as Unicode text, which the server converts.
func stagedType(c column) string {
	const mostUnits = 4000
	switch c.Base {
	case table.IntegerColumn:
		return "bigint"
	case table.FloatColumn:
		return "float"
	case table.BooleanColumn:
		return "bit"
	case table.DecimalColumn, table.UUIDColumn, table.TimeColumn:
		return "nvarchar(48)"
	case table.DateColumn:
		return "date"
	case table.TimestampColumn:
		return "datetime2(7)"
	case table.InstantColumn:
		return "datetimeoffset(7)"
	case table.BinaryColumn:
		return "varbinary(max)"
	}
	if c.Size > 0 && c.Size <= mostUnits {
		return fmt.Sprintf("nvarchar(%d)", c.Size)
	}
	return "nvarchar(max)"
}

// unstaged converts a staged column. Text and bytes get no CAST, which would cut them without an error.
func unstaged(staged string, c column) string {
	switch {
	case sqltype.ServerName(c.ColumnType) == "xml":
		return fmt.Sprintf("CONVERT(xml, %s, 1)", staged) // the style keeps white space
	case c.Base == table.TextColumn, c.Base == table.BinaryColumn, c.Native.Declaration == stagedType(c):
		return staged
	}
	return fmt.Sprintf("CAST(%s AS %s)", staged, c.Native.Declaration)
}

// converter adds the limits that are particular to SQL Server's types. The driver or the server would round or clamp.
func (server) converter(from table.ColumnType, to column) exact.Converter {
	convert, name := exact.For(from, to.ColumnType), sqltype.ServerName(to.ColumnType)
	return func(cell string, kind table.Kind) (driver.Value, error) {
		value, err := convert(cell, kind)
		if err != nil {
			return nil, err
		}
		switch typed := value.(type) {
		case time.Time:
			if to.Base == table.TimeColumn {
				return typed.Format(table.TimeLayout), nil
			}
			return value, checkMoment(typed, name)
		case float64:
			return value, checkFloat(typed, to.Size)
		case string:
			return value, checkMoney(typed, name)
		case []byte:
			if name == "binary" && len(typed) != to.Size {
				return nil, errors.New("would be padded with zeros")
			}
		}
		return value, nil
	}
}

var errOutOfRange = errors.New("is out of range")

func checkFloat(number float64, bits int) error {
	least := 0x1p-1022 // SQL Server has no smaller floats, and turns them into zero
	if bits == 32 {
		least = 0x1p-126
	}
	if size := math.Abs(number); math.IsNaN(size) || math.IsInf(size, 0) || size > 0 && size < least {
		return errOutOfRange
	}
	return nil
}

// checkMoney checks that a decimal with four places fits money or smallmoney, which store it as a scaled integer.
func checkMoney(decimal, name string) error {
	bits := 64
	switch name {
	case "smallmoney":
		bits = 32
	case "money":
	default:
		return nil
	}
	if _, err := strconv.ParseInt(strings.Replace(decimal, ".", "", 1), 10, bits); err != nil {
		return errOutOfRange
	}
	return nil
}

var lastSmallDateTime = time.Date(2079, 6, 6, 23, 59, 0, 0, time.UTC)

func checkMoment(t time.Time, name string) error {
	const mostOffset = 14 * 60 * 60
	_, offset := t.Zone()
	switch lastDigit := t.Nanosecond() / 1e6 % 10; {
	case t.Year() < 1, t.UTC().Year() < 1, t.UTC().Year() > 9999, offset > mostOffset, offset < -mostOffset,
		name == "datetime" && t.Year() < 1753,
		name == "smalldatetime" && (t.Year() < 1900 || t.After(lastSmallDateTime)):
		return errOutOfRange
	case name == "datetime" && lastDigit != 0 && lastDigit != 3 && lastDigit != 7:
		return errors.New("would be rounded, since the milliseconds of a datetime end in 0, 3 or 7")
	case name == "smalldatetime" && t.Second() != 0:
		return errors.New("would be rounded to the minute")
	}
	return nil
}
