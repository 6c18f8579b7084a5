package steward

import (
	"context"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Decision is what a person has made of a value that cleansing or discovery proposed.
type Decision struct {
	Value string
	Meaning
	Dismisses bool // the value stays unknown, and gets no suggestion
}

// Decide adds the values to a domain in one edit, without changing any existing value. If the domain does not exist
// yet, the same edit creates it. When a leading value is itself made a synonym, its synonyms follow it.
func (s Steward) Decide(
	ctx context.Context,
	base Base,
	target Ref,
	decisions []Decision,
	consent Consent,
) (Saved, error) {
	if len(decisions) == 0 {
		return Saved{}, nil
	}
	options := extra.Curation{FollowsSynonyms: true}
	domain, err := base.Follow(target)
	if target.ID == 0 {
		domain = Domain{Ref: target}
		options.NewDomain = new(kb.Settings)
		*options.NewDomain, err = s.settingsOfNewDomain(ctx, base.Name, target.Name, kb.Settings{})
	}
	if err != nil {
		return Saved{}, err
	}
	if decisions, err = s.withoutSettled(ctx, List{Base: base, Domain: domain}, decisions); err != nil {
		return Saved{}, err
	}
	edits, err := editsOf(decisions)
	if err != nil || len(edits) == 0 {
		return Saved{}, err
	}
	return s.edit(ctx, base, EditRequest{Domain: domain, Edits: edits, Consent: consent}, options)
}

// withoutSettled drops the decisions that the draft already reflects, so that a form can safely be sent twice.
func (s Steward) withoutSettled(ctx context.Context, list List, decisions []Decision) (open []Decision, err error) {
	if list.Domain.ID == 0 {
		return decisions, nil
	}
	var texts []string
	for _, d := range decisions {
		texts = append(texts, d.Value)
	}
	stored, err := s.Stored(ctx, list, texts)
	if err != nil {
		return nil, err
	}
	for i, d := range decisions {
		if now := stored[i]; now.Text == "" || d.Dismisses || now.Type != d.Type ||
			!kb.SameName(now.CorrectTo, d.Leader) {
			open = append(open, d)
		}
	}
	return open, nil
}

// editsOf puts each value after the leading value that it names, if that is decided too.
func editsOf(decisions []Decision) (edits []catalog.Edit, err error) {
	for waiting := slices.Clone(decisions); len(waiting) > 0; {
		ready := slices.IndexFunc(waiting, func(d Decision) bool {
			isItsLeader := func(other Decision) bool { return other != d && kb.SameName(other.Value, d.Leader) }
			return !slices.ContainsFunc(waiting, isItsLeader)
		})
		if ready < 0 {
			return nil, problem.New(kb.Refused, problem.BadLeader,
				"%s and its leading value would be synonyms of each other: make one of them Correct",
				text.Quote(waiting[0].Value))
		}
		edits = append(edits, waiting[ready].edit())
		waiting = slices.Delete(waiting, ready, ready+1)
	}
	return edits, nil
}

func (d Decision) edit() catalog.Edit {
	if d.Dismisses {
		return catalog.Edit{Action: catalog.Dismiss, Value: d.Value}
	}
	return Adding(d.Value, d.Meaning)
}
