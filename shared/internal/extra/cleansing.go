package extra

import (
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table/valuelist"
)

// Cleansing holds the options of a run that cleanses or discovers values. Each function may be nil.
type Cleansing struct {
	// Proposals is called after the run for each domain, with the values or combinations that it did not know.
	Proposals func(domain string, proposals []valuelist.Proposal) error
	// Warnings receives the result's warnings.
	Warnings func([]problem.Message)
	// MostAnswerBytes, if set, is a lower limit than the usual one on the cleansed records of a request.
	MostAnswerBytes int
}
