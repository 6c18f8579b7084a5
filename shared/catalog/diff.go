package catalog

import (
	"context"
	"iter"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Diff is what differs between two revisions of a knowledge base.
type Diff struct {
	KnowledgeBase string
	DraftID       string // as it was while they were compared
	Values        kb.ValueCounts
	Definitions   []kb.DefinitionChange
	Rules         []RulesChange       // the part of Definitions that concerns rules
	Changes       iter.Seq[kb.Change] // by domain, then by value
	Dismissals    []kb.Dismissal      // likewise
}

// RulesChange is a domain's rules before and after.
type RulesChange struct {
	Domain string   `json:"domain"`
	Before kb.Rules `json:"before"`
	After  kb.Rules `json:"after"`
}

// Diff compares two revisions.
func (c *Catalog) Diff(ctx context.Context, knowledgeBase string, from, to Revision) (diff Diff, err error) {
	err = c.readAt(ctx, knowledgeBase, []Revision{from, to}, func(t *store.Tx, k store.KnowledgeBase) error {
		first, err := from.lastImport(ctx, t, k)
		if err != nil {
			return err
		}
		second, err := to.lastImport(ctx, t, k)
		if err != nil {
			return err
		}
		diff, err = compare(ctx, t, k, first, second)
		return err
	})
	return diff, err
}

func compare(ctx context.Context, t *store.Tx, k store.KnowledgeBase, from, to int) (Diff, error) {
	domains, err := t.DomainPairs(ctx, k, from, to)
	if err != nil {
		return Diff{}, err
	}
	diff := Diff{
		KnowledgeBase: k.Name, DraftID: k.DraftID, Definitions: []kb.DefinitionChange{}, Rules: []RulesChange{},
	}
	dismissals, err := t.DiffDismissals(ctx, k, from, to)
	if err != nil {
		return Diff{}, err
	}
	values := make([]changes.Seq, len(domains))
	for i, d := range domains {
		if values[i], err = t.Diff(ctx, d.After, from, to); err != nil {
			return Diff{}, err
		}
		changes.Count(&diff.Values, values[i])
		diff.compareDefinitions(d.Before.Named, d.After.Named)
		dismissals[d.After.ID].Count(&diff.Values)
		diff.Dismissals = append(diff.Dismissals, dismissals[d.After.ID].Describe(d.Name())...)
	}
	diff.Changes = func(yield func(kb.Change) bool) {
		for i, d := range domains {
			for before, after := range values[i] {
				if !yield(changes.Describe(d.Name(), before, after)) {
					return
				}
			}
		}
	}
	return diff, nil
}

func (d *Diff) compareDefinitions(before, after definition.Named) {
	if definition.Equal(before, after) {
		return
	}
	change := definition.Describe(before, after)
	d.Definitions = append(d.Definitions, change)
	if change.Before.Rules != change.After.Rules {
		d.Rules = append(d.Rules, RulesChange{
			Domain: change.Domain, Before: change.Before.Rules, After: change.After.Rules,
		})
	}
}
