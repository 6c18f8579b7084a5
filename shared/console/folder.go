package console

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// How long a folder keeps things, as the stack's bucket does by default.
var retention = map[string]time.Duration{"console": 7 * 24 * time.Hour, "rejected": 90 * 24 * time.Hour}

type folder struct{ path string }

// Folder returns Files in a folder that only this user can read. It deletes what has expired there.
func Folder(path string) (Files, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	for name, keptFor := range retention {
		sweep(filepath.Join(absolute, name), time.Now().Add(-keptFor))
	}
	return folder{absolute}, os.MkdirAll(absolute, 0o700)
}

// sweep leaves what it cannot delete for the next time.
func sweep(path string, before time.Time) {
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		inner := filepath.Join(path, entry.Name())
		info, err := entry.Info()
		if entry.IsDir() {
			sweep(inner, before)
		}
		if err == nil && info.ModTime().Before(before) {
			_ = os.Remove(inner)
		}
	}
}

func (f folder) Root() string { return filepath.ToSlash(f.path) + "/" }

func (f folder) Open(_ context.Context, key string) (io.ReadCloser, error) {
	file, err := os.OpenInRoot(f.path, key)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, problem.New(kb.NotFound, problem.NoSuchFile, "the file is no longer kept")
	} else if err != nil {
		return nil, err
	}
	return file, nil
}

func (f folder) Put(_ context.Context, key string, write func(io.Writer) error) error {
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // only a handle
	if err := root.MkdirAll(filepath.Dir(key), 0o700); err != nil {
		return err
	}
	unfinished := filepath.Join(filepath.Dir(key), "."+rand.Text())
	file, err := root.OpenFile(unfinished, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	// Rejected rows must be on disk before their import is.
	if err = cmp.Or(write(file), file.Sync(), file.Close()); err == nil {
		err = root.Rename(unfinished, key)
	}
	if err != nil {
		_ = root.Remove(unfinished) // err says more
	}
	return err
}
