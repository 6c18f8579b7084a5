package catalog

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Define creates and changes the domains and the matching policies that a settings
// file lists. What it does not name stays. source names the file.
func (c *Catalog) Define(ctx context.Context, w Write, source string, config kb.Config) (kb.Result, error) {
	names := config.DomainNames()
	if named := config.Domain; named != "" &&
		!slices.ContainsFunc(names, func(name string) bool { return kb.SameName(name, named) }) {
		names = append(names, named)
	}
	plan := func(t *store.Tx, k store.KnowledgeBase) (planned []draft.Change, err error) {
		if len(names)+len(config.Matching) == 0 {
			return nil, problem.New(kb.BadSettings, problem.BadRequest,
				"%s defines nothing: list the domains under domains, or policies under matching", source)
		}
		for _, name := range names {
			change, err := defining(ctx, t, k, text.Normalize(name), config.For(name))
			if !problem.Is(err, problem.BadName) && len(names) > 1 {
				err = problem.In(text.Quote(name), err)
			}
			if err != nil {
				return nil, err
			}
			planned = append(planned, change)
		}
		policies, err := definingPolicies(ctx, t, k, config.Matching)
		if err != nil {
			return nil, err
		}
		return worthRecording(ctx, t, k, append(planned, policies...))
	}
	return c.curate(ctx, curation{Write: w, mode: kb.Define, source: source, creates: true, plan: changesOnly(plan)})
}

func defining(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, name string, s kb.Settings,
) (draft.Change, error) {
	patch, err := definition.PatchOf(s)
	if err := cmp.Or(definition.CheckName("domain", name), err); err != nil {
		return draft.Change{}, err
	}
	patch.RuleByRule = true
	s.DataType = patch.DataType
	d, err := draft.DomainFor(ctx, t, k, name, s)
	if err != nil {
		return draft.Change{}, err
	}
	if d.Name == "" {
		return draft.Change{}, problem.New(kb.NotFound, problem.NoSuchDomain,
			"there is no such domain, and create is not set")
	}
	defined := patch.Apply(d.Named)
	change := draft.Change{Domain: d, Defined: defined, Values: changes.None, Source: definer{patch}}
	return change, draft.CheckRedefinition(ctx, t, d, defined.Definition)
}

// definer tells which settings a definition states. By stating them, the definition may fix a held import.
type definer struct{ patch definition.Patch }

func (definer) IsRejectsOf(string) bool { return false }

func (definer) StatesValue(_, _ kb.Value) bool { return false }

func (definer) StatesDismissal(kb.Dismissal) bool { return false }

func (d definer) StatesDefinition(before, after definition.Named) bool {
	return d.patch.States(before, after)
}

// worthRecording leaves out the domains to which nothing happens, but always keeps at least one.
func worthRecording(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, planned []draft.Change,
) ([]draft.Change, error) {
	waiting, err := t.WaitingEntries(ctx, k)
	worth := slices.DeleteFunc(slices.Clone(planned), func(c draft.Change) bool {
		for range c.Values {
			return false
		}
		mayMend := len(waiting.Of(c.Domain.ID).Holds()) > 0
		return c.Dismissals.Len() == 0 && (c.Domain.ID != 0 || c.Defined.Absent) &&
			definition.Equal(c.Domain.Named, c.Defined) && !mayMend
	})
	if len(worth) == 0 {
		return planned[:1], err
	}
	return worth, err
}

// RenameDomain gives a domain another name. Older versions keep the old one.
func (c *Catalog) RenameDomain(ctx context.Context, w Write, name, newName string) (kb.Result, error) {
	newName = text.Normalize(newName)
	plan := func(t *store.Tx, k store.KnowledgeBase) ([]draft.Change, error) {
		d, err := draftDomain(ctx, t, k, name)
		if err := cmp.Or(err, definition.CheckName("domain", newName)); err != nil {
			return nil, err
		}
		taken, err := t.FindDomain(ctx, k, newName, store.Draft)
		if taken.ID != 0 && taken.ID != d.ID {
			return nil, problem.New(kb.Refused, problem.NameTaken,
				"there is already a domain %s: rename or drop that first", text.Quote(taken.Name))
		}
		if err != nil {
			return nil, err
		}
		return renaming(ctx, t, k, d, newName)
	}
	return c.curate(ctx, curation{
		Write:   w,
		mode:    kb.Rename,
		domain:  name,
		source:  "domain rename " + text.Quote(name) + " to " + text.Quote(newName),
		details: ledger.Details{Subject: name, NewName: newName},
		plan:    changesOnly(plan),
	})
}

// renaming also changes the definitions that name the domain.
func renaming(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, d store.Domain, newName string,
) ([]draft.Change, error) {
	renamed := d.Named
	renamed.Name = newName
	planned := []draft.Change{{Domain: d, Defined: renamed, Values: changes.None}}
	all, err := t.Defined(ctx, k, store.Draft)
	for _, user := range all {
		following := user.Named
		following.Definition = definition.Renaming(user.Definition, d.Name, newName)
		if !definition.Equal(user.Named, following) {
			planned = append(planned, draft.Change{Domain: user, Defined: following, Values: changes.None})
		}
	}
	return planned, err
}

// DropDomain removes a domain with its values, and frees its name. Older versions keep it.
func (c *Catalog) DropDomain(ctx context.Context, w Write, name string) (kb.Result, error) {
	plan := func(t *store.Tx, k store.KnowledgeBase) ([]draft.Change, error) {
		d, err := draftDomain(ctx, t, k, name)
		if err != nil {
			return nil, err
		}
		change, err := dropping(ctx, t, d)
		return []draft.Change{change}, err
	}
	return c.curate(ctx, curation{
		Write:   w,
		mode:    kb.Drop,
		domain:  name,
		source:  "domain drop " + text.Quote(name),
		details: ledger.Details{Subject: name},
		plan:    changesOnly(plan),
	})
}

func dropping(ctx context.Context, t *store.Tx, d store.Domain) (draft.Change, error) {
	gone := d.Named
	gone.Absent = true
	values, err := t.Diff(ctx, d, store.Draft, 0)
	if err != nil {
		return draft.Change{}, err
	}
	dismissed, err := t.Dismissed(ctx, d, store.Draft)
	return draft.Change{
		Domain: d, Defined: gone, Values: values, Dismissals: changes.Dismissals{Undismissed: dismissed},
	}, err
}
