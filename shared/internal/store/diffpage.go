package store

import (
	"context"
	"slices"
	"strings"

	"dqs/shared/kb"
)

// Difference is one value before and after. The Text of a side on which it does
// not exist is empty.
type Difference struct{ Before, After kb.Value }

// DiffPage returns up to limit of Diff's changes whose keys come after the given key, at a cost that depends on the
// size of the page. next is the key to continue from, or "" at the end. Where many values were changed and changed
// back, a page may be short.
func (t *Tx) DiffPage(
	ctx context.Context, d Domain, from, to int, after string, limit int,
) (found []Difference, next string, err error) {
	const mostRounds = 20
	earlier := min(from, to)
	pages, err := t.pagesBetween(ctx, d, earlier, max(from, to))
	if err != nil {
		return nil, "", err
	}
	wanted := limit + 1
	for range mostRounds {
		keys, err := t.keysAfter(ctx, pages, after, wanted)
		if err != nil {
			return nil, "", err
		}
		lives, err := t.Lives(ctx, d, slices.Values(keys), earlier)
		if err != nil {
			return nil, "", err
		}
		for _, key := range keys {
			if change := (Difference{lives[key].At(from), lives[key].At(to)}); change.Before != change.After {
				if len(found) == limit {
					return found, after, nil
				}
				found = append(found, change)
			}
			after = key
		}
		if len(keys) < wanted {
			return found, "", nil
		}
		wanted = batchSize
	}
	return found, after, nil
}

// pageOfKeys says where a changedPage is.
type pageOfKeys struct {
	number, page int
	firstKey     string
}

// pagesBetween returns the pages of keys that a domain's entries changed, by entry and then in key order.
func (t *Tx) pagesBetween(ctx context.Context, d Domain, after, upTo int) ([]pageOfKeys, error) {
	return list(ctx, t, func(p *pageOfKeys) []any { return []any{&p.number, &p.page, &p.firstKey} },
		`SELECT c.import_number, c.page, c.first_key FROM dqs.imports i `+
			`JOIN dqs.changed_keys c ON c.import_number = i.number
		WHERE i.domain_id = ? AND i.number > ? AND i.number <= ? ORDER BY c.import_number, c.page`, d.ID, after, upTo)
}

// keysAfter returns up to wanted distinct keys that follow after. It reads only the pages that can contain them.
func (t *Tx) keysAfter(ctx context.Context, pages []pageOfKeys, after string, wanted int) (keys []string, err error) {
	var ahead []pageOfKeys
	for i, p := range pages {
		isPassed := i+1 < len(pages) && pages[i+1].number == p.number && pages[i+1].firstKey <= after
		if !isPassed {
			ahead = append(ahead, p)
		}
	}
	slices.SortFunc(ahead, func(a, b pageOfKeys) int { return strings.Compare(a.firstKey, b.firstKey) })
	merge := func(packed []string) {
		start, isThere := slices.BinarySearch(packed, after)
		if isThere {
			start++
		}
		keys = append(keys, packed[start:min(start+wanted, len(packed))]...)
		slices.Sort(keys)
		keys = slices.Compact(keys)
		keys = keys[:min(wanted, len(keys))]
	}
	for _, p := range ahead {
		if len(keys) == wanted && p.firstKey > keys[wanted-1] {
			break
		}
		if err := t.visitPages(ctx, merge, selectChangedPage, p.number, p.page); err != nil {
			return nil, err
		}
	}
	return keys, nil
}
