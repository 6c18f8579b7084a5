package entityset

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Decision is a person's ruling on two records.
type Decision struct {
	Keys [2]string `json:"keys"`
	Same bool      `json:"same"` // or else apart
	By   string    `json:"by"`
	At   time.Time `json:"at"`
}

func decisionOf(d entity.Decision) Decision { return Decision{[2]string{d.A, d.B}, d.Same, d.By, d.At} }

// Decided says what some decisions have done.
type Decided struct {
	// Decisions counts those that were made or withdrawn. One that had been made before is not among them.
	Decisions int      `json:"decisions"`
	Changes   []Change `json:"changes"`
	Warnings  []string `json:"warnings,omitempty"`
}

func (p *proposal) decided() Decided {
	return Decided{len(p.update.Made) + len(p.deletedDecisions), p.result.Changes, problem.Strings(p.result.Warnings)}
}

func pairOf(keys [2]string) (entity.Pair, error) {
	a, badFirst := keyOf(keys[0])
	b, badSecond := keyOf(keys[1])
	if err := cmp.Or(badFirst, badSecond); err != nil || a != b {
		return entity.PairOf(a, b), err
	}
	return entity.Pair{}, problem.New(kb.BadSettings, problem.BadKey,
		"a decision is about two records, and both keys are %s", text.Quote(a))
}

// Decide makes all the decisions or none, and moves the records at once. By and At may be left empty.
func (s Set) Decide(ctx context.Context, actor string, decisions ...Decision) (Decided, error) {
	return s.decide(ctx, actor, decisions, true)
}

// decide reads the set's decisions, and only those of its records that are concerned.
func (s Set) decide(ctx context.Context, actor string, decisions []Decision, needsRecords bool) (Decided, error) {
	began, err := s.header(ctx)
	if err != nil {
		return Decided{}, err
	}
	plan, err := s.planForDecisions(ctx, began)
	if err != nil {
		return Decided{}, err
	}
	var p *proposal
	err = s.commit(ctx, func(t *store.Tx, stored store.EntitySet) (_ *proposal, err error) {
		var before contents
		if before.header, err = s.existing(ctx, t, stored); err != nil {
			return nil, err
		}
		if before.decisions, err = t.Decisions(ctx, stored.ID); err != nil {
			return nil, err
		}
		p = newProposal(before, actor)
		if err := cmp.Or(before.checkStillMatchedBy(began), p.make(decisions)); err != nil {
			return nil, err
		}
		if err := p.readConcerned(ctx, t, needsRecords); err != nil {
			return nil, err
		}
		p.enforce(plan)
		return p, nil
	})
	if err != nil {
		return Decided{}, err
	}
	return p.decided(), nil
}

// planForDecisions only cleanses the cells. So a decision can be made whatever has become of a policy or a domain.
func (s Set) planForDecisions(ctx context.Context, h header) (method.Plan, error) {
	cleansing := method.Method{On: h.Columns, DateOrder: h.Method.DateOrder, DecimalMark: h.Method.DecimalMark}
	plan, err := cleansing.Plan(ctx, s.store, s.published())
	if kb.AsProblem(err) != nil {
		return method.Plan{Columns: make([]method.Column, len(h.Columns))}, nil // which takes the cells as they came
	}
	return plan, err
}

func (p *proposal) make(decisions []Decision) error {
	now := time.Now().UTC().Truncate(time.Millisecond)
	for _, d := range decisions {
		pair, err := pairOf(d.Keys)
		if err != nil {
			return err
		}
		decision := entity.Decision{Pair: pair, Same: d.Same, By: cmp.Or(d.By, p.actor), At: cmp.Or(d.At, now)}
		isNew, contradicted := p.update.Decisions.Add(decision)
		if contradicted != nil {
			return errContradiction(decision, contradicted)
		}
		if isNew {
			p.update.Made = append(p.update.Made, decision)
		}
	}
	return nil
}

func errContradiction(decision entity.Decision, contradicted []entity.Decision) error {
	const mostNamed = 20
	verdict := func(d entity.Decision) problem.Message {
		if d.Same {
			return problem.Say("%s and %s are the same", text.Quote(d.A), text.Quote(d.B))
		}
		return problem.Say("%s and %s are apart", text.Quote(d.A), text.Quote(d.B))
	}
	var others problem.Message
	for _, d := range contradicted[:min(len(contradicted), mostNamed)] {
		others = others.Then("%s (%s, %s); ", verdict(d), d.By, d.At.Format(time.DateOnly))
	}
	if len(contradicted) > mostNamed {
		others = others.Then("and %d more; ", len(contradicted)-mostNamed)
	}
	return problem.New(kb.Refused, problem.Contradiction,
		"that %s contradicts what was decided before: %swithdraw one of those first", verdict(decision), others)
}

// readConcerned reads the entities of the records that the new decisions are about, directly or through others.
func (p *proposal) readConcerned(ctx context.Context, t *store.Tx, needsRecords bool) error {
	isWanted, isPresent, entities := map[string]bool{}, map[string]bool{}, map[entity.ID]bool{}
	var named []string
	for _, d := range p.update.Made {
		for _, key := range []string{d.A, d.B} {
			if named = append(named, key); !isWanted[key] {
				for _, same := range p.update.Decisions.SameAs(key) {
					isWanted[same] = true
				}
			}
		}
	}
	found, err := t.MembersByKey(ctx, p.before.ID, slices.Sorted(maps.Keys(isWanted)))
	if err != nil {
		return err
	}
	for _, m := range found {
		isPresent[m.Key], entities[m.Entity] = true, true
	}
	slices.Sort(named)
	switch missing := slices.DeleteFunc(slices.Compact(named), func(key string) bool { return isPresent[key] }); {
	case len(missing) > 0 && needsRecords:
		return errNoSuchRecord(p.before, missing[0])
	case len(missing) > 0:
		p.result.Warnings = append(p.result.Warnings, problem.Say(
			"%s not in the set, so what is decided waits until a run adds them: %s",
			text.Count(len(missing), "key is", "keys are"), text.List(missing)))
	}
	members, err := t.MembersOf(ctx, p.before.ID, slices.Sorted(maps.Keys(entities)))
	slices.SortFunc(members, func(a, b store.Member) int { return strings.Compare(a.Key, b.Key) })
	for _, m := range members {
		p.keep(m)
	}
	return err
}

func (p *proposal) enforce(plan method.Plan) {
	keepsPlaceholders := p.before.Method.TakesPlaceholdersAsValues()
	keys := make([][]string, len(p.cells))
	for row, cells := range p.cells {
		for i, c := range plan.Columns {
			keys[row] = append(keys[row], linkage.KeyOf(c.Standard(cellAt(cells, i)), keepsPlaceholders))
		}
	}
	key := func(row uint32, column int) string { return keys[row][column] }
	p.settle(p.update.Enforce(keys), func(int) bool { return true }, key)
}
