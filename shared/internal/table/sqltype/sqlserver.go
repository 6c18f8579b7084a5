// Package sqltype translates between the types of a database's columns and a table's.
package sqltype

import (
	"fmt"
	"strings"

	"dqs/shared/internal/table"
)

// The limits of SQL Server's types, above which a column is (max) or text.
const (
	mostUnits  = 4000
	mostBytes  = 8000
	mostDigits = 38
	// MostSecondDigits is how many decimals a second can have.
	MostSecondDigits = 7
)

// plainTypes are those that take no size.
var plainTypes = map[string]table.ColumnType{
	"bit":              {Base: table.BooleanColumn},
	"tinyint":          {Base: table.IntegerColumn, Size: 8},
	"smallint":         {Base: table.IntegerColumn, Size: 16},
	"int":              {Base: table.IntegerColumn, Size: 32},
	"bigint":           {Base: table.IntegerColumn, Size: 64},
	"smallmoney":       {Base: table.DecimalColumn, Size: 10, Scale: 4},
	"money":            {Base: table.DecimalColumn, Size: 19, Scale: 4},
	"real":             {Base: table.FloatColumn, Size: 32},
	"float":            {Base: table.FloatColumn, Size: 64},
	"date":             {Base: table.DateColumn},
	"smalldatetime":    {Base: table.TimestampColumn},
	"datetime":         {Base: table.TimestampColumn, Scale: 3},
	"uniqueidentifier": {Base: table.UUIDColumn},
	"image":            {Base: table.BinaryColumn},
	"text":             {},
	"ntext":            {},
	"xml":              {},
}

var scaledTypes = map[string]table.Base{
	"time":           table.TimeColumn,
	"datetime2":      table.TimestampColumn,
	"datetimeoffset": table.InstantColumn,
}

// Server is a column's type as SQL Server describes it.
type Server struct {
	Name             string // in lower case
	Length           int    // in characters, or bytes if it is binary; outside 1 to 8,000 for (max)
	Precision, Scale int
}

// Column returns the type, unless its values cannot be copied.
func (s Server) Column() (t table.ColumnType, canCopy bool) {
	declaration := s.Name
	t, canCopy = plainTypes[s.Name]
	switch s.Name {
	case "decimal", "numeric":
		t, canCopy = table.ColumnType{Base: table.DecimalColumn, Size: s.Precision, Scale: s.Scale}, true
		declaration = fmt.Sprintf("decimal(%d, %d)", s.Precision, s.Scale)
	case "time", "datetime2", "datetimeoffset":
		t, canCopy = table.ColumnType{Base: scaledTypes[s.Name], Scale: s.Scale}, true
		declaration = fmt.Sprintf("%s(%d)", s.Name, s.Scale)
	case "binary", "varbinary":
		t.Base = table.BinaryColumn
		fallthrough
	case "char", "varchar", "nchar", "nvarchar":
		canCopy, declaration = true, s.Name+"(max)"
		if s.Length > 0 && s.Length <= mostBytes {
			t.Size, declaration = s.Length, fmt.Sprintf("%s(%d)", s.Name, s.Length)
		}
	}
	t.Native = table.Native{System: table.SQLServer, Declaration: declaration}
	return t, canCopy
}

// ServerName returns the name of one of SQL Server's types, without its size.
func ServerName(t table.ColumnType) string {
	name, _, _ := strings.Cut(t.Native.Declaration, "(")
	return name
}

// ForServer returns the type of a new column for cells of any type.
func ForServer(t table.ColumnType) Server {
	s := Server{Name: ServerName(t), Length: t.Size, Precision: t.Size, Scale: t.Scale}
	if t.Native.System != table.SQLServer || s.Name == "" {
		s.Name = serverNameFor(t)
	}
	if _, isScaled := scaledTypes[s.Name]; isScaled {
		s.Scale = min(s.Scale, MostSecondDigits)
	}
	if s.Name == "nvarchar" && (t.Base != table.TextColumn || t.Size > mostUnits) {
		s.Length = 0
	}
	return s
}

func serverNameFor(t table.ColumnType) string {
	switch t.Base {
	case table.IntegerColumn:
		return map[int]string{8: "tinyint", 16: "smallint", 32: "int", 64: "bigint"}[t.Size]
	case table.FloatColumn, table.FractionColumn:
		return map[int]string{32: "real", 64: "float"}[t.Size]
	case table.DecimalColumn:
		if t.Size > mostDigits {
			return "nvarchar"
		}
	}
	return map[table.Base]string{
		table.TextColumn:      "nvarchar",
		table.DecimalColumn:   "decimal",
		table.BooleanColumn:   "bit",
		table.DateColumn:      "date",
		table.TimeColumn:      "time",
		table.TimestampColumn: "datetime2",
		table.InstantColumn:   "datetimeoffset",
		table.BinaryColumn:    "varbinary",
		table.UUIDColumn:      "uniqueidentifier",
	}[t.Base]
}

// IsInCodePage reports whether a type of that name holds text that is not Unicode.
func IsInCodePage(name string) bool { return name == "char" || name == "varchar" || name == "text" }
