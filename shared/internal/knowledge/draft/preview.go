package draft

import (
	"iter"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/kb"
)

// Lists returns what the changes would do.
func Lists(all ...Change) kb.PreviewLists {
	lists := kb.PreviewLists{
		Kept:        func(func(kb.Kept) bool) {},
		Definitions: []kb.DefinitionChange{},
		Rejected:    func(func(string, error) bool) {},
	}
	for _, c := range all {
		lists.Dismissals = append(lists.Dismissals, c.Dismissals.Describe(c.Defined.Name)...)
		isNew := c.Domain.ID == 0 && c.Defined.Definition.DataType != "" // a failed import defines nothing
		if isNew || !definition.Equal(c.Domain.Named, c.Defined) {
			change := definition.Describe(c.Domain.Named, c.Defined)
			change.Created = change.Created || isNew
			lists.Definitions = append(lists.Definitions, change)
		}
	}
	lists.Changes = func(yield func(kb.Change) bool) {
		for _, c := range all {
			for before, after := range c.Values {
				if !yield(changes.Describe(c.Defined.Name, before, after)) {
					return
				}
			}
		}
	}
	return lists
}

// Preview returns up to limit items of each list, or all items if limit is 0. found is the total number of items.
func Preview(lists kb.PreviewLists, limit, found int) (*kb.Preview, error) {
	preview := &kb.Preview{
		Changes:     first(lists.Changes, limit),
		Kept:        first(lists.Kept, limit),
		Definitions: lists.Definitions,
		Rejected:    []string{},
		Dismissals:  lists.Dismissals,
	}
	for message, err := range lists.Rejected {
		if err != nil {
			return nil, err
		}
		if preview.Rejected = append(preview.Rejected, message); len(preview.Rejected) == limit {
			break
		}
	}
	preview.Omitted = found - len(preview.Changes) - len(preview.Kept) - len(preview.Rejected)
	return preview, nil
}

func first[T any](items iter.Seq[T], limit int) []T {
	taken := []T{}
	for item := range items {
		if taken = append(taken, item); len(taken) == limit {
			break
		}
	}
	return taken
}
