package kb

import "iter"

// Outcome is how an import ended.
type Outcome string

// The outcomes.
const (
	Clean   Outcome = "clean"
	Errors  Outcome = "errors"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
)

// State is where an import stands in the ledger.
type State string

// The states. Pending and held imports make up the draft.
const (
	StatePending   State = "pending"
	StateHeld      State = "held"
	StatePublished State = "published"
	StateUnchanged State = "unchanged" // it changed nothing, and no draft was open
	StateDiscarded State = "discarded"
	StateFailed    State = "failed"
	StateSkipped   State = "skipped"
	StateDryRun    State = "dry-run" // never stored
)

// Result summarizes one import. It is the same on the command line, from the functions and in reports.
type Result struct {
	ImportID      string      `json:"importId"`
	KnowledgeBase string      `json:"knowledgeBase"`
	Domain        string      `json:"domain"`
	Source        string      `json:"source"`
	Mode          Mode        `json:"mode"`
	Outcome       Outcome     `json:"outcome"`
	Policy        Policy      `json:"policy"`
	State         State       `json:"state"`
	Rows          RowCounts   `json:"rows"`
	Values        ValueCounts `json:"values"`
	Rejects       string      `json:"rejects"`
	Publication   Publication `json:"publication"`
	Error         string      `json:"error,omitempty"`
	ErrorCode     Code        `json:"errorCode,omitempty"`
	ErrorReason   string      `json:"errorReason,omitempty"` // as ReasonOf gives it
	Preview       *Preview    `json:"preview,omitempty"`

	// DefinitionChanged says that the import changed the domain's type or rules.
	DefinitionChanged bool   `json:"definitionChanged"`
	Note              string `json:"note,omitempty"`
	// Warnings say what was skipped, and what looks wrong but was imported anyway.
	Warnings Warnings `json:"warnings"`
}

// RowCounts says how the rows were judged. Read is the sum of the others.
type RowCounts struct {
	Read      int `json:"read"`
	Applied   int `json:"applied"`
	Unchanged int `json:"unchanged"`
	Rejected  int `json:"rejected"`
	// PassedOver counts the rows of cleansing results from which nothing is to be learned.
	PassedOver int `json:"passedOver,omitempty"`
}

// ValueCounts says what happened to a domain's values.
type ValueCounts struct {
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
	Kept    int `json:"kept"` // from becoming what the file says, by a pin

	// These count unknown values, and so are no part of Total.
	Dismissed   int `json:"dismissed,omitempty"`
	Undismissed int `json:"undismissed,omitempty"`
}

// Total is the number of values that differ afterwards.
func (c ValueCounts) Total() int { return c.Added + c.Changed + c.Removed }

// Publication says whether something was published, and if not, why.
type Publication struct {
	Published bool   `json:"published"`
	Version   int    `json:"version"` // the published version afterwards, 0 for none
	Reason    string `json:"reason"`
	// ReasonCode is Reason for programs, such as "behind-hold". An import that left the draft under schema 1 has none.
	ReasonCode string `json:"reasonCode"`
}

// Preview is what a dry run found.
type Preview struct {
	Changes     []Change           `json:"changes"`
	Kept        []Kept             `json:"kept"`
	Definitions []DefinitionChange `json:"definitions"`
	Rejected    []string           `json:"rejected"` // each row's ExceptionMessage
	Omitted     int                `json:"omitted"`  // entries beyond the caller's limit
	Dismissals  []Dismissal        `json:"dismissals,omitempty"`
}

// PreviewLists are a Preview that need not fit in memory.
type PreviewLists struct {
	Changes     iter.Seq[Change]
	Kept        iter.Seq[Kept]
	Definitions []DefinitionChange
	Rejected    iter.Seq2[string, error]
	Dismissals  []Dismissal
}

// PreviewStream receives a dry run's lists in place of Result.Preview. The lists can be read only until it returns.
type PreviewStream func(Result, PreviewLists) error
