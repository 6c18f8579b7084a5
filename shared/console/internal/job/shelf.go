package job

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"dqs/shared/kb"
)

// Files keeps the console's files by their keys, which start with console/ or rejected/.
type Files interface {
	// Root is what comes before a key in a file's location, as the ledger shows it.
	Root() string
	// Open returns a kb.Problem if there is no such file.
	Open(ctx context.Context, key string) (io.ReadCloser, error)
	// Put stores what write produces, whole or not at all.
	Put(ctx context.Context, key string, write func(io.Writer) error) error
}

// Shelf knows where each thing is among the Files.
type Shelf struct{ Files }

// The records of a job.
const (
	jobRecord      = "job.json"
	progressRecord = "progress.json"
	outcomeRecord  = "outcome.json"
)

const rejectsFolder = "rejected/"

func keyOf(id, name string) string { return "console/jobs/" + id + "/" + name }

// UploadKey is where the upload of that id goes.
func UploadKey(id string) string { return "console/uploads/" + id }

func endedKey(session string) string { return "console/ended/" + session }

var unfit = regexp.MustCompile(`[/\\<>:"|?*\pC]|^\.+$`)

// segment makes a user's name one part of a key, and of a path on any system.
func segment(name string) string {
	const mostBytes = 240
	name = unfit.ReplaceAllString(name, "_")
	return strings.ToValidUTF8(name[max(0, len(name)-mostBytes):], "")
}

// RejectsAt returns the file at a location in the ledger, if it is among these Files.
func (s Shelf) RejectsAt(location string) (File, bool) {
	key, isOurs := strings.CutPrefix(location, s.Root())
	isOurs = isOurs && strings.HasPrefix(key, rejectsFolder) && path.Clean(key) == key
	return File{Key: key, Name: path.Base(key)}, isOurs
}

// Add stores a job, for a Runner to find.
func (s Shelf) Add(ctx context.Context, j Job) error { return save(ctx, s, keyOf(j.ID, jobRecord), j) }

// Job returns a NotFound Problem if there is none.
func (s Shelf) Job(ctx context.Context, id string) (Job, error) {
	if IsID(id) {
		if j, found, err := load[Job](ctx, s, keyOf(id, jobRecord)); found || err != nil {
			return j, err
		}
	}
	return Job{}, kb.Problemf(kb.NotFound, "this page has expired, since uploads and their results are kept for a week: start again")
}

// Outcome reports whether the job has ended, and how.
func (s Shelf) Outcome(ctx context.Context, id string) (Outcome, bool, error) {
	return load[Outcome](ctx, s, keyOf(id, outcomeRecord))
}

// End records a job's outcome.
func (s Shelf) End(ctx context.Context, id string, outcome Outcome) error {
	return save(ctx, s, keyOf(id, outcomeRecord), outcome)
}

// BytesRead says how far a job has got in its file.
func (s Shelf) BytesRead(ctx context.Context, id string) (int64, error) {
	read, _, err := load[int64](ctx, s, keyOf(id, progressRecord))
	return read, err
}

// EndSession makes a session's cookie worthless, wherever a copy of it may be.
func (s Shelf) EndSession(ctx context.Context, id string) error {
	return save(ctx, s, endedKey(id), true)
}

// HasEnded reports whether EndSession was called.
func (s Shelf) HasEnded(ctx context.Context, session string) (bool, error) {
	_, ended, err := load[bool](ctx, s, endedKey(session))
	return ended, err
}

func save[T any](ctx context.Context, files Files, key string, record T) error {
	return files.Put(ctx, key, func(w io.Writer) error { return json.NewEncoder(w).Encode(record) })
}

func load[T any](ctx context.Context, files Files, key string) (record T, found bool, err error) {
	file, err := files.Open(ctx, key)
	if kb.AsProblem(err) != nil {
		return record, false, nil
	} else if err != nil {
		return record, false, err
	}
	defer func() { _ = file.Close() }() // only read from
	if err := json.NewDecoder(file).Decode(&record); err != nil {
		return record, false, fmt.Errorf("reading %s: %w", key, err)
	}
	return record, true, nil
}
