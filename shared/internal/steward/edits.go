package steward

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// EditRequest is a set of changes to a domain's values, which are applied all or none. A value's synonyms and
// combinations change along with it.
type EditRequest struct {
	Domain  Domain
	Edits   []catalog.Edit
	Consent Consent

	isRenaming bool // and so no removal, even if it takes one
}

// mostEdits keeps a request quick enough for someone to wait for it.
const mostEdits = 1000

func checkCount(edits []catalog.Edit) error {
	if len(edits) == 0 || len(edits) > mostEdits {
		return problem.New(kb.BadSettings, problem.BadRequest,
			"give from 1 to 1,000 values at a time, or import a file")
	}
	return nil
}

// Order is a list of edits from a program, which cannot be asked a Question. The edits work like the value commands.
type Order struct {
	KnowledgeBase, Domain, Note string
	Edits                       []catalog.Edit
}

// Follow makes the edits in their order, all or none.
// With an id, the same order can be repeated and gives the same result.
func (s Steward) Follow(ctx context.Context, order Order, id string) (kb.Result, error) {
	if err := checkCount(order.Edits); err != nil {
		return kb.Result{}, err
	}
	w := s.Write(order.KnowledgeBase, extra.Curation{ID: id, Request: fingerprint(order)})
	w.Note = order.Note
	return s.Catalog.Edit(ctx, w, order.Domain, order.Edits...)
}

// Edit returns a *Question, and changes nothing, if the edits would do more than the person has agreed to.
func (s Steward) Edit(ctx context.Context, base Base, request EditRequest) (Saved, error) {
	return s.edit(ctx, base, request, extra.Curation{})
}

func (s Steward) edit(ctx context.Context, base Base, request EditRequest, options extra.Curation) (Saved, error) {
	if err := checkCount(request.Edits); err != nil {
		return Saved{}, err
	}
	edits := inWorkingOrder(request.Edits)
	isRemoval := !request.isRenaming &&
		slices.ContainsFunc(edits, func(e catalog.Edit) bool { return e.Action == catalog.Remove })
	options.RemovesCombinations = true
	options.Approve = func(plan extra.Plan) error {
		return cmp.Or(request.Domain.checkPlanned(plan), request.Consent.covers(plan, isRemoval))
	}
	w := s.Write(base.Name, options)
	w.DryRun = isRemoval && request.Consent.Removal == "" // it can only ask, and so need not wait for the lock
	result, err := s.Catalog.Edit(ctx, w, request.Domain.Name, edits...)
	if question, isAsked := errors.AsType[*Question](err); isAsked {
		return Saved{}, cmp.Or(s.findNearest(ctx, List{Base: base, Domain: request.Domain}, question), err)
	}
	return saved(result, err)
}

// inWorkingOrder puts the edits of synonyms first, so that their leading value is free to change with them.
func inWorkingOrder(edits []catalog.Edit) []catalog.Edit {
	var synonyms, others []catalog.Edit
	for _, e := range edits {
		e.WithSynonyms = true
		switch {
		case e.Action == catalog.Merge && kb.SameName(e.Value, e.Other) && len(edits) > 1: // the one that stays
		case e.Seen != nil && e.Seen.CorrectTo != "":
			synonyms = append(synonyms, e)
		default:
			others = append(others, e)
		}
	}
	return append(synonyms, others...)
}

// Meaning is what a value is: a synonym if it has a Leader, and else of its Type.
type Meaning struct {
	Type   kb.Type
	Leader string
}

// SynonymOf returns a problem if no leading value is given.
func SynonymOf(leader string) (Meaning, error) {
	if text.Blank(leader) {
		return Meaning{}, problem.About("leader", problem.New(kb.BadSettings, problem.BadLeader,
			"type the leading value"))
	}
	return Meaning{Type: kb.Invalid, Leader: leader}, nil
}

// Adding is the edit that adds a value. It changes none that is there.
func Adding(value string, meaning Meaning) catalog.Edit { return Setting(kb.Value{}, value, meaning) }

// Setting returns the edit that gives a value a meaning, provided that the value has not changed since it was seen.
func Setting(seen kb.Value, value string, meaning Meaning) catalog.Edit {
	edit := catalog.Edit{Action: catalog.Set, Value: value, Other: meaning.Leader, Seen: &seen}
	if meaning.Leader == "" {
		edit.Type = meaning.Type
	}
	return edit
}

// Renaming gives a value another text.
type Renaming struct {
	Seen    kb.Value
	To      string
	KeepOld bool
	// KeepType keeps the type of an Error or Invalid value. Otherwise the new text is taken to be the correct value.
	KeepType bool
}

// Request returns the edits that the renaming comes to.
func (r Renaming) Request(domain Domain, consent Consent) EditRequest {
	old := r.Seen.Text
	edits := []catalog.Edit{{Action: catalog.Rename, Value: old, Other: r.To, DropOld: !r.KeepOld, Seen: &r.Seen}}
	isWrong := r.Seen.Type != kb.Correct && r.Seen.CorrectTo == ""
	switch {
	case !isWrong || r.KeepType:
	case r.KeepOld && !kb.SameName(old, r.To) && !text.Blank(r.To):
		edits = []catalog.Edit{Setting(r.Seen, old, Meaning{Leader: r.To})}
		consent.AnyNewLeader = true
	default: // not a rename, since a Correct number or date is stored in its standard form
		correct := Adding(r.To, Meaning{Type: kb.Correct})
		if kb.SameName(old, r.To) {
			correct.Seen = nil
		}
		edits = []catalog.Edit{{Action: catalog.Remove, Value: old, Seen: &r.Seen}, correct}
	}
	return EditRequest{Domain: domain, Edits: edits, Consent: consent, isRenaming: true}
}
