package catalog

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// ChangeFilter chooses a page of a Diff.
type ChangeFilter struct {
	KnowledgeBase string
	From, To      Revision
	ImportID      string // what this one changed, instead of From and To
	Domain        string // only this one's changes
	After         string // a page's Next
	Limit         int    // 50 if 0
}

// ChangePage is a part of a Diff.
type ChangePage struct {
	KnowledgeBase string
	DraftID       string
	Imports       []Import        // of the filter's ImportID
	Domains       []ChangedDomain // all of them, whatever the filter's Domain
	Definitions   []kb.DefinitionChange
	Changes       []kb.Change
	Dismissals    []kb.Dismissal // they come after all Changes
	Next          string         // "" on the last page
}

// ChangedDomain is a domain that imports have written to between two revisions.
type ChangedDomain struct {
	Name          string
	Before, After int    // its size
	Policy        string // its own name, if this is a matching policy
}

// FindChanges returns one page, at a cost that does not grow with the changes.
func (c *Catalog) FindChanges(ctx context.Context, filter ChangeFilter) (page ChangePage, err error) {
	after, limit, err := search.ParsePage(filter.After, filter.Limit)
	if err != nil {
		return page, err
	}
	err = c.readDraft(ctx, filter.KnowledgeBase, func(t *store.Tx, k store.KnowledgeBase) error {
		s, err := filter.span(ctx, t, k)
		if err != nil {
			return err
		}
		page = ChangePage{KnowledgeBase: k.Name, DraftID: k.DraftID, Imports: describeAll(s.entries)}
		chosen, err := page.listDomains(ctx, t, k, s, filter.Domain)
		if err != nil {
			return err
		}
		skipped, isPastChanges := strings.CutPrefix(after, dismissalsCursor)
		if !isPastChanges {
			skipped, err = "0", page.listChanges(ctx, t, chosen, s, after, limit)
		}
		page.cutDismissals(skipped, limit)
		return err
	})
	return page, err
}

// dismissalsCursor starts the cursor of a page of dismissals. The number of dismissals on earlier pages follows it.
const dismissalsCursor = "dismissals "

// cutDismissals keeps only the dismissals that belong on this page.
func (p *ChangePage) cutDismissals(skipped string, limit int) {
	if p.Next != "" {
		p.Dismissals = nil
		return
	}
	start, _ := strconv.Atoi(skipped) // a damaged cursor starts again
	start = min(max(start, 0), len(p.Dismissals))
	end := min(start+limit-len(p.Changes), len(p.Dismissals))
	if end < len(p.Dismissals) {
		p.Next = search.CursorAt(dismissalsCursor + strconv.Itoa(end))
	}
	p.Dismissals = p.Dismissals[start:end]
}

// span is two import numbers to compare.
type span struct {
	from, to int
	entries  []ledger.Entry // if it is an import's
}

func (f ChangeFilter) span(ctx context.Context, t *store.Tx, k store.KnowledgeBase) (s span, err error) {
	if f.ImportID == "" {
		if s.from, err = f.From.lastImport(ctx, t, k); err == nil {
			s.to, err = f.To.lastImport(ctx, t, k)
		}
		return s, err
	}
	runs, err := t.EntriesOf(ctx, f.ImportID)
	if err != nil {
		return s, err
	}
	if len(runs) == 0 || !kb.SameName(runs[0].KnowledgeBase, k.Name) {
		return s, problem.New(kb.NotFound, problem.NoSuchImport,
			"%s has no import %s", text.Quote(k.Name), text.Quote(f.ImportID))
	}
	s.entries = slices.DeleteFunc(slices.Clone(runs), func(e ledger.Entry) bool {
		return !slices.Contains(ledger.InForce, e.State)
	})
	if len(s.entries) == 0 {
		return span{entries: runs[len(runs)-1:]}, nil
	}
	s.from = s.entries[0].Number - 1
	s.to = s.entries[len(s.entries)-1].Number
	return s, nil
}

// listDomains returns the domains whose values are to be compared, and adds all their dismissals to the page.
func (p *ChangePage) listDomains(
	ctx context.Context, t *store.Tx, k store.KnowledgeBase, s span, only string,
) (chosen []store.DomainPair, err error) {
	domains, err := t.DomainPairs(ctx, k, s.from, s.to)
	if err != nil {
		return nil, err
	}
	dismissals, err := t.DiffDismissals(ctx, k, s.from, s.to)
	if err != nil {
		return nil, err
	}
	for _, d := range domains {
		touched, err := t.Touched(ctx, d.After, min(s.from, s.to), max(s.from, s.to))
		if err != nil {
			return nil, err
		}
		redefined := !definition.Equal(d.Before.Named, d.After.Named)
		if touched == 0 && !redefined && dismissals[d.After.ID].Len() == 0 {
			continue
		}
		change := definition.Describe(d.Before.Named, d.After.Named)
		changed := ChangedDomain{Name: change.Domain, Policy: change.Policy, Before: d.Before.Size, After: d.After.Size}
		p.Domains = append(p.Domains, changed)
		if only != "" && !kb.SameName(only, d.Name()) {
			continue
		}
		p.Dismissals = append(p.Dismissals, dismissals[d.After.ID].Describe(d.Name())...)
		if redefined {
			p.Definitions = append(p.Definitions, change)
		}
		if touched > 0 {
			chosen = append(chosen, d)
		}
	}
	return chosen, nil
}

// listChanges goes on from a cursor, which is a domain's id and a key.
func (p *ChangePage) listChanges(
	ctx context.Context, t *store.Tx, domains []store.DomainPair, s span, cursor string, limit int,
) error {
	id, key, _ := strings.Cut(cursor, " ")
	start := slices.IndexFunc(domains, func(d store.DomainPair) bool { return strconv.Itoa(d.After.ID) == id })
	if start < 0 {
		start, key = 0, ""
	}
	for _, d := range domains[start:] {
		isFull := len(p.Changes) == limit
		var found []store.Difference
		var next string
		var err error
		if !isFull {
			if found, next, err = t.DiffPage(ctx, d.After, s.from, s.to, key, limit-len(p.Changes)); err != nil {
				return err
			}
		}
		for _, change := range found {
			p.Changes = append(p.Changes, changes.Describe(d.Name(), change.Before, change.After))
		}
		if isFull || next != "" {
			p.Next = search.CursorAt(strconv.Itoa(d.After.ID) + " " + next)
			break
		}
		key = ""
	}
	return nil
}
