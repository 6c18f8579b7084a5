package linkage

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/compare"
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
	wanted blocking.Among // whose Seekers are set by Regroup

	empty func() *Policy // returns one with the same rules, and no rows

	// Sampled is set by Link, to the rules that allow too many pairs for all to be compared.
	Sampled []string
	// IsCut is set by Link if there were too many matches to keep all of them.
	IsCut bool
}

type rule struct {
	name  string
	least float64
	terms []term // the prerequisites first, and then the cheap ones
}

// NewPolicy takes rules that definition.CheckPolicy has passed, and each domain that they name.
func NewPolicy(rules []kb.MatchingRule, fields []Field, files int) *Policy {
	p := &Policy{rows: newRows(files), empty: func() *Policy { return NewPolicy(rules, fields, files) }}
	for _, f := range fields {
		p.fields = append(p.fields, newField(f.DataType))
	}
	for i, written := range rules {
		r := rule{
			name:  cmp.Or(written.Name, "rule "+strconv.Itoa(i+1)),
			least: cmp.Or(written.MinScore, kb.DefaultMinScore),
		}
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
	p.addValues(file, p.values)
}

// AddRows implements SetMatcher.
func (p *Policy) AddRows(ctx context.Context, rows int, cell func(row Row, column int) string) error {
	number := func(row Row, column int) value { return p.fields[column].valueOf(cell(row, column)) }
	return p.addByColumn(ctx, rows, len(p.fields), number, p.addValues)
}

func (p *Policy) addValues(file int, values []value) {
	if p.add(file, values) {
		for i, f := range p.fields {
			f.cells = append(f.cells, values[i])
		}
	}
}

// begin ends the adding of rows, and returns findings with no matches yet. A MinScore takes the place of each rule's.
func (p *Policy) begin(options Options) findings {
	p.byKey = nil
	for i := range p.rules {
		p.rules[i].least = cmp.Or(options.MinScore, p.rules[i].least)
	}
	newScorer := func() scorer { return p.newApplier() }
	return findings{rows: p.rows, scorer: newScorer(), newScorer: newScorer, columns: len(p.fields)}
}

// Regroup implements SetMatcher.
func (p *Policy) Regroup(ctx context.Context, options Options, earlier Earlier) (_ *Regrouped, err error) {
	found := p.begin(options)
	p.wanted = p.among(earlier)
	if found.matches, p.IsCut, err = p.matches(ctx, make([]bool, p.len())); err != nil {
		return nil, err
	}
	return found.regroup(earlier), context.Cause(ctx)
}

// Link implements Matcher.
func (p *Policy) Link(ctx context.Context, options Options) (*Links, error) {
	found := p.begin(options)
	isTaken := make([]bool, p.len())
	matches, isCut, err := p.matches(ctx, isTaken)
	p.IsCut = isCut
	// In one-to-one matching, a record whose best matches were all taken by others needs the matches that were cut.
	for options.OneToOne && isCut && err == nil {
		found.matches = append(found.matches, matches...)
		for a, rows := range found.pairOff(groupBy(p.ofRow, p.len()), nil) {
			isTaken[a] = rows == 0
		}
		matches, isCut, err = p.matches(ctx, isTaken)
	}
	if err != nil {
		return nil, err
	}
	found.matches = append(found.matches, matches...)
	return found.link(ctx, options)
}

// matches returns the pairs for which a rule holds, and whether some were left out for being too many.
func (p *Policy) matches(ctx context.Context, isTaken []bool) (matches []cluster.Edge, isCut bool, err error) {
	keepers, appliers := newKeepers(parallel.Workers()), make([]*applier, parallel.Workers())
	for i := range appliers {
		appliers[i] = p.newApplier()
	}
	for _, r := range p.rules {
		partners, err := p.partnersOf(ctx, r, isTaken)
		if err != nil {
			return nil, false, err
		}
		err = parallel.Each(ctx, p.len(), func(worker, start, end int) {
			x, k := appliers[worker], &keepers[worker]
			for a := record(start); a < record(end); a++ {
				for _, b := range partners[a] {
					if points, holds := x.apply(r, a, b, nil); holds {
						k.offer(cluster.Edge{A: a, B: b, Score: x.bestPoints(a, b, points)})
					}
				}
				k.keepBest()
			}
		})
		if err != nil {
			return nil, false, err
		}
	}
	matches, isCut = allKept(keepers)
	return matches, isCut, nil
}

// applier is a Policy's scorer.
type applier struct {
	*Policy
	speller speller
}

func (p *Policy) newApplier() *applier { return &applier{Policy: p} }

func (x *applier) key(a record, column int) string {
	f := x.fields[column]
	return compare.Key(f.text(f.cells[a]))
}

// bestPoints returns a pair's points under its best rule, given its points under one rule that holds.
func (x *applier) bestPoints(a, b record, points float64) float32 {
	if len(x.rules) == 1 {
		return float32(points)
	}
	return x.score(a, b, nil).Percent
}

// score goes by the best rule that holds, and of those the first. Two clusters join if half of their pairs match.
func (x *applier) score(a, b record, parts []Part) Score {
	best := Score{Affinity: -1}
	for i, r := range x.rules {
		if points, holds := x.apply(r, a, b, nil); holds && float32(points) > best.Percent {
			best = Score{Percent: float32(points), Rule: uint8(i + 1), IsMatch: true, Affinity: 1}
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
