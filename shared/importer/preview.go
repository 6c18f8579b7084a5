package importer

import (
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// preview lists what a dry run found, or streams it and returns nil.
func (j job) preview(result kb.Result, f *file) (*kb.Preview, error) {
	changes := func(yield func(kb.Change) bool) {
		for before, after := range f.plan.Changes() {
			if !yield(store.Change(result.Domain, before, after)) {
				return
			}
		}
	}
	messages := func(yield func(string, error) bool) {
		for r, err := range f.rejections() {
			if !yield(r.message, err) {
				return
			}
		}
	}
	if j.StreamPreview != nil {
		return nil, j.StreamPreview(result, changes, messages)
	}

	preview := &kb.Preview{Changes: []kb.Change{}, Rejected: []string{}}
	for change := range changes {
		preview.Changes = append(preview.Changes, change)
		if len(preview.Changes) == j.PreviewLimit {
			break
		}
	}
	for message, err := range messages {
		if err != nil {
			return nil, err
		}
		preview.Rejected = append(preview.Rejected, message)
		if len(preview.Rejected) == j.PreviewLimit {
			break
		}
	}
	found := f.plan.Values.Total() + f.plan.Rows.Rejected
	preview.Omitted = found - len(preview.Changes) - len(preview.Rejected)
	return preview, nil
}
