package store

import (
	"context"
	"database/sql"
	"iter"
	"maps"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const selectChangedPage = `SELECT packed FROM dqs.changed_keys WHERE import_number = ? AND page = ?`

// visitPages runs a query for the column packed, and visits each page's keys.
func (t *Tx) visitPages(ctx context.Context, visit func(keys []string), query string, args ...any) error {
	rows, err := t.query(ctx, query, args...)
	if err != nil {
		return err
	}
	return each(rows, func(rows *sql.Rows) error {
		var packed string
		if err := rows.Scan(&packed); err != nil {
			return err
		}
		visit(strings.Split(strings.TrimSuffix(packed, "\x00"), "\x00"))
		return nil
	})
}

// ChangedKeys yields the keys of the values that an entry changed, a page at a time.
func (t *Tx) ChangedKeys(ctx context.Context, e ledger.Entry) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		for page, left := 0, e.Values.Total(); left > 0; page++ {
			var keys []string
			err := t.visitPages(ctx, func(found []string) { keys = found }, selectChangedPage, e.Number, page)
			if err == nil && len(keys) == 0 {
				err = expect(left, 0, nil)
			}
			if !yield(keys, err) || err != nil {
				return
			}
			left -= len(keys)
		}
	}
}

// FirstChangedKeys returns, by number, one key that each entry of a domain
// after since has changed.
func (t *Tx) FirstChangedKeys(ctx context.Context, d Domain, since int) (map[int]string, error) {
	rows, err := t.query(ctx, `SELECT c.import_number, c.first_key
		FROM dqs.imports i JOIN dqs.changed_keys c ON c.import_number = i.number AND c.page = 0
		WHERE i.domain_id = ? AND i.number > ?`, d.ID, since)
	if err != nil {
		return nil, err
	}
	keys := map[int]string{}
	return keys, each(rows, func(rows *sql.Rows) error {
		var number int
		var key string
		err := rows.Scan(&number, &key)
		keys[number] = key
		return err
	})
}

// keysChangedBetween returns the keys that a domain's entries changed after
// one number, up to and including another.
func (t *Tx) keysChangedBetween(ctx context.Context, d Domain, after, upTo int) (*text.Set, error) {
	changed := text.NewSet()
	collect := func(keys []string) {
		for _, key := range keys {
			changed.Add(key)
		}
	}
	return changed, t.visitPages(ctx, collect, `SELECT c.packed
		FROM dqs.imports i JOIN dqs.changed_keys c ON c.import_number = i.number
		WHERE i.domain_id = ? AND i.number > ? AND i.number <= ?`, d.ID, after, upTo)
}

// SynonymsOf visits the synonyms that the leading values have as of an import number.
func (t *Tx) SynonymsOf(ctx context.Context, d Domain, at int, leaders []string, visit func(kb.Value)) error {
	if len(leaders) == 0 {
		return nil
	}
	wanted := text.NewSet()
	for _, leader := range leaders {
		wanted.Add(leader)
	}
	candidates, err := t.everSynonymsOf(ctx, d, wanted)
	if err != nil {
		return err
	}
	return t.Lookup(ctx, d, at, candidates.Values(), func(v kb.Value) {
		if stillIts := wanted.Find(v.CorrectTo) != 0; stillIts {
			visit(v)
		}
	})
}

// LivesOfSynonyms returns, by key, the whole lives of the values that have ever been synonyms of a leading value.
func (t *Tx) LivesOfSynonyms(ctx context.Context, d Domain, leader string) (map[string]Life, error) {
	wanted := text.NewSet()
	wanted.Add(leader)
	synonyms, err := t.everSynonymsOf(ctx, d, wanted)
	if err != nil {
		return nil, err
	}
	return t.Lives(ctx, d, synonyms.Values(), 0)
}

// everSynonymsOf returns the keys that any import has made a synonym of one of the wanted values.
func (t *Tx) everSynonymsOf(ctx context.Context, d Domain, wanted *text.Set) (*text.Set, error) {
	inBuckets := map[int]bool{}
	for leader := range wanted.Values() {
		inBuckets[bucketOf(text.AppendKey(nil, leader))] = true
	}
	candidates := text.NewSet()
	collect := func(keys []string) {
		for pair := range slices.Chunk(keys, 2) {
			if wanted.Find(pair[0]) != 0 {
				candidates.Add(pair[1])
			}
		}
	}
	query := `SELECT packed FROM dqs.synonym_keys WHERE domain_id = ? AND bucket IN (` +
		placeholders(len(inBuckets)) + `)`
	args := []any{d.ID}
	for bucket := range maps.Keys(inBuckets) {
		args = append(args, bucket)
	}
	return candidates, t.visitPages(ctx, collect, query, args...)
}
