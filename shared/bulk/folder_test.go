package bulk_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dqs/shared/bulk"
	"dqs/shared/kb"
)

// folder stands in for S3, as a bulk.Storage and a catalog.Bucket. It has a folder for each bucket.
type folder string

const results = "results"

func (f folder) path(bucket, key string) string {
	return filepath.Join(string(f), bucket, filepath.FromSlash(key))
}

func (f folder) read(bucket, key string) (content []byte, tag string, err error) {
	content, err = os.ReadFile(f.path(bucket, key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", nil
	}
	return content, fmt.Sprintf("%x", sha256.Sum256(content)), err
}

func (f folder) write(bucket, key string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.path(bucket, key)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(f.path(bucket, key), content, 0o644)
}

func (f folder) keys(bucket, prefix string) (keys []string, err error) {
	err = fs.WalkDir(os.DirFS(f.path(bucket, "")), ".", func(key string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
		return err
	})
	slices.Sort(keys)
	return keys, err
}

func (f folder) List(_ context.Context, bucket, prefix string, visit func(bulk.Object) bool) error {
	keys, err := f.keys(bucket, prefix)
	for _, key := range keys {
		content, tag, err := f.read(bucket, key)
		if err != nil || !visit(bulk.Object{Key: key, Size: int64(len(content)), Tag: tag}) {
			return err
		}
	}
	return err
}

func (f folder) Read(_ context.Context, bucket string, o bulk.Object, start, end int64) (io.ReadCloser, error) {
	content, tag, err := f.read(bucket, o.Key)
	if err != nil {
		return nil, err
	}
	if tag != o.Tag {
		return nil, kb.Problemf(kb.Conflict, "the file was replaced")
	}
	return io.NopCloser(bytes.NewReader(content[start:end])), nil
}

func (f folder) Folders(_ context.Context, parent string) (folders []string, err error) {
	entries, err := os.ReadDir(f.path(results, parent))
	for _, entry := range entries {
		folders = append(folders, parent+entry.Name()+"/")
	}
	return folders, err
}

func (f folder) Get(_ context.Context, key string) ([]byte, string, error) {
	return f.read(results, key)
}

func (f folder) Put(_ context.Context, key string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return f.write(results, key, content.Bytes())
}

func (f folder) Delete(_ context.Context, key string) error {
	return os.RemoveAll(f.path(results, key))
}

func (f folder) Swap(_ context.Context, key string, content []byte, tag string) error {
	if _, current, err := f.read(results, key); err != nil || current != tag {
		return errors.Join(err, fmt.Errorf("%s has changed", key))
	}
	return f.write(results, key, content)
}

func (f folder) Copy(_ context.Context, from, to string) error {
	content, err := os.ReadFile(f.path(results, from))
	if err != nil {
		return err
	}
	return f.write(results, to, content)
}
