package steward

import (
	"context"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Base is where a knowledge base stands. The zero value is one that does not exist yet.
type Base struct {
	Name     string
	Version  int // published; 0 for none
	DraftID  string
	Domains  []Domain // with those that the draft drops
	Policies []Policy
	Draft    ledger.Draft
	Failed   []ledger.Entry // since the published version was made

	stored store.KnowledgeBase
}

// Domain is a domain as the draft has it.
type Domain struct {
	Ref
	kb.Definition
	PublishedName   string // "" if the published version does not have it
	PublishedValues int
	DraftValues     int
	Dropped         bool // by the draft
}

// Ref names a domain in a way that outlasts a rename. Its ID is 0 while the domain does not exist.
type Ref struct {
	ID   int    `json:"id,omitempty"`
	Name string `json:"name"`
}

// Policy is a matching policy as the draft has it.
type Policy struct {
	Name  string
	Rules []kb.MatchingRule
}

// Base reads only the ledger, however large the domains are.
func (s Steward) Base(ctx context.Context, name string) (base Base, err error) {
	err = s.read(ctx, name, func(t *store.Tx, k store.KnowledgeBase) error {
		base = Base{Name: k.Name, Version: k.Version, DraftID: k.DraftID, stored: k}
		if base.Draft, err = t.WaitingEntries(ctx, k); err != nil {
			return err
		}
		if base.Failed, err = t.FailedEntries(ctx, k); err != nil {
			return err
		}
		pairs, err := t.DomainPairs(ctx, k, k.LastImport, store.Draft)
		for _, pair := range pairs {
			base.add(pair)
		}
		return err
	})
	return base, err
}

// Names returns the names of all knowledge bases, in order.
func (s Steward) Names(ctx context.Context) (names []string, err error) {
	err = s.readStore(ctx, func(t *store.Tx) error {
		all, err := t.KnowledgeBases(ctx)
		names = make([]string, len(all))
		for i, k := range all {
			names[i] = k.Name
		}
		return err
	})
	return names, err
}

// PublishedVersion returns 0 if there is none.
func (s Steward) PublishedVersion(ctx context.Context, knowledgeBase string) (version int, err error) {
	err = s.readStore(ctx, func(t *store.Tx) error {
		k, err := t.KnowledgeBase(ctx, knowledgeBase)
		version = k.Version
		return err
	})
	return version, err
}

// BaseIfThere is like Base, but returns the zero value if the knowledge base is missing. It is for
// work that can create the knowledge base.
func (s Steward) BaseIfThere(ctx context.Context, name string) (Base, error) {
	base, err := s.Base(ctx, name)
	if problem.Is(err, problem.NoSuchKnowledgeBase) {
		return Base{}, nil
	}
	return base, err
}

func (b *Base) add(pair store.DomainPair) {
	now := pair.After
	if now.Kind == definition.PolicyKind {
		if !now.Absent {
			b.Policies = append(b.Policies, Policy{Name: now.Name, Rules: now.Definition.Matching})
		}
		return
	}
	domain := Domain{
		Ref:             Ref{ID: now.ID, Name: pair.Name()},
		Definition:      now.Definition,
		PublishedValues: pair.Before.Size,
		DraftValues:     now.Size,
		Dropped:         now.Absent,
	}
	if b.Version > 0 && !pair.Before.Absent {
		domain.PublishedName = pair.Before.Name
	}
	b.Domains = append(b.Domains, domain)
}

// Find returns the draft's domain of that name.
func (b Base) Find(name string) (Domain, bool) {
	return b.first(func(d Domain) bool { return kb.SameName(d.Name, name) })
}

func (b Base) first(matches func(Domain) bool) (Domain, bool) {
	if at := slices.IndexFunc(b.Domains, func(d Domain) bool { return !d.Dropped && matches(d) }); at >= 0 {
		return b.Domains[at], true
	}
	return Domain{}, false
}

// Domain is Find, with a problem if there is none.
func (b Base) Domain(name string) (Domain, error) {
	if domain, found := b.Find(name); found {
		return domain, nil
	}
	return Domain{}, problem.New(kb.NotFound, problem.NoSuchDomain,
		"%s has no domain %s: it may have been renamed or deleted", b.Name, text.Quote(name))
}

// Named returns the domain that has that name in the published version, or in the draft.
// One that is gone has only its name.
func (b Base) Named(name string, published bool) Domain {
	domain, found := b.Find(name)
	if published {
		domain, found = b.first(func(d Domain) bool { return kb.SameName(d.PublishedName, name) })
	}
	if !found {
		domain.Name = name
	}
	return domain
}

// Follow returns the domain that ref refers to, even if it has been renamed.
func (b Base) Follow(ref Ref) (Domain, error) {
	if ref.ID == 0 {
		return b.Domain(ref.Name)
	}
	if domain, found := b.first(func(d Domain) bool { return d.ID == ref.ID }); found {
		return domain, nil
	}
	return Domain{}, problem.New(kb.NotFound, problem.DomainDropped,
		"the domain %s has been deleted", text.Quote(ref.Name))
}

// NameNow is the name of the domain that was meant, or its last known one if it is gone.
func (b Base) NameNow(ref Ref) string {
	if domain, err := b.Follow(ref); err == nil {
		return domain.Name
	}
	return ref.Name
}

// Revision is the draft, or the version that was published when the Base was read.
func (b Base) Revision(published bool) catalog.Revision {
	if published {
		return catalog.Revision(b.Version)
	}
	return catalog.Draft
}

// NameOf returns what the domain that was meant is called in the published version, or in the draft.
func (b Base) NameOf(ref Ref, published bool) (string, error) {
	domain, err := b.Follow(ref)
	switch {
	case err != nil || !published:
		return domain.Name, err
	case domain.PublishedName == "":
		return "", domain.errUnpublished()
	}
	return domain.PublishedName, nil
}

func (d Domain) errUnpublished() error {
	return problem.About("in", problem.New(kb.NotFound, problem.NothingPublished,
		"nothing of %s is published yet: use the draft instead", text.Quote(d.Name)))
}

// CheckDownload returns a problem if the download would be an empty file.
func (d Domain) CheckDownload(published bool) error {
	switch {
	case d.PublishedValues == 0 && d.DraftValues == 0, !published && d.DraftValues == 0:
		return problem.New(kb.NotFound, problem.NoSuchValue,
			"%s has no values, so there is nothing to download", text.Quote(d.Name))
	case published && d.PublishedValues == 0:
		return d.errUnpublished()
	}
	return nil
}

// IsComposite reports whether the domain's values are combinations of other domains'.
func (d Domain) IsComposite() bool { return len(d.Fields) > 0 }

// CanBeDropped reports whether the knowledge base has nothing to lose.
func (b Base) CanBeDropped() bool { return b.Version == 0 && len(b.Draft) == 0 }

// CheckDraft returns a problem unless the draft is still the one that a person has seen.
func (b Base) CheckDraft(seen string) error {
	if seen == b.DraftID {
		return nil
	}
	return ErrDraftMoved
}

// ErrDraftMoved is the problem of a request that was made for another state of the draft.
var ErrDraftMoved = problem.New(kb.Conflict, problem.DraftMoved,
	"someone has changed the draft since you looked at it, so nothing was done: look at it as it is now")
