package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"dqs/shared/kb"
)

// openInput opens a path, "-" or s3://bucket/key, with a progress bar on a terminal.
func openInput(ctx context.Context, name string) (io.ReadCloser, error) {
	file, size, err := openSized(ctx, name)
	if err != nil || !term.IsTerminal(int(os.Stderr.Fd())) || name == "-" {
		return file, err
	}
	bar := progressbar.NewOptions64(cmp.Or(size, -1), progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("reading"),
		progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return progressReader{io.TeeReader(file, bar), file, bar}, nil
}

type progressReader struct {
	io.Reader
	file io.Closer
	bar  *progressbar.ProgressBar
}

func (p progressReader) Close() error { return errors.Join(p.bar.Finish(), p.file.Close()) }

func openSized(ctx context.Context, name string) (io.ReadCloser, int64, error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), 0, nil
	}
	if location, inS3 := strings.CutPrefix(name, "s3://"); inS3 {
		return openObject(ctx, location)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, 0, kb.Problemf(kb.NotFound, "cannot open the file: %v", errors.Unwrap(err))
	}
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return nil, 0, cmp.Or(err, file.Close(), kb.Problemf(kb.BadFile, "this is a folder: name a file in it"))
	}
	return file, info.Size(), nil
}

func openObject(ctx context.Context, location string) (io.ReadCloser, int64, error) {
	bucket, key, _ := strings.Cut(location, "/")
	if bucket == "" || key == "" {
		return nil, 0, kb.Problemf(kb.BadSettings, "name an object as s3://bucket/key")
	}
	settings, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, 0, err
	}
	client := s3.NewFromConfig(settings, func(o *s3.Options) {
		o.UsePathStyle, o.DisableLogOutputChecksumValidationSkipped = o.BaseEndpoint != nil, true
	})
	object, err := client.GetObject(ctx, &s3.GetObjectInput{Bucket: &bucket, Key: &key})
	if _, missing := errors.AsType[*types.NoSuchKey](err); missing {
		return nil, 0, kb.Problemf(kb.NotFound, "there is no such object")
	} else if err != nil {
		return nil, 0, err
	}
	return object.Body, aws.ToInt64(object.ContentLength), nil
}

// writeOutput writes to a path, or to standard output if there is none.
func writeOutput(path string, write func(io.Writer) error) error {
	if isStdout(path) {
		return write(os.Stdout)
	}
	return writeFile(path, func(file *os.File) error { return write(file) })
}

func isStdout(path string) bool { return path == "" || path == "-" }

// writeFile replaces a file only once the new one is complete.
func writeFile(path string, write func(*os.File) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temporary, mode := filepath.Join(filepath.Dir(path), ".dqs-"+rand.Text()), fs.FileMode(0o666)
	existing, err := os.Stat(path)
	if err == nil {
		if mode = existing.Mode(); !mode.IsRegular() {
			temporary = path // a device or a pipe, which must not be replaced
		}
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE, mode.Perm())
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	if err = write(file); temporary == path {
		return cmp.Or(err, file.Close())
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // err says more
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == temporary {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	return err
}

// protect refuses an output path that is the store or one of the inputs.
func (a *app) protect(output string, inputs ...string) error {
	if strings.HasPrefix(output, "s3://") {
		return usageError("files are written to a local path: copy them to S3 afterwards")
	}
	for _, input := range append(inputs, a.location()) {
		if !isStdout(output) && !isStdout(input) && sameFile(output, input) {
			return usageError(fmt.Sprintf("%s would be overwritten: write to another path", input))
		}
	}
	return nil
}

// sameFile also knows two spellings of a path that does not exist yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	absoluteA, errA := filepath.Abs(a)
	absoluteB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absoluteA == absoluteB
}
