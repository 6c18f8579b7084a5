package match

import (
	"context"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/extra"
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

// plan is what is compared, and by what.
type plan struct {
	columns []column
	matcher linkage.Matcher
	result  Result
}

// column is one thing that is compared.
type column struct {
	name      string
	headings  []string     // by which a file may have it
	judge     *judge.Judge // nil if it is not cleansed
	isPolicys bool
}

func (c column) standard(row *table.Row, position int) string {
	cell := judge.Cell{Text: row.Value(position), IsNumber: row.Kind(position) == table.Number}
	switch {
	case row.Kind(position) == table.Broken: // two errors of a workbook do not agree
		return ""
	case c.judge == nil:
		return cell.Text
	}
	return c.judge.Standard(cell)
}

func (r Request) wanted() snapshot.Request {
	wanted := snapshot.Request{KnowledgeBase: r.KnowledgeBase, Version: r.Version, Draft: r.Draft, Policy: r.Policy}
	for _, on := range r.On {
		if on.Domain != "" {
			wanted.Domains = append(wanted.Domains, judge.DomainOf(on.Domain))
		}
	}
	return wanted
}

func newPlan(ctx context.Context, c *catalog.Catalog, request Request, files int) (p plan, err error) {
	if earlier := extra.Of(&request).Again; earlier != nil {
		return planAgain(*earlier), nil
	}
	if err := request.check(files); err != nil {
		return p, err
	}
	var version *snapshot.Snapshot
	if request.NeedsStore() {
		if version, err = snapshot.Load(ctx, store.Behind(c), request.wanted()); err != nil {
			return p, err
		}
		p.result = Result{KnowledgeBase: version.KnowledgeBase, Version: version.Version, Draft: request.Draft, Policy: version.Policy.Name}
	}
	if request.Policy != "" {
		return p.byPolicy(version, request, files)
	}
	for _, on := range request.compared() {
		compared := column{name: on.Column, headings: []string{on.Column}}
		if on.Domain != "" {
			if compared.judge, err = request.judgeOf(version, on.Domain); err != nil {
				return p, err
			}
		}
		p.columns = append(p.columns, compared)
	}
	shape := linkage.Shape{Columns: len(p.columns), Files: files, KeepsPlaceholders: request.KeepPlaceholders}
	if request.Loose {
		p.matcher = linkage.NewLoose(shape)
	} else {
		p.matcher = linkage.NewLearner(shape)
	}
	return p, nil
}

func (p plan) byPolicy(version *snapshot.Snapshot, request Request, files int) (plan, error) {
	rules := version.Policy.Definition.Matching
	domains := definition.Compared(rules)
	for _, mapping := range request.Map {
		if !slices.ContainsFunc(domains, func(domain string) bool { return kb.SameName(domain, mapping.Domain) }) {
			return p, problem.New(kb.BadSettings, problem.NoSuchField,
				"the policy %s does not compare %s, only %s", text.Quote(request.Policy), text.Quote(mapping.Domain),
				text.List(domains))
		}
	}
	var fields []linkage.Field
	for _, domain := range domains {
		j, err := request.judgeOf(version, domain)
		if err != nil {
			return p, err
		}
		p.columns = append(p.columns, column{name: j.Domain.Name, headings: request.headingsOf(domain), judge: j, isPolicys: true})
		fields = append(fields, linkage.Field{Domain: domain, DataType: j.Domain.Definition.DataType})
	}
	p.matcher = linkage.NewPolicy(rules, fields, files)
	return p, nil
}

// headingsOf ends with the domain's own name, so that of two files only one need be mapped.
func (r Request) headingsOf(domain string) (headings []string) {
	for _, mapping := range r.Map {
		if kb.SameName(mapping.Domain, domain) {
			headings = append(headings, mapping.Column)
		}
	}
	return append(headings, domain)
}

func (r Request) judgeOf(version *snapshot.Snapshot, name string) (*judge.Judge, error) {
	domain := version.Domain(name)
	if domain == nil || domain.Composite != nil {
		return nil, problem.New(kb.BadSettings, problem.BadComposite,
			"%s is a composite domain, or a part of one: name the domain of one field", text.Quote(name))
	}
	return judge.For(domain, judge.Options{Notation: typed.Notation{DateOrder: r.Input.DateOrder, DecimalMark: r.Input.DecimalMark}})
}
