package catalog

import (
	"context"
	"maps"
	"slices"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// MatchingPolicy is a matching policy as it stands in the draft.
type MatchingPolicy struct {
	Name  string            `json:"name"`
	Rules []kb.MatchingRule `json:"rules"`
}

// definingPolicies makes each policy exactly its rules.
func definingPolicies(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, policies map[string][]kb.MatchingRule,
) (planned []draft.Change, err error) {
	for _, written := range slices.Sorted(maps.Keys(policies)) {
		name, rules := text.Normalize(written), policies[written]
		if err := definition.CheckPolicy(name, rules); err != nil {
			return nil, err
		}
		if rules == nil {
			return nil, problem.New(kb.BadSettings, problem.BadPolicy,
				"the policy %s has no rules: list them, or write [] to remove it", text.Quote(name))
		}
		if slices.ContainsFunc(planned, func(c draft.Change) bool { return kb.SameName(c.Defined.Name, name) }) {
			return nil, problem.New(kb.BadSettings, problem.BadPolicy,
				"the policy %s is listed twice: keep one", text.Quote(name))
		}
		stored, err := t.FindPolicy(ctx, k, name, store.Draft)
		if err != nil {
			return nil, err
		}
		defined := definition.Policy(name, rules)
		planned = append(planned, draft.Change{
			Domain: stored, Defined: defined, Values: changes.None, Source: policyDefiner{defined: defined},
		})
	}
	return planned, nil
}

// policyDefiner states a whole policy, and so may fix a held import.
type policyDefiner struct {
	definer
	defined definition.Named
}

func (p policyDefiner) StatesDefinition(_, after definition.Named) bool {
	return definition.Equal(p.defined, after)
}

// loadingPolicies plans the policies of a dump, and the removal of any stored policy that the dump lacks.
func (r LoadRequest) loadingPolicies(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, loaded map[string][]kb.MatchingRule,
) ([]draft.Change, error) {
	stored, err := t.Policies(ctx, k, store.Draft)
	if err != nil {
		return nil, err
	}
	wanted := map[string][]kb.MatchingRule{}
	maps.Copy(wanted, loaded)
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		isSame := func(other string) bool { return kb.SameName(name, other) }
		if slices.ContainsFunc(slices.Collect(maps.Keys(loaded)), isSame) {
			continue
		}
		if !r.AllowShrink {
			return nil, problem.New(kb.Refused, problem.WouldShrink,
				"the matching policy %s would be removed, because the dump does not have it. Nothing was loaded: "+
					"if that is meant, %s", text.Quote(name), problem.SetAllowShrink)
		}
		wanted[name] = []kb.MatchingRule{}
	}
	return definingPolicies(ctx, t, k, wanted)
}
