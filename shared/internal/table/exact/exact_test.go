package exact

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"dqs/shared/internal/table"
)

func TestAValueFitsExactlyOrNotAtAll(t *testing.T) {
	of := func(base table.Base, size, scale int) table.ColumnType {
		return table.ColumnType{Base: base, Size: size, Scale: scale}
	}
	for to, cases := range map[table.ColumnType]map[string]string{
		of(table.TextColumn, 3, 0):    {"": "", "äöü": "äöü", "abc ": "!has 4", "😀😀": "!has 4", "\xff": "!UTF-8"}, //nolint:gocritic // the space counts
		of(table.IntegerColumn, 8, 0): {"255": "255", "256": "!range", "-1": "!range", "": "<nil>"},
		of(table.IntegerColumn, 64, 0): {
			"-9223372036854775808": "-9223372036854775808", "9223372036854775808": "!range", " 12.00 ": "12", "1e3": "1000",
			"0": "0", "-0": "0", "1.5": "!rounded", "01234": "!zero", "+49": "!plus", "1,000": "!not a number", ".": "!not a number",
			"1e9999": "!range", "1 2": "!not a number", "0x10": "!not a number", "1_0": "!not a number",
		},
		of(table.DecimalColumn, 5, 2): {
			"999.99": "999.99", "1000": "!range", "-.5": "-0.50", "0.001": "!rounded", "1.230": "1.23", "0": "0.00", "5e-2": "0.05",
		},
		of(table.FloatColumn, 64, 0): {
			"0.1": "0.1", "0.10000000000000001": "0.1", "9007199254740993": "!rounded", "1e400": "!range", "1e-400": "!rounded",
			"NaN": "!not a number",
		},
		of(table.FloatColumn, 32, 0):  {"0.5": "0.5", "16777217": "!rounded"},
		of(table.BooleanColumn, 0, 0): {"TRUE": "true", "0": "false", "2": "!none of"},
		of(table.DateColumn, 0, 0): {
			"2024-02-29": "2024-02-29T00:00:00Z", "2024-02-29 00:00:00.000": "2024-02-29T00:00:00Z", "2023-02-29": "!not a date",
			"01/02/2024": "!not a date", "2024-02-29T00:00:01": "!its time",
		},
		of(table.TimeColumn, 0, 1): {"23:59:59.9": "0000-01-01T23:59:59.9Z", "10:00:00.01": "!rounded", "25:00:00": "!not a time"},
		of(table.TimestampColumn, 0, 3): {
			"2024-01-01 10:00": "2024-01-01T10:00:00Z", "2024-01-01T10:00:00.1230000Z": "2024-01-01T10:00:00.123Z",
			"2024-01-01T10:00:00.0000000001": "!rounded", "2024-01-01T10:00:00,1234": "!rounded", "2024-01-01T10:00:00+01:00": "!offset",
		},
		of(table.InstantColumn, 0, 0): {"2024-01-01 10:00:00 -05:30": "2024-01-01T10:00:00-05:30", "2024-01-01": "!no offset"},
		of(table.BinaryColumn, 0, 0):  {"#BINARY ff": "!not bytes"},
		of(table.UUIDColumn, 0, 0): {
			"{00112233-4455-6677-8899-AABBCCDDEEFF}": "00112233-4455-6677-8899-aabbccddeeff", "0011": "!no UUID",
		},
	} {
		for cell, want := range cases {
			value, err := For(table.AnyText, to)(cell, table.Text)
			got := fmt.Sprint(value)
			if moment, is := value.(time.Time); is {
				got = moment.Format(time.RFC3339Nano)
			}
			cause, fails := strings.CutPrefix(want, "!")
			if fails && (err == nil || !strings.Contains(err.Error(), cause)) || !fails && (err != nil || got != want) {
				t.Errorf("%q into %+v: got %s, %v; want %s", cell, to, got, err, want)
			}
		}
	}
}

func TestWhatComesFromADatabaseKeepsItsMeaning(t *testing.T) {
	queried := table.ColumnType{Native: table.Native{System: table.SQLite}}
	if value, err := For(queried, table.Int32)("", table.Text); err == nil {
		t.Errorf("an empty text became %v", value)
	}
	single, double := table.ColumnType{Base: table.FloatColumn, Size: 32}, table.ColumnType{Base: table.FloatColumn, Size: 64}
	if value, err := For(single, double)("0.1", table.Number); err != nil || value != float64(float32(0.1)) {
		t.Errorf("a real became %v, %v", value, err)
	}
	if value, err := For(double, single)("0.1", table.Number); err == nil {
		t.Errorf("a float was rounded to %v", value)
	}
	if _, err := For(table.Fraction, single)("0.953", table.Number); err != nil {
		t.Errorf("a score does not fit a real: %v", err)
	}
	if value, err := For(queried, table.AnyText)(table.SpellBytes([]byte{1})); err == nil {
		t.Errorf("bytes became the text %v", value)
	}
}
