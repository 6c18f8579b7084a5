package catalog

import (
	"context"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/store"
)

// VersionFilter chooses a page of versions.
type VersionFilter struct {
	KnowledgeBase string
	UpTo          int // 0 for the published one
	Limit         int
}

// VersionDetail is a version with what it released.
type VersionDetail struct {
	Version
	Imports []Import
	Sizes   map[string]int // of each domain, by its name in Status
}

// FindVersions returns the latest versions that the filter allows, oldest first.
func (c *Catalog) FindVersions(ctx context.Context, filter VersionFilter) (details []VersionDetail, err error) {
	err = c.readVersions(ctx, filter.KnowledgeBase, func(t *store.Tx, k store.KnowledgeBase) error {
		last := k.Version
		if filter.UpTo > 0 {
			last = min(last, filter.UpTo)
		}
		details, err = detailVersions(ctx, t, k, max(last-filter.Limit+1, 1), last)
		return err
	})
	return details, err
}

func detailVersions(ctx context.Context, t *store.Tx, k store.KnowledgeBase, first, last int) ([]VersionDetail, error) {
	versions, err := versionsBetween(ctx, t, k, first, last)
	if err != nil || len(versions) == 0 {
		return nil, err
	}
	entries, err := t.PublishedEntries(ctx, k, first, last)
	if err != nil {
		return nil, err
	}
	start, err := t.LastImportOf(ctx, k, first-1)
	if err != nil {
		return nil, err
	}
	domains, err := t.DomainPairs(ctx, k, start, store.Draft)
	if err != nil {
		return nil, err
	}
	details := make([]VersionDetail, len(versions))
	for i, v := range versions {
		details[i] = VersionDetail{Version: v, Sizes: map[string]int{}}
		for ; len(entries) > 0 && entries[0].Publication.Version == v.Version; entries = entries[1:] {
			e := entries[0]
			details[i].Imports = append(details[i].Imports, describe(e))
			isItsDomain := func(d store.DomainPair) bool { return d.Before.ID == e.DomainID }
			if at := slices.IndexFunc(domains, isItsDomain); at >= 0 {
				domains[at].Before.Size = e.DomainSize
			}
		}
		for _, d := range domains {
			if !d.After.Absent && d.After.Kind == definition.DomainKind {
				details[i].Sizes[d.Name()] = d.Before.Size
			}
		}
	}
	return details, nil
}

func versionsBetween(ctx context.Context, t *store.Tx, k store.KnowledgeBase, first, last int) ([]Version, error) {
	stored, err := t.Versions(ctx, k, first, last)
	versions := make([]Version, len(stored))
	for i, v := range stored {
		versions[i] = Version{Version: v.Number, At: v.PublishedAt, By: v.PublishedBy, Note: v.Note}
	}
	return versions, err
}
