package extra

import (
	"context"
	"iter"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
)

// Import holds the options of an import.
type Import struct {
	// Columns, if set, say what each of the file's columns is, whatever the settings name.
	Columns []ledger.Column
	// MustBeNew refuses a domain that the draft has already.
	MustBeNew bool
	// DomainID, if set, is the domain that the request's name must refer to. If the name refers to
	// another domain, the import can be run again.
	DomainID int
	// Fixed, if set, is read in place of the source, whose name is that of the rejects file.
	Fixed *FixedRows
	// Rejected gets the rejected rows before they are committed, also in a dry run. It may be called again, or be nil.
	Rejected func(form rejects.Form, rows iter.Seq2[rejects.Row, error]) error
	// Ended receives the ledger entry that contains the result. It may be nil.
	Ended func(ledger.Entry)
}

// FixedRows are an import's rejected rows, as a person has fixed them. They are refused unless they are still open.
type FixedRows struct {
	ImportID string
	Open     func(context.Context, table.Options) (*table.Table, error)
}
