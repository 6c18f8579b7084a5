package importer

import (
	"context"
	"fmt"
	"slices"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// combiner is the parser of a composite domain's file.
// That has a column for each field, and may have one for the type and one for the correction.
type combiner struct {
	columns
	names    []string // of the fields
	optional []bool
	settings kb.Settings
	chosen   []ledger.Column // nil if the columns go by the fields' names
	judges   []*judge.Judge
	header   []string
}

func (j job) newCombiner(ctx context.Context, d kb.Definition, notation typed.Notation) (*combiner, error) {
	c := &combiner{names: d.Fields, optional: typed.OptionalFields(d), settings: j.Settings, chosen: j.options.Columns}
	draft, err := snapshot.Load(ctx, j.store,
		snapshot.Request{KnowledgeBase: j.KnowledgeBase, Draft: true, Domains: d.Fields})
	for i := 0; i < len(d.Fields) && err == nil; i++ {
		var fieldJudge *judge.Judge
		fieldJudge, err = judge.For(draft.Domain(d.Fields[i]), judge.Options{Notation: notation})
		c.judges = append(c.judges, fieldJudge)
	}
	return c, err
}

func (c *combiner) over(rows *table.Table) (_ rowParser, err error) {
	if c.header = rows.Header; c.chosen != nil {
		c.columns, err = locateChosen(rows, c.chosen, len(c.names))
	} else {
		c.columns, err = c.mapColumns(rows)
	}
	rows.Use(c.all()...)
	if names := c.overlooked(c.header); len(names) > 0 {
		rows.Warn(problem.Say(
			"these columns are not read, since a combination becomes a synonym by a column CorrectTo: %s",
			text.List(names)))
	}
	return c, err
}

func (c *combiner) mapColumns(rows *table.Table) (columns, error) {
	names := c.names
	if rows.Numbered {
		names = table.Numbers(len(names))
	}
	fields, err := rows.Pick(names)
	m := &mapper{header: rows.Header, numbered: rows.Numbered, taken: slices.Clone(fields), err: err}
	// A settings file may name these for all its domains, and a list of allowed combinations needs neither.
	ifPresent := func(name kb.Column) []int {
		if name != "" && !isNone(name) && !rows.Numbered && len(table.Find(rows.Header, string(name))) == 0 {
			rows.Warn(problem.Say("there is no column %s, so the rows are read without it", text.Quote(string(name))))
			return nil
		}
		return m.named(name)
	}
	kind, correctTo := ifPresent(c.settings.Type), ifPresent(c.settings.CorrectTo)
	if c.settings.Type == "" {
		kind = m.usual(valuelist.UsualType...)
	}
	if c.settings.CorrectTo == "" {
		correctTo = m.usual(valuelist.UsualCorrectTo...)
	}
	mapped := columns{value: unmapped, kind: m.single(kind), correctTo: m.single(correctTo), fields: fields}
	return mapped, m.err
}

func (c *combiner) layout() ([]string, columns) { return c.header, c.columns }

func (*combiner) warnings() []problem.Message { return nil }

func (c *combiner) isRemoving() bool { return c.settings.Mode == kb.Remove }

func (c *combiner) parse(row *table.Row) (parsed plan.Row, flaw rowFlaw) {
	if row.Flaw != nil {
		return parsed, flawIn(rejects.Misplaced, row.Flaw)
	}
	isSynonym := !text.Blank(row.Cell(c.correctTo))
	if !isSynonym && c.kind != unmapped {
		var isType bool
		if parsed.Type, isType = parseType(row.Cell(c.kind), kb.On(c.settings.TypeNames)); !isType && !c.isRemoving() {
			return parsed, flawIn(c.kind, badType(row.Cell(c.kind)))
		}
	}
	cells := make([]judge.Cell, len(c.fields))
	for field, position := range c.fields {
		cells[field] = judge.Cell{
			Text: row.Cell(position), IsNumber: row.Kind(position) == table.Number, Unusable: row.Unusable(position),
		}
	}
	own, field, why := c.combine(cells, parsed.Type == kb.Correct && !isSynonym)
	if why != nil {
		return parsed, flawIn(c.fields[field], why)
	}
	if !isSynonym {
		return plan.Row{Value: own, Type: parsed.Type}, flaw
	}
	leader, why := c.correction(text.Clean(row.Cell(c.correctTo)))
	if why != nil {
		return parsed, flawIn(c.correctTo, why)
	}
	return plan.Row{Value: leader, Synonyms: []string{own}}, flaw
}

func (c *combiner) correction(written string) (combination string, why problem.Message) {
	var cells []judge.Cell
	for _, member := range typed.Members(written) {
		cells = append(cells, judge.Cell{Text: member})
	}
	if len(cells) != len(c.names) {
		return "", problem.Say("%s is no combination: write it like %s", text.Quote(written), typed.Combine(c.names))
	}
	combination, _, why = c.combine(cells, true)
	return combination, why
}

// combine returns the cells as the domain stores them, or else why it cannot and the field that is at fault.
func (c *combiner) combine(cells []judge.Cell, isCorrect bool) (combination string, field int, why problem.Message) {
	members := make([]string, len(cells))
	for field, cell := range cells {
		var reason string
		if members[field], reason = c.member(field, cell, isCorrect); reason != "" {
			return "", field, problem.Plain(reason)
		}
	}
	if slices.Max(members) == "" {
		return "", 0, problem.Plain("every field is blank: fill one in, or remove the row")
	}
	combination = typed.Combine(members)
	if err := text.Check(combination); err != nil {
		return "", 0, problem.MessageOf(err)
	}
	return combination, 0, nil
}

// member keeps a synonym as it is, so that a file means the same combinations after a value is renamed.
// Only the members of a Correct combination must be known.
func (c *combiner) member(field int, cell judge.Cell, isCorrect bool) (member, reason string) {
	cell.Text = text.Clean(cell.Text)
	domain, v := c.judges[field].Domain, c.judges[field].Known(cell)
	switch stored := domain.Find(cell.Text); {
	case v.IsBlank && c.isRemoving():
		return cell.Text, "" // it may have been a member once
	case v.IsBlank && c.optional[field]:
		return "", ""
	case v.IsBlank:
		return "", fmt.Sprintf("%s is blank, and is not an optional field: fill it in, or remove the row",
			text.Quote(domain.Name))
	case v.Leading != 0 && stored.Leader != 0:
		return domain.Text(stored.Spelling), ""
	case v.Leading != 0:
		return v.Output, ""
	case c.isRemoving(), !isCorrect && cell.Unusable == "":
		return cell.Text, ""
	}
	return "", fmt.Sprintf("%s is no Correct value or synonym of %s (%s): add it there first",
		text.Quote(cell.Text), text.Quote(domain.Name), v.Reason)
}
