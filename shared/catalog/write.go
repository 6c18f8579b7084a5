package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Write holds the arguments that every manual change takes. Such a change is entered in the ledger and published like
// an import, and returns an import's result. If the change is invalid, the result's outcome is failed, the error is a
// kb.Problem, and nothing is recorded.
type Write struct {
	KnowledgeBase string
	Actor         string
	Note          string
	Publish       kb.Policy // NoErrors if empty
	IfDraft       string    // if set, any other draft is a Conflict

	DryRun        bool
	PreviewLimit  int              // the most changes that a dry run lists; 0 for all
	StreamPreview kb.PreviewStream // nil for Result.Preview

	curationSlot
}

// curation is a change by hand, of one domain or of several.
type curation struct {
	Write
	mode    kb.Mode
	source  string
	domain  string // as it was asked for, if there is one
	creates bool   // it may make the knowledge base
	details ledger.Details
	// plan returns at least one Change, without its Entry. It may be asked more than once.
	plan planner
}

type planner func(*store.Tx, store.KnowledgeBase) (plan, error)

// plan is what a curation would write, and what its author should know about that.
type plan struct {
	extra.Plan
	warnings    []problem.Message
	needsReview []int // the ids of domains whose change is held, unless the policy is to publish always
}

// changesOnly is the plan of a curation that has nothing to say about its changes.
func changesOnly(list func(*store.Tx, store.KnowledgeBase) ([]draft.Change, error)) planner {
	return func(t *store.Tx, k store.KnowledgeBase) (p plan, err error) {
		p.Changes, err = list(t, k)
		return p, err
	}
}

func (c *Catalog) curate(ctx context.Context, cu curation) (kb.Result, error) {
	cu.KnowledgeBase = text.Normalize(cu.KnowledgeBase)
	cu.Publish = cmp.Or(cu.Publish, kb.NoErrors)
	badPolicy := cu.Publish.UnmarshalText([]byte(cu.Publish))
	err := cmp.Or(badPolicy, definition.CheckName("knowledge base", cu.KnowledgeBase))
	id := ledger.NewID()
	var result kb.Result
	switch {
	case err != nil:
	case cu.DryRun:
		result, err = cu.rehearse(ctx, c.store(), id)
	default:
		operation := draft.Operation{
			ID:            extra.Of(&cu).ID,
			Request:       extra.Of(&cu).Request,
			Kind:          draft.Curate,
			KnowledgeBase: cu.KnowledgeBase,
			Actor:         cu.Actor,
			IfDraft:       cu.IfDraft,
			MayBeMissing:  cu.creates,
		}
		result, err = draft.Commit(ctx, c.store(), operation, func(d *draft.Draft) (kb.Result, error) {
			return cu.commit(ctx, d, id)
		})
	}
	if err != nil {
		return cu.failure(id, err), err
	}
	return result, nil
}

func (cu curation) commit(ctx context.Context, d *draft.Draft, id string) (kb.Result, error) {
	planned, err := cu.entered(ctx, d.Tx(), d.KnowledgeBase(), id)
	if err != nil {
		return kb.Result{}, err
	}
	if cu.isIdle(planned) {
		idle := planned[0].Described()
		idle.MarkUnchanged(d.KnowledgeBase().Version)
		return idle.Result, nil
	}
	var entries []ledger.Entry
	for _, change := range planned {
		entry, err := d.Add(ctx, change)
		if err != nil {
			return kb.Result{}, err
		}
		entries = append(entries, entry)
	}
	result := sum(entries)
	waiting := d.Entries().OfImport(id)
	if len(waiting) == 0 {
		return result, nil
	}
	standing, err := d.PublishStep(ctx, id)
	if holds := waiting.Holds(); len(holds) > 0 {
		standing = holds[0].Result
	}
	result.State = standing.State
	result.Publication = standing.Publication
	return result, err
}

// isIdle reports whether the changes have no effect.
// That needs the publish policy Never, since under any other policy they may still lift a hold.
func (cu curation) isIdle(planned []draft.Change) bool {
	matters := func(c draft.Change) bool { return c.Described().Changed() || c.Domain.ID == 0 && !c.Defined.Absent }
	return cu.Publish == kb.Never && !slices.ContainsFunc(planned, matters)
}

func (cu curation) rehearse(ctx context.Context, s *store.Store, id string) (result kb.Result, err error) {
	var planned []draft.Change
	err = s.ReadDraft(ctx, cu.KnowledgeBase, func(t *store.Tx, k store.KnowledgeBase) (err error) {
		if k.ID == 0 && !cu.creates {
			return t.NoSuchKnowledgeBase(ctx, cu.KnowledgeBase)
		}
		if planned, err = cu.entered(ctx, t, k, id); err != nil {
			return err
		}
		var entries []ledger.Entry
		for i := range planned {
			if planned[i].Dismissals, err = draft.AllDismissals(ctx, t, planned[i]); err != nil {
				return err
			}
			entry := planned[i].Described()
			entry.Publication.Version = k.Version
			entry.MarkDryRun()
			entries = append(entries, entry)
		}
		result = sum(entries)
		return nil
	})
	switch {
	case err != nil:
	case cu.StreamPreview != nil:
		err = cu.StreamPreview(result, draft.Lists(planned...))
	default:
		result.Preview, err = draft.Preview(draft.Lists(planned...), cu.PreviewLimit, result.Values.Total())
	}
	return result, err
}

// entered plans the changes, and gives each its entry.
func (cu curation) entered(ctx context.Context, t *store.Tx, k store.KnowledgeBase, id string) ([]draft.Change, error) {
	p, err := cu.plan(t, k)
	if err != nil {
		return nil, err
	}
	cu.details.Warnings = p.warnings
	for i := range p.Changes {
		change := &p.Changes[i]
		if extra.Of(&cu).LeavesNoDomain && change.Domain.ID == 0 {
			change.Domain.Absent = true
		}
		change.Entry = cu.entry(id)
		change.Entry.KnowledgeBase = cmp.Or(k.Name, cu.KnowledgeBase)
		change.Entry.Domain = change.Defined.StoredName()
		change.Entry.Warnings = kb.Warnings(strings.Join(problem.Strings(p.warnings), "\n"))
		if cu.Publish != kb.Always && slices.Contains(p.needsReview, change.Domain.ID) {
			change.Entry.Policy = kb.Never
		}
		changes.Count(&change.Entry.Values, change.Values)
	}
	err = draft.CheckReferences(ctx, t, k, p.Changes...)
	if approve := extra.Of(&cu).Approve; err == nil && approve != nil {
		err = approve(p.Plan)
	}
	return p.Changes, err
}

func (cu curation) entry(id string) ledger.Entry {
	now := ledger.Now()
	return ledger.Entry{
		Result: kb.Result{
			ImportID:      id,
			KnowledgeBase: cu.KnowledgeBase,
			Domain:        cu.domain,
			Source:        cu.source,
			Mode:          cu.mode,
			Outcome:       kb.Clean,
			Policy:        cu.Publish,
			Note:          cu.Note,
		},
		Actor:      cu.Actor,
		ImportedAt: now,
		EventAt:    now,
		Details:    ledger.Encode(cu.details),
	}
}

func (cu curation) failure(id string, err error) kb.Result {
	entry := cu.entry(id)
	entry.Fail(err)
	return entry.Result
}

// sum is one result for the entries of several domains.
func sum(entries []ledger.Entry) kb.Result {
	result := entries[0].Result
	if result.Mode == kb.Edit { // the others only keep composites in step
		return result
	}
	domains := []string{result.Domain}
	for _, e := range entries[1:] {
		domains = append(domains, e.Domain)
		result.Values = changes.Sum(result.Values, e.Values)
		result.DefinitionChanged = result.DefinitionChanged || e.DefinitionChanged
	}
	slices.Sort(domains)
	result.Domain = strings.Join(slices.Compact(domains), ", ")
	return result
}
