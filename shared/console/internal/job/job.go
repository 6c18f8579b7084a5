// Package job is the console's long work. A job and its outcome are files, so
// that one process can ask for it, another do it, and a third show it.
package job

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/kb"
	"dqs/shared/match"
)

// Kind is what a job does.
type Kind string

// The kinds.
const (
	Look     Kind = "look" // at a file's first rows
	Preview  Kind = "preview"
	Import   Kind = "import"
	Export   Kind = "export"
	Publish  Kind = "publish"
	Discard  Kind = "discard"
	Rollback Kind = "rollback"
	Drop     Kind = "drop"
	Cleanse  Kind = "cleanse"
	Discover Kind = "discover"
	Match    Kind = "match"
	Matched  Kind = "matched" // a Match again, to download without the rows that were taken out
)

// Job is a request for long work. Its Kind says which fields count.
type Job struct {
	ID            string    `json:"id"`
	Kind          Kind      `json:"kind"`
	By            string    `json:"by"`
	At            time.Time `json:"at"`
	KnowledgeBase string    `json:"knowledgeBase"`
	Domain        string    `json:"domain,omitempty"`

	Purpose  Kind        `json:"purpose,omitempty"` // the job that a Look prepares
	File     File        `json:"file,omitzero"`
	Mend     []MendedRow `json:"mend,omitempty"`    // if File is a rejects file
	Settings kb.Settings `json:"settings,omitzero"` // as chosen on the page

	Map      []cleanse.Mapping `json:"map,omitempty"`
	Guessing Guessing          `json:"guessing,omitempty"`
	Target   string            `json:"target,omitempty"` // the domain for what is discovered, which may be new
	Matching Matching          `json:"matching,omitzero"`

	Revision catalog.Revision `json:"revision,omitempty"`
	Format   kb.Format        `json:"format,omitempty"` // of what is written
	Wide     bool             `json:"wide,omitempty"`

	IsRepeated bool   `json:"isRepeated,omitempty"` // a preview, since the draft had changed
	IfDraft    string `json:"ifDraft,omitempty"`
	ImportID   string `json:"importId,omitempty"`
	Note       string `json:"note,omitempty"`
}

// Guessing is what cleansing does with an unknown value. The zero value suggests.
type Guessing string

// The other ways.
const (
	NoGuesses   Guessing = "none"
	AutoCorrect Guessing = "auto"
)

// File is one that a job reads or writes.
type File struct {
	Key   string `json:"key"`
	Name  string `json:"name"`
	Bytes int64  `json:"bytes,omitempty"`
}

// Outcome is how a job ended.
type Outcome struct {
	Error string  `json:"error,omitempty"`
	Code  kb.Code `json:"code,omitempty"` // empty for a fault

	DraftID     string          `json:"draftId,omitempty"` // that a preview or a match began with
	Glimpse     *Glimpse        `json:"glimpse,omitempty"`
	Result      *kb.Result      `json:"result,omitempty"`
	Publication kb.Publication  `json:"publication,omitzero"`
	Files       []File          `json:"files,omitempty"` // to download
	Cleansed    *cleanse.Result `json:"cleansed,omitempty"`
	Matches     *match.Result   `json:"matches,omitempty"`
	Proposals   []Proposals     `json:"proposals,omitempty"`
	Notes       []string        `json:"notes,omitempty"`
}

// NewID returns the id of a job or an upload. An import keeps its job's.
func NewID() string { return ledger.NewID() }

// IDAfter returns the id of the one job that may follow another, so that a second click starts nothing.
func IDAfter(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:])[:ledger.IDLength]
}

var idShape = regexp.MustCompile(`^[0-9a-f]{20}$`)

// IsID reports whether id may go into a key.
func IsID(id string) bool { return idShape.MatchString(id) }
