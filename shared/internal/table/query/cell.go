package query

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	mssql "github.com/microsoft/go-mssqldb"

	"dqs/shared/internal/table"
)

// cell spells a column's value as the database itself would show it.
type cell struct {
	table.ColumnType
	isUncopyable bool
	isInCodePage bool

	text string
	kind table.Kind
}

func (c *cell) Scan(value any) error {
	c.text, c.kind = "", table.Text
	switch value := value.(type) {
	case nil:
		c.kind = table.Null
	case string:
		c.text = value
	case int64:
		c.text, c.kind = strconv.FormatInt(value, 10), table.Number
	case float64:
		c.scanFloat(value)
	case bool:
		if c.text, c.kind = "0", table.Number; value {
			c.text = "1"
		}
	case time.Time:
		c.scanTime(value)
	case []byte:
		return c.scanBytes(value)
	default:
		return fmt.Errorf("the driver has sent a %T, which cannot be read", value)
	}
	return nil
}

// isDamaged reports whether the driver has met a byte that the column's code page lacks.
func (c *cell) isDamaged() bool {
	return c.isInCodePage && strings.ContainsRune(c.text, utf8.RuneError)
}

func (c *cell) scanFloat(value float64) {
	if c.Base == table.FloatColumn && c.Size == 32 {
		c.text, c.kind = table.SpellFloat(value, 32)
		return
	}
	c.text, c.kind = table.SpellFloat(value, 64)
	// Where a column may also hold integers, only the point tells 5.0 from 5.
	mayHoldIntegers := c.Native.System == table.SQLite && c.Base != table.FloatColumn
	if mayHoldIntegers && c.kind == table.Number && !strings.Contains(c.text, ".") {
		c.text += ".0"
	}
}

func (c *cell) scanBytes(value []byte) error {
	switch isServers := c.Native.System == table.SQLServer; {
	case isServers && c.Base == table.DecimalColumn:
		c.text, c.kind = string(value), table.Number
	case isServers && c.Base == table.UUIDColumn:
		var id mssql.UniqueIdentifier
		err := id.Scan(value)
		c.text = id.String()
		return err
	default:
		c.text, c.kind = table.SpellBytes(value)
	}
	return nil
}

func (c *cell) scanTime(moment time.Time) {
	switch c.Base {
	case table.DateColumn:
		c.text = moment.Format(time.DateOnly)
	case table.TimeColumn:
		c.text = moment.Format(table.TimeLayout)
	case table.InstantColumn:
		c.text = moment.Format(table.InstantLayout)
	default:
		c.text, c.kind = moment.Format(table.TimestampLayout), table.Timestamp
	}
}
