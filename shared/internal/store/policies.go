package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// Policies returns the rules of a knowledge base's matching policies by their names, or nil.
func (t *Tx) Policies(ctx context.Context, k KnowledgeBase, at int) (policies map[string][]kb.MatchingRule, err error) {
	all, err := t.Defined(ctx, k, at)
	for _, d := range all {
		if !isPolicy(d) {
			continue
		}
		if policies == nil {
			policies = map[string][]kb.MatchingRule{}
		}
		policies[d.Name] = d.Definition.Matching
	}
	return policies, err
}

// FindPolicy returns a matching policy, which may be absent. Its ID is 0 if there has never been one of that name.
func (t *Tx) FindPolicy(ctx context.Context, k KnowledgeBase, name string, at int) (Domain, error) {
	all, err := t.AllDomains(ctx, k, at)
	found := slices.IndexFunc(all, func(d Domain) bool { return isPolicy(d) && kb.SameName(d.Name, name) })
	if found >= 0 {
		return all[found], err
	}
	return Domain{Named: definition.Policy(name, nil)}, err
}

// Policy is FindPolicy, with a Problem if it is absent.
func (t *Tx) Policy(ctx context.Context, k KnowledgeBase, name string, at int) (Domain, error) {
	found, err := t.FindPolicy(ctx, k, name, at)
	if err != nil || !found.Absent {
		return found, err
	}
	others, err := t.Policies(ctx, k, at)
	return found, cmp.Or(err, noSuch(problem.NoSuchPolicy, "matching policy", name, slices.Sorted(maps.Keys(others))))
}
