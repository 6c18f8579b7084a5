package snapshot

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/store"
)

// Cache keeps the versions that were used last. The zero value is ready.
type Cache struct {
	mutex  sync.Mutex // never held while the database is read
	recent []cached   // the latest last

	lookups parallel.Pooled[lookup, located]
	loading parallel.Shared[definition.Named]
}

// lookup asks a store which version a request means.
type lookup struct {
	store         *store.Store
	knowledgeBase string
	version       int
}

type located struct {
	base    store.KnowledgeBase
	version store.Version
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

// Load works like the package's Load, but reads only the domains that are not cached. A draft is never cached.
// Concurrent callers share one query for the version, and wait for a domain that another caller is reading.
func (c *Cache) Load(ctx context.Context, s *store.Store, request Request) (snapshot *Snapshot, err error) {
	if request.Draft {
		return Load(ctx, s, request)
	}
	found, err := c.locate(ctx, s, request)
	if err == nil && request.Version == 0 && c.hasLater(found) {
		// A publication may have overtaken this caller, who would then load the old version again and push out the new.
		found, err = c.locate(ctx, s, request)
	}
	if err != nil {
		return nil, err
	}
	k := found.base
	shared := c.use(versionID{k.Name, found.version.Number, found.version.PublishedAt}, request.Version)
	snapshot = shared.snapshot()
	lacks := func(domain string) bool { return snapshot.Domain(domain) == nil }
	if request.Policy == "" && !slices.ContainsFunc(request.Domains, lacks) {
		snapshot.Stored = k
		return snapshot, nil
	}
	loadKey := fmt.Sprintf("%p %q %q", shared, request.Policy, request.Domains)
	policy, err := c.loading.Load(ctx, loadKey, func(ctx context.Context) (definition.Named, error) {
		return readInto(ctx, s, request, found, shared)
	})
	if err != nil {
		return nil, err
	}
	snapshot = shared.snapshot()
	snapshot.Policy, snapshot.Stored = policy, k
	return snapshot, nil
}

// readInto adds the domains that a request needs to a version, and returns its policy.
func readInto(
	ctx context.Context, s *store.Store, request Request, found located, shared *sharedVersion,
) (policy definition.Named, err error) {
	const longest = 15 * time.Minute
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	k, at := found.base, found.version.LastImport
	err = s.Read(ctx, func(t *store.Tx) (err error) {
		var domains []string
		if policy, domains, err = request.wanted(ctx, t, k, at); err == nil {
			_, err = shared.with(ctx, stored(ctx, t, k, at), domains...)
		}
		return err
	})
	return policy, err
}

func (c *Cache) locate(ctx context.Context, s *store.Store, request Request) (located, error) {
	key := lookup{s, request.KnowledgeBase, request.Version}
	return c.lookups.Ask(ctx, key, func(ctx context.Context) (l located, err error) {
		err = s.Read(ctx, func(t *store.Tx) error {
			l.base, l.version, err = findVersion(ctx, t, request)
			return err
		})
		return l, err
	})
}

func (c *Cache) hasLater(found located) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.ContainsFunc(c.recent, func(kept cached) bool {
		return kept.asked == 0 && kept.id.knowledgeBase == found.base.Name && kept.id.number > found.version.Number
	})
}

// use returns what is kept of a version, which may be nothing yet, and makes it the latest.
func (c *Cache) use(id versionID, asked int) *sharedVersion {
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
	c.recent = append(c.recent, entry)
	c.keepLatest(mostPublished, func(old cached) bool { return old.asked == 0 })
	c.keepLatest(mostNumbered, func(old cached) bool { return old.asked != 0 })
	return entry.sharedVersion
}

// The two kinds are counted apart, so that a look at old versions does not push out those in daily use.
const (
	mostPublished = 32 // one for each knowledge base
	mostNumbered  = 4
)

func (c *Cache) keepLatest(most int, isOfKind func(cached) bool) {
	for at, kept := len(c.recent)-1, 0; at >= 0; at-- {
		if isOfKind(c.recent[at]) {
			if kept++; kept > most {
				c.recent = slices.Delete(c.recent, at, at+1)
			}
		}
	}
}
