package snapshot

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Request says what to load.
type Request struct {
	KnowledgeBase string
	Version       int // 0 for the published one
	Draft         bool
	Domains       []string
	Policy        string // a matching policy, whose domains are loaded too
}

// Load fixes the version once, and reads each domain as of it.
func Load(ctx context.Context, s *store.Store, request Request) (snapshot *Snapshot, err error) {
	if request.Draft {
		err = s.ReadDraft(ctx, request.KnowledgeBase, func(t *store.Tx, k store.KnowledgeBase) error {
			if k.ID == 0 {
				return t.NoSuchKnowledgeBase(ctx, request.KnowledgeBase)
			}
			snapshot, err = OfDraft(ctx, t, k, request)
			return err
		})
		return snapshot, err
	}
	err = s.Read(ctx, func(t *store.Tx) error {
		snapshot, err = loadVersion(ctx, t, request)
		return err
	})
	return snapshot, err
}

// OfDraft loads the request's domains, in a transaction that sees one state of the draft.
func OfDraft(ctx context.Context, t *store.Tx, k store.KnowledgeBase, request Request) (*Snapshot, error) {
	empty := &Snapshot{KnowledgeBase: k.Name, Version: k.Version}
	return empty.fill(ctx, t, k, store.Draft, request)
}

func loadVersion(ctx context.Context, t *store.Tx, request Request) (*Snapshot, error) {
	k, version, err := findVersion(ctx, t, request)
	if err != nil {
		return nil, err
	}
	empty := &Snapshot{KnowledgeBase: k.Name, Version: version.Number}
	return empty.fill(ctx, t, k, version.LastImport, request)
}

func findVersion(
	ctx context.Context, t *store.Tx, request Request,
) (k store.KnowledgeBase, v store.Version, err error) {
	if k, err = t.KnowledgeBase(ctx, request.KnowledgeBase); err != nil {
		return k, v, err
	}
	number := cmp.Or(request.Version, k.Version)
	if number == 0 {
		return k, v, problem.New(kb.NotFound, problem.NothingPublished,
			"%s has no published version to cleanse against: publish it first", text.Quote(k.Name))
	}
	if v, err = t.FindVersion(ctx, k, number); err == nil && v.Number == 0 {
		_, err = t.LastImportOf(ctx, k, number) // which says what there is
	}
	return k, v, err
}

func (s *Snapshot) fill(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, at int, request Request,
) (*Snapshot, error) {
	policy, domains, err := request.wanted(ctx, t, k, at)
	if err != nil {
		return nil, err
	}
	filled, err := s.With(stored(ctx, t, k, at), domains...)
	filled.Policy, filled.Stored = policy, k
	return filled, err
}

// wanted returns the request's policy, if it names one, and the domains to load for both.
func (r Request) wanted(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, at int,
) (policy definition.Named, domains []string, err error) {
	if r.Policy == "" {
		return policy, r.Domains, nil
	}
	found, err := t.Policy(ctx, k, r.Policy, at)
	return found.Named, slices.Concat(r.Domains, definition.Uses(found.Definition)), err
}

func stored(ctx context.Context, t *store.Tx, k store.KnowledgeBase, at int) Source {
	return func(name string) (Stored, error) {
		d, err := t.Domain(ctx, k, name, at)
		read := func(visit func(kb.Value)) ([]string, error) {
			if err := t.Scan(ctx, d, at, visit); err != nil {
				return nil, err
			}
			return t.Dismissed(ctx, d, at)
		}
		return Stored{Named: d.Named, ID: d.ID, Read: read}, err
	}
}
