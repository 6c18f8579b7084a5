package parquet

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/parquet-go/parquet-go"

	"dqs/shared/internal/table"
)

// speller gives a value that is not null as a query or JSON would.
type speller func(parquet.Value) (string, table.Kind)

func spellBoolean(v parquet.Value) (string, table.Kind) {
	return strconv.FormatBool(v.Boolean()), table.Boolean
}

func spellInteger(v parquet.Value) (string, table.Kind) {
	return strconv.FormatInt(whole(v), 10), table.Number
}

func spellFloat(v parquet.Value) (string, table.Kind) {
	return table.SpellFloat(float64(v.Float()), 32)
}

func spellDouble(v parquet.Value) (string, table.Kind) { return table.SpellFloat(v.Double(), 64) }

func spellBytes(v parquet.Value) (string, table.Kind) { return table.SpellBytes(v.Bytes()) }

func spellText(v parquet.Value) (string, table.Kind) {
	if !utf8.Valid(v.ByteArray()) {
		return spellBytes(v)
	}
	return string(v.ByteArray()), table.Text
}

func whole(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func spellUnsigned(v parquet.Value) (string, table.Kind) {
	if v.Kind() == parquet.Int32 {
		return strconv.FormatUint(uint64(v.Uint32()), 10), table.Number
	}
	return strconv.FormatUint(v.Uint64(), 10), table.Number
}

// spellHalf reads a float of 16 bits: a sign, 5 bits of exponent and 10 of fraction.
func spellHalf(v parquet.Value) (string, table.Kind) {
	low, high := int(v.ByteArray()[0]), int(v.ByteArray()[1])
	exponent, fraction := high>>2&0x1f, float64(high&3<<8|low)
	number := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		number = math.Ldexp(fraction, -24)
	case exponent == 0x1f && fraction == 0:
		number = math.Inf(1)
	case exponent == 0x1f:
		number = math.NaN()
	}
	if high >= 0x80 {
		number = -number
	}
	return table.SpellFloat(number, 32)
}

func spellDecimal(scale int) speller {
	return func(v parquet.Value) (string, table.Kind) {
		return table.SpellDecimal(unscaled(v), scale), table.Number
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

func spellUUID(v parquet.Value) (string, table.Kind) {
	return uuid.UUID(v.ByteArray()).String(), table.Text
}

const (
	secondsInDay    = 24 * 60 * 60
	julianDayOf1970 = 2440588
)

func spellDate(v parquet.Value) (string, table.Kind) {
	return time.Unix(int64(v.Int32())*secondsInDay, 0).UTC().Format(time.DateOnly), table.Text
}

// spellHybridDate counts the days before 15 October 1582 by the Julian calendar, as old Java did.
func spellHybridDate(v parquet.Value) (string, table.Kind) {
	const firstGregorianDay = 2299161
	day := int(v.Int32()) + julianDayOf1970
	if day >= firstGregorianDay || day < 0 {
		return spellDate(v)
	}
	// Counted from 1 March 4801 BC, so that a leap day ends its year.
	const daysInFourYears, daysInFiveMonths = 1461, 153
	day += 32082
	year := (4*day + 3) / daysInFourYears
	day -= daysInFourYears * year / 4
	month := (5*day + 2) / daysInFiveMonths
	day -= (daysInFiveMonths*month + 2) / 5
	return fmt.Sprintf("%04d-%02d-%02d", year-4800+month/10, (month+2)%12+1, day+1), table.Text
}

// spellClock writes a time of day or a duration, whose hours may go past 23.
func spellClock(tick time.Duration) speller {
	inSecond := uint64(time.Second / tick)
	return func(v parquet.Value) (string, table.Kind) {
		sign, ticks := "", uint64(whole(v))
		if whole(v) < 0 {
			sign, ticks = "-", -ticks
		}
		seconds := ticks / inSecond
		rest := time.Unix(int64(seconds%3600), int64(ticks%inSecond)*int64(tick)).UTC()
		return fmt.Sprintf("%s%02d:%s", sign, seconds/3600, rest.Format("04:05.999999999")), table.Text
	}
}

// clockwork reads a value's moment.
type clockwork func(parquet.Value) time.Time

func inTicks(tick time.Duration) clockwork {
	inSecond := int64(time.Second / tick)
	return func(v parquet.Value) time.Time {
		return time.Unix(whole(v)/inSecond, whole(v)%inSecond*int64(tick)).UTC()
	}
}

// inInt96 reads Spark's and Hive's timestamp.
func inInt96(v parquet.Value) time.Time {
	parts := v.Int96()
	return time.Unix((int64(int32(parts[2]))-julianDayOf1970)*secondsInDay, int64(parts[1])<<32|int64(parts[0])).UTC()
}

// spellMoment notes a timestamp that Spark may have shifted, by its old calendar and its zone's old offsets.
func (f *file) spellMoment(read clockwork, hasZone, isHybrid bool) speller {
	return func(v parquet.Value) (string, table.Kind) {
		t := read(v)
		f.hasOldTimestamp = f.hasOldTimestamp || isHybrid && t.Year() < 1900
		if hasZone {
			return t.Format(table.InstantLayout), table.Text
		}
		return t.Format(table.TimestampLayout), table.Timestamp
	}
}
