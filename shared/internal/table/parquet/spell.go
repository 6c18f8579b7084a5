package parquet

import (
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
)

// speller gives a value that is not null as a query or JSON would.
type speller func(parquet.Value) (string, table.Kind)

func logicalType(t parquet.Type) format.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

func spellerFor(t parquet.Type) speller {
	switch logical := logicalType(t).(type) {
	case *format.DecimalType:
		return decimal(int(logical.Scale))
	case *format.DateType:
		return func(v parquet.Value) (string, table.Kind) {
			return time.Unix(int64(v.Int32())*secondsInDay, 0).UTC().Format(time.DateOnly), table.Text
		}
	case *format.TimeType:
		return func(v parquet.Value) (string, table.Kind) {
			return moment(v, logical.Unit).Format("15:04:05.999999999"), table.Text
		}
	case *format.TimestampType:
		return func(v parquet.Value) (string, table.Kind) {
			return timestamp(moment(v, logical.Unit), logical.IsAdjustedToUTC), table.Text
		}
	case *format.UUIDType:
		return uuid
	case *format.IntType:
		if !logical.IsSigned {
			return unsigned
		}
	case *format.Float16Type:
		return binary
	}
	if converted := t.ConvertedType(); converted != nil && *converted == deprecated.Interval {
		return binary
	}
	return physical
}

func physical(v parquet.Value) (string, table.Kind) {
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.FormatBool(v.Boolean()), table.Boolean
	case parquet.Int32, parquet.Int64:
		return strconv.FormatInt(whole(v), 10), table.Number
	case parquet.Float:
		return float(float64(v.Float()), 32)
	case parquet.Double:
		return float(v.Double(), 64)
	case parquet.Int96: // Spark's and Hive's timestamp
		const julianDayOf1970 = 2440588
		parts := v.Int96()
		return timestamp(time.Unix((int64(parts[2])-julianDayOf1970)*secondsInDay, int64(parts[1])<<32|int64(parts[0])).UTC(), false), table.Text
	}
	if !utf8.Valid(v.ByteArray()) {
		return binary(v)
	}
	return string(v.ByteArray()), table.Text
}

func binary(v parquet.Value) (string, table.Kind) {
	return "#BINARY " + hex.EncodeToString(v.ByteArray()), table.Broken
}

func whole(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func unsigned(v parquet.Value) (string, table.Kind) {
	if v.Kind() == parquet.Int32 {
		return strconv.FormatUint(uint64(v.Uint32()), 10), table.Number
	}
	return strconv.FormatUint(v.Uint64(), 10), table.Number
}

func float(number float64, bits int) (string, table.Kind) {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return "#" + strconv.FormatFloat(number, 'f', -1, bits), table.Broken
	}
	return strconv.FormatFloat(number, 'f', -1, bits), table.Number
}

// decimal keeps every digit of the scale.
func decimal(scale int) speller {
	const mostDigits = 400
	scale = min(max(scale, 0), mostDigits)
	return func(v parquet.Value) (string, table.Kind) {
		digits, negative := strings.CutPrefix(unscaled(v), "-")
		digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits
		if scale > 0 {
			digits = digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
		}
		if negative {
			digits = "-" + digits
		}
		return digits, table.Number
	}
}

func unscaled(v parquet.Value) string {
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return strconv.FormatInt(whole(v), 10)
	}
	bytes := v.ByteArray()
	number := new(big.Int).SetBytes(bytes)
	if negative := len(bytes) > 0 && bytes[0] >= 0x80; negative {
		number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes))))
	}
	return number.String()
}

func uuid(v parquet.Value) (string, table.Kind) {
	b := v.ByteArray()
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:]), table.Text
}

const secondsInDay = 24 * 60 * 60

func moment(v parquet.Value, unit format.TimeUnit) time.Time {
	tick := unit.Value.Duration()
	inSecond := int64(time.Second / tick)
	return time.Unix(whole(v)/inSecond, whole(v)%inSecond*int64(tick)).UTC()
}

func timestamp(t time.Time, hasZone bool) string {
	if hasZone {
		return t.Format(time.RFC3339Nano)
	}
	return strings.TrimSuffix(t.Format("2006-01-02T15:04:05.999999999"), "T00:00:00")
}
