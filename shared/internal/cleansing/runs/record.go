// Package runs records what cleansing has found, and keeps for each domain a queue of the values that it did not know.
package runs

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"dqs/shared/internal/cleansing/gate"
	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/load"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Label identifies a recorded run.
type Label struct {
	Name      string `json:"name"`
	RequestID string `json:"requestId"` // may be ""
}

// Check returns a Problem if a run could not be recorded under this label.
func (l Label) Check() error {
	return cmp.Or(definition.CheckName("run", text.Normalize(l.Name)), load.CheckRequestID(l.RequestID))
}

// Report is what a run has found.
type Report struct {
	Label
	Version  *snapshot.Snapshot // from the store, with the domains of Unknown
	IsDraft  bool
	Suggests bool
	Domains  []string // that the columns were mapped to
	pipeline.Outcome
	Failures []gate.Failure
}

// Passed reports whether no condition holds.
func (r Report) Passed() bool { return len(r.Failures) == 0 }

// Record stores a run and its unknown values, whole or not at all. It reads and locks none of the knowledge.
//
// A request is recorded once. If it has failed its gate and now passes, this takes the place of the first attempt,
// since these are the rows that get written.
func Record(ctx context.Context, s *store.Store, r Report, now func() time.Time) (isRepeat bool, err error) {
	id, isOwnID := r.RequestID, r.RequestID == ""
	if isOwnID {
		id = rand.Text() // a commit whose answer was lost is tried again, too
	}
	k := r.Version.Stored
	err = s.WriteRuns(ctx, k.ID, func(t *store.Tx) error {
		run := r.run(id, now().UTC().Truncate(time.Millisecond))
		earlier, err := t.FindRun(ctx, k.ID, run.Name, id)
		switch isRepeat = earlier.ID != 0 && (earlier.Passed || !run.Passed); {
		case err != nil || isRepeat:
			return err
		case earlier.ID != 0:
			err = t.DeleteRun(ctx, earlier)
		case k.Version == 0:
			err = checkIsStillThere(ctx, t, k)
		}
		if err != nil {
			return err
		}
		if err := t.AddRun(ctx, k.ID, run); err != nil {
			return err
		}
		return r.enqueue(ctx, t, run.At)
	})
	if kb.AsProblem(err) != nil {
		return false, problem.In("the run was not recorded", err)
	} else if err != nil {
		return false, fmt.Errorf("the run was not recorded, and can be repeated: %w", err)
	}
	return isRepeat && !isOwnID, nil
}

// Warnings returns the warnings for a run after Record has succeeded.
func (r Report) Warnings(isRepeat bool) []problem.Message {
	switch {
	case isRepeat:
		return []problem.Message{
			problem.Say("a call with this request id has already recorded the run, and that record stays"),
		}
	case r.IsPruned:
		return []problem.Message{
			problem.Say("there are too many unknown values to count them all, so the queue's counts may be too low"),
		}
	}
	return nil
}

// checkIsStillThere fails if the knowledge base was deleted meanwhile, which can happen if it was never published.
func checkIsStillThere(ctx context.Context, t *store.Tx, k store.KnowledgeBase) error {
	now, err := t.KnowledgeBase(ctx, k.Name)
	if err == nil && now.ID != k.ID {
		return problem.New(kb.Conflict, problem.NoSuchKnowledgeBase, "%s was deleted meanwhile", text.Quote(k.Name))
	}
	return err
}

func (r Report) run(requestID string, at time.Time) store.Run {
	failures, _ := json.Marshal(r.Failures) // plain fields cannot fail
	run := store.Run{
		Name:      text.Normalize(r.Name),
		RequestID: requestID,
		At:        at,
		Version:   r.Version.Version,
		IsDraft:   r.IsDraft,
		Passed:    r.Passed(),
		Failures:  string(failures),
		Counts:    store.Counts(r.Records.Named()),
	}
	for i, c := range r.Columns {
		run.Columns = append(run.Columns,
			store.RunColumn{
				Name: c.Name, Domain: r.Domains[i], Counts: store.Counts(c.Cells.Named()), Blanks: c.Blanks.Sum(),
			})
	}
	return run
}

func (r Report) enqueue(ctx context.Context, t *store.Tx, at time.Time) error {
	k := r.Version.Stored
	if err := t.ExpireQueues(ctx, k.ID, at.Add(-Lifetime)); err != nil {
		return err
	}
	for _, unknown := range r.Unknown {
		domain := r.Version.Domain(unknown.Domain)
		id := store.QueueID{KnowledgeBase: k.ID, Domain: domain.ID}
		before, err := t.WholeQueue(ctx, id)
		if err != nil {
			return err
		}
		j, err := judge.For(domain, judge.Options{})
		if err != nil {
			return err
		}
		sighting := sighting{
			run: text.Key(text.Normalize(r.Name)), at: at, values: unknown.Values(), suggests: r.Suggests,
			judge: j, version: r.Version.Version, isDraft: r.IsDraft,
		}
		after, err := sighting.update(before, MostQueued)
		if err != nil {
			return err
		}
		if err := t.ChangeQueue(ctx, id, before, after); err != nil {
			return err
		}
	}
	return nil
}
