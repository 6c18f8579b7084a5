package typed

import (
	"strings"
	"testing"

	"dqs/shared/kb"
)

func TestCanonical(t *testing.T) {
	comma, point := Notation{DecimalMark: kb.Comma}, Notation{DecimalMark: kb.Point}
	for _, c := range []struct {
		dataType kb.DataType
		notation Notation
		in, want string // a want that starts with ! is part of the error
	}{
		{kb.String, Notation{}, "007", "007"},
		{kb.Integer, Notation{}, "+007", "7"},
		{kb.Integer, Notation{}, "-0", "0"},
		{kb.Integer, Notation{}, "12.0", "12"},
		{kb.Integer, Notation{}, "1,234,567", "1234567"},
		{kb.Integer, Notation{}, "1 234", "1234"},
		{kb.Integer, Notation{}, "1e5", "100000"},
		{kb.Integer, Notation{}, "12345678901234567890123", "12345678901234567890123"},
		{kb.Integer, Notation{}, "4.00638E+12", "!cut short"},
		{kb.Integer, Notation{}, "1.5", "!whole number"},
		{kb.Integer, Notation{}, "1,234", "!decimal_mark"},
		{kb.Integer, point, "1,234", "1234"},
		{kb.Decimal, Notation{}, "1.234", "!decimal_mark"},
		{kb.Decimal, Notation{}, "0,234", "0.234"},
		{kb.Decimal, Notation{}, "−1.234,50", "-1234.5"},
		{kb.Decimal, Notation{}, "1.5E-3", "0.0015"},
		{kb.Decimal, Notation{}, ".5", "0.5"},
		{kb.Decimal, comma, "1,234", "1.234"},
		{kb.Decimal, comma, "1.5", "!not a number"},
		{kb.Decimal, Notation{}, "1.234,56-", "-1234.56"},
		{kb.Decimal, Notation{}, "12.5+", "12.5"},
		{kb.Decimal, Notation{}, "(33,52)", "-33.52"},
		{kb.Decimal, Notation{}, "(1,234)", "!decimal_mark"},
		{kb.Decimal, Notation{}, "(-5)", "!not a number"},
		{kb.Decimal, Notation{}, "-5-", "!not a number"},
		{kb.Decimal, Notation{}, "1.225E+01", "12.25"},
		{kb.Decimal, comma, "1.225E+01", "12.25"},
		{kb.Decimal, point, "1,225E+01", "12.25"},
		{kb.Date, Notation{}, "Jan 31 2020 12:00AM", "2020-01-31"},
		{kb.Date, Notation{}, "Jan  1 2020 12:00:00:000AM", "2020-01-01"},
		{kb.Date, Notation{}, "Jan 31 2020 12:00PM", "!not a date"},
		{kb.Date, Notation{}, "31 Jan 2020 00:00:00:000", "2020-01-31"},
		{kb.Date, Notation{}, "2024-05-01 00:00:00+00:00", "2024-05-01"},
		{kb.Date, Notation{}, "2024-05-01 00:00:00.0000000 -05:00", "2024-05-01"},
		{kb.Date, Notation{}, "2024-05-01 00:00:00 UTC", "2024-05-01"},
		{kb.Date, Notation{}, "2024-05-01 10:00:00+00", "!not a date"},
		{kb.Decimal, Notation{}, "NaN", "!not a number"},
		{kb.Decimal, Notation{}, "-", "!not a number"},
		{kb.Date, Notation{}, "2024/1/31", "2024-01-31"},
		{kb.Date, Notation{}, "2024-01-31T00:00:00", "2024-01-31"},
		{kb.Date, Notation{}, "2024-01-31 08:00", "!not a date"},
		{kb.Date, Notation{}, "31.01.2024", "2024-01-31"},
		{kb.Date, Notation{}, "Jan 31, 2024", "2024-01-31"},
		{kb.Date, Notation{}, "02/02/2024", "2024-02-02"},
		{kb.Date, Notation{}, "01/02/2024", "!date_order"},
		{kb.Date, Notation{}, "31/01/24", "!four digits"},
		{kb.Date, Notation{}, "2023-02-29", "!not a date"},
		{kb.Date, Notation{DateOrder: kb.DMY}, "01/02/2024", "2024-02-01"},
		{kb.Date, Notation{DateOrder: kb.MDY}, "01/02/2024", "2024-01-02"},
		{kb.Date, Notation{DateOrder: kb.MDY}, "31/01/2024", "!date_order"},
	} {
		checker, _ := NewChecker(kb.Definition{DataType: c.dataType}, c.notation)
		got, err := checker.Canonical(c.in)
		if message, fails := strings.CutPrefix(c.want, "!"); fails && (err == nil || !strings.Contains(err.Error(), message)) || !fails && got != c.want {
			t.Errorf("%s %q: got %q, %v; want %q", c.dataType, c.in, got, err, c.want)
		}
	}
}

func TestARespelledNumberKeepsItsMeaningInEveryNotation(t *testing.T) {
	for _, mark := range []kb.DecimalMark{"", kb.Point, kb.Comma} {
		checker, _ := NewChecker(kb.Definition{DataType: kb.Decimal}, Notation{DecimalMark: mark})
		for in, want := range map[string]string{"1.234": "1.234", "-12.5": "-12.5", "1234": "1234", "1.234e1": "12.34"} {
			if got, err := checker.Canonical(checker.Respell(in)); got != want {
				t.Errorf("mark %q, %s: got %q, %v", mark, in, got, err)
			}
		}
	}
}

func TestRules(t *testing.T) {
	checker, _ := NewChecker(kb.Definition{Rules: kb.Rules{MinLength: 2, MaxLength: 3, Pattern: `\pL+|\d\d`}}, Notation{})
	for value, ok := range map[string]bool{"äöü": true, "12": true, "a": false, "abcd": false, "123": false, "a1": false} {
		if err := checker.CheckRules(value); (err == nil) != ok {
			t.Errorf("%q: %v", value, err)
		}
	}
	for _, rules := range []kb.Rules{{Pattern: "a)|(b"}, {MinLength: 3, MaxLength: 2}, {MinLength: -1}} {
		if _, err := NewChecker(kb.Definition{Rules: rules}, Notation{}); kb.AsProblem(err) == nil {
			t.Errorf("%+v was accepted", rules)
		}
	}
}
