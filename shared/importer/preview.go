package importer

import (
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/kb"
)

// preview lists what a dry run found, or streams it and returns nil.
func (j job) preview(end ending, f *file) (*kb.Preview, error) {
	// A file that would fail still shows what its good rows would do.
	change := end.change
	change.Values = f.plan.Changes()
	change.Domain.Name = end.entry.Domain
	change.Defined.Name = end.entry.Domain

	lists := draft.Lists(change)
	lists.Kept = f.plan.Kept()
	lists.Rejected = func(yield func(string, error) bool) {
		for r, err := range f.rejections() {
			if !yield(r.Message(), err) {
				return
			}
		}
	}
	if j.StreamPreview != nil {
		return nil, j.StreamPreview(end.entry.Result, lists)
	}
	return draft.Preview(lists, j.PreviewLimit, f.plan.Values.Total()+f.plan.Values.Kept+f.plan.Rows.Rejected)
}
