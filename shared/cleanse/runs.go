package cleanse

import (
	"context"
	"io"
	"strconv"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// RecordedRun is what the store keeps of a Run that had a name.
type RecordedRun struct {
	Name     string            `json:"name"`
	At       time.Time         `json:"at"`
	Version  int               `json:"version"`
	Draft    bool              `json:"draft,omitempty"` // on top of Version
	Rows     int               `json:"rows"`
	Passed   bool              `json:"passed"`
	Failures []Failure         `json:"failures,omitempty"`
	Counts   Counts            `json:"counts"` // of rows, by Record Status
	Columns  map[string]Column `json:"columns"`
}

// Column holds the counts of one column that a RecordedRun checked.
type Column struct {
	Domain string `json:"domain"`
	Counts
	Blank int `json:"blank"` // cells, which are also counted by their status
}

// RunFilter chooses a page of a knowledge base's runs.
type RunFilter struct {
	KnowledgeBase string
	Name          string // "" for every name
	After         string // a page's Next
	Limit         int    // 50 if 0
}

// RunPage is a page of runs, the newest first.
type RunPage struct {
	Runs []RecordedRun `json:"runs"`
	Next string        `json:"next"` // "" on the last page
}

// Runs returns one page of recorded runs.
func Runs(ctx context.Context, c *catalog.Catalog, filter RunFilter) (page RunPage, err error) {
	before, limit, err := search.ParseNumberedPage(filter.After, filter.Limit)
	if err != nil {
		return page, err
	}
	var stored []runs.Recorded
	err = store.Behind(c).Read(ctx, func(t *store.Tx) error {
		k, err := t.KnowledgeBase(ctx, filter.KnowledgeBase)
		if err == nil {
			stored, err = runs.List(ctx, t, k, store.RunFilter{Name: filter.Name, Before: before, Limit: limit + 1})
		}
		return err
	})
	if len(stored) > limit {
		stored, page.Next = stored[:limit], search.CursorAt(strconv.Itoa(stored[limit-1].ID))
	}
	all := make([]RecordedRun, len(stored))
	for i, r := range stored {
		all[i] = RecordedRun{
			Name: r.Name, At: r.At, Version: r.Version, Draft: r.IsDraft, Rows: r.Rows(), Passed: r.Passed,
			Failures: failuresOf(r.Failures), Counts: Counts(r.Counts), Columns: map[string]Column{},
		}
		for _, column := range r.Columns {
			all[i].Columns[column.Name] = Column{column.Domain, Counts(column.Counts), column.Blanks}
		}
	}
	page.Runs = all
	return page, err
}

// QueueRequest names a domain, and the file for its queue.
type QueueRequest struct {
	KnowledgeBase, Domain string

	Format     kb.Format // else as OutputName implies; else CSV
	OutputName string
	NoBOM      bool
}

// WriteQueue writes the values that recorded runs did not know, and for which the draft has no answer.
// The most frequent come first, in the layout of Request.NewValues.
func WriteQueue(ctx context.Context, c *catalog.Catalog, request QueueRequest, w io.Writer) (values int, err error) {
	var open []valuelist.Proposal
	err = store.Behind(c).ReadDraft(ctx, request.KnowledgeBase, func(t *store.Tx, k store.KnowledgeBase) error {
		if k.ID == 0 {
			return t.NoSuchKnowledgeBase(ctx, request.KnowledgeBase)
		}
		queue, err := runs.OpenQueue(ctx, t, k, request.Domain, time.Now())
		if err == nil {
			open, err = queue.After(ctx, store.QueuePlace{}, runs.MostQueued)
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	layout := formats.LayoutFor(request.Format, request.OutputName)
	layout.NoBOM = request.NoBOM
	return len(open), valuelist.WriteProposals(w, layout, open)
}
