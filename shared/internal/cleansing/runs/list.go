package runs

import (
	"context"
	"encoding/json"
	"fmt"

	"dqs/shared/internal/cleansing/gate"
	"dqs/shared/internal/store"
)

// Recorded is a stored run, with its columns.
type Recorded struct {
	store.Run
	Failures []gate.Failure
}

// Rows returns the number of rows in the run.
func (r Recorded) Rows() int { return r.Counts.Sum() }

// List returns the recorded runs, newest first.
func List(ctx context.Context, t *store.Tx, k store.KnowledgeBase, filter store.RunFilter) ([]Recorded, error) {
	stored, err := t.Runs(ctx, k, filter)
	if err == nil {
		err = t.AddColumns(ctx, stored)
	}
	if err != nil {
		return nil, err
	}
	all := make([]Recorded, len(stored))
	for i, run := range stored {
		all[i].Run = run
		if err := json.Unmarshal([]byte(run.Failures), &all[i].Failures); err != nil {
			return nil, fmt.Errorf("the record of a run is damaged: %w", err)
		}
	}
	return all, nil
}
