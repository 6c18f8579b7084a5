package catalog

import (
	"context"
	"time"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Status is where a knowledge base stands.
type Status struct {
	Name    string         `json:"name"`
	Version int            `json:"version"` // published; 0 for none
	Domains []DomainStatus `json:"domains"`
	Draft   []Import       `json:"draft"`   // empty if no draft is open
	DraftID string         `json:"draftId"` // changes with every write to the draft
	Failed  []Import       `json:"failed"`  // since the published version was made

	Matching []MatchingPolicy `json:"matching,omitempty"`
}

// DomainStatus describes a domain, with the draft's type and rules.
type DomainStatus struct {
	Name            string         `json:"name"`
	DataType        kb.DataType    `json:"dataType"`
	Rules           kb.Rules       `json:"rules"`
	Definition      *kb.Definition `json:"definition,omitempty"` // all of it; nil if DataType and Rules say it all
	PublishedValues int            `json:"publishedValues"`
	DraftValues     int            `json:"draftValues"`
	FormerName      string         `json:"formerName,omitempty"` // the published one, if the draft renames it
	Dropped         bool           `json:"dropped,omitempty"`    // by the draft
}

// Import is an entry of the ledger.
type Import struct {
	kb.Result
	At           time.Time `json:"at"`
	By           string    `json:"by"`
	RulesChanged bool      `json:"rulesChanged"`
}

func describe(entry ledger.Entry) Import {
	return Import{Result: entry.Result, At: entry.ImportedAt, By: entry.Actor, RulesChanged: entry.RulesChanged}
}

func describeAll(entries []ledger.Entry) []Import {
	imports := make([]Import, len(entries))
	for i, entry := range entries {
		imports[i] = describe(entry)
	}
	return imports
}

// Status describes one knowledge base, or all if the name is "". It reads only
// the ledger, however large the domains are.
func (c *Catalog) Status(ctx context.Context, knowledgeBase string) ([]Status, error) {
	chosen := []store.KnowledgeBase{{Name: knowledgeBase}}
	if knowledgeBase == "" {
		err := c.store().Read(ctx, func(t *store.Tx) (err error) {
			chosen, err = t.KnowledgeBases(ctx)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	all := make([]Status, 0, len(chosen))
	for _, listed := range chosen {
		var status Status
		err := c.readDraft(ctx, listed.Name, func(t *store.Tx, k store.KnowledgeBase) (err error) {
			status, err = statusOf(ctx, t, k)
			return err
		})
		switch {
		case knowledgeBase == "" && problem.Is(err, problem.NoSuchKnowledgeBase): // it has just been dropped
		case err != nil:
			return nil, err
		default:
			all = append(all, status)
		}
	}
	return all, nil
}

func statusOf(ctx context.Context, t *store.Tx, k store.KnowledgeBase) (Status, error) {
	waiting, err := t.WaitingEntries(ctx, k)
	if err != nil {
		return Status{}, err
	}
	failed, err := t.FailedEntries(ctx, k)
	if err != nil {
		return Status{}, err
	}
	domains, err := t.DomainPairs(ctx, k, k.LastImport, store.Draft)
	if err != nil {
		return Status{}, err
	}
	status := Status{
		Domains: []DomainStatus{}, Name: k.Name, Version: k.Version, Draft: describeAll(waiting), DraftID: k.DraftID,
		Failed: describeAll(failed),
	}
	for _, d := range domains {
		change := definition.Describe(d.Before.Named, d.After.Named)
		if change.Policy != "" {
			if !change.Dropped {
				status.Matching = append(status.Matching,
					MatchingPolicy{Name: change.Policy, Rules: change.After.Matching})
			}
			continue
		}
		status.Domains = append(status.Domains, DomainStatus{
			Name:            change.Domain,
			FormerName:      change.FormerName,
			Dropped:         change.Dropped,
			DataType:        d.After.Definition.DataType,
			Rules:           d.After.Definition.Rules,
			Definition:      ifMore(d.After.Definition),
			PublishedValues: d.Before.Size,
			DraftValues:     d.After.Size,
		})
	}
	return status, nil
}

// ifMore returns nil for a definition that has only a type and rules, so that the statuses of
// such domains can be compared with ==.
func ifMore(d kb.Definition) *kb.Definition {
	plain := kb.Definition{DataType: d.DataType, Rules: d.Rules}
	if definition.Equal(definition.Named{Definition: d}, definition.Named{Definition: plain}) {
		return nil
	}
	return &d
}
