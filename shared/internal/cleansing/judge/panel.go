package judge

import (
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// DomainOf returns the domain that a mapping names: Place, for Place/City.
func DomainOf(mapped string) string {
	domain, _, _ := strings.Cut(mapped, "/")
	return domain
}

// Panel judges a row's mapped cells, alone and together. It is for one goroutine.
type Panel struct {
	Judges []*Judge // one for each domain, in the order in which they are named

	columns  []column
	groups   []*group
	unlisted []*Unlisted
	options  Options
	version  *snapshot.Snapshot
}

// column has a judge, or else a splitter.
type column struct {
	judge    *Judge
	splitter *splitter
	isField  bool // of a composite, whose group judges it
}

// NewPanel takes for each column a domain, or a composite's field as Place/City.
func NewPanel(version *snapshot.Snapshot, mapped []string, options Options) (*Panel, error) {
	p := &Panel{options: options, version: version}
	for at, name := range mapped {
		c, err := p.columnFor(name, at)
		if err != nil {
			return nil, err
		}
		p.columns = append(p.columns, c)
	}
	return p, nil
}

func (p *Panel) columnFor(name string, at int) (c column, err error) {
	domain := p.version.Domain(DomainOf(name))
	_, fieldName, isField := strings.Cut(name, "/")
	switch {
	case domain.Composite == nil && isField:
		return c, problem.New(kb.BadSettings, problem.NoSuchField,
			"%s is no composite domain, and so has no field %s", text.Quote(domain.Name), text.Quote(fieldName))
	case domain.Composite == nil:
		c.judge, err = p.judgeOf(domain)
		return c, err
	case !isField:
		whole, err := p.newGroup(domain)
		return column{splitter: newSplitter(whole)}, err
	}
	field := slices.IndexFunc(domain.Definition.Fields, func(other string) bool {
		return kb.SameName(other, fieldName)
	})
	if field < 0 {
		return c, problem.New(kb.NotFound, problem.NoSuchField,
			"%s has no field %s, only %s", text.Quote(domain.Name), text.Quote(fieldName),
			text.List(domain.Definition.Fields))
	}
	g, err := p.groupOf(domain)
	if err != nil {
		return c, err
	}
	if g.mapped.Has(field) {
		return c, problem.New(kb.BadSettings, problem.BadMapping,
			"two columns are mapped to %s: cleanse the second set in another run", text.Quote(name))
	}
	g.mapped |= 1 << field
	g.columns[field] = at
	return column{judge: g.judges[field], isField: true}, nil
}

func (p *Panel) judgeOf(domain *snapshot.Domain) (*Judge, error) {
	if at := slices.IndexFunc(p.Judges, func(j *Judge) bool { return j.Domain == domain }); at >= 0 {
		return p.Judges[at], nil
	}
	j, err := For(domain, p.options)
	p.Judges = append(p.Judges, j)
	return j, err
}

func (p *Panel) groupOf(domain *snapshot.Domain) (*group, error) {
	if at := slices.IndexFunc(p.groups, func(g *group) bool { return g.domain == domain }); at >= 0 {
		return p.groups[at], nil
	}
	g, err := p.newGroup(domain)
	p.groups = append(p.groups, g)
	return g, err
}

func (p *Panel) newGroup(domain *snapshot.Domain) (*group, error) {
	g := &group{domain: domain, options: p.options, recent: map[groupCells]groupAnswer{}}
	if p.options.TallyCombinations {
		g.unlisted = p.unlistedOf(domain)
	}
	for _, field := range domain.Composite.Fields {
		j, err := p.judgeOf(field)
		if err != nil {
			return nil, err
		}
		g.judges = append(g.judges, j)
	}
	return g, nil
}

// Lone returns each column's judge, or nil if any verdict depends on more than its own cell.
func (p *Panel) Lone() (judges []*Judge) {
	for _, c := range p.columns {
		if c.judge == nil || len(p.groups) > 0 {
			return nil
		}
		judges = append(judges, c.judge)
	}
	return judges
}

// Parts returns the fields into which a column is split, if it is.
func (p *Panel) Parts(column int) []string {
	if s := p.columns[column].splitter; s != nil {
		return s.domain.Definition.Fields
	}
	return nil
}

// Row puts each cell's verdict in verdicts. For each column that is split, it appends the fields' outputs to parts.
func (p *Panel) Row(cells []Cell, verdicts []Verdict, parts []string) []string {
	for i, c := range p.columns {
		switch {
		case c.splitter != nil:
			verdicts[i], parts = c.splitter.verdict(cells[i], parts)
		case !c.isField:
			verdicts[i] = c.judge.Verdict(cells[i])
		}
	}
	for _, g := range p.groups {
		g.judgeRow(cells, verdicts)
	}
	return parts
}
