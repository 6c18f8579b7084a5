package entityset

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Mode says what a run does with its rows.
type Mode string

// The modes.
const (
	Add     Mode = "add"     // and update
	Replace Mode = "replace" // also remove the records that are missing, and keep what was decided about them
	Remove  Mode = "remove"  // the listed keys, with their decisions
)

// Request is one run.
type Request struct {
	Method    method.Method // may be empty, or a part of one, once the set exists
	Knowledge method.Knowledge

	Key                          string // the column
	Mode                         Mode
	AllowShrink, Rematch, DryRun bool
	Actor                        string

	MostRecords int // for tests; 0 for the limit
}

// Run takes rows, and then changes its set. It is for one goroutine.
type Run struct {
	Plan method.Plan

	set     Set
	request Request
	began   header
	input   input
	stored  func() (contents, error) // waits for what is read of the set while the rows come in
}

// Result is what a run comes to.
type Result struct {
	Summary
	Links   *linkage.Links // of the input's rows
	IDs     []entity.ID    // by row of the input; 0 if it is removed, or if a dry run has no id for it
	Matcher linkage.Matcher

	Warnings []problem.Message
}

// Begin starts a run and decides how its rows will be matched. It keeps reading the set in the background until the
// whole set is read or ctx ends.
func (s Set) Begin(ctx context.Context, request Request) (r *Run, err error) {
	r = &Run{set: s, request: request}
	if err := r.check(); err != nil {
		return nil, err
	}
	err = s.store.ReadEntities(ctx, s.name, func(t *store.Tx, stored store.EntitySet) error {
		hasMethod := len(request.Method.On)+len(request.Method.MustAgree) > 0 || request.Method.Policy != ""
		switch {
		case !stored.Exists() && request.Mode == Remove:
			return t.NoSuchSet(ctx, s.name)
		case !stored.Exists() && !hasMethod:
			return problem.Then(t.NoSuchSet(ctx, s.name),
				". To create the set, name the columns to match on, or a policy")
		}
		r.began, err = decode(stored)
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.Plan, err = r.plan(ctx); err != nil {
		return nil, err
	}
	r.input.byKey = make(map[string]int32, r.began.Records)
	r.stored = parallel.Start(func() (contents, error) { return s.contents(ctx) })
	return r, nil
}

func (r *Run) check() error {
	switch q := r.request; {
	case !slices.Contains([]Mode{Add, Replace, Remove}, q.Mode):
		return problem.New(kb.BadSettings, problem.BadRequest,
			"%s is no mode: use add, replace or remove", text.Quote(string(q.Mode)))
	case q.Knowledge.Draft && !q.DryRun:
		return problem.New(kb.BadSettings, problem.BadRequest,
			"ids that last must not rest on a draft that nobody has reviewed: publish it, or make this a dry run")
	}
	return cmp.Or(definition.CheckName("knowledge base", r.set.name.KnowledgeBase),
		definition.CheckName("set", r.set.name.Name))
}

func (r *Run) plan(ctx context.Context) (method.Plan, error) {
	stored := r.began.Method
	wanted := r.request.Method.Over(stored)
	if err := wanted.Check(); err != nil {
		return method.Plan{}, err
	}
	if !r.began.Exists() || r.request.Rematch {
		p, err := wanted.Plan(ctx, r.set.store, r.request.Knowledge)
		p, _ = p.InOrderOf(r.began.Columns)
		return p, err
	}
	if !wanted.Equal(stored) {
		return method.Plan{}, problem.New(kb.Refused, problem.NeedsRematch,
			"%s is matched %s, and this run would match %s. Leave the options out, or change them with %s",
			text.Quote(r.began.Name), stored.Describe(), wanted.Describe(), problem.Rematch)
	}
	return r.set.plan(ctx, r.began, r.request.Knowledge)
}

// Finish matches the rows, and changes the set, whole or not at all.
//
// It calls stage once with the result, before the set is changed. If that fails, nothing is.
// The result's new ids may be given to other entities unless Finish then succeeds.
func (r *Run) Finish(ctx context.Context, stage func(Result) error) error {
	before, err := r.stored()
	if err != nil {
		return err
	}
	if r.request.DryRun {
		proposed, err := r.propose(ctx, before)
		if err != nil {
			return err
		}
		return stage(proposed.result.withoutNewIDs(proposed.before))
	}
	return r.set.change(ctx, before, r.propose, func(p *proposal) error { return stage(p.result) })
}

// withoutNewIDs returns the result without the ids that a dry run has only made up.
func (r Result) withoutNewIDs(before header) Result {
	for i, id := range r.IDs {
		if int64(id) >= before.NextEntity {
			r.IDs[i] = 0
		}
	}
	for i, c := range r.Changes {
		if r.Changes[i].Number = 0; c.EntityID >= before.NextEntity {
			r.Changes[i].EntityID = 0
		}
	}
	r.DryRun = true
	return r
}

func (r *Run) propose(ctx context.Context, before contents) (*proposal, error) {
	setup := setup{r.Plan.Method, r.Plan.Mappings(), r.request.Key}
	isSetUpSo := before.Method.Equal(setup.Method) &&
		slices.EqualFunc(before.Columns, setup.Columns, method.Mapping.Equal)
	if !isSetUpSo {
		if err := before.checkStillMatchedBy(r.began); err != nil {
			return nil, err
		}
	}
	p := newProposal(before, r.request.Actor)
	p.after.Name, p.update.Rematch = cmp.Or(p.after.Name, r.set.name.Name), r.request.Rematch
	if !isSetUpSo || r.request.Rematch {
		p.after.setup = setup
	}
	rows, err := r.merge(ctx, p)
	if err != nil {
		return nil, err
	}
	regrouped, err := p.match(ctx, r.Plan)
	if err != nil {
		return nil, err
	}
	return p, r.describe(ctx, p, regrouped, rows)
}

// describe fills in the result's ids and links. rows has the record for each row of the input.
func (r *Run) describe(ctx context.Context, p *proposal, regrouped *linkage.Regrouped, rows []linkage.Row) (err error) {
	count := r.input.keys.Len()
	if p.result.IDs = make([]entity.ID, count); r.request.Mode == Remove {
		p.result.Links = linkage.Unlinked(count)
		return nil
	}
	for i, row := range rows {
		p.result.IDs[i] = p.outcome.IDs[row]
	}
	p.result.Links, err = regrouped.Links(ctx, rows)
	return err
}
