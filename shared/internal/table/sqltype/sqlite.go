package sqltype

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"dqs/shared/internal/table"
)

// Affinity is what SQLite turns a column's values into where it can. Any column can hold any value.
type Affinity uint8

// The affinities. That of an integer stores values as Numeric does.
const (
	None Affinity = iota
	Text
	Numeric
	Real
)

// AffinityOf applies SQLite's rules to a declared type.
func AffinityOf(declaration string) Affinity {
	has := func(word string) bool { return strings.Contains(strings.ToUpper(declaration), word) }
	switch {
	case has("INT"):
		return Numeric
	case has("CHAR"), has("CLOB"), has("TEXT"):
		return Text
	case has("BLOB"), declaration == "":
		return None
	case has("REAL"), has("FLOA"), has("DOUB"): //nolint:misspell // SQLite looks for just these letters
		return Real
	}
	return Numeric
}

var decimalDeclaration = regexp.MustCompile(`^(?:DECIMAL|NUMERIC) *\( *([1-9]\d?) *(?:, *(\d\d?) *)?\)$`)

// SQLiteColumn returns the type that a declaration stands for. One that says too little is text.
func SQLiteColumn(declaration string) (t table.ColumnType) {
	const microseconds = 6
	upper := strings.ToUpper(declaration)
	switch sizes := decimalDeclaration.FindStringSubmatch(upper); {
	case upper == "ANY": // which converts nothing, but only in a strict table
		declaration = ""
	case strings.Contains(upper, "INT"):
		t = table.ColumnType{Base: table.IntegerColumn, Size: 64}
	case AffinityOf(upper) == Real:
		t = table.ColumnType{Base: table.FloatColumn, Size: 64}
	case upper == "BLOB":
		t.Base = table.BinaryColumn
	case upper == "BOOLEAN":
		t.Base = table.BooleanColumn
	case upper == "DATE":
		t.Base = table.DateColumn
	case upper == "DATETIME":
		t = table.ColumnType{Base: table.TimestampColumn, Scale: microseconds}
	case sizes != nil:
		t.Base = table.DecimalColumn
		t.Size, _ = strconv.Atoi(sizes[1])  // the pattern has checked it
		t.Scale, _ = strconv.Atoi(sizes[2]) // absent is 0
		t.Size = max(t.Size, t.Scale)
	}
	t.Native = table.Native{System: table.SQLite, Declaration: declaration}
	return t
}

// ForSQLite returns the declaration of a new column for cells of any type.
func ForSQLite(t table.ColumnType) string {
	const digitsOfFloat = 15
	if t.Native.System == table.SQLite {
		return t.Native.Declaration
	}
	switch t.Base {
	case table.IntegerColumn:
		return "INTEGER"
	case table.FloatColumn, table.FractionColumn:
		return "REAL"
	case table.BooleanColumn:
		return "BOOLEAN"
	case table.BinaryColumn:
		return "BLOB"
	case table.DateColumn:
		return "DATE"
	case table.TimestampColumn:
		return "DATETIME"
	case table.DecimalColumn:
		if t.Size <= digitsOfFloat { // SQLite has no decimals, so only text keeps more digits
			return fmt.Sprintf("DECIMAL(%d, %d)", t.Size, t.Scale)
		}
	}
	return "TEXT"
}
