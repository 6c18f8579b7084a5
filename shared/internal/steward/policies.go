package steward

import (
	"context"
	"slices"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Policy returns the draft's matching policy of that name, or a problem.
func (b Base) Policy(name string) (Policy, error) {
	if at := slices.IndexFunc(b.Policies, func(p Policy) bool { return kb.SameName(p.Name, name) }); at >= 0 {
		return b.Policies[at], nil
	}
	return Policy{}, problem.New(kb.NotFound, problem.NoSuchPolicy,
		"%s has no matching policy %s: it may have been deleted", b.Name, text.Quote(name))
}

// Fingerprint stands for the rules, as a person has seen them.
func (p Policy) Fingerprint() string { return fingerprint(p.Rules) }

// Compares returns the names of the domains that the rules compare.
func (p Policy) Compares() []string { return definition.Compared(p.Rules) }

// PolicyRequest makes a matching policy exactly its Rules. With none, it deletes the policy.
type PolicyRequest struct {
	Policy
	IsNew bool
	Seen  string // the Fingerprint that the person has seen, unless the policy is new
}

// SavePolicy checks under the lock that nobody else has made or changed the policy.
func (s Steward) SavePolicy(ctx context.Context, base Base, request PolicyRequest) (Saved, error) {
	name := text.Normalize(request.Name)
	if err := definition.CheckPolicy(name, nil); err != nil {
		return Saved{}, problem.About("name", err)
	}
	w := s.Write(base.Name, extra.Curation{Approve: func(plan extra.Plan) error {
		switch now := plan.Changes[0].Domain; {
		case request.IsNew && !now.Absent:
			return problem.About("name", problem.New(kb.Refused, problem.NameTaken,
				"there is already a policy %s: choose another name", text.Quote(now.Name)))
		case !request.IsNew && fingerprint(now.Definition.Matching) != request.Seen:
			return problem.New(kb.Conflict, problem.DefinitionChanged,
				"someone else has changed this policy meanwhile, so nothing was done%s", problem.ReadAgain)
		}
		return nil
	}})
	rules := append([]kb.MatchingRule{}, request.Rules...)
	return saved(s.Catalog.Define(ctx, w, source, kb.Config{Matching: map[string][]kb.MatchingRule{name: rules}}))
}
