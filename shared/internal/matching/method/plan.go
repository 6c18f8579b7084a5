package method

import (
	"context"
	"slices"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Knowledge says where a method's domains and policy come from.
type Knowledge struct {
	KnowledgeBase string
	Version       int // 0 for the published one
	Draft         bool
}

// Plan is a Method with its knowledge loaded.
type Plan struct {
	Method
	Columns []Column
	Version *snapshot.Snapshot // nil if it needs no knowledge
}

// Column is one thing that is compared.
type Column struct {
	Name      string
	Headings  []string     // by which a file may have it
	Judge     *judge.Judge // nil if it is not cleansed
	IsPolicys bool
}

// Standard returns a cell as it is compared. It is for one goroutine.
func (c Column) Standard(cell string, kind table.Kind) string {
	switch {
	case kind == table.Broken: // two errors of a workbook do not agree
		return ""
	case c.Judge == nil:
		return cell
	}
	return c.Judge.Standard(judge.Cell{Text: cell, IsNumber: kind == table.Number})
}

// Plan loads the knowledge for a method that has passed Check. s may be nil unless the method NeedsKnowledge.
func (m Method) Plan(ctx context.Context, s *store.Store, k Knowledge) (p Plan, err error) {
	if p.Method = m; m.NeedsKnowledge() {
		if p.Version, err = snapshot.Load(ctx, s, m.wanted(k)); err != nil {
			return p, err
		}
	}
	if m.Policy != "" {
		return p.byPolicy()
	}
	for _, on := range m.compared() {
		compared := Column{Name: on.Column, Headings: []string{on.Column}}
		if on.Domain != "" {
			if compared.Judge, err = p.judgeOf(on.Domain); err != nil {
				return p, err
			}
		}
		p.Columns = append(p.Columns, compared)
	}
	return p, nil
}

func (m Method) wanted(k Knowledge) snapshot.Request {
	wanted := snapshot.Request{KnowledgeBase: k.KnowledgeBase, Version: k.Version, Draft: k.Draft, Policy: m.Policy}
	for _, on := range m.On {
		if on.Domain != "" {
			wanted.Domains = append(wanted.Domains, judge.DomainOf(on.Domain))
		}
	}
	return wanted
}

func (p Plan) byPolicy() (Plan, error) {
	domains := definition.Compared(p.Version.Policy.Definition.Matching)
	for _, mapping := range p.Map {
		if !slices.ContainsFunc(domains, func(domain string) bool { return kb.SameName(domain, mapping.Domain) }) {
			return p, problem.New(kb.BadSettings, problem.NoSuchField, "the policy %s does not compare %s, only %s",
				text.Quote(p.Policy), text.Quote(mapping.Domain), text.List(domains))
		}
	}
	for _, domain := range domains {
		j, err := p.judgeOf(domain)
		if err != nil {
			return p, err
		}
		p.Columns = append(p.Columns, Column{
			Name: j.Domain.Name, Headings: p.headingsOf(domain), Judge: j, IsPolicys: true,
		})
	}
	return p, nil
}

// headingsOf returns the columns mapped to a domain, followed by the domain's own name. So if one of two files uses
// that name, only the other needs a mapping.
func (p Plan) headingsOf(domain string) (headings []string) {
	for _, mapping := range p.Map {
		if kb.SameName(mapping.Domain, domain) {
			headings = append(headings, mapping.Column)
		}
	}
	return append(headings, domain)
}

func (p Plan) judgeOf(name string) (*judge.Judge, error) {
	domain := p.Version.Domain(name)
	if domain == nil || domain.Composite != nil {
		return nil, problem.New(kb.BadSettings, problem.BadComposite,
			"%s is a composite domain, or a part of one: name the domain of one field", text.Quote(name))
	}
	return judge.For(domain, judge.Options{
		Notation: typed.Notation{DateOrder: p.DateOrder, DecimalMark: p.DecimalMark},
	})
}

// Mappings returns each column by its first heading, with its domain.
func (p Plan) Mappings() (all []Mapping) {
	for _, c := range p.Columns {
		m := Mapping{Column: c.Headings[0]}
		if c.Judge != nil {
			m.Domain = c.Judge.Domain.Name
		}
		all = append(all, m)
	}
	return all
}

// InOrderOf returns the plan with its columns in that order. It fails if they are not the same columns.
func (p Plan) InOrderOf(columns []Mapping) (_ Plan, areSame bool) {
	own := p.Mappings()
	if len(own) != len(columns) || !sameSet(own, columns, Mapping.Equal) {
		return p, false
	}
	var ordered []Column
	for _, m := range columns {
		ordered = append(ordered, p.Columns[slices.IndexFunc(own, m.Equal)])
	}
	p.Columns = ordered
	return p, true
}

// NewMatcher returns a matcher for the rows of the given number of files.
func (p Plan) NewMatcher(files int) linkage.SetMatcher {
	shape := linkage.Shape{Columns: len(p.Columns), Files: files, KeepsPlaceholders: p.KeepPlaceholders}
	switch {
	case p.Loose:
		return linkage.NewLoose(shape)
	case p.Policy == "":
		return linkage.NewLearner(shape)
	}
	var fields []linkage.Field
	for _, c := range p.Columns {
		fields = append(fields, linkage.Field{Domain: c.Name, DataType: c.Judge.Domain.Definition.DataType})
	}
	return linkage.NewPolicy(p.Version.Policy.Definition.Matching, fields, files)
}

// Options returns the options for the matcher.
func (p Plan) Options() linkage.Options {
	options, columns := linkage.Options{MinScore: p.MinScore}, p.Mappings()
	for _, name := range p.MustAgree {
		if column := IndexOf(columns, name); !slices.Contains(options.MustAgree, column) {
			options.MustAgree = append(options.MustAgree, column)
		}
	}
	return options
}
