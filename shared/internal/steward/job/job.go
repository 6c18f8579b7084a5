// Package job runs a steward's long tasks. A job and its result are stored as files, so that one process can request
// the job, another can run it, and a third can show it.
package job

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"time"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Job is a request for some Work, and where it stands.
type Job struct {
	ID            string    `json:"id"` // also that of the import or the operation that it makes
	By            string    `json:"by"`
	At            time.Time `json:"at"`
	KnowledgeBase string    `json:"knowledgeBase"`
	Task          Task      `json:"task"`

	State   State          `json:"state,omitempty"`
	Problem *problem.Error `json:"problem,omitempty"` // if it was Refused
}

// State is where a job stands. Unless it is Done, it has changed nothing.
type State string

// The states.
const (
	Running   State = ""
	Done      State = "done"
	Refused   State = "refused" // for a problem with what was asked
	Faulted   State = "faulted" // by something other than its input
	Cancelled State = "cancelled"
	Lost      State = "lost" // its process has gone
)

// CanRunAgain reports whether the same work may well succeed the next time.
func (j Job) CanRunAgain() bool { return j.State == Faulted || j.State == Cancelled || j.State == Lost }

// Work is what a job does. Each kind is a type of its own, whose Result counts once the job is Done.
type Work interface {
	kind() string
	// run fills in the Result. It gives the same one if it is repeated.
	run(ctx context.Context, r run) error
}

// writer is Work that changes the store, in one operation.
type writer interface {
	hasLanded(ctx context.Context, r run) (bool, error)
}

// kinds has an empty Work of each kind.
func kinds() []Work {
	return []Work{
		new(Look), new(Preview), new(Import), new(ListRejects), new(Export),
		new(Cleanse), new(Discover), new(Match), new(MatchDownload),
		new(Publish), new(Discard), new(Rollback), new(Drop),
	}
}

// Task is Work that keeps its kind in JSON.
type Task struct{ Work }

type storedTask struct {
	Kind string          `json:"kind"`
	Work json.RawMessage `json:"work"`
}

// MarshalJSON writes the kind beside the work.
func (t Task) MarshalJSON() ([]byte, error) {
	work, err := json.Marshal(t.Work)
	if err != nil {
		return nil, err
	}
	return json.Marshal(storedTask{t.kind(), work})
}

// UnmarshalJSON leaves Work nil if the kind is unknown.
func (t *Task) UnmarshalJSON(data []byte) error {
	var stored storedTask
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	for _, work := range kinds() {
		if work.kind() == stored.Kind {
			t.Work = work
			return json.Unmarshal(stored.Work, work)
		}
	}
	return nil
}

// File is a file that a job reads or writes.
type File struct {
	Key   string `json:"key"`
	Name  string `json:"name"`
	Bytes int64  `json:"bytes,omitempty"`
}

// Download is the result of a job that only writes a file.
type Download struct {
	File     File
	Warnings []problem.Message
}

// NewID returns the id of a job or an upload.
func NewID() string { return ledger.NewID() }

// idOf returns the same id whenever it is given the same text.
func idOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:ledger.IDLength]
}

var idShape = regexp.MustCompile(`^[0-9a-f]{20}$`)

// IsID reports whether id may go into a key.
func IsID(id string) bool { return idShape.MatchString(id) }

var errExpired = problem.New(kb.NotFound, problem.Expired,
	"this page has expired, since uploads and their results are kept for a week, or until an upgrade: start again")

// Downloads returns the files that a job has written for a person. Those of proposals are in the order of their lists.
func (j Job) Downloads() (files []File) {
	if j.State != Done {
		return nil
	}
	switch work := j.Task.Work.(type) {
	case *Export:
		files = append(files, work.Result.File)
	case *MatchDownload:
		files = append(files, work.Result.File)
	case *Discover:
		files = append(files, work.Result.Proposals.File)
	case *Cleanse:
		files = append(files, work.Result.File)
		for _, list := range work.Result.Proposals {
			files = append(files, list.File)
		}
	}
	return files
}
