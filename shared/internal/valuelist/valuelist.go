// Package valuelist has the layouts in which we write values to be imported again.
package valuelist

import (
	"slices"

	"dqs/shared/kb"
)

var (
	exportKeys    = []string{"value", "type", "correctTo"}
	exportColumns = []string{"Value", "Type", "CorrectTo"}

	// ProposalHeader is that of values which a steward is to review.
	ProposalHeader = slices.Concat(exportColumns, []string{"Count", "Similarity"})
)

// ExportHeader returns the header of an export in that format.
func ExportHeader(format kb.Format) []string {
	if format == kb.JSONL {
		return exportKeys
	}
	return exportColumns
}

// IsHeader reports whether header is exactly one of ours.
func IsHeader(header []string) bool {
	return slices.Equal(header, exportKeys) || slices.Equal(header, exportColumns) || slices.Equal(header, ProposalHeader)
}
