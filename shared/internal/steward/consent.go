package steward

import (
	"context"
	"slices"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Consent is what a person has agreed to, in answer to a Question.
type Consent struct {
	NewLeaders   []string // that may be added as Correct values
	AnyNewLeader bool
	Removal      string // the Fingerprint of the Removal that they have seen
}

// Question is the error for edits that would do more than they say. Exactly one of its two fields is set.
type Question struct {
	NewLeaders []NewLeader
	Removal    *Removal
}

// NewLeader is a leading value that a synonym names, and the domain does not have. It may be a typo.
type NewLeader struct {
	Text    string
	Nearest []string // leading values that the domain has
}

// Removal is all that would go from the draft.
type Removal struct {
	Lost        []kb.Change // the first few of each domain
	Count       int
	Fingerprint string
}

func (q *Question) Error() string { return q.Unwrap().Error() }

// Unwrap returns the problem, for a front end that cannot ask.
func (q *Question) Unwrap() error {
	if q.Removal != nil {
		return problem.New(kb.Conflict, problem.NeedsConsent,
			"this would remove %s, so it needs a confirmation", text.Count(q.Removal.Count, "value", "values"))
	}
	return problem.New(kb.Conflict, problem.NeedsConsent,
		"the domain has no leading value %s, so nothing was done", text.Quote(q.NewLeaders[0].Text))
}

// covers returns a *Question about whatever the plan does beyond the consent.
func (c Consent) covers(plan extra.Plan, isRemoval bool) error {
	var question Question
	for _, leader := range plan.NewLeaders {
		if !c.AnyNewLeader && !slices.Contains(c.NewLeaders, leader) {
			question.NewLeaders = append(question.NewLeaders, NewLeader{Text: leader})
		}
	}
	if len(question.NewLeaders) > 0 {
		return &question
	}
	if !isRemoval && !losesCombinations(plan) {
		return nil
	}
	if question.Removal = removalOf(plan); question.Removal.Fingerprint != c.Removal {
		return &question
	}
	return nil
}

// losesCombinations reports whether the plan removes combinations. Those that only follow a rename
// do not count, since they are added again.
func losesCombinations(plan extra.Plan) bool {
	for _, composite := range plan.Changes[1:] {
		if counts := composite.Entry.Values; counts.Removed > 0 && counts.Added == 0 {
			return true
		}
	}
	return false
}

func removalOf(plan extra.Plan) *Removal {
	const mostOfADomain = 100
	var removal Removal
	var all []kb.Change
	for _, change := range plan.Changes {
		first := len(all)
		for before, after := range change.Values {
			if after.Text == "" {
				all = append(all, changes.Describe(change.Defined.Name, before, after))
			}
		}
		removal.Lost = append(removal.Lost, all[first:min(len(all), first+mostOfADomain)]...)
	}
	removal.Count, removal.Fingerprint = len(all), fingerprint(all)
	return &removal
}

// findNearest reads the whole domain, and so is not done under the lock.
func (s Steward) findNearest(ctx context.Context, list List, question *Question) error {
	const mostSought = 10 // each costs about as much as reading the domain
	sought := question.NewLeaders[:min(len(question.NewLeaders), mostSought)]
	if len(sought) == 0 || list.Domain.ID == 0 {
		return nil
	}
	var texts []string
	for _, leader := range sought {
		texts = append(texts, leader.Text)
	}
	return s.readList(ctx, list, func(p search.Place) error {
		nearest, err := p.Nearest(ctx, texts)
		for i := range nearest {
			sought[i].Nearest = nearest[i]
		}
		return err
	})
}
