package snapshot

import (
	"context"
	"slices"
	"sync"
	"time"

	"dqs/shared/internal/store"
)

// Cache keeps the versions that were used last. The zero value is ready.
type Cache struct {
	mutex  sync.Mutex // never held while the database is read
	recent []cached   // the latest last
}

type cached struct {
	*sharedVersion
	asked int // 0 for the published version, which takes the place of the one before it
}

type versionID struct {
	knowledgeBase string
	number        int
	// publishedAt tells a version from one of the same number, after a database is restored.
	publishedAt time.Time
}

func (id versionID) equal(other versionID) bool {
	return id.knowledgeBase == other.knowledgeBase && id.number == other.number &&
		id.publishedAt.Equal(other.publishedAt)
}

// Load is the function of that name, but reads only the domains that it lacks. A draft is never kept.
// A caller waits for another only while that one reads a domain which both need.
func (c *Cache) Load(ctx context.Context, s *store.Store, request Request) (snapshot *Snapshot, err error) {
	if request.Draft {
		return Load(ctx, s, request)
	}
	err = s.Read(ctx, func(t *store.Tx) error {
		k, version, err := findVersion(ctx, t, request)
		if err != nil {
			return err
		}
		policy, domains, err := request.wanted(ctx, t, k, version.LastImport)
		if err != nil {
			return err
		}
		shared := c.use(versionID{k.Name, version.Number, version.PublishedAt}, request.Version)
		if snapshot, err = shared.with(ctx, stored(ctx, t, k, version.LastImport), domains...); err == nil {
			snapshot.Policy, snapshot.Stored = policy, k
		}
		return err
	})
	return snapshot, err
}

// use returns what is kept of a version, which may be nothing yet, and makes it the latest.
func (c *Cache) use(id versionID, asked int) *sharedVersion {
	const most = 4
	c.mutex.Lock()
	defer c.mutex.Unlock()
	entry := cached{asked: asked}
	if at := slices.IndexFunc(c.recent, func(old cached) bool { return old.id.equal(id) }); at >= 0 {
		entry.sharedVersion = c.recent[at].sharedVersion
	} else {
		entry.sharedVersion = newSharedVersion(id)
	}
	c.recent = slices.DeleteFunc(c.recent, func(old cached) bool {
		return old.id.knowledgeBase == id.knowledgeBase && old.asked == asked
	})
	c.recent = append(slices.Delete(c.recent, 0, max(len(c.recent)+1-most, 0)), entry)
	return entry.sharedVersion
}
