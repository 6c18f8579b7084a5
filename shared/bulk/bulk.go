// Package bulk cleanses many files, or one very large one, on many machines. It has the steps, and a state machine runs
// them: Plan, Split for each large file, Gather, Cleanse for each piece, and Report. The steps share nothing but files,
// each may be repeated, and none needs the database. A run that has a name ends with one more step, Record, which does
// need the database.
package bulk

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Request is a run. It has a Prefix or a Key.
type Request struct {
	Bucket string `json:"bucket"`
	Prefix string `json:"prefix,omitempty"`
	Key    string `json:"key,omitempty"`

	KnowledgeBase string            `json:"knowledgeBase"`
	Version       int               `json:"version,omitempty"` // 0 for the latest that has a snapshot
	Map           map[string]string `json:"map"`               // column to domain
	Suggest       bool              `json:"suggest,omitempty"`
	AutoCorrect   bool              `json:"autoCorrect,omitempty"`
	MinScore      float64           `json:"minScore,omitempty"`

	Input     kb.Settings `json:"input,omitzero"`   // how the files are read
	Format    kb.Format   `json:"format,omitempty"` // of the outputs
	NoBOM     bool        `json:"noBom,omitempty"`
	PartBytes int64       `json:"partBytes,omitempty"` // above which a file is split; 0 for the default

	// These are as in a cleanse.Request. The conditions are applied to the totals.
	RunName   *string  `json:"run,omitempty"`
	RequestID string   `json:"requestId,omitempty"`
	FailIf    []string `json:"failIf,omitempty"`
}

// Object is a file to be cleansed, as it was when it was listed.
type Object struct {
	Key  string `json:"key"`
	Size int64  `json:"size"`
	Tag  string `json:"tag"`
}

// Storage holds the files. A method that takes no bucket works on the results bucket.
type Storage interface {
	// List visits the objects whose keys start with prefix, in order, until visit returns false.
	List(ctx context.Context, bucket, prefix string, visit func(Object) bool) error
	// Read returns the bytes from start up to end, or a kb.Problem if the object has changed since it was listed.
	Read(ctx context.Context, bucket string, o Object, start, end int64) (io.ReadCloser, error)

	// Folders lists the folders directly inside a folder.
	Folders(ctx context.Context, folder string) ([]string, error)
	// Get returns nil if there is no such object.
	Get(ctx context.Context, key string) (content []byte, tag string, err error)
	// Put stores what write produces, whole or not at all.
	Put(ctx context.Context, key string, write func(io.Writer) error) error
	Delete(ctx context.Context, key string) error
}

// Runner does one step at a time. It caches what the latest run has loaded, for that run's next step.
type Runner struct {
	Storage Storage

	plan    *plan
	pieces  []piece
	version *snapshot.Snapshot
}

// MostPieces is the limit on a run's files and parts. Their numbers must fit a state machine's 256 KiB.
const MostPieces = 25_000

var errTooMany = problem.New(kb.Refused, problem.TooLarge,
	"a run takes 25,000 files and parts at most: name a narrower prefix, or raise partBytes")

// The records of a run, which its steps hand to each other.
const (
	planRecord   = "plan"
	piecesRecord = "pieces"
	totalsRecord = "totals"
)

func splitRecord(file int) string { return fmt.Sprint("splits/", file) }

func outcomeRecord(piece int) string { return fmt.Sprint("outcomes/", piece) }

func keyOf(run, record string) string { return "bulk/" + run + "/" + record + ".json" }

func save[T any](ctx context.Context, s Storage, key string, record T) error {
	return s.Put(ctx, key, func(w io.Writer) error { return json.NewEncoder(w).Encode(record) })
}

func load[T any](ctx context.Context, s Storage, key string) (record T, found bool, err error) {
	content, _, err := s.Get(ctx, key)
	if err != nil || content == nil {
		return record, false, err
	}
	return record, true, json.Unmarshal(content, &record)
}

// need loads a record that an earlier step must have written. A missing record is a Problem.
func need[T any](ctx context.Context, s Storage, key string) (T, error) {
	record, found, err := load[T](ctx, s, key)
	if !found {
		err = cmp.Or(err, problem.New(kb.NotFound, problem.NoSuchFile, "%s is missing: start the run again", key))
	}
	return record, err
}

func (r *Runner) enter(ctx context.Context, run string) error {
	if r.plan != nil && r.plan.Run == run {
		return nil
	}
	p, err := need[plan](ctx, r.Storage, keyOf(run, planRecord))
	if err == nil {
		*r = Runner{Storage: r.Storage, plan: &p}
	}
	return err
}

// ranged is an Object as a table.Ranged.
type ranged struct {
	size int64
	read func(start, end int64) (io.ReadCloser, error)
}

func (f ranged) Size() int64 { return f.size }

func (f ranged) Range(start, end int64) (io.ReadCloser, error) { return f.read(start, end) }

func (r *Runner) ranged(ctx context.Context, o Object) ranged {
	return ranged{o.Size, func(start, end int64) (io.ReadCloser, error) {
		return r.Storage.Read(ctx, r.plan.Bucket, o, start, end)
	}}
}
