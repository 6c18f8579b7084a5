// Package exact turns cells into the values of a typed column. It never cuts or rounds: a cell that
// does not fit is an error, whose text goes on from "the value".
package exact

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// Converter returns nil for a null. Any other value is an int64, a float64, a bool, a time.Time or a []byte,
// as the column's type suggests. Text, a decimal and a UUID are strings.
type Converter func(cell string, kind table.Kind) (driver.Value, error)

// For returns the converter between two types.
func For(from, to table.ColumnType) Converter {
	convert := forPresent(from, to)
	blankIsNull := to.Base != table.TextColumn && BlankIsNull(from)
	return func(cell string, kind table.Kind) (driver.Value, error) {
		if kind == table.Null || cell == "" && blankIsNull {
			return nil, nil
		}
		return convert(cell, kind)
	}
}

// BlankIsNull reports whether an empty cell of that type means a null in a column that does not hold text.
// Most files have no other way to say so.
func BlankIsNull(from table.ColumnType) bool {
	return !from.IsFromQuery() && from.Base != table.BinaryColumn
}

func forPresent(from, to table.ColumnType) Converter {
	return func(cell string, kind table.Kind) (driver.Value, error) {
		switch to.Base {
		case table.IntegerColumn:
			return Integer(expanded(cell, kind, from), to.Size)
		case table.DecimalColumn:
			return decimal(expanded(cell, kind, from), to.Size, to.Scale)
		case table.FloatColumn, table.FractionColumn:
			return Float(cell, kind, from, to.Size)
		case table.BooleanColumn:
			return Boolean(cell)
		case table.DateColumn, table.TimeColumn, table.TimestampColumn, table.InstantColumn:
			return moment(cell, to)
		case table.BinaryColumn:
			return binary(cell, kind, from, to.Size)
		case table.UUIDColumn:
			return identifier(cell)
		}
		return cell, checkText(cell, kind, to.Size)
	}
}

func checkText(cell string, kind table.Kind, size int) error {
	if _, isBytes := table.Bytes(cell, kind); isBytes {
		return errors.New("is bytes and not text")
	}
	if !utf8.ValidString(cell) {
		return errors.New("is not valid UTF-8")
	}
	if size > 0 && len(cell) > size && text.Units(cell) > size {
		return fmt.Errorf("has %d characters, and there is room for %d", text.Units(cell), size)
	}
	return nil
}

// Boolean reads 1, 0, true or false.
func Boolean(cell string) (bool, error) {
	switch {
	case cell == "1" || strings.EqualFold(cell, "true"):
		return true, nil
	case cell == "0" || strings.EqualFold(cell, "false"):
		return false, nil
	}
	return false, errors.New("is none of 1, 0, true and false")
}

func binary(cell string, kind table.Kind, from table.ColumnType, size int) ([]byte, error) {
	content, isBytes := table.Bytes(cell, kind)
	switch {
	case isBytes:
	case from.Base == table.BinaryColumn && kind == table.Text: // bytes that happen to be text are read as text
		content = append([]byte{}, cell...)
	default:
		return nil, errors.New("is not bytes")
	}
	if size > 0 && len(content) > size {
		return nil, fmt.Errorf("has %d bytes, and there is room for %d", len(content), size)
	}
	return content, nil
}

func identifier(cell string) (string, error) {
	id, err := uuid.Parse(cell)
	if err != nil {
		return "", errors.New("is no UUID")
	}
	return id.String(), nil
}
