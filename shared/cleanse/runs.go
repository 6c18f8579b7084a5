package cleanse

import (
	"context"
	"io"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/problem"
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

// Column is one that a RecordedRun has checked.
type Column struct {
	Domain string `json:"domain"`
	Counts
	Blank int `json:"blank"` // cells, which are also counted by their status
}

// Runs returns up to limit of a knowledge base's, the newest first. An empty name stands for every name.
func Runs(ctx context.Context, c *catalog.Catalog, knowledgeBase, name string, limit int) ([]RecordedRun, error) {
	if limit < 1 {
		return nil, problem.New(kb.BadSettings, problem.BadRequest, "the limit is a number from 1")
	}
	var stored []runs.Recorded
	err := store.Behind(c).Read(ctx, func(t *store.Tx) error {
		k, err := t.KnowledgeBase(ctx, knowledgeBase)
		if err == nil {
			stored, err = runs.List(ctx, t, k, store.RunFilter{Name: name, Limit: limit})
		}
		return err
	})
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
	return all, err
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
