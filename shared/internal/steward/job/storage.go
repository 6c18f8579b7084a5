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

// Storage knows where each thing is among the Files.
type Storage struct{ Files }

// The records of a job.
const (
	jobRecord      = "job.json"
	progressRecord = "progress.json"
	outcomeRecord  = "outcome.json" // the job again, once it has ended
	cancelRecord   = "cancel.json"
)

const rejectsFolder = "rejected/"

func keyOf(id, name string) string { return "console/jobs/" + id + "/" + name }

// UploadKey is where the upload of that id goes.
func UploadKey(id string) string { return "console/uploads/" + id }

var unfit = regexp.MustCompile(`[/\\<>:"|?*\pC]|^\.+$`)

// segment makes a user's name one part of a key, and of a path on any system.
func segment(name string) string {
	const mostBytes = 240
	name = unfit.ReplaceAllString(name, "_")
	return strings.ToValidUTF8(name[max(0, len(name)-mostBytes):], "")
}

// RejectsAt returns the file at a location in the ledger, if it is among these Files.
func (s Storage) RejectsAt(location string) (File, bool) {
	key, isOurs := strings.CutPrefix(location, s.Root())
	isOurs = isOurs && strings.HasPrefix(key, rejectsFolder) && path.Clean(key) == key
	return File{Key: key, Name: path.Base(key)}, isOurs
}

// record returns a job as one of its records has it.
func (s Storage) record(ctx context.Context, id, name string) (j Job, found bool, err error) {
	if !IsID(id) {
		return Job{}, false, nil
	}
	j, found, err = load[Job](ctx, s, keyOf(id, name))
	return j, found && j.Task.Work != nil, err // another release may have written it
}

// stored returns a job with its outcome, if that is recorded.
func (s Storage) stored(ctx context.Context, id string) (Job, error) {
	for _, name := range []string{outcomeRecord, jobRecord} {
		if j, found, err := s.record(ctx, id, name); found || err != nil {
			return j, err
		}
	}
	return Job{}, errExpired
}

// Has reports whether there is a file with that key.
func (s Storage) Has(ctx context.Context, key string) (bool, error) {
	file, err := s.Open(ctx, key)
	if kb.AsProblem(err) != nil {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, file.Close()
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
