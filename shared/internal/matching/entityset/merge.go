package entityset

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// merge gives the proposal the records that the set is to have. It returns the record for each row of the input.
func (r *Run) merge(ctx context.Context, p *proposal) (rows []linkage.Row, err error) {
	in, mode := &r.input, r.request.Mode
	listedAt, err := in.rowsOf(ctx, p.members)
	if err != nil {
		return nil, err
	}
	rows, isStored := make([]linkage.Row, in.keys.Len()), make([]bool, in.keys.Len())
	positions, lacking := positionsOf(p.after.Columns, p.before.Columns), 0
	isRearranged := p.before.Exists() && !slices.EqualFunc(p.after.Columns, p.before.Columns, method.Mapping.Equal)
	for i, m := range p.members {
		at := listedAt[i]
		isListed := at != notListed
		if isListed {
			rows[at], isStored[at] = linkage.Row(len(p.cells)), true
		}
		switch {
		case isListed && mode == Remove, !isListed && mode == Replace:
			p.update.Removed = append(p.update.Removed, m.Record)
		case isListed && (isRearranged || !areAlike(m.Cells, in.cells.At(int(at)), r.Plan.Columns)):
			m.IsChanged, m.Cells = true, in.cells.At(int(at))
			p.keep(m)
		case isRearranged:
			m.IsChanged, m.Cells, lacking = true, rearranged(m.Cells, positions), lacking+1
			p.keep(m)
		default:
			p.keep(m)
		}
	}
	if missing := slices.Index(positions, -1); lacking > 0 && missing >= 0 {
		return nil, problem.New(kb.Refused, problem.NeedsAllRecords,
			"%s has no cells of %s yet, and the input lacks %d of its records: give this run all of them",
			text.Quote(p.before.Name), text.Quote(p.after.Columns[missing].Column), lacking)
	}
	if mode == Remove {
		r.forget(p, isStored)
		return nil, nil
	}
	p.result.Warnings = append(p.result.Warnings, r.warnOfNewKeys(p, isStored)...)
	for at := range rows {
		if !isStored[at] {
			rows[at], p.after.NextRecord = linkage.Row(len(p.cells)), p.after.NextRecord+1
			p.keep(store.Member{
				Record: entity.Record{Key: in.keys.At(at), Number: p.after.NextRecord}, Cells: in.cells.At(at),
			})
		}
	}
	return rows, r.checkSize(p)
}

// positionsOf returns where each of the columns is among the earlier ones, or -1.
func positionsOf(columns, earlier []method.Mapping) (positions []int) {
	for _, c := range columns {
		positions = append(positions, method.IndexOf(earlier, c.Column))
	}
	return positions
}

// forget withdraws the decisions about the input's keys, and warns of those that are not in the set.
func (r *Run) forget(p *proposal, isStored []bool) {
	p.update.Decisions, p.deletedDecisions = p.update.Decisions.Without(func(d entity.Decision) bool {
		_, hasA := r.input.byKey[d.A]
		_, hasB := r.input.byKey[d.B]
		return hasA || hasB
	})
	// Withdrawing an "apart" decision about a removed record does not change the entity that it was kept out of.
	p.update.Withdrawn = slices.DeleteFunc(slices.Clone(p.deletedDecisions),
		func(d entity.Decision) bool { return !d.Same })
	var unknown []string
	for at, is := range isStored {
		if !is {
			unknown = append(unknown, r.input.keys.At(at))
		}
	}
	if len(unknown) > 0 {
		p.result.Warnings = append(p.result.Warnings,
			problem.Say("%s not in the set: %s", text.Count(len(unknown), "key is", "keys are"), text.List(unknown)))
	}
}

func (r *Run) checkSize(p *proposal) error {
	most, name := cmp.Or(r.request.MostRecords, MostRecords), text.Quote(p.after.Name)
	shrink := draft.Shrink{Removed: len(p.update.Removed), Size: p.before.Records}
	switch {
	case len(p.cells) > most:
		return problem.New(kb.Refused, problem.TooLarge,
			"%s would have %d records, and a set holds %d at most: keep one for each value of a column in which "+
				"matches must agree, such as the country", name, len(p.cells), most)
	case shrink.IsDrastic() && !r.request.AllowShrink:
		return problem.New(kb.Refused, problem.WouldShrink,
			"this would remove %d of the %d records of %s: if that is meant, use %s",
			shrink.Removed, shrink.Size, name, problem.AllowShrink)
	}
	return nil
}
