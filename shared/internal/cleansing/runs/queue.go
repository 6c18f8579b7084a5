package runs

import (
	"context"
	"time"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Queue reads a domain's queue, in a transaction that sees one state of the draft.
type Queue struct {
	tx     *store.Tx
	base   store.KnowledgeBase
	domain store.Domain
	since  time.Time
}

// OpenQueue opens the queue of a domain, given the domain's name in the draft.
func OpenQueue(ctx context.Context, t *store.Tx, k store.KnowledgeBase, domain string, now time.Time) (Queue, error) {
	d, err := t.Domain(ctx, k, domain, store.Draft)
	if err == nil && len(d.Definition.Fields) > 0 {
		err = problem.New(kb.BadSettings, problem.BadComposite,
			"%s is a composite domain, whose unknown values are queued under its fields: %s",
			text.Quote(d.Name), text.List(d.Definition.Fields))
	}
	return Queue{t, k, d, now.Add(-Lifetime)}, err
}

// UpperBound counts up to most of a queue's values without loading the domain, which may know some in another spelling.
func UpperBound(ctx context.Context, t *store.Tx, id store.QueueID, now time.Time, most int) (int, error) {
	stored, err := t.QueueAfter(ctx, id, store.QueuePlace{}, now.Add(-Lifetime), most)
	return len(stored), err
}

// After returns the next values for which the draft has no answer, the most frequent first.
func (q Queue) After(ctx context.Context, after store.QueuePlace, most int) (open []valuelist.Proposal, err error) {
	var j *judge.Judge
	id := store.QueueID{KnowledgeBase: q.base.ID, Domain: q.domain.ID}
	for size := most; len(open) < most; size *= 2 {
		stored, err := q.tx.QueueAfter(ctx, id, after, q.since, size)
		if err == nil && len(stored) > 0 && j == nil {
			j, err = q.judge(ctx)
		}
		if err != nil {
			return nil, err
		}
		for _, value := range stored {
			if !isSettled(j, value) {
				open = append(open, propose(j, value))
			}
			after = store.QueuePlace{Cells: value.Cells, Value: value.Value}
		}
		if len(stored) < size {
			break
		}
	}
	return open[:min(len(open), most)], nil
}

func (q Queue) judge(ctx context.Context) (*judge.Judge, error) {
	draft, err := snapshot.OfDraft(ctx, q.tx, q.base, snapshot.Request{Domains: []string{q.domain.Name}})
	if err != nil {
		return nil, err
	}
	return judge.For(draft.Domain(q.domain.Name), judge.Options{})
}

// propose makes a proposal from a queued value, using the leading value that its suggestion has now. It drops a
// suggestion that has since been removed, because accepting it would bring the value back.
func propose(j *judge.Judge, q store.Queued) valuelist.Proposal {
	counted := tally.Counted{Text: q.Value, Count: q.Cells}
	suggested := j.Domain.Find(q.Suggestion)
	if leading := j.Domain.Leading(suggested); leading != 0 && !j.Domain.LeadsToBlank(suggested) {
		counted.Suggestion, counted.Confidence = j.Domain.Spelling(leading), q.Confidence
	}
	return counted.Proposal()
}
