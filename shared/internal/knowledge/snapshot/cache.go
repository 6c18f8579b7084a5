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
	mutex  sync.Mutex
	recent []cached // the latest last
}

type cached struct {
	*Snapshot
	asked int // 0 for the published version, which takes the place of the one before it
	// publishedAt tells a version from one of the same number, after a database is restored.
	publishedAt time.Time
}

// Load is the function of that name, but reads only the domains that it lacks. A draft is never kept.
func (c *Cache) Load(ctx context.Context, s *store.Store, request Request) (snapshot *Snapshot, err error) {
	if request.Draft {
		return Load(ctx, s, request)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err = s.Read(ctx, func(t *store.Tx) error {
		k, version, err := findVersion(ctx, t, request)
		if err != nil {
			return err
		}
		entry := cached{&Snapshot{KnowledgeBase: k.Name, Version: version.Number}, request.Version, version.PublishedAt}
		c.recent = slices.DeleteFunc(c.recent, func(old cached) bool {
			isReplaced := old.KnowledgeBase == k.Name && old.asked == entry.asked
			if isReplaced && old.Version == entry.Version && old.publishedAt.Equal(entry.publishedAt) {
				entry = old
			}
			return isReplaced
		})
		if snapshot, err = entry.fill(ctx, t, k, version.LastImport, request); err == nil {
			entry.Snapshot = snapshot
		}
		const most = 4
		c.recent = append(slices.Delete(c.recent, 0, max(len(c.recent)+1-most, 0)), entry)
		return err
	})
	return snapshot, err
}
