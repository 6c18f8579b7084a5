package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type bomFlag struct {
	NoBOM bool `name:"no-bom" help:"Write CSV without the BOM that Excel needs, for a program to read."`
}

// outputs are the files of one run. None replaces an earlier file until all are complete.
type outputs struct {
	waiting []replacement
	// holdsStreams keeps what is meant for a stream or a device in a temporary file, until all of it is there.
	holdsStreams bool
}

type replacement struct{ temporary, target string }

// withOutputs puts the files in place if work succeeds, and removes them otherwise.
func withOutputs(work func(*outputs) error) error {
	var o outputs
	err := work(&o)
	for _, file := range o.waiting {
		if err == nil {
			err = os.Rename(file.temporary, file.target)
		}
		if err != nil {
			_ = os.Remove(file.temporary) // err says more
		}
	}
	return err
}

// writeOutput writes the output of a run that has only one output.
func writeOutput(ctx context.Context, path string, write func(io.Writer) error) error {
	return withOutputs(func(o *outputs) error { return o.write(ctx, path, write) })
}

// write writes to a path, or to standard output if there is none.
func (o *outputs) write(ctx context.Context, path string, write func(io.Writer) error) error {
	err := o.writeFile(path, func(file *os.File) error { return write(file) })
	switch {
	case err == nil || ctx.Err() == nil:
		return err
	case isStdout(path):
		return errors.New("interrupted, so the output is incomplete")
	}
	return fmt.Errorf("interrupted, so nothing was written to %s", path)
}

// isStdout also knows /dev/stdout, and the file that the shell has put there.
func isStdout(path string) bool { return path == "" || path == "-" || isOpenAs(os.Stdout, path) }

func isOpenAs(stream *os.File, path string) bool {
	open, streamErr := stream.Stat()
	named, pathErr := os.Stat(path)
	// Two streams may both go to /dev/null, which does not make them the same stream.
	return streamErr == nil && pathErr == nil && os.SameFile(open, named) && path != os.DevNull
}

// descriptor is a path to a file that the shell has opened, and that it may be appending to.
var descriptor = regexp.MustCompile(`^/(dev|proc/[^/]+)/fd/\d+$`)

// isStream reports whether what is written to a path cannot be taken back.
func isStream(path string) bool {
	existing, _ := os.Stat(path) // nil if there is none
	return isStdout(path) || isOpenAs(os.Stderr, path) || descriptor.MatchString(path) ||
		existing != nil && !existing.Mode().IsRegular()
}

// writeFile writes to a stream or a device at once, since those cannot be replaced.
func (o *outputs) writeFile(path string, write func(*os.File) error) error {
	switch {
	case isStdout(path):
		return o.writeStream(os.Stdout, write)
	case isOpenAs(os.Stderr, path):
		return o.writeStream(os.Stderr, write)
	case isStream(path):
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return cmp.Or(o.writeStream(file, write), file.Close())
	}
	existing, _ := os.Stat(path) // nil if there is none
	return o.writeReplacement(path, existing, write)
}

func (o *outputs) writeStream(stream *os.File, write func(*os.File) error) error {
	if !o.holdsStreams {
		return write(stream)
	}
	held, err := os.CreateTemp("", "dqs-")
	if err != nil {
		return err
	}
	_ = os.Remove(held.Name()) // at once where the system allows it, so that a killed run leaves no rows behind
	defer func() { _, _ = held.Close(), os.Remove(held.Name()) }()
	if err := write(held); err != nil {
		return err
	}
	_, err = io.Copy(stream, io.NewSectionReader(held, 0, math.MaxInt64))
	return err
}

func (o *outputs) writeReplacement(path string, existing fs.FileInfo, write func(*os.File) error) error {
	target := followLinks(path)
	temporary := filepath.Join(filepath.Dir(target), ".dqs-"+rand.Text())
	file, err := createLike(temporary, target, existing)
	if err != nil {
		return cannotWrite(path, err)
	}
	o.waiting = append(o.waiting, replacement{temporary, target})
	err = cmp.Or(write(file), file.Close())
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == temporary {
		return cannotWrite(path, failure)
	}
	return err
}

// createLike makes a file with the mode and the owner of the one that it will replace.
func createLike(path, target string, existing fs.FileInfo) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if existing == nil {
		return os.OpenFile(path, flags, 0o666)
	}
	// A rename would get round its write protection.
	probe, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	_ = probe.Close() // not written to
	file, err := os.OpenFile(path, flags, 0o600)
	if err == nil {
		keepOwner(file, existing)
		_ = file.Chmod(existing.Mode()) // a share that has no modes refuses
	}
	return file, err
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
}

// followLinks returns where a path leads, even if nothing is there yet.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

// protect refuses an output that is one of the inputs, or a file of the store.
func (a *app) protect(output string, inputs ...string) error {
	if strings.HasPrefix(output, "s3://") {
		return usageError("files are written to a local path: copy them to S3 afterwards")
	}
	store := followLinks(a.location())
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if sameFile(output, store+suffix) {
			return usageError(fmt.Sprintf("%s belongs to the store, and would be overwritten: write to another path",
				cmp.Or(output, "standard output")))
		}
	}
	if isSQLite(output) {
		return usageError(fmt.Sprintf("%s is a database, and would be overwritten: write to another path", output))
	}
	for _, input := range inputs {
		if input == "-" && sameAsStream(output, os.Stdin) {
			return usageError("the file on standard input would be overwritten: write to another path")
		}
		if input != "" && input != "-" && sameFile(output, input) {
			return usageError(fmt.Sprintf("%s would be overwritten: write to another path", input))
		}
	}
	return nil
}

// checkIsNoFolder is for a command that would otherwise find out only after its work.
func checkIsNoFolder(output string) error {
	if existing, err := os.Stat(output); err == nil && existing.IsDir() {
		return usageError(fmt.Sprintf("cannot write %s, which is a directory: name a file", output))
	}
	return nil
}

func isSQLite(path string) bool {
	const magic = "SQLite format 3\x00"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // only read from
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	return string(start) == magic
}

func statOutput(output string) (fs.FileInfo, error) {
	if output == "" || output == "-" {
		return os.Stdout.Stat()
	}
	return os.Stat(output)
}

func sameAsStream(output string, stream *os.File) bool {
	written, outputErr := statOutput(output)
	read, streamErr := stream.Stat()
	return outputErr == nil && streamErr == nil && written.Mode().IsRegular() && os.SameFile(written, read)
}

// sameFile also knows two spellings of a path that does not exist yet.
func sameFile(output, other string) bool {
	written, outputErr := statOutput(output)
	existing, otherErr := os.Stat(other)
	if outputErr == nil || otherErr == nil {
		return outputErr == nil && otherErr == nil && written.Mode().IsRegular() && os.SameFile(written, existing)
	}
	first, firstErr := filepath.Abs(followLinks(output))
	second, secondErr := filepath.Abs(followLinks(other))
	return firstErr == nil && secondErr == nil && followLinks(first) == followLinks(second)
}
