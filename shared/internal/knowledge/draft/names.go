package draft

import (
	"context"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// NewDomain returns the Domain for a Change that creates a domain under a name that is free in the draft. Normally the
// domain exists from the beginning with a bare definition, and stays whatever is undone. If another domain has had the
// name, the new one must start out absent instead.
func NewDomain(
	ctx context.Context, t *store.Tx, base store.KnowledgeBase, name string, dataType kb.DataType,
) (created, former store.Domain, err error) {
	former, err = t.FormerDomain(ctx, base, name)
	created.Named = definition.Named{Name: name, Absent: former.ID != 0, Definition: definition.Bare(dataType)}
	return created, former, err
}

// DomainFor returns the domain that settings are meant for: the draft's, or a new
// one if they create it. Otherwise it returns the zero value.
func DomainFor(
	ctx context.Context, t *store.Tx, base store.KnowledgeBase, name string, s kb.Settings,
) (store.Domain, error) {
	domain, err := t.FindDomain(ctx, base, name, store.Draft)
	if err != nil || domain.ID != 0 {
		return domain, err
	}
	created, former, err := NewDomain(ctx, t, base, name, s.DataType)
	switch {
	case err != nil:
		return store.Domain{}, err
	case former.ID == 0 && kb.On(s.Create), s.SetsCreate():
		return created, nil
	case former.ID == 0:
		return store.Domain{}, nil
	case former.Absent:
		return store.Domain{}, problem.New(kb.Refused, problem.DomainDropped,
			"the domain %s was dropped: %s", text.Quote(name), problem.CreateAnew)
	}
	return store.Domain{}, problem.New(kb.Refused, problem.DomainRenamed,
		"the domain %s was renamed to %s: use that name%s", text.Quote(name), text.Quote(former.Name),
		problem.OrCreateAnew)
}

// NameTakenError returns the Problem for a new domain whose name is already in use.
func NameTakenError(name string) error {
	return problem.New(kb.Refused, problem.NameTaken,
		"there is already a domain %s: choose another name", text.Quote(name))
}

// CheckDiscard refuses to discard entries if that would give a domain back a name which
// another has taken since, or take away a domain that another has come to use.
func CheckDiscard(ctx context.Context, t *store.Tx, base store.KnowledgeBase, dropped []ledger.Entry) error {
	if !slices.ContainsFunc(dropped, func(e ledger.Entry) bool { return e.DefinitionChanged }) {
		return nil
	}
	domains, err := t.AllDomains(ctx, base, store.Draft)
	if err != nil {
		return err
	}
	for _, e := range dropped {
		at := slices.IndexFunc(domains, func(d store.Domain) bool { return d.ID == e.DomainID })
		if domains[at], err = t.DomainAt(ctx, base, e.DomainID, e.Number-1); err != nil {
			return err
		}
	}
	domains = slices.DeleteFunc(domains, func(d store.Domain) bool { return d.Absent })
	const remedy = "first discard the later change, or the whole draft"
	for i, d := range domains {
		hasSameName := func(other store.Domain) bool { return kb.SameName(other.StoredName(), d.StoredName()) }
		if slices.ContainsFunc(domains[:i], hasSameName) {
			return problem.New(kb.Refused, problem.NameTaken,
				"two domains would then be called %s: %s", text.Quote(d.Name), remedy)
		}
	}
	if unsound := definition.FindUnsound(namedOf(domains)); unsound != nil {
		return problem.New(kb.Refused, unsound.Reason, "afterwards %s: %s", unsound.Cause, remedy)
	}
	return nil
}

func namedOf(domains []store.Domain) (all []definition.Named) {
	for _, d := range domains {
		all = append(all, d.Named)
	}
	return all
}

// CheckReferences returns a Problem if, after the changes, a domain would lack one that it uses.
func CheckReferences(ctx context.Context, t *store.Tx, base store.KnowledgeBase, planned ...Change) error {
	if !slices.ContainsFunc(planned, func(c Change) bool { return !definition.Equal(c.Domain.Named, c.Defined) }) {
		return nil
	}
	domains, err := t.Defined(ctx, base, store.Draft)
	if err != nil {
		return err
	}
	for _, c := range planned {
		domains = slices.DeleteFunc(domains, func(d store.Domain) bool { return d.ID != 0 && d.ID == c.Domain.ID })
		domains = append(domains, store.Domain{Named: c.Defined})
	}
	return definition.CheckReferences(namedOf(domains))
}
