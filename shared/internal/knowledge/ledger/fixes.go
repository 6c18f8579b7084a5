package ledger

import (
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Settlement says what has become of an import's rejected rows. Each is counted once.
type Settlement struct {
	Open, Fixed, LeftOut int
	// OpenIn is the id of the import whose rejects file has the open rows.
	OpenIn string
	// Latest is the id of the last import that has brought the rows back, or "".
	Latest string
}

// IsOpenIn reports whether there are open rows, and that import has them.
func (s Settlement) IsOpenIn(importID string) bool { return s.Open > 0 && s.OpenIn == importID }

// ErrNotOpen is the problem of fixes for rows that are not open.
var ErrNotOpen = problem.New(kb.Conflict, problem.RejectsMisused,
	"these rows are no longer open, since someone has fixed them or discarded their import, so nothing was done")

// Settle works out what became of an import's rejected rows. Fixers are the entries, oldest first, that re-imported any
// import's rejected rows and whose good rows are still stored.
//
// A fixer accounts for all the rows that were open. The rows that it accepts are fixed, the rows that it rejects again
// stay open, and the rows missing from its file are left out.
func Settle(e Entry, fixers []Entry) Settlement {
	family := e.FirstRejecter()
	if family == "" {
		family = e.ImportID
	}
	s := Settlement{Open: e.Rows.Rejected, OpenIn: e.ImportID}
	for _, fixer := range fixers {
		if fixer.Number <= e.Number || fixer.FirstRejecter() != family {
			continue
		}
		s.Fixed += fixer.Rows.Applied
		// An older rejects file also has rows that were fixed before. They are unchanged now, and already counted.
		if fixer.Detailed().RejectsOf == s.OpenIn {
			s.Fixed += fixer.Rows.Unchanged
		}
		s.Open = min(fixer.Rows.Rejected, s.Open) // an older file opens nothing again
		s.OpenIn, s.Latest = fixer.ImportID, fixer.ImportID
	}
	s.Fixed = min(s.Fixed, e.Rows.Rejected-s.Open)
	s.LeftOut = e.Rows.Rejected - s.Open - s.Fixed
	return s
}
