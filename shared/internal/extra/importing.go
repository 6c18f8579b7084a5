package extra

import (
	"iter"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/table/rejects"
)

// Import is for an import.
type Import struct {
	// Columns, if set, say what each of the file's columns is, whatever the settings name.
	Columns []ledger.Column
	// MustBeNew refuses a domain that the draft has already.
	MustBeNew bool
	// Rejected gets the rejected rows before they are committed, also in a dry run. It may be called again, or be nil.
	Rejected func(header []string, rows iter.Seq2[rejects.Row, error]) error
	// Ended gets the entry of which the result is a part. It may be nil.
	Ended func(ledger.Entry)
}
