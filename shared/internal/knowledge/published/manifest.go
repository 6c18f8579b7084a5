// Package published keeps each version of a knowledge base as files in a bucket,
// for readers that have no database login.
package published

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"dqs/shared/kb"
)

// Bucket is where snapshots go.
type Bucket interface {
	// Get returns nil if there is no such object. The tag names this state of it.
	Get(ctx context.Context, key string) (content []byte, tag string, err error)
	// Swap writes an object only if it still has that tag. With an empty tag, the object must not exist yet.
	Swap(ctx context.Context, key string, content []byte, tag string) error
	// Put stores what write produces, whole or not at all.
	Put(ctx context.Context, key string, write func(io.Writer) error) error
	Copy(ctx context.Context, from, to string) error
	Delete(ctx context.Context, key string) error
}

const format = 1

// Manifest describes one version. Its files are complete once it is there.
type Manifest struct {
	Format        int       `json:"format"`
	KnowledgeBase string    `json:"knowledgeBase"`
	Version       int       `json:"version"`
	PublishedAt   time.Time `json:"publishedAt"`
	PublishedBy   string    `json:"publishedBy"`
	Note          string    `json:"note"`
	Key           string    `json:"manifest"`
	Domains       []Domain  `json:"domains"`

	Matching map[string][]kb.MatchingRule `json:"matching,omitempty"` // policies, by name
}

// Domain is one domain of a Manifest.
type Domain struct {
	Name       string        `json:"name"`
	Definition kb.Definition `json:"definition"`
	Values     int           `json:"values"`
	Parquet    File          `json:"parquet"`
	CSV        File          `json:"csv"`
	Current    string        `json:"current"` // the key that always has the latest version's Parquet file
	// Dismissed is a JSON list of the unknown values that get no suggestion. It is left out if there are none.
	Dismissed File `json:"dismissed,omitzero"`
}

// File is an object that never changes.
type File struct {
	Key    string `json:"key"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// folder is the key prefix of one knowledge base. Names never contain a slash.
type folder string

func folderOf(knowledgeBase string) folder { return folder(Root + knowledgeBase) }

func (f folder) latest() string { return string(f) + "/latest.json" }

func (f folder) inVersion(version int, name string) string {
	return fmt.Sprintf("%s/versions/%d/%s", f, version, name)
}

func (f folder) manifest(version int) string { return f.inVersion(version, "manifest.json") }

// current returns a key that is alone in its folder, since an Athena table reads a whole folder.
func (f folder) current(domain string) string {
	return fmt.Sprintf("%s/current/%s/values.parquet", f, domain)
}

// readManifest returns the zero value if there is none.
func readManifest(ctx context.Context, bucket Getter, key string) (m Manifest, tag string, err error) {
	content, tag, err := bucket.Get(ctx, key)
	if err != nil || content == nil {
		return m, "", err
	}
	if err := json.Unmarshal(content, &m); err != nil {
		return m, "", fmt.Errorf("%s is damaged, and must be deleted: %w", key, err)
	}
	return m, tag, nil
}

func writeManifest(ctx context.Context, bucket Bucket, key string, m Manifest, tag string) error {
	content, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return bucket.Swap(ctx, key, append(content, '\n'), tag)
}
