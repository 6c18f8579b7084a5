package store

import (
	"context"
	"hash/crc32"

	"dqs/shared/internal/text"
)

// Two questions must not scan a domain: which values an import changed, and
// which synonyms a value has. An index would answer each, at the price of one
// more scattered write for every value. So an import writes the answers as a few
// large pages of keys instead. In a page, a NUL follows each key.
const (
	// buckets divide a domain's synonyms by their leading value. The number is stored.
	buckets = 1024
	// flushBytes bounds what an indexer holds in memory.
	flushBytes = 2 << 20
)

func bucketOf(leaderKey []byte) int { return int(crc32.ChecksumIEEE(leaderKey) % buckets) }

// changedPage has up to batchSize keys that an import changed, in key order.
type changedPage struct {
	page     int
	firstKey string
	packed   []byte
	keys     int
}

// synonymPage has pairs of keys, a leading value's and a synonym's, as an
// import wrote them. A later import may have changed the synonym since.
type synonymPage struct {
	page   int
	bucket int
	packed []byte
}

// pages are ready to be inserted.
type pages struct {
	domain, number int
	changed        []changedPage
	synonyms       []synonymPage
}

// indexer packs one import's keys into pages.
type indexer struct {
	domain, number int
	changed        []changedPage
	byBucket       map[int][]byte
	bytes          int
	leaderKey      []byte

	changedPages, synonymPages int // so far
}

func newIndexer(domain, number int) *indexer {
	return &indexer{domain: domain, number: number, byBucket: map[int][]byte{}}
}

func (x *indexer) addChanged(key string) {
	if len(x.changed) == 0 || x.changed[len(x.changed)-1].keys == batchSize {
		x.changed = append(x.changed, changedPage{page: x.changedPages, firstKey: key})
		x.changedPages++
	}
	last := &x.changed[len(x.changed)-1]
	last.packed = append(append(last.packed, key...), 0)
	last.keys++
	x.bytes += len(key) + 1
}

func (x *indexer) addSynonym(leader, key string) {
	x.leaderKey = text.AppendKey(x.leaderKey[:0], leader)
	bucket := bucketOf(x.leaderKey)
	packed := append(append(x.byBucket[bucket], x.leaderKey...), 0)
	x.byBucket[bucket] = append(append(packed, key...), 0)
	x.bytes += len(x.leaderKey) + len(key) + 2
}

func (x *indexer) full() bool { return x.bytes >= flushBytes }

// take returns the pages so far, and starts new ones.
func (x *indexer) take() pages {
	taken := pages{domain: x.domain, number: x.number, changed: x.changed}
	for bucket, packed := range x.byBucket {
		taken.synonyms = append(taken.synonyms, synonymPage{page: x.synonymPages, bucket: bucket, packed: packed})
		x.synonymPages++
	}
	clear(x.byBucket)
	x.changed = nil
	x.bytes = 0
	return taken
}

func (t *Tx) insertPages(ctx context.Context, p pages) error {
	err := t.insertRows(ctx, bulk{
		table:   "dqs.changed_keys",
		columns: []string{"import_number", "page", "first_key", "packed"},
		count:   len(p.changed),
		appendRow: func(args []any, i int) []any {
			page := p.changed[i]
			return append(args, int64(p.number), int64(page.page), page.firstKey, page.packed)
		},
	})
	if err != nil {
		return err
	}
	return t.insertRows(ctx, bulk{
		table:   "dqs.synonym_keys",
		columns: []string{"import_number", "page", "domain_id", "bucket", "packed"},
		count:   len(p.synonyms),
		appendRow: func(args []any, i int) []any {
			page := p.synonyms[i]
			return append(args, int64(p.number), int64(page.page), int64(p.domain), int64(page.bucket), page.packed)
		},
	})
}

// deletePages goes by ranges, to keep each statement's locks few.
func (t *Tx) deletePages(ctx context.Context, number int) error {
	for _, table := range []string{"dqs.changed_keys", "dqs.synonym_keys"} {
		for first, more := 0, true; more; first += batchSize {
			deleted, err := t.exec(ctx, `DELETE FROM `+table+` WHERE import_number = ? AND page >= ? AND page < ?`,
				number, first, first+batchSize)
			if err != nil {
				return err
			}
			more = deleted == batchSize
		}
	}
	return nil
}
