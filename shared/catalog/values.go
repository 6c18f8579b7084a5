package catalog

import (
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// valuesAt reads single values of a domain, for the length of one call.
type valuesAt struct {
	ctx    context.Context
	tx     *store.Tx
	domain store.Domain
	at     int
}

func (v valuesAt) Value(value string) (kb.Value, error) {
	life, err := v.tx.Life(v.ctx, v.domain, value)
	return life.At(v.at), err
}

func (v valuesAt) SynonymsOf(leader string) (synonyms []kb.Value, err error) {
	err = v.tx.SynonymsOf(v.ctx, v.domain, v.at, []string{leader}, func(synonym kb.Value) {
		synonyms = append(synonyms, synonym)
	})
	slices.SortFunc(synonyms, func(a, b kb.Value) int { return strings.Compare(text.Key(a.Text), text.Key(b.Text)) })
	return synonyms, err
}

func (v valuesAt) Dismissed() ([]string, error) { return v.tx.Dismissed(v.ctx, v.domain, v.at) }

// Place names a domain in one revision.
type Place struct {
	KnowledgeBase string
	Domain        string
	Revision      Revision
}

var errUnpublished = problem.New(kb.NotFound, problem.NothingPublished,
	"nothing is published yet: publish first, or look in the draft")

func (c *Catalog) readValues(ctx context.Context, place Place, work func(valuesAt) error) error {
	read := func(t *store.Tx, d store.Domain, at int) error {
		if at == 0 {
			return errUnpublished
		}
		return work(valuesAt{ctx: ctx, tx: t, domain: d, at: at})
	}
	return c.readDomain(ctx, place.KnowledgeBase, place.Domain, place.Revision, read)
}

// ShowValue returns a value and its synonyms, or a NotFound Problem.
func (c *Catalog) ShowValue(
	ctx context.Context, place Place, value string,
) (found kb.Value, synonyms []kb.Value, err error) {
	err = c.readValues(ctx, place, func(values valuesAt) (err error) {
		for _, spelling := range search.Spellings(values.domain, value) {
			if found, err = values.Value(spelling); err != nil {
				return err
			}
			if found.Text != "" {
				synonyms, err = values.SynonymsOf(found.Text)
				return err
			}
		}
		missing := problem.New(kb.NotFound, problem.NoSuchValue,
			"%s has no value %s", text.Quote(values.domain.Name), text.Quote(value))
		dismissed, err := values.Dismissed()
		if err == nil && slices.ContainsFunc(dismissed, func(other string) bool { return kb.SameName(other, value) }) {
			return problem.Then(missing, ". It is dismissed, and so gets no suggestion")
		}
		values.at = store.Draft
		if waiting, err := values.Value(text.Clean(value)); err == nil && waiting.Text != "" {
			return problem.Then(missing, " in this version, but the draft has")
		}
		return missing
	})
	return found, synonyms, err
}

// Dismissed returns the unknown values that get no suggestion, in order.
func (c *Catalog) Dismissed(ctx context.Context, place Place) (dismissed []string, err error) {
	err = c.readValues(ctx, place, func(values valuesAt) (err error) {
		dismissed, err = values.Dismissed()
		return err
	})
	return dismissed, err
}

// ValueFilter chooses among a domain's values. The zero value chooses all of them.
type ValueFilter struct {
	Text       string // that they start with, apart from case and what the domain ignores
	Anywhere   bool   // Text may be inside, which may take a scan of the domain
	Type       *kb.Type
	Synonyms   bool // only those
	NoSynonyms bool
	Pinned     bool   // only those
	After      string // a page's Next
	Limit      int    // 50 if 0
}

// ValuePage is a page of values. Numbers are sorted by size, and all other values by their text.
type ValuePage struct {
	Values []kb.Value `json:"values"`
	Next   string     `json:"next"` // "" on the last page
}

// FindValues returns one page.
func (c *Catalog) FindValues(ctx context.Context, place Place, filter ValueFilter) (page ValuePage, err error) {
	if _, _, err := search.ParsePage(filter.After, filter.Limit); err != nil {
		return page, err
	}
	chosen := search.Filter{
		Text: filter.Text, Anywhere: filter.Anywhere,
		Type: filter.Type, Synonyms: filter.Synonyms, NoSynonyms: filter.NoSynonyms, Pinned: filter.Pinned,
	}
	err = c.readValues(ctx, place, func(v valuesAt) error {
		found, err := search.Place{Tx: v.tx, Domain: v.domain, At: v.at}.Find(ctx, chosen, filter.After, filter.Limit)
		page = ValuePage(found)
		return err
	})
	return page, err
}
