package job

import (
	"context"
	"io"
	"strconv"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// Proposals are the values that a domain did not know, for a person to go through.
type Proposals struct {
	Domain steward.Ref
	Values List[valuelist.Proposal]
	File   File // the same, to download; a composite's have none
}

func (r run) keepProposals(
	ctx context.Context,
	number int,
	in Input,
	domain steward.Domain,
	all []valuelist.Proposal,
) (kept Proposals, err error) {
	purpose := "proposals-" + strconv.Itoa(number)
	list := newListWriter[valuelist.Proposal](r.Files, keyOf(r.ID, purpose))
	for _, p := range all {
		if err := list.add(ctx, p, len(p.Text)+len(p.CorrectTo)); err != nil {
			return kept, err
		}
	}
	kept.Domain = domain.Ref
	if kept.Values, err = list.finish(ctx); err != nil || domain.IsComposite() {
		return kept, err
	}
	kept.File, err = r.offer(ctx, purpose, in.derivedName("values for "+domain.Name, kb.CSV), func(w io.Writer) error {
		return valuelist.WriteProposals(w, table.Layout{Format: kb.CSV}, all)
	})
	return kept, err
}

// targetRecord has the Ref of the domain that accepting a discovery's values has made.
const targetRecord = "target.json"

// Proposals returns one of a job's lists, counted from 0.
func (m Manager) Proposals(ctx context.Context, j Job, number int) (Proposals, error) {
	var lists []Proposals
	switch work := j.Task.Work.(type) {
	case *Cleanse:
		lists = work.Result.Proposals
	case *Discover:
		lists = []Proposals{work.Result.Proposals}
	}
	if j.State != Done || number >= len(lists) {
		return Proposals{}, problem.New(kb.NotFound, problem.BadRequest, "there are no such values to go through")
	}
	list := lists[number]
	if list.Domain.ID != 0 {
		return list, nil
	}
	made, found, err := load[steward.Ref](ctx, m, keyOf(j.ID, targetRecord))
	if found {
		list.Domain = made
	}
	return list, err
}

// Decide is steward.Decide. If that makes the domain, the job's other proposals follow it from then on.
func (m Manager) Decide(
	ctx context.Context,
	s steward.Steward,
	j Job,
	list Proposals,
	decisions []steward.Decision,
	consent steward.Consent,
) (steward.Saved, error) {
	base, err := s.Base(ctx, j.KnowledgeBase)
	if err != nil {
		return steward.Saved{}, err
	}
	saved, err := s.Decide(ctx, base, list.Domain, decisions, consent)
	if err != nil || !saved.Changed || list.Domain.ID != 0 {
		return saved, err
	}
	// The decisions are saved. Without this record, the other proposals still find the domain by its name.
	if base, err = s.Base(ctx, j.KnowledgeBase); err == nil {
		err = save(ctx, m, keyOf(j.ID, targetRecord), base.Named(list.Domain.Name, false).Ref)
	}
	if err != nil {
		m.Log.Warn("a discovery's new domain was not recorded", "job", j.ID, "error", err.Error())
	}
	return saved, nil
}
