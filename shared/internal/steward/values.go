package steward

import (
	"context"

	"dqs/shared/internal/knowledge/edit"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// List is a domain's values in the draft, or in the published version.
type List struct {
	Base      Base
	Domain    Domain
	Published bool
}

// readList finds the domain by its id, since another may have had its name in the published version.
func (s Steward) readList(ctx context.Context, list List, work func(search.Place) error) error {
	in := func(t *store.Tx, at int) error {
		d, err := t.DomainAt(ctx, list.Base.stored, list.Domain.ID, at)
		if err != nil {
			return err
		}
		return work(search.Place{Tx: t, Domain: d, At: at})
	}
	if list.Published {
		return s.readStore(ctx, func(t *store.Tx) error { return in(t, list.Base.stored.LastImport) })
	}
	return s.read(ctx, list.Base.Name, func(t *store.Tx, _ store.KnowledgeBase) error { return in(t, store.Draft) })
}

// Search asks for one page of a List.
type Search struct {
	search.Filter
	After string // a page's Next
	Limit int
	// Count asks for the Total even if that means reading a large domain.
	Count bool
}

// Found is a page of values.
type Found struct {
	search.Page
	Total int // 0 if they were not counted
	// Unusable has the combinations that cleansing ignores, each with a member that its field's domain has lost.
	Unusable map[string]string
}

// IsSmall reports whether the whole domain can be read in about the time that a page takes anyway.
func (d Domain) IsSmall() bool {
	const mostValues = 20_000
	return max(d.DraftValues, d.PublishedValues) <= mostValues
}

// Search returns one page.
func (s Steward) Search(ctx context.Context, list List, request Search) (found Found, err error) {
	err = s.readList(ctx, list, func(p search.Place) error {
		if found.Page, err = p.Find(ctx, request.Filter, request.After, request.Limit); err != nil {
			return err
		}
		switch {
		case found.Next == "" && request.After == "":
			found.Total = len(found.Values)
		case request.Count || request.Filter == search.Filter{} || list.Domain.IsSmall():
			if found.Total, err = p.Count(ctx, request.Filter); err != nil {
				return err
			}
		}
		found.Unusable, err = unusableAmong(ctx, p, list.Base, found.Values)
		return err
	})
	return found, err
}

func unusableAmong(ctx context.Context, p search.Place, base Base, combinations []kb.Value) (map[string]string, error) {
	unusable := map[string]string{}
	for position, name := range p.Domain.Definition.Fields {
		field, err := p.Tx.Domain(ctx, base.stored, name, p.At)
		if err != nil {
			return nil, err
		}
		members, usable := text.NewSet(), text.NewSet()
		for _, combination := range combinations {
			members.Add(typed.Members(combination.Text)[position])
		}
		err = p.Tx.Lookup(ctx, field, p.At, members.Values(), func(v kb.Value) {
			if edit.IsUsable(v) {
				usable.Add(v.Text)
			}
		})
		if err != nil {
			return nil, err
		}
		for _, combination := range combinations {
			member := typed.Members(combination.Text)[position]
			if member != "" && combination.Type == kb.Correct && usable.Find(member) == 0 {
				unusable[combination.Text] = member
			}
		}
	}
	return unusable, nil
}

// Stored returns what the list has for each of the texts, or the zero Value.
func (s Steward) Stored(ctx context.Context, list List, texts []string) (values []kb.Value, err error) {
	err = s.readList(ctx, list, func(p search.Place) error {
		values = make([]kb.Value, len(texts))
		for i, value := range texts {
			life, err := p.Life(ctx, value)
			if values[i] = life.At(p.At); err != nil {
				return err
			}
		}
		return nil
	})
	return values, err
}

// Dismissed returns the list's dismissed values, in order.
func (s Steward) Dismissed(ctx context.Context, list List) (values []string, err error) {
	err = s.readList(ctx, list, func(p search.Place) (err error) {
		values, err = p.Tx.Dismissed(ctx, p.Domain, p.At)
		return err
	})
	return values, err
}
