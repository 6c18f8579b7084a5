package catalog

import (
	"cmp"
	"context"
	"math"
	"time"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// History is a knowledge base's versions and imports, oldest first.
type History struct {
	KnowledgeBase string    `json:"knowledgeBase"`
	Versions      []Version `json:"versions"`
	Imports       []Import  `json:"imports"`
}

// Version is one publication.
type Version struct {
	Version int       `json:"version"`
	At      time.Time `json:"at"`
	By      string    `json:"by"`
	Note    string    `json:"note"`
}

// ValueEvent is one change of a value, with the import that made it.
type ValueEvent struct {
	kb.Change
	Import    Import   `json:"import"`
	Published *Version `json:"published"` // nil while it is in the draft
}

// HistoryFilter chooses a part of a knowledge base's history.
type HistoryFilter struct {
	KnowledgeBase string
	Domain        string // only this domain's imports
	Limit         int    // only the latest so many versions, and as many imports; 0 for all
	// FromVersion, if set, chooses up to Limit versions starting at that number, instead of the latest ones, along with
	// the imports that those versions released.
	FromVersion int
}

// History returns the whole ledger of a knowledge base, or of one of its domains.
func (c *Catalog) History(ctx context.Context, knowledgeBase, domain string) (History, error) {
	return c.FindHistory(ctx, HistoryFilter{KnowledgeBase: knowledgeBase, Domain: domain})
}

// FindHistory returns the part of the ledger that the filter chooses.
func (c *Catalog) FindHistory(ctx context.Context, filter HistoryFilter) (history History, err error) {
	err = c.readDraft(ctx, filter.KnowledgeBase, func(t *store.Tx, k store.KnowledgeBase) (err error) {
		if filter.FromVersion > 0 {
			history, err = releasesFrom(ctx, t, k, filter)
			return err
		}
		chosen := store.EntryFilter{Limit: filter.Limit}
		if filter.Domain != "" {
			if chosen.Domain, err = domainOrPolicy(ctx, t, k, filter.Domain); err != nil {
				return err
			}
		}
		entries, err := t.Entries(ctx, k, chosen)
		if err != nil {
			return err
		}
		first := 1
		if filter.Limit > 0 {
			first = k.Version - filter.Limit + 1
		}
		versions, err := versionsBetween(ctx, t, k, first, k.Version)
		history = History{KnowledgeBase: k.Name, Versions: versions, Imports: describeAll(entries)}
		return err
	})
	return history, err
}

func releasesFrom(ctx context.Context, t *store.Tx, k store.KnowledgeBase, filter HistoryFilter) (History, error) {
	last := min(k.Version, filter.FromVersion+cmp.Or(filter.Limit, k.Version)-1)
	entries, err := t.PublishedEntries(ctx, k, filter.FromVersion, last)
	if err != nil {
		return History{}, err
	}
	versions, err := versionsBetween(ctx, t, k, filter.FromVersion, last)
	return History{KnowledgeBase: k.Name, Versions: versions, Imports: describeAll(entries)}, err
}

// ValueHistory returns each change of one value, oldest first.
func (c *Catalog) ValueHistory(
	ctx context.Context, knowledgeBase, domain, value string,
) (events []ValueEvent, err error) {
	err = c.readDraft(ctx, knowledgeBase, func(t *store.Tx, k store.KnowledgeBase) error {
		d, err := domainOnceCalled(ctx, t, k, domain)
		if err != nil {
			return err
		}
		life, err := search.Place{Tx: t, Domain: d}.Life(ctx, value)
		if err != nil {
			return err
		}
		entries, err := t.Entries(ctx, k, store.EntryFilter{Domain: d})
		if err != nil {
			return err
		}
		// Read after the entries, so that each one's version is among them.
		versions, err := versionsBetween(ctx, t, k, 1, math.MaxInt32)
		if err != nil {
			return err
		}
		events = valueEvents(d, life, entries, versions)
		return nil
	})
	return events, err
}

func valueEvents(d store.Domain, life store.Life, entries []ledger.Entry, versions []Version) []ValueEvent {
	events := []ValueEvent{}
	for _, entry := range entries {
		before, after := life.At(entry.Number-1), life.At(entry.Number)
		if before == after {
			continue
		}
		event := ValueEvent{Change: changes.Describe(d.Name, before, after), Import: describe(entry)}
		if entry.Publication.Published {
			event.Published = &versions[entry.Publication.Version-1]
		}
		events = append(events, event)
	}
	return events
}

// domainOnceCalled finds a domain even if it was renamed or dropped, since its history remains.
func domainOnceCalled(ctx context.Context, t *store.Tx, k store.KnowledgeBase, name string) (store.Domain, error) {
	d, missing := t.Domain(ctx, k, name, store.Draft)
	if kb.AsProblem(missing) == nil {
		return d, missing
	}
	former, err := t.FormerDomain(ctx, k, name)
	if err != nil || former.ID != 0 {
		return former, err
	}
	return d, missing
}

// domainOrPolicy finds a domain, or else a matching policy.
// A policy is found by the name that the history shows for it, or by its plain name if no domain has that name.
func domainOrPolicy(ctx context.Context, t *store.Tx, k store.KnowledgeBase, name string) (store.Domain, error) {
	domain, missing := domainOnceCalled(ctx, t, k, name)
	if kb.AsProblem(missing) == nil {
		return domain, missing
	}
	_, name = definition.OfStoredName(name)
	if policy, err := t.FindPolicy(ctx, k, name, store.Draft); err != nil || policy.ID != 0 {
		return policy, err
	}
	return domain, missing
}
