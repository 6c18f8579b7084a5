// Package kb holds the words that every other package shares: values, modes,
// policies, settings, results and errors. It knows nothing of SQL or AWS.
package kb

import (
	"encoding/json"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Type says whether a value belongs in its domain.
type Type uint8

// The numbers are those of Data Quality Services.
const (
	Correct Type = 0
	Error   Type = 1
	Invalid Type = 2
)

func (t Type) String() string {
	switch t {
	case Correct:
		return "Correct"
	case Error:
		return "Error"
	default:
		return "Invalid"
	}
}

// Value is one entry of a domain. A synonym is Invalid and has a CorrectTo.
type Value struct {
	Text      string `json:"value"`
	Type      Type   `json:"type"`
	CorrectTo string `json:"correctTo"`
	Pinned    bool   `json:"pinned,omitempty"` // replace leaves it alone
}

// MarshalJSON writes a missing correction as null.
func (v Value) MarshalJSON() ([]byte, error) {
	out := struct {
		Text      string  `json:"value"`
		Type      Type    `json:"type"`
		CorrectTo *string `json:"correctTo"`
		Pinned    bool    `json:"pinned,omitempty"`
	}{Text: v.Text, Type: v.Type, Pinned: v.Pinned}
	if v.CorrectTo != "" {
		out.CorrectTo = &v.CorrectTo
	}
	return json.Marshal(out)
}

// Change is one value before and after. Before is nil for an added value, and
// After for a removed one.
type Change struct {
	Domain string `json:"domain"`
	Before *Value `json:"before"`
	After  *Value `json:"after"`
}

// Dismissal records that an unknown value stops getting suggestions, or starts getting them again.
type Dismissal struct {
	Domain    string `json:"domain"`
	Value     string `json:"value"`
	Dismissed bool   `json:"dismissed"` // afterwards
}

// Kept is a value that a file would have changed if it were not pinned.
// InFile or After is nil if the value does not exist on that side.
type Kept struct {
	InFile *Value `json:"inFile"`
	After  *Value `json:"after"`
}

// SameName reports whether two names mean the same knowledge base or domain.
func SameName(a, b string) bool {
	return strings.EqualFold(norm.NFC.String(strings.TrimSpace(a)), norm.NFC.String(strings.TrimSpace(b)))
}
