package published

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"slices"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// Writer writes one knowledge base's snapshots.
type Writer struct {
	Tx     *store.Tx
	Base   store.KnowledgeBase
	Bucket Bucket
}

func (w Writer) folder() folder { return folderOf(w.Base.Name) }

// Write makes a version's snapshot, or completes it: the files, the current ones,
// the manifest, and latest.json. It is safe to repeat after a failure at any point.
func (w Writer) Write(ctx context.Context, v store.Version) (Manifest, error) {
	latest, latestTag, err := readManifest(ctx, w.Bucket, w.folder().latest())
	if err != nil {
		return Manifest{}, err
	}
	m, tag, err := readManifest(ctx, w.Bucket, w.folder().manifest(v.Number))
	if err != nil {
		return Manifest{}, err
	}
	isWritten := m.describes(v)
	if !isWritten {
		if m, err = w.writeFiles(ctx, v); err != nil {
			return Manifest{}, err
		}
	}
	isNews := v.Number >= latest.Version && !latest.describes(v)
	if isNews {
		if err := w.moveCurrent(ctx, latest, m); err != nil {
			return Manifest{}, err
		}
	}
	if !isWritten {
		if err := writeManifest(ctx, w.Bucket, m.Key, m, tag); err != nil {
			return Manifest{}, err
		}
	}
	if !isNews {
		return m, nil
	}
	return m, writeManifest(ctx, w.Bucket, w.folder().latest(), m, latestTag)
}

// describes also compares the time, because a version number can be reused after a database is restored.
func (m Manifest) describes(v store.Version) bool {
	return m.Version == v.Number && m.PublishedAt.Equal(v.PublishedAt)
}

func (m Manifest) find(matches func(Domain) bool) (Domain, bool) {
	if at := slices.IndexFunc(m.Domains, matches); at >= 0 {
		return m.Domains[at], true
	}
	return Domain{}, false
}

func (w Writer) writeFiles(ctx context.Context, v store.Version) (Manifest, error) {
	m := Manifest{
		Format:        format,
		KnowledgeBase: w.Base.Name,
		Version:       v.Number,
		PublishedAt:   v.PublishedAt,
		PublishedBy:   v.PublishedBy,
		Note:          v.Note,
		Key:           w.folder().manifest(v.Number),
		Domains:       []Domain{},
	}
	domains, err := w.Tx.DomainsMadeBy(ctx, w.Base, v.LastImport, v.LastImport)
	if err != nil {
		return m, err
	}
	if m.Matching, err = w.Tx.Policies(ctx, w.Base, v.LastImport); err != nil {
		return m, err
	}
	unchanged, err := w.unchangedIn(ctx, v)
	if err != nil {
		return m, err
	}
	for _, d := range domains {
		entry, reused := unchanged[d.ID]
		if !reused {
			if entry, err = w.writeDomain(ctx, v, d); err != nil {
				return m, err
			}
		}
		if entry.Dismissed, err = w.writeDismissed(ctx, v, d); err != nil {
			return m, err
		}
		entry.Name = d.Name
		entry.Definition = d.Definition
		entry.Values = d.Size
		entry.Current = w.folder().current(d.Name)
		m.Domains = append(m.Domains, entry)
	}
	return m, nil
}

// unchangedIn returns, by id, the previous snapshot's domains in which v changes no value.
func (w Writer) unchangedIn(ctx context.Context, v store.Version) (map[int]Domain, error) {
	before, err := w.Tx.FindVersion(ctx, w.Base, v.Number-1)
	if err != nil || before.Number == 0 {
		return nil, err
	}
	previous, _, err := readManifest(ctx, w.Bucket, w.folder().manifest(before.Number))
	if err != nil || !previous.describes(before) {
		return nil, err
	}
	domains, err := w.Tx.Domains(ctx, w.Base, before.LastImport)
	if err != nil {
		return nil, err
	}
	unchanged := map[int]Domain{}
	for _, d := range domains {
		touched, err := w.Tx.Touched(ctx, d, before.LastImport, v.LastImport)
		if err != nil {
			return nil, err
		}
		entry, listed := previous.find(func(other Domain) bool { return other.Name == d.Name })
		if listed && touched == 0 {
			unchanged[d.ID] = entry
		}
	}
	return unchanged, nil
}

func (w Writer) writeDomain(ctx context.Context, v store.Version, d store.Domain) (entry Domain, err error) {
	values, err := w.Tx.Diff(ctx, d, 0, v.LastImport)
	if err != nil {
		return entry, err
	}
	if entry.Parquet, err = w.writeValues(ctx, w.folder().inVersion(v.Number, d.Name+".parquet"), kb.Parquet,
		values); err != nil {
		return entry, err
	}
	entry.CSV, err = w.writeValues(ctx, w.folder().inVersion(v.Number, d.Name+".csv"), kb.CSV, values)
	return entry, err
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

// writeValues writes no BOM and does not escape formulas, since programs would read either as part of a value.
func (w Writer) writeValues(ctx context.Context, key string, format kb.Format, values changes.Seq) (File, error) {
	return w.writeFile(ctx, key, func(object io.Writer) error {
		_, err := valuelist.Write(object, table.Layout{Format: format, Raw: true, NoBOM: true}, values)
		return err
	})
}

func (w Writer) writeDismissed(ctx context.Context, v store.Version, d store.Domain) (File, error) {
	values, err := w.Tx.Dismissed(ctx, d, v.LastImport)
	if len(values) == 0 || err != nil {
		return File{}, err
	}
	key := w.folder().inVersion(v.Number, d.Name+".dismissed.json")
	return w.writeFile(ctx, key, func(object io.Writer) error { return json.NewEncoder(object).Encode(values) })
}

func (w Writer) writeFile(ctx context.Context, key string, write func(io.Writer) error) (File, error) {
	hash, size := sha256.New(), byteCounter(0)
	err := w.Bucket.Put(ctx, key, func(object io.Writer) error { return write(io.MultiWriter(object, hash, &size)) })
	return File{Key: key, Bytes: int64(size), SHA256: hex.EncodeToString(hash.Sum(nil))}, err
}

// moveCurrent takes the current files from one version to another.
func (w Writer) moveCurrent(ctx context.Context, from, to Manifest) error {
	for _, d := range to.Domains {
		hasSameFiles := func(old Domain) bool { return old.Current == d.Current && old.Parquet == d.Parquet }
		if _, same := from.find(hasSameFiles); same {
			continue
		}
		if err := w.Bucket.Copy(ctx, d.Parquet.Key, d.Current); err != nil {
			return err
		}
	}
	for _, old := range from.Domains {
		if _, stays := to.find(func(d Domain) bool { return d.Current == old.Current }); stays {
			continue
		}
		if err := w.Bucket.Delete(ctx, old.Current); err != nil {
			return err
		}
	}
	return nil
}
