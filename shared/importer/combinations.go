package importer

import (
	"context"
	"fmt"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// combiner is the parser of a composite domain's file, which has a column for each field.
type combiner struct {
	fields    []string
	chosen    []ledger.Column // nil if the columns go by the fields' names
	judges    []*judge.Judge
	removing  bool
	header    []string
	positions []int
	members   []string
}

func (j job) newCombiner(ctx context.Context, fields []string, notation typed.Notation) (*combiner, error) {
	c := &combiner{fields: fields, removing: j.Settings.Mode == kb.Remove, members: make([]string, len(fields))}
	c.chosen = j.options.Columns
	draft, err := snapshot.Load(ctx, j.store, snapshot.Request{KnowledgeBase: j.KnowledgeBase, Draft: true, Domains: fields})
	for i := 0; i < len(fields) && err == nil; i++ {
		var fieldJudge *judge.Judge
		fieldJudge, err = judge.For(draft.Domain(fields[i]), judge.Options{Notation: notation})
		c.judges = append(c.judges, fieldJudge)
	}
	return c, err
}

func (c *combiner) over(rows *table.Table) (_ rowParser, err error) {
	if c.header = rows.Header; c.chosen != nil {
		found, err := locateChosen(rows, c.chosen, len(c.fields))
		c.positions = found.fields
		rows.Use(c.positions...)
		return c, err
	}
	names := c.fields
	if rows.Numbered {
		names = table.Numbers(len(c.fields))
	}
	c.positions, err = rows.Pick(names)
	return c, err
}

func (c *combiner) layout() ([]string, columns) {
	return c.header, columns{value: unmapped, kind: unmapped, correctTo: unmapped, fields: c.positions}
}

func (*combiner) warnings() []problem.Message { return nil }

func (c *combiner) parse(row *table.Row) (parsed plan.Row, flaw rowFlaw) {
	if row.Flaw != nil {
		return parsed, flawIn(rejects.Misplaced, row.Flaw)
	}
	for field, position := range c.positions {
		var reason string
		if c.members[field], reason = c.member(field, row); reason != "" {
			return parsed, flawIn(position, problem.Plain(reason))
		}
	}
	parsed.Value = typed.Combine(c.members)
	if err := text.Check(parsed.Value); err != nil {
		return parsed, flawIn(unmapped, problem.MessageOf(err))
	}
	return parsed, rowFlaw{}
}

// member keeps a synonym as it is, so that a file means the same combinations after a value is renamed.
func (c *combiner) member(field int, row *table.Row) (member, reason string) {
	position, domain := c.positions[field], c.judges[field].Domain
	written := text.Clean(row.Cell(position))
	if written == "" {
		return "", fmt.Sprintf("%s is blank, and a combination needs every field: fill it in, or remove the row", text.Quote(domain.Name))
	}
	v := c.judges[field].Known(judge.Cell{Text: written, IsNumber: row.Kind(position) == table.Number, Unusable: row.Unusable(position)})
	switch stored := domain.Find(written); {
	case v.Leading != 0 && stored.Leader != 0:
		return domain.Text(stored.Spelling), ""
	case v.Leading != 0:
		return v.Output, ""
	case c.removing:
		return written, "" // its member may have gone
	}
	return "", fmt.Sprintf("%s is no Correct value or synonym of %s (%s): add it there first", text.Quote(written), text.Quote(domain.Name), v.Reason)
}
