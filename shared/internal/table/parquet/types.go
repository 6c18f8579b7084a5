package parquet

import (
	"math"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
)

// leafType is what a leaf's values are, and how they are spelled.
type leafType struct {
	table.ColumnType
	spell speller
}

func leafOf(base table.Base, size int, spell speller) leafType {
	return leafType{table.ColumnType{Base: base, Size: size}, spell}
}

// typeOf never takes the bytes of a type that it does not know for text.
func (f *file) typeOf(element format.SchemaElement, hasLogicalType bool) leafType {
	const mostDecimals = 400
	isAnnotated := hasLogicalType || element.ConvertedType.Valid
	switch logical := logicalType(element).(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		return leafOf(table.TextColumn, 0, spellText)
	case *format.DecimalType:
		scale := min(max(int(logical.Scale), 0), mostDecimals)
		t := leafOf(table.DecimalColumn, max(int(logical.Precision), scale, 1), spellDecimal(scale))
		t.Scale = scale
		return t
	case *format.IntType:
		return integerType(*logical)
	case *format.Float16Type:
		return leafOf(table.FloatColumn, 32, spellHalf)
	case *format.UUIDType:
		return leafOf(table.UUIDColumn, 0, spellUUID)
	case *format.DateType:
		if f.calendar.isHybrid {
			return leafOf(table.DateColumn, 0, spellHybridDate)
		}
		return leafOf(table.DateColumn, 0, spellDate)
	case *format.TimeType:
		tick := logical.Unit.Value.Duration()
		return timed(table.TimeColumn, tick, spellClock(tick))
	case *format.TimestampType:
		base, tick := table.TimestampColumn, logical.Unit.Value.Duration()
		if logical.IsAdjustedToUTC {
			base = table.InstantColumn
		}
		return timed(base, tick, f.spellMoment(inTicks(tick), logical.IsAdjustedToUTC, f.calendar.isHybrid))
	}
	return f.plainType(element.Type.V, isAnnotated)
}

func timed(base table.Base, tick time.Duration, spell speller) leafType {
	return leafType{table.ColumnType{Base: base, Scale: int(math.Round(-math.Log10(tick.Seconds())))}, spell}
}

// integerType returns the smallest of a database's integers that holds every value.
func integerType(t format.IntType) leafType {
	const digitsOfUint64 = 20
	switch bits := int(t.BitWidth); {
	case t.IsSigned:
		return leafOf(table.IntegerColumn, min(max(bits, 16), 64), spellInteger)
	case bits <= 8:
		return leafOf(table.IntegerColumn, 8, spellUnsigned)
	case bits <= 32:
		return leafOf(table.IntegerColumn, 2*bits, spellUnsigned)
	}
	return leafOf(table.DecimalColumn, digitsOfUint64, spellUnsigned)
}

func (f *file) plainType(physical format.Type, isAnnotated bool) leafType {
	switch physical {
	case format.Boolean:
		return leafOf(table.BooleanColumn, 0, spellBoolean)
	case format.Int32:
		return leafOf(table.IntegerColumn, 32, spellInteger)
	case format.Int64:
		return leafOf(table.IntegerColumn, 64, spellInteger)
	case format.Float:
		return leafOf(table.FloatColumn, 32, spellFloat)
	case format.Double:
		return leafOf(table.FloatColumn, 64, spellDouble)
	case format.Int96:
		return timed(table.TimestampColumn, time.Nanosecond, f.spellMoment(inInt96, false, f.calendar.isHybridInInt96))
	}
	if isAnnotated {
		return leafOf(table.BinaryColumn, 0, spellBytes)
	}
	return leafOf(table.BinaryColumn, 0, spellText) // Hive and Impala write text so
}

// logicalType also understands the annotations of older writers.
func logicalType(element format.SchemaElement) format.LogicalTypeValue {
	converted, has := element.ConvertedType.Get()
	switch {
	case element.LogicalType.Value != nil || !has:
		return element.LogicalType.Value
	case converted == deprecated.Decimal:
		return &format.DecimalType{Scale: element.Scale.V, Precision: element.Precision.V}
	case convertedTypes[converted] != nil:
		return convertedTypes[converted].Type().LogicalType().Value
	}
	return nil
}

var convertedTypes = map[deprecated.ConvertedType]parquet.Node{
	deprecated.UTF8:            parquet.String(),
	deprecated.Enum:            parquet.Enum(),
	deprecated.Json:            parquet.JSON(),
	deprecated.Date:            parquet.Date(),
	deprecated.TimeMillis:      parquet.Time(parquet.Millisecond),
	deprecated.TimeMicros:      parquet.Time(parquet.Microsecond),
	deprecated.TimestampMillis: parquet.Timestamp(parquet.Millisecond),
	deprecated.TimestampMicros: parquet.Timestamp(parquet.Microsecond),
	deprecated.Uint8:           parquet.Uint(8),
	deprecated.Uint16:          parquet.Uint(16),
	deprecated.Uint32:          parquet.Uint(32),
	deprecated.Uint64:          parquet.Uint(64),
	deprecated.Int8:            parquet.Int(8),
	deprecated.Int16:           parquet.Int(16),
}
