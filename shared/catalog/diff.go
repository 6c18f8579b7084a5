package catalog

import (
	"context"
	"iter"

	"dqs/shared/internal/definition"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Diff is what differs between two revisions of a knowledge base.
type Diff struct {
	KnowledgeBase string
	DraftID       string // as it was while they were compared
	Values        kb.ValueCounts
	Definitions   []DefinitionChange
	Rules         []RulesChange       // the part of Definitions that concerns rules
	Changes       iter.Seq[kb.Change] // by domain, then by value
}

// DefinitionChange is a domain's definition before and after.
type DefinitionChange struct {
	Domain string        `json:"domain"`
	Before kb.Definition `json:"before"`
	After  kb.Definition `json:"after"`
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
	domains, err := domainPairs(ctx, t, k, from, to)
	if err != nil {
		return Diff{}, err
	}
	diff := Diff{KnowledgeBase: k.Name, DraftID: k.DraftID, Definitions: []DefinitionChange{}, Rules: []RulesChange{}}
	changes := make([]store.Changes, len(domains))
	for i, d := range domains {
		if changes[i], err = t.Diff(ctx, d.after, from, to); err != nil {
			return Diff{}, err
		}
		store.Count(&diff.Values, changes[i])
		diff.compareDefinitions(d.after.Name, d.before.Definition, d.after.Definition)
	}
	diff.Changes = func(yield func(kb.Change) bool) {
		for i, d := range domains {
			for before, after := range changes[i] {
				if !yield(store.Change(d.after.Name, before, after)) {
					return
				}
			}
		}
	}
	return diff, nil
}

func (d *Diff) compareDefinitions(domain string, before, after kb.Definition) {
	if !definition.Equal(before, after) {
		d.Definitions = append(d.Definitions, DefinitionChange{Domain: domain, Before: before, After: after})
	}
	if before.Rules != after.Rules {
		d.Rules = append(d.Rules, RulesChange{Domain: domain, Before: before.Rules, After: after.Rules})
	}
}
