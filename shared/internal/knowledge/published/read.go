package published

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Getter is the part of a Bucket that reads.
type Getter interface {
	Get(ctx context.Context, key string) (content []byte, tag string, err error)
}

// Root is the folder that has a subfolder for each knowledge base.
const Root = "published/"

// Find returns a version's manifest, or the latest for 0. folders are those in Root.
func Find(ctx context.Context, bucket Getter, folders []string, knowledgeBase string, version int) (Manifest, error) {
	at := slices.IndexFunc(folders, func(f string) bool { return kb.SameName(path.Base(f), knowledgeBase) })
	if at < 0 {
		return Manifest{}, problem.New(kb.NotFound, problem.NoSuchSnapshot,
			"%s has no snapshot: publish it, and wait for that", text.Quote(knowledgeBase))
	}
	f := folderOf(path.Base(folders[at]))
	key := f.latest()
	if version != 0 {
		key = f.manifest(version)
	}
	m, _, err := readManifest(ctx, bucket, key)
	switch {
	case err != nil:
	case m.Version == 0:
		err = problem.New(kb.NotFound, problem.NoSuchSnapshot,
			"there is no %s: a version has its snapshot a few minutes after it is published", key)
	case m.Format != format:
		err = problem.New(kb.Refused, problem.NeedsNewerRelease,
			"%s has format %d, which this release does not know", key, m.Format)
	}
	return m, err
}

// Source reads the manifest's domains from their files. With no bucket it gives only their definitions.
func (m Manifest) Source(ctx context.Context, bucket Getter) snapshot.Source {
	return func(name string) (snapshot.Stored, error) {
		d, found := m.find(func(d Domain) bool { return kb.SameName(d.Name, name) })
		if !found {
			var names []string
			for _, other := range m.Domains {
				names = append(names, other.Name)
			}
			return snapshot.Stored{}, problem.New(kb.NotFound, problem.NoSuchDomain,
				"there is no domain %s in version %d, only %s", text.Quote(name), m.Version, text.List(names))
		}
		read := func(visit func(kb.Value)) ([]string, error) {
			if bucket == nil {
				return nil, nil
			}
			if err := d.scan(ctx, bucket, visit); err != nil {
				return nil, err
			}
			return d.readDismissed(ctx, bucket)
		}
		return snapshot.Stored{Named: definition.Named{Name: d.Name, Definition: d.Definition}, Read: read}, nil
	}
}

func (f File) get(ctx context.Context, bucket Getter) ([]byte, error) {
	content, _, err := bucket.Get(ctx, f.Key)
	if sum := sha256.Sum256(content); err == nil && hex.EncodeToString(sum[:]) != f.SHA256 {
		err = fmt.Errorf("%s is missing, or is not the file that its manifest names", f.Key)
	}
	return content, err
}

func (d Domain) readDismissed(ctx context.Context, bucket Getter) (values []string, err error) {
	if d.Dismissed.Key == "" {
		return nil, nil
	}
	content, err := d.Dismissed.get(ctx, bucket)
	if err == nil {
		err = json.Unmarshal(content, &values)
	}
	return values, err
}

// scan never gives a Problem, since no user's file is to blame for a damaged snapshot.
func (d Domain) scan(ctx context.Context, bucket Getter, visit func(kb.Value)) error {
	content, err := d.Parquet.get(ctx, bucket)
	if err != nil {
		return err
	}
	rows, err := formats.Open(ctx, bytes.NewReader(content), table.Options{Format: kb.Parquet, Copying: true})
	if err != nil {
		return fmt.Errorf("reading %s: %s", d.Parquet.Key, err.Error())
	}
	defer rows.Close()
	for {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading %s: %s", d.Parquet.Key, err.Error())
		}
		kind, _ := strconv.Atoi(row.Cell(1)) // the column is one of integers
		visit(kb.Value{Text: row.Cell(0), Type: kb.Type(kind), CorrectTo: row.Cell(2)})
	}
}
