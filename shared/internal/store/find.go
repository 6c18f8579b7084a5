package store

import (
	"context"
	"strings"
	"unicode/utf8"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// ValueFilter chooses a page of a domain's values, in the store's order of keys.
type ValueFilter struct {
	Prefix     string
	Contains   string
	Type       *kb.Type
	Synonyms   bool // only those
	NoSynonyms bool
	Pinned     bool   // only those
	After      string // a key
	Limit      int
}

// FindValues reads no further than it must to fill the page.
func (t *Tx) FindValues(ctx context.Context, d Domain, at int, filter ValueFilter) (found []kb.Value, err error) {
	prefix := text.Key(Storable(filter.Prefix))
	after, before := keysAround(prefix)
	if filter.After != "" {
		after = filter.After
	}
	for {
		condition, args := t.chosenBy(filter, after, before)
		query := t.dialect.firstRows(
			selectValues+` WHERE domain_id = ? AND `+validAt+condition+` ORDER BY value_key`, filter.Limit)
		read := 0
		err := t.visitValues(ctx, func(v kb.Value) {
			read++
			if after = text.Key(v.Text); strings.HasPrefix(after, prefix) && len(found) < filter.Limit {
				found = append(found, v)
			}
		}, query, append([]any{d.ID, at, at}, args...)...)
		if err != nil || read < filter.Limit || len(found) == filter.Limit {
			return found, err
		}
	}
}

func (t *Tx) chosenBy(filter ValueFilter, after, before string) (condition string, args []any) {
	and := func(clause string, arg ...any) {
		condition += " AND " + clause
		args = append(args, arg...)
	}
	if after != "" {
		and("value_key > ?", after)
	}
	if before != "" {
		and("value_key < ?", before)
	}
	if filter.Contains != "" {
		and(t.dialect.contains("value_key"), text.Key(Storable(filter.Contains)))
	}
	if filter.Type != nil {
		and("type = ?", int(*filter.Type))
	}
	if filter.Synonyms {
		and("correct_to IS NOT NULL")
	}
	if filter.NoSynonyms {
		and("correct_to IS NULL")
	}
	if filter.Pinned {
		and("pinned IS NOT NULL")
	}
	return condition, args
}

// keysAround returns two keys between which lie all those with that prefix, and
// perhaps a few more; "" is no bound. They hold whether a store orders UTF-8 or
// UTF-16, and even though SQL Server pads the shorter of two with spaces.
func keysAround(prefix string) (after, before string) {
	for prefix != "" {
		last, size := utf8.DecodeLastRuneInString(prefix)
		prefix = prefix[:len(prefix)-size]
		hasNeighbours := last > ' ' && last < 0xd7ff || last > 0xe000 && last < 0xfffc ||
			last > 0x10000 && last < utf8.MaxRune
		if hasNeighbours {
			return prefix + string(last-1) + "\ud7ff", prefix + string(last+1)
		}
	}
	return "", ""
}
