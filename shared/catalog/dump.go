package catalog

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/dump"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Dumped says what a dump has.
type Dumped struct {
	KnowledgeBase string `json:"knowledgeBase"`
	Version       int    `json:"version"` // 0 for the draft
	Domains       int    `json:"domains"`
	Values        int    `json:"values"`
}

// Dump writes one revision of a knowledge base to a folder, in place of any dump
// that is there. The same content gives the same bytes from every store.
func (c *Catalog) Dump(
	ctx context.Context, knowledgeBase string, r Revision, folder string,
) (dumped Dumped, err error) {
	var domains []dump.Domain
	var policies map[string][]kb.MatchingRule
	err = c.readAt(ctx, knowledgeBase, []Revision{r}, func(t *store.Tx, k store.KnowledgeBase) error {
		at, err := r.lastImport(ctx, t, k)
		if err != nil {
			return err
		}
		dumped = Dumped{KnowledgeBase: k.Name}
		if policies, err = t.Policies(ctx, k, at); err != nil {
			return err
		}
		var stored []store.Domain
		switch r {
		case Draft:
			stored, err = t.Domains(ctx, k, at)
		case Published:
			// A bare domain makes no version, and belongs to the knowledge base all the same.
			dumped.Version = k.Version
			stored, err = t.DomainsMadeBy(ctx, k, at, store.Draft)
		default:
			dumped.Version = max(int(r), 0)
			stored, err = t.DomainsMadeBy(ctx, k, at, at)
		}
		if err == nil && at == 0 && len(stored) == 0 {
			return errUnpublished
		}
		domains = make([]dump.Domain, len(stored))
		for i := 0; i < len(stored) && err == nil; i++ {
			dumped.Domains++
			dumped.Values += stored[i].Size
			domains[i].Named = stored[i].Named
			if domains[i].Values, err = t.Diff(ctx, stored[i], 0, at); err == nil {
				domains[i].Dismissed, err = t.Dismissed(ctx, stored[i], at)
			}
		}
		return err
	})
	if err != nil {
		return Dumped{}, err
	}
	return dumped, dump.Write(ctx, folder, domains, policies)
}

// LoadRequest says which dump to load.
type LoadRequest struct {
	Write
	Folder      string
	Create      bool // make the knowledge base if there is none
	AllowShrink bool // drop the domains that the dump does not have
}

// Load makes a knowledge base equal to a dump, all its domains or none. It
// refuses while a draft is open.
func (c *Catalog) Load(ctx context.Context, request LoadRequest) (kb.Result, error) {
	loaded, policies, unreadable := dump.Read(ctx, request.Folder)
	plan := func(t *store.Tx, k store.KnowledgeBase) ([]draft.Change, error) {
		if unreadable != nil {
			return nil, unreadable
		}
		if k.ID == 0 && !request.Create {
			return nil, problem.New(kb.NotFound, problem.NoSuchKnowledgeBase,
				"there is no knowledge base %s: set create to make it", text.Quote(request.KnowledgeBase))
		}
		if waiting, err := t.WaitingEntries(ctx, k); err != nil || len(waiting) > 0 {
			return nil, cmp.Or(err, draft.OpenError(k.Name))
		}
		planned, err := request.plan(ctx, t, k, loaded)
		if err != nil {
			return nil, err
		}
		ofPolicies, err := request.loadingPolicies(ctx, t, k, policies)
		if err != nil {
			return nil, err
		}
		return worthRecording(ctx, t, k, append(planned, ofPolicies...))
	}
	return c.curate(ctx, curation{
		Write:   request.Write,
		mode:    kb.Load,
		source:  request.Folder,
		details: ledger.Details{Subject: request.Folder},
		creates: true,
		plan:    changesOnly(plan),
	})
}

func (r LoadRequest) plan(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, loaded []dump.Loaded,
) (planned []draft.Change, err error) {
	stored, err := t.Domains(ctx, k, store.Draft)
	if err != nil {
		return nil, err
	}
	staying := make([]store.Domain, len(loaded))
	for _, d := range stored {
		at := slices.IndexFunc(loaded, func(l dump.Loaded) bool { return kb.SameName(l.Name, d.Name) })
		why := problem.New(kb.Refused, problem.WouldShrink, "the dump does not have it")
		if at >= 0 {
			why = checkRetyping(ctx, t, d, loaded[at].Named)
		}
		switch {
		case why == nil:
			staying[at] = d
			continue
		case kb.AsProblem(why) == nil:
			return nil, why
		case !r.AllowShrink:
			return nil, problem.New(kb.Refused, problem.WouldShrink,
				"the domain %s would be dropped, because %v. Nothing was loaded: if that is meant, %s",
				text.Quote(d.Name), why, problem.SetAllowShrink)
		}
		change, err := dropping(ctx, t, d)
		if err != nil {
			return nil, err
		}
		planned = append(planned, change)
	}
	for i, l := range loaded {
		change, err := loading(ctx, t, k, staying[i], l)
		if err != nil {
			return nil, err
		}
		planned = append(planned, change)
	}
	if len(planned) == 0 {
		return nil, problem.New(kb.BadFile, problem.EmptyFile,
			"neither the dump nor the knowledge base has a domain, so there is nothing to load")
	}
	return planned, nil
}

// checkRetyping returns a Problem if only a new domain can have the dump's type.
func checkRetyping(ctx context.Context, t *store.Tx, d store.Domain, wanted definition.Named) error {
	err := draft.CheckDataType(ctx, t, d, wanted.Definition.DataType)
	if kb.AsProblem(err) != nil {
		return problem.New(kb.Refused, problem.WouldShrink,
			"the dump has it with the %s %s", problem.DataType, wanted.Definition.DataType)
	}
	return err
}

// loading creates the domain if d is the zero value.
func loading(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, d store.Domain, l dump.Loaded,
) (change draft.Change, err error) {
	l.Values.Before.Clear()
	var dismissed []string
	if d.ID == 0 {
		d, _, err = draft.NewDomain(ctx, t, k, l.Name, l.Definition.DataType)
	} else if err = t.Scan(ctx, d, store.Draft, l.Values.Before.Put); err == nil {
		dismissed, err = t.Dismissed(ctx, d, store.Draft)
	}
	dismissals := changes.CompareDismissed(dismissed, l.Dismissed)
	return draft.Change{Domain: d, Defined: l.Named, Values: l.Values.Changes(), Dismissals: dismissals}, err
}
