package table

import (
	"math"

	"dqs/shared/kb"
)

// ColumnType says what the cells of a column are, unless they are null. The zero value is text of any length.
// A cell is always text. For each Base it is spelled in one way that loses nothing, and package exact reads it back.
type ColumnType struct {
	Base Base
	// Size is in UTF-16 units for text, bytes for binary, bits for an integer or a float, and digits for a decimal.
	// It is 0 if there is no limit. An integer of 8 bits has no sign.
	Size int
	// Scale counts the digits after the point, of a decimal or of a second.
	Scale int
	// IsRequired says that the source rules out a null.
	IsRequired bool
	Native     Native
}

// Base is a kind of ColumnType that most databases and formats have.
type Base uint8

// The bases.
const (
	TextColumn Base = iota
	IntegerColumn
	DecimalColumn
	FloatColumn
	FractionColumn // a score of ours, which has a few decimals and is stored as a float
	BooleanColumn
	DateColumn
	TimeColumn
	TimestampColumn // a date and a time, in no zone
	InstantColumn   // a date and a time, with an offset from UTC
	BinaryColumn
	UUIDColumn
)

// Native is a type as its source declares it, so that an output of the same System can declare it again.
type Native struct {
	System      System
	Declaration string
	Origin      Origin // nil unless the declaration is too little
}

// Origin is a column of an open file. Only the format that made it can use it.
type Origin interface{ Format() kb.Format }

// System is a database or a format that has types of its own.
type System uint8

// The systems.
const (
	SQLServer System = iota + 1
	SQLite
	Parquet
)

// The types of the columns that we add.
var (
	AnyText  = ColumnType{}
	Int32    = ColumnType{Base: IntegerColumn, Size: 32}
	Int64    = ColumnType{Base: IntegerColumn, Size: 64}
	Fraction = ColumnType{Base: FractionColumn, Size: 64}
	YesOrNo  = ColumnType{Base: BooleanColumn}
)

// IsFromQuery reports whether the column is a database's, in which an empty text is never a null.
func (t ColumnType) IsFromQuery() bool {
	return t.Native.System == SQLServer || t.Native.System == SQLite
}

// Common returns a type for a column that has the cells of two. It is text unless they are much alike.
func Common(a, b ColumnType) ColumnType {
	if a.Native.System == b.Native.System && a.Native.Declaration == b.Native.Declaration {
		a.IsRequired = a.IsRequired && b.IsRequired
		return a
	}
	var common ColumnType
	if a.IsFromQuery() && b.IsFromQuery() {
		common.Native.System = a.Native.System
	}
	if a.Base != b.Base {
		a, b = a.asDecimal(), b.asDecimal()
	}
	// A narrow float is spelled with too few digits for a wide one.
	if a.Base != b.Base || a.Base == FloatColumn && a.Size != b.Size {
		return common
	}
	common.Base, common.Scale = a.Base, max(a.Scale, b.Scale)
	switch {
	case a.Base == DecimalColumn:
		common.Size = max(a.Size-a.Scale, b.Size-b.Scale) + common.Scale
	case a.Size > 0 && b.Size > 0:
		common.Size = max(a.Size, b.Size)
	}
	return common
}

func (t ColumnType) asDecimal() ColumnType {
	if t.Base == IntegerColumn {
		t.Base, t.Size = DecimalColumn, int(math.Ceil(float64(t.Size)*math.Log10(2)))
	}
	return t
}

// TypeAt returns the type of a column. One beyond the list is text.
func TypeAt(types []ColumnType, column int) ColumnType {
	if column < len(types) {
		return types[column]
	}
	return AnyText
}

// Types returns the type of each column of the header.
func (t *Table) Types() []ColumnType {
	types := make([]ColumnType, len(t.Header))
	copy(types, t.Layout.Types)
	return types
}
