// Package search finds a domain's values, a page at a time.
package search

import (
	"cmp"
	"context"
	"encoding/base64"
	"slices"
	"strconv"
	"unicode/utf8"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Filter chooses among a domain's values. The zero value takes all.
type Filter struct {
	Text       string // that they start with, apart from case and what the domain ignores
	Anywhere   bool   // Text may be inside
	Type       *kb.Type
	Synonyms   bool // only those
	NoSynonyms bool
	Pinned     bool // only those
	BreakRules bool // only the Correct values that the domain's rules would refuse
}

// Page is some values, in order: numbers by size, and all else by text.
type Page struct {
	Values []kb.Value
	Next   string // a cursor; "" on the last page
}

// Place is a domain as of an import number.
type Place struct {
	Tx     *store.Tx
	Domain store.Domain
	At     int
}

// Find returns the values that come after a cursor. It reads the whole domain only if the store's index cannot serve.
func (p Place) Find(ctx context.Context, filter Filter, cursor string, limit int) (Page, error) {
	after, limit, err := ParsePage(cursor, limit)
	if err != nil {
		return Page{}, err
	}
	m, err := newMatcher(p.Domain.Definition, filter)
	if err != nil {
		return Page{}, err
	}
	var found []kb.Value
	if m.isBeyondSQL() {
		found, err = p.firstByScan(ctx, m, after, limit+1)
	} else {
		found, err = p.Tx.FindValues(ctx, p.Domain, p.At, filter.inSQL(after, limit+1))
	}
	page := Page{Values: append([]kb.Value{}, found[:min(len(found), limit)]...)}
	if len(found) > limit {
		page.Next = CursorAt(text.Key(found[limit-1].Text))
	}
	return page, err
}

func (f Filter) inSQL(after string, limit int) store.ValueFilter {
	chosen := store.ValueFilter{
		Type: f.Type, Synonyms: f.Synonyms, NoSynonyms: f.NoSynonyms, Pinned: f.Pinned, After: after, Limit: limit,
	}
	if f.Anywhere {
		chosen.Contains = text.Clean(f.Text)
	} else {
		chosen.Prefix = text.Clean(f.Text)
	}
	return chosen
}

// Count reads the whole domain, unless the filter takes all of it.
func (p Place) Count(ctx context.Context, filter Filter) (count int, err error) {
	if filter == (Filter{}) {
		return p.Domain.Size, nil
	}
	m, err := newMatcher(p.Domain.Definition, filter)
	if err != nil {
		return 0, err
	}
	err = p.Tx.Scan(ctx, p.Domain, p.At, func(v kb.Value) {
		if m.matches(v) {
			count++
		}
	})
	return count, err
}

// firstByScan holds no more than twice limit values at a time.
func (p Place) firstByScan(ctx context.Context, m matcher, after string, limit int) ([]kb.Value, error) {
	type placed struct {
		kb.Value
		position
	}
	var first []placed
	var last *position // of a full page
	trim := func() {
		slices.SortFunc(first, func(a, b placed) int { return a.compare(b.position) })
		if len(first) >= limit {
			first, last = first[:limit], new(first[limit-1].position)
		}
	}
	start := m.positionOf(after)
	err := p.Tx.Scan(ctx, p.Domain, p.At, func(v kb.Value) {
		at := m.positionOf(text.Key(v.Text))
		isPast := after != "" && at.compare(start) <= 0
		isBeyond := last != nil && at.compare(*last) > 0
		if isPast || isBeyond || !m.matches(v) {
			return
		}
		if first = append(first, placed{v, at}); len(first) == 2*limit {
			trim()
		}
	})
	trim()
	values := make([]kb.Value, len(first))
	for i := range first {
		values[i] = first[i].Value
	}
	return values, err
}

// CursorAt encodes a position in a list as text that is safe in a URL.
func CursorAt(position string) string { return base64.RawURLEncoding.EncodeToString([]byte(position)) }

// ParsePage returns a cursor's position, and a limit with its default.
func ParsePage(cursor string, limit int) (string, int, error) {
	const usualLimit, mostLimit = 50, 10_000
	if limit < 0 || limit > mostLimit {
		return "", 0, problem.New(kb.BadSettings, problem.BadRequest, "the limit of a page is from 1 to 10,000")
	}
	position, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || !utf8.Valid(position) || slices.Contains(position, 0) {
		return "", 0, errNoCursor(cursor)
	}
	return string(position), cmp.Or(limit, usualLimit), nil
}

// ParseNumberedPage is ParsePage for a list whose positions are numbers. The first page's is 0.
func ParseNumberedPage(cursor string, limit int) (int, int, error) {
	position, limit, err := ParsePage(cursor, limit)
	number, notANumber := strconv.ParseUint(cmp.Or(position, "0"), 10, 30)
	if err == nil && notANumber != nil {
		err = errNoCursor(cursor)
	}
	return int(number), limit, err
}

func errNoCursor(cursor string) error {
	return problem.New(kb.BadSettings, problem.BadRequest, "%s is no page's cursor", text.Quote(cursor))
}

// Life returns every state that a value has had. It also finds a number or a date in any clear spelling.
func (p Place) Life(ctx context.Context, value string) (store.Life, error) {
	for _, spelling := range Spellings(p.Domain, value) {
		if life, err := p.Tx.Life(ctx, p.Domain, spelling); err != nil || len(life) > 0 {
			return life, err
		}
	}
	return nil, nil
}

// Spellings returns the texts under which a typed value may be stored, the most literal first.
func Spellings(d store.Domain, value string) []string {
	checker, _ := typed.NewChecker(definition.Unruled(d.Definition), typed.Notation{}) // only rules can be wrong
	return checker.Spellings(value)
}
