package store

import (
	"context"

	"dqs/shared/internal/knowledge/definition"
)

// DomainPair is one domain at two import numbers.
type DomainPair struct{ Before, After Domain }

// Name is the one under which a change of the domain is shown.
func (d DomainPair) Name() string { return definition.Describe(d.Before.Named, d.After.Named).Domain }

// DomainPairs returns the domains that exist at either number, by name.
func (t *Tx) DomainPairs(ctx context.Context, k KnowledgeBase, from, to int) ([]DomainPair, error) {
	later, err := t.AllDomains(ctx, k, to)
	if err != nil {
		return nil, err
	}
	// Read second, so that it has any domain that was created meanwhile.
	earlier, err := t.AllDomains(ctx, k, from)
	if err != nil {
		return nil, err
	}
	byID := make(map[int]Domain, len(earlier))
	for _, d := range earlier {
		byID[d.ID] = d
	}
	var pairs []DomainPair
	for _, d := range later {
		if before := byID[d.ID]; !before.Absent || !d.Absent {
			pairs = append(pairs, DomainPair{Before: before, After: d})
		}
	}
	return pairs, nil
}
