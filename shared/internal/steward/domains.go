package steward

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// source is what the history shows in place of a settings file's name.
const source = "the console"

// NewRef returns the name of a domain that is to be made, or a problem if it is unfit or taken.
func (b Base) NewRef(name string) (Ref, error) {
	name = text.Normalize(name)
	if taken, found := b.Find(name); found {
		return Ref{}, draft.NameTakenError(taken.Name)
	}
	return Ref{Name: name}, definition.CheckName("domain", name)
}

// NewDomain is a request for an empty domain. It is a composite if it has Fields.
type NewDomain struct {
	KnowledgeBase string // it is made if need be
	Name          string
	DataType      kb.DataType
	IsComposite   bool
	Fields        []string
}

// CreateDomain gives the domain the definition that the settings file has for it, if any.
func (s Steward) CreateDomain(ctx context.Context, request NewDomain) error {
	base, err := s.BaseIfThere(ctx, request.KnowledgeBase)
	if err != nil {
		return err
	}
	ref, badName := base.NewRef(request.Name)
	err = cmp.Or(
		problem.About("kb", definition.CheckName("knowledge base", text.Normalize(request.KnowledgeBase))),
		problem.About("domain", badName),
	)
	if err != nil {
		return err
	}
	wanted := kb.Settings{DataType: request.DataType}
	if request.IsComposite {
		if wanted = (kb.Settings{Fields: request.Fields}); strings.Join(request.Fields, "") == "" {
			return problem.About("field.0", problem.New(kb.BadSettings, problem.BadComposite, "choose the fields"))
		}
	}
	if wanted, err = s.settingsOfNewDomain(ctx, request.KnowledgeBase, ref.Name, wanted); err != nil {
		return err
	}
	// Without its fields a composite would pass for a list of text.
	curation := extra.Curation{LeavesNoDomain: request.IsComposite, Approve: func(plan extra.Plan) error {
		if existing := plan.Changes[0].Domain; existing.ID != 0 {
			return problem.About("domain", draft.NameTakenError(existing.Name))
		}
		return nil
	}}
	w := s.Write(request.KnowledgeBase, curation)
	_, err = s.Catalog.Define(ctx, w, source, kb.Config{Domains: map[string]kb.Settings{ref.Name: wanted}})
	return err
}

func (s Steward) settingsOfNewDomain(
	ctx context.Context,
	knowledgeBase, name string,
	chosen kb.Settings,
) (kb.Settings, error) {
	config, err := s.Config(ctx, knowledgeBase)
	return kb.Settings{Create: new(true)}.Over(config.For(name)).Over(chosen), err
}

// checkPlanned returns a problem if the name has come to mean another domain since it was looked up.
func (r Ref) checkPlanned(plan extra.Plan) error {
	if slices.ContainsFunc(plan.Changes, func(c draft.Change) bool { return c.Domain.ID == r.ID }) {
		return nil
	}
	return problem.New(kb.Conflict, problem.NameTaken,
		"someone has given another domain the name %s meanwhile, so nothing was done", text.Quote(r.Name))
}

// RenameDomain also changes the definitions that name the domain.
func (s Steward) RenameDomain(ctx context.Context, base Base, domain Domain, newName string) (Saved, error) {
	result, err := s.Catalog.RenameDomain(ctx, s.Write(base.Name, extra.Curation{Approve: domain.checkPlanned}),
		domain.Name, newName)
	return saved(result, problem.About("name", err))
}

// Users are the domains and policies that depend on a domain, and so keep it from being dropped.
type Users struct {
	Domains  []Domain
	Policies []Policy
}

// Any reports whether the domain has any users.
func (u Users) Any() bool { return len(u.Domains)+len(u.Policies) > 0 }

// UsersOf returns the composites, the domains and the policies that name a domain.
func (b Base) UsersOf(domain Domain) (users Users) {
	names := func(used []string) bool {
		return slices.ContainsFunc(used, func(name string) bool { return kb.SameName(name, domain.Name) })
	}
	for _, other := range b.Domains {
		if !other.Dropped && names(definition.Uses(other.Definition)) {
			users.Domains = append(users.Domains, other)
		}
	}
	for _, policy := range b.Policies {
		if names(definition.Compared(policy.Rules)) {
			users.Policies = append(users.Policies, policy)
		}
	}
	return users
}
