// Package pipeline cleanses a file against one version of a knowledge base. It judges the rows on every core, and
// writes them in order with the verdicts added.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Job is what is done to a file.
type Job struct {
	Version *snapshot.Snapshot
	Columns []string
	Domains []string // by column; a composite's field is written Place/City
	Options judge.Options
	// MostTallied bounds the spellings that are counted, for all domains together; 0 for no bound.
	MostTallied int
	// IsSmall says that there are too few rows for more than one worker to be worthwhile.
	IsSmall bool
}

// Guessing says what becomes of an unknown value.
type Guessing struct {
	Suggest, AutoCorrect bool
	MinScore             float64 // 0 for the default
}

// Check returns a Problem unless MinScore is from 0 to 1.
func (g Guessing) Check() error {
	if !(g.MinScore >= 0 && g.MinScore <= 1) {
		return problem.New(kb.BadSettings, problem.BadRequest, "the least score is a number from 0 to 1")
	}
	return nil
}

// Options returns the judge's options for a file with the given settings.
func (g Guessing) Options(input kb.Settings, tally bool) judge.Options {
	return judge.Options{
		Notation:    typed.Notation{DateOrder: input.DateOrder, DecimalMark: input.DecimalMark},
		Suggest:     g.Suggest || g.AutoCorrect,
		AutoCorrect: g.AutoCorrect,
		Floor:       cmp.Or(g.MinScore, similar.DefaultFloor),
		Tally:       tally,
	}
}

// Check finds a wrong mapping before a file is read, so that it is not blamed on the file.
func (j Job) Check() error {
	_, err := judge.NewPanel(j.Version, j.Domains, j.Options)
	return err
}

// Warnings returns the warnings about the mapped domains. isDraft says whether they come from the draft or a version.
func (j Job) Warnings(isDraft bool) (warnings []problem.Message) {
	where := fmt.Sprintf("version %d", j.Version.Version)
	if isDraft {
		where = "the draft"
	}
	warn := func(warning problem.Message) {
		if !slices.ContainsFunc(warnings, func(other problem.Message) bool { return slices.Equal(other, warning) }) {
			warnings = append(warnings, warning)
		}
	}
	for _, name := range j.Domains {
		d := j.Version.Domain(judge.DomainOf(name))
		if d.Len() == 0 && !d.Definition.Open && (d.Composite == nil || !d.Composite.HasRules()) {
			warn(problem.Say("%s has no values in %s, so nothing is known", text.Quote(d.Name), where))
		}
		isItsField := func(other string) bool { return other != name && kb.SameName(judge.DomainOf(other), d.Name) }
		if name != judge.DomainOf(name) && !slices.ContainsFunc(j.Domains, isItsField) {
			warn(problem.Say("only one field of %s is mapped, so no combination is checked", text.Quote(d.Name)))
		}
		if missing := j.unmappedField(d); missing != "" && name != judge.DomainOf(name) && d.Composite.HasRules() {
			warn(problem.Say(
				"the field %s of %s is not mapped, so its Error, Invalid and synonym combinations may not apply",
				text.Quote(missing), text.Quote(d.Name)))
		}
		if c := d.Composite; c != nil && c.Stale > 0 {
			warn(problem.Say("in %s, %s ignored, such as %s, since a member is no longer a Correct value "+
				"or a synonym, "+
				"or no longer optional",
				text.Quote(d.Name), text.Count(c.Stale, "combination is", "combinations are"), text.Quote(c.AStale)))
		}
	}
	return warnings
}

// unmappedField returns a field of a composite that no column is mapped to, or "".
func (j Job) unmappedField(d *snapshot.Domain) string {
	for _, field := range d.Definition.Fields {
		if !slices.ContainsFunc(j.Domains, func(name string) bool { return kb.SameName(name, d.Name+"/"+field) }) {
			return field
		}
	}
	return ""
}

// Run copies the rows to output. After any error the output is incomplete, and must be dropped.
func (j Job) Run(ctx context.Context, rows *table.Table, output table.Sink) (Outcome, error) {
	s, first, err := newSheet(j, rows)
	if err != nil {
		return Outcome{}, err
	}
	out, err := output(s.header, s.types)
	if err != nil {
		return Outcome{}, err
	}
	s.prepareFor(out)
	// Use one more worker than there are cores, since a worker sometimes waits for its turn.
	workers := []*worker{first}
	for !j.IsSmall && len(workers) <= parallel.Workers() {
		another, err := s.newWorker()
		if err != nil {
			return Outcome{}, err
		}
		workers = append(workers, another)
	}
	flow := &stream{sheet: s, rows: rows, out: out, total: newTotal(workers[0].panel, j.MostTallied)}
	if err := flow.run(ctx, workers); err != nil {
		return Outcome{}, err
	}
	return flow.total.with(workers), out.Close()
}
