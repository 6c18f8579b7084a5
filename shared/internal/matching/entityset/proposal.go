package entityset

import (
	"context"
	"time"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/matching/entity/rules"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/store"
)

// contents is a set as it was read. Its members may be only those of some entities.
type contents struct {
	header
	members   []store.Member
	decisions []entity.Decision
}

// proposal is a change of a set that is worked out, and not yet written.
type proposal struct {
	before, after header
	members       []store.Member // as they were
	actor         string

	update rules.Update
	cells  []string // by record of the update
	// deletedDecisions has update.Withdrawn, and also those whose end loosens no entity.
	deletedDecisions []entity.Decision

	outcome rules.Outcome
	changes []store.EntityChange
	doubts  []store.Doubt // of every entity that may raise another one than before
	result  Result
}

func newProposal(before contents, actor string) *proposal {
	p := &proposal{before: before.header, after: before.header, members: before.members, actor: actor}
	p.after.NextEntity = max(p.after.NextEntity, 1)
	p.update.Decisions = rules.NewDecisions(before.decisions)
	if !before.Exists() {
		p.after.Name = ""
	}
	return p
}

// keep makes a record one of those that the set is to have.
func (p *proposal) keep(m store.Member) {
	if p.cells == nil {
		room := len(p.members) + len(p.members)/16
		p.update.Records, p.cells = make([]entity.Record, 0, room), make([]string, 0, room)
	}
	p.update.Records, p.cells = append(p.update.Records, m.Record), append(p.cells, m.Cells)
}

// match clusters whatever the update touches, and settles the ids.
func (p *proposal) match(ctx context.Context, plan method.Plan) (*linkage.Regrouped, error) {
	p.members = nil
	matcher, err := p.newMatcher(ctx, plan)
	if err != nil {
		return nil, err
	}
	earlier := p.update.Earlier()
	if !p.mustLearn() {
		earlier.Weights = p.before.weights
	}
	regrouped, err := matcher.Regroup(ctx, plan.Options(), earlier)
	if err != nil {
		return nil, err
	}
	if p.result.Matcher = matcher; earlier.Weights == nil {
		p.after.weights, p.after.LearnedFrom = regrouped.Weights, len(p.cells)
	}
	isTouched := func(row int) bool { return earlier.Freedoms[row] != linkage.Fixed }
	p.settle(regrouped.Groups, isTouched, regrouped.Key)
	return regrouped, nil
}

func (p *proposal) newMatcher(ctx context.Context, plan method.Plan) (linkage.SetMatcher, error) {
	matcher := plan.NewMatcher(1)
	return matcher, matcher.AddRows(ctx, len(p.cells), func(row linkage.Row, column int) string {
		return plan.Columns[column].Standard(cellAt(p.cells[row], column))
	})
}

// mustLearn reports whether to learn the weights again: on a rematch, or if the set has doubled or halved. Halving
// matters because any two records are then more likely to match.
func (p *proposal) mustLearn() bool {
	size, learnedFrom := len(p.cells), p.before.LearnedFrom
	return p.update.Rematch || size != learnedFrom && (size >= 2*learnedFrom || 2*size <= learnedFrom)
}

// settle assigns ids to the new groups, and works out the changes, the doubts and the summary. key returns a record's
// cell as it is compared.
func (p *proposal) settle(groups []uint32, isTouched func(row int) bool, key func(row uint32, column int) string) {
	p.outcome = p.update.Assign(groups, entity.ID(p.after.NextEntity))
	p.after.NextEntity = int64(p.outcome.NextID)
	p.after.Entities += p.outcome.Gain
	now := time.Now().UTC().Truncate(time.Millisecond)
	for _, c := range p.outcome.Changes {
		p.after.LastChange++
		p.changes = append(p.changes, store.EntityChange{Change: c, Number: p.after.LastChange, At: now, By: p.actor})
	}
	p.findDoubts(isTouched, key)
	p.summarize()
}

// affected returns the rows of each entity that the update touches, and how many records it had before.
func (p *proposal) affected(isTouched func(row int) bool) (members map[entity.ID][]uint32, had map[entity.ID]int) {
	members, had = map[entity.ID][]uint32{}, map[entity.ID]int{}
	for row, r := range p.update.Records {
		if id := p.outcome.IDs[row]; isTouched(row) || id != r.Entity {
			members[id], members[r.Entity] = nil, nil
		}
	}
	for _, r := range p.update.Removed {
		members[r.Entity] = nil
		had[r.Entity]++
	}
	delete(members, 0)
	for row, id := range p.outcome.IDs {
		if rows, isAffected := members[id]; isAffected {
			members[id] = append(rows, uint32(row))
			had[p.update.Records[row].Entity]++
		}
	}
	return members, had
}

func (p *proposal) findDoubts(isTouched func(row int) bool, key func(row uint32, column int) string) {
	members, had := p.affected(isTouched)
	doubter := rules.Doubter{Decisions: p.update.Decisions}
	var keys []string
	for id, rows := range members {
		doubt := store.Doubt{Entity: id}
		if keys = keys[:0]; len(rows) > 1 {
			for _, row := range rows {
				keys = append(keys, p.update.Records[row].Key)
			}
			keyOf := func(member, column int) string { return key(rows[member], column) }
			group := compare.Group{Members: len(rows), Columns: len(p.after.Columns), Key: keyOf}
			doubt.Doubt = doubter.Doubt(group, keys)
		}
		// A doubt is between two records, so a smaller entity has no stored doubt to look up and clear.
		if doubt.Columns != 0 || had[id] > 1 {
			p.doubts = append(p.doubts, doubt)
		}
	}
}
