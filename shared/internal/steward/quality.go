package steward

import (
	"context"
	"time"

	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/valuelist"
)

// Runs returns the recorded runs, newest first.
func (s Steward) Runs(ctx context.Context, base Base, filter store.RunFilter) (found []runs.Recorded, err error) {
	err = store.Behind(s.Catalog).Read(ctx, func(t *store.Tx) error {
		found, err = runs.List(ctx, t, base.stored, filter)
		return err
	})
	return found, err
}

// Waiting is a domain whose queue may have values.
type Waiting struct {
	Domain
	AtMost int
}

// Waiting counts up to most of the values in each queue, and loads no domain for that.
func (s Steward) Waiting(ctx context.Context, base Base, most int) (queues []Waiting, err error) {
	err = store.Behind(s.Catalog).Read(ctx, func(t *store.Tx) error {
		queues = nil
		for _, d := range base.Domains {
			if d.Dropped {
				continue
			}
			id := store.QueueID{KnowledgeBase: base.stored.ID, Domain: d.ID}
			count, err := runs.UpperBound(ctx, t, id, time.Now(), most)
			if err != nil {
				return err
			}
			if count > 0 {
				queues = append(queues, Waiting{d, count})
			}
		}
		return nil
	})
	return queues, err
}

// Queue returns the next values that recorded runs did not know, and for which the draft has no answer.
func (s Steward) Queue(
	ctx context.Context, base Base, domain Domain, after store.QueuePlace, most int,
) (open []valuelist.Proposal, err error) {
	err = s.read(ctx, base.Name, func(t *store.Tx, k store.KnowledgeBase) error {
		queue, err := runs.OpenQueue(ctx, t, k, domain.Name, time.Now())
		if err == nil {
			open, err = queue.After(ctx, after, most)
		}
		return err
	})
	return open, err
}
