package ledger

import (
	"testing"

	"dqs/shared/kb"
)

func TestEachRejectedRowIsCountedOnce(t *testing.T) {
	first := Entry{Number: 1, Result: kb.Result{ImportID: "first", Rows: kb.RowCounts{Rejected: 3}}}
	fixer := func(number int, id, of string, rows kb.RowCounts) Entry {
		return Entry{Number: number, Fixes: "first", Details: Encode(Details{RejectsOf: of}), Result: kb.Result{ImportID: id, Rows: rows}}
	}
	one := fixer(2, "second", "first", kb.RowCounts{Applied: 1, Rejected: 2})
	all := fixer(2, "second", "first", kb.RowCounts{Applied: 2})
	stranger := one
	stranger.Fixes = "another"
	for name, test := range map[string]struct {
		fixers []Entry
		want   Settlement
	}{
		"untouched":         {[]Entry{stranger}, Settlement{Open: 3, OpenIn: "first"}},
		"one of three":      {[]Entry{one}, Settlement{2, 1, 0, "second", "second"}},
		"one left out":      {[]Entry{all}, Settlement{0, 2, 1, "second", "second"}},
		"in two steps":      {[]Entry{one, fixer(3, "third", "second", kb.RowCounts{Unchanged: 1})}, Settlement{0, 2, 1, "third", "third"}},
		"an old file again": {[]Entry{all, fixer(3, "third", "first", kb.RowCounts{Unchanged: 1, Rejected: 2})}, Settlement{0, 2, 1, "third", "third"}},
	} {
		if got := Settle(first, test.fixers); got != test.want {
			t.Errorf("%s: %+v, want %+v", name, got, test.want)
		}
	}
}
