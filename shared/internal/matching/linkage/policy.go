package linkage

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/parallel"
	"dqs/shared/kb"
)

// Field is a domain that a policy compares.
type Field struct {
	Domain   string
	DataType kb.DataType
}

// Policy is a Matcher that applies rules. Its cells are cleansed ones, one for each Field.
type Policy struct {
	*rows
	fields []*field
	rules  []rule
	values []value

	// Sampled is set by Link, to the rules that allow too many pairs for all to be compared.
	Sampled []string
}

type rule struct {
	name  string
	least float64
	terms []term // the prerequisites first, and then the cheap ones
}

// NewPolicy takes rules that definition.CheckPolicy has passed, and each domain that they name.
func NewPolicy(rules []kb.MatchingRule, fields []Field, files int) *Policy {
	p := &Policy{rows: newRows(files)}
	for _, f := range fields {
		p.fields = append(p.fields, newField(f.DataType))
	}
	for i, written := range rules {
		r := rule{name: cmp.Or(written.Name, "rule "+strconv.Itoa(i+1)), least: cmp.Or(written.MinScore, kb.DefaultMinScore)}
		for domain, how := range written.Fields {
			at := slices.IndexFunc(fields, func(f Field) bool { return kb.SameName(f.Domain, domain) })
			how.BlanksMatch = how.BlanksMatch || written.BlanksMatch
			r.terms = append(r.terms, newTerm(at, p.fields[at], how))
		}
		slices.SortFunc(r.terms, func(a, b term) int {
			return cmp.Or(cmp.Compare(a.Similar, b.Similar), cmp.Compare(a.Exact, b.Exact), a.column-b.column)
		})
		p.rules = append(p.rules, r)
	}
	return p
}

// Add implements Matcher.
func (p *Policy) Add(file int, cells []string) {
	p.values = p.values[:0]
	for i, f := range p.fields {
		p.values = append(p.values, f.valueOf(cells[i]))
	}
	if p.add(file, p.values) {
		for i, f := range p.fields {
			f.cells = append(f.cells, p.values[i])
		}
	}
}

// Link implements Matcher. A MinScore takes the place of each rule's.
func (p *Policy) Link(ctx context.Context, options Options) (*Links, error) {
	p.byKey = nil
	var matches []cluster.Edge
	for i := range p.rules {
		p.rules[i].least = cmp.Or(options.MinScore, p.rules[i].least)
	}
	for _, r := range p.rules {
		found, err := p.matchesOf(ctx, r)
		if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	cluster.BestFirst(matches)
	// Two clusters join if half of the pairs across them match.
	found := findings{rows: p.rows, scorer: p.newApplier(), matches: slices.Compact(matches), affinity: oneIfMatch, leastAffinity: 0.5}
	return found.link(ctx, options)
}

func oneIfMatch(s Score) float32 {
	if s.IsMatch {
		return 1
	}
	return 0
}

// matchesOf returns the pairs for which a rule holds, each with the score of its best rule.
func (p *Policy) matchesOf(ctx context.Context, r rule) ([]cluster.Edge, error) {
	candidates, err := p.candidatesOf(ctx, r)
	if err != nil {
		return nil, err
	}
	found := make([][]cluster.Edge, parallel.Workers())
	appliers := make([]*applier, len(found))
	for i := range appliers {
		appliers[i] = p.newApplier()
	}
	err = parallel.Each(ctx, len(candidates), func(worker, start, end int) {
		for _, both := range candidates[start:end] {
			a, b := both.records()
			if _, holds := appliers[worker].apply(r, a, b, nil); holds {
				found[worker] = append(found[worker], cluster.Edge{A: a, B: b, Score: appliers[worker].score(a, b, nil).Percent})
			}
		}
	})
	return slices.Concat(found...), err
}

// applier is a Policy's scorer.
type applier struct {
	*Policy
	speller speller
}

func (p *Policy) newApplier() *applier { return &applier{Policy: p} }

// score goes by the best rule that holds, and of those the first.
func (x *applier) score(a, b record, parts []Part) (best Score) {
	for i, r := range x.rules {
		if points, holds := x.apply(r, a, b, nil); holds && float32(points) > best.Percent {
			best = Score{Percent: float32(points), Rule: uint8(i + 1), IsMatch: true}
		}
	}
	clear(parts)
	if best.IsMatch && parts != nil {
		x.apply(x.rules[best.Rule-1], a, b, parts)
	}
	return best
}

// rounding forgives what weights such as 33.3 lose as binary fractions.
const rounding = 1e-6

// apply stops as soon as the rule cannot hold.
func (x *applier) apply(r rule, a, b record, parts []Part) (points float64, holds bool) {
	reachable := 100.0
	for _, t := range r.terms {
		likeness := t.likeness(a, b, &x.speller)
		points += likeness * t.Weight()
		reachable -= (1 - likeness) * t.Weight()
		if t.Prerequisite && likeness < 1 || reachable < r.least-rounding {
			return 0, false
		}
		if parts != nil {
			parts[t.column] = Part{Agreement: t.describe(a, b, likeness), Weight: float32(likeness * t.Weight())}
		}
	}
	return points, true
}
