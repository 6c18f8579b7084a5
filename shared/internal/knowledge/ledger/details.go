package ledger

import (
	"encoding/json"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Details say as data what an entry's Source, Error and Warnings say in sentences.
type Details struct {
	// File is the name without its folders, or "" for standard input. For fixed rows it is the original's.
	File    string `json:"file,omitempty"`
	Edit    Edit   `json:"edit,omitzero"`
	Subject string `json:"subject,omitempty"` // the domain that is renamed or dropped, or the folder that is loaded
	NewName string `json:"newName,omitempty"`
	Version int    `json:"version,omitempty"` // that a rollback restores

	Failure  problem.Message   `json:"failure,omitempty"`
	Warnings []problem.Message `json:"warnings,omitempty"`

	Reading   *Reading `json:"reading,omitempty"`   // of an import that has a rejects file
	RejectsOf string   `json:"rejectsOf,omitempty"` // the id of the import whose rejects file this one has read
}

// Edit describes the last of an entry's edits, since the earlier ones often only prepare for it.
type Edit struct {
	Action string  `json:"action"`
	Value  string  `json:"value"`
	Other  string  `json:"other,omitempty"`
	Type   kb.Type `json:"type,omitempty"`
	More   int     `json:"more,omitempty"` // the number of others
}

// Reading is how an import read its file, so that its rejected rows can be read in the same way.
type Reading struct {
	Settings kb.Settings `json:"settings"`
	Columns  []Column    `json:"columns"`
}

// Column is a column of a file, with the role that an import gives it.
type Column struct {
	Name  string `json:"name"`
	Role  Role   `json:"role,omitempty"`
	Field int    `json:"field,omitempty"` // of a composite, from 0, if the role is FieldRole
}

// Names returns the columns' headings.
func Names(columns []Column) (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}

// Role is how an import uses a column. A column with the zero Role is not read.
type Role string

// The roles.
const (
	ValueRole     Role = "value"
	TypeRole      Role = "type"
	SynonymRole   Role = "synonym"
	CorrectToRole Role = "correct_to"
	FieldRole     Role = "field"
)

// VersionDetails say as data what a version's note says in a sentence.
type VersionDetails struct {
	Note        string `json:"note,omitempty"`        // as its publisher gave it
	IsAutomatic bool   `json:"isAutomatic,omitempty"` // an import's policy has published it
	Restores    int    `json:"restores,omitempty"`    // the version, if this is a rollback
}

// Encoded is a T as it is stored. That keeps an Entry comparable, and quick to load.
// It is empty in a row that an earlier release wrote.
type Encoded[T Details | VersionDetails] string

// Encode returns details as they are stored.
func Encode[T Details | VersionDetails](details T) Encoded[T] {
	encoded, _ := json.Marshal(details) // plain fields cannot fail
	return Encoded[T](encoded)
}

// decode reports false for the details of an earlier release, which has none, and for any that it cannot read.
func (e Encoded[T]) decode() (details T, ok bool) {
	ok = json.Unmarshal([]byte(e), &details) == nil
	return details, ok
}

// Amend changes the details of an entry that is not stored yet.
func (e *Entry) Amend(change func(*Details)) {
	details, _ := e.Details.decode()
	change(&details)
	e.Details = Encode(details)
}

// Detailed returns the entry's details, whichever release has written it.
func (e Entry) Detailed() Details {
	if details, ok := e.Details.decode(); ok {
		return details
	}
	return detailsOfOldEntry(e)
}

// DetailsOfVersion returns a version's details, whichever release has written it.
func DetailsOfVersion(stored Encoded[VersionDetails], note string) VersionDetails {
	if details, ok := stored.decode(); ok {
		return details
	}
	return detailsOfOldNote(note)
}
