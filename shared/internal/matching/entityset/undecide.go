package entityset

import (
	"cmp"
	"context"

	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Undecide withdraws a decision, and matches the entities of its two records again. That loads the whole set.
func (s Set) Undecide(ctx context.Context, actor string, keys [2]string) (Decided, error) {
	return s.withdraw(ctx, actor, keys, func(pair entity.Pair, _ contents) func(entity.Decision) bool {
		return func(d entity.Decision) bool { return d.Pair == pair }
	})
}

// UndecideAll is Undecide for every decision that keeps the entities of two records apart.
func (s Set) UndecideAll(ctx context.Context, actor string, keys [2]string) (Decided, error) {
	return s.withdraw(ctx, actor, keys, func(pair entity.Pair, before contents) func(entity.Decision) bool {
		ours, theirs := before.keysWith(pair.A), before.keysWith(pair.B)
		return func(d entity.Decision) bool {
			return !d.Same && (ours[d.A] && theirs[d.B] || ours[d.B] && theirs[d.A])
		}
	})
}

// keysWith returns a key, and those of the other records of its entity.
func (c contents) keysWith(key string) map[string]bool {
	keys, id := map[string]bool{key: true}, entity.ID(0)
	for _, m := range c.members {
		if m.Key == key {
			id = m.Entity
		}
	}
	for _, m := range c.members {
		if m.Entity == id {
			keys[m.Key] = true
		}
	}
	return keys
}

// chooser returns the test for the decisions that are to go.
type chooser func(entity.Pair, contents) func(entity.Decision) bool

func (s Set) withdraw(ctx context.Context, actor string, keys [2]string, choose chooser) (decided Decided, err error) {
	pair, err := pairOf(keys)
	if err != nil {
		return decided, err
	}
	began, err := s.header(ctx)
	if err := cmp.Or(err, s.checkLoadable(began)); err != nil {
		return decided, err
	}
	plan, err := s.plan(ctx, began, s.published())
	if err != nil {
		return decided, err
	}
	propose := func(ctx context.Context, before contents) (*proposal, error) {
		if err := before.checkStillMatchedBy(began); err != nil {
			return nil, err
		}
		p := newProposal(before, actor)
		p.update.Decisions, p.deletedDecisions = p.update.Decisions.Without(choose(pair, before))
		if p.update.Withdrawn = p.deletedDecisions; p.deletedDecisions == nil {
			return nil, problem.New(kb.NotFound, problem.NoSuchDecision,
				"nothing was decided about %s and %s themselves", text.Quote(pair.A), text.Quote(pair.B))
		}
		for _, m := range before.members {
			p.keep(m)
		}
		_, err := p.match(ctx, plan)
		return p, err
	}
	before, err := s.contents(ctx)
	if err != nil {
		return decided, err
	}
	err = s.change(ctx, before, propose, func(p *proposal) error {
		decided = p.decided()
		return nil
	})
	return decided, err
}
