package match

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

// Entities makes a run update an entity set, which remembers its records and gives each real thing a lasting id.
// The first run creates the set, and its knowledge base if need be. Later runs need neither On nor a Policy.
type Entities struct {
	Name string
	Key  string // the column that tells the records apart
	Mode string // add, which is the default, replace or remove

	AllowShrink bool // lets replace remove more than half of the records
	Rematch     bool // matches all records again, which other options require
	DryRun      bool // changes nothing, and gives no new ids
	Actor       string

	// BeforeCommit, if set, receives the matches before the set is changed. If it fails, the set stays as it was.
	// What it writes must not be shown to anyone unless Find succeeds, since new ids may yet go to other entities.
	BeforeCommit func(*Matches) error
}

func (r Request) checkEntities(files int) error {
	var fault string
	switch e := r.Entities; {
	case files != 1 || r.OneToOne || len(r.WithColumns) > 0:
		fault = "an entity set takes one file at a time: add the second with a run of its own"
	case text.Blank(r.KnowledgeBase):
		fault = "an entity set is kept in a knowledge base: name that"
	case text.Blank(e.Key):
		fault = "name the column that has each record's key"
	case r.Draft && r.Version != 0:
		fault = "match by the draft or by a version, and not both"
	default:
		return nil
	}
	return problem.New(kb.BadSettings, problem.BadRequest, "%s", problem.Plain(fault))
}

func (m *Matches) findEntities(ctx context.Context, c *catalog.Catalog, files []File) error {
	r, e := m.request, m.request.Entities
	if err := r.checkEntities(len(files)); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx) // so that a bad file also ends the reading of the set
	defer cancel()
	mode := cmp.Or(entityset.Mode(e.Mode), entityset.Add)
	run, err := entityset.Named(store.Behind(c), r.KnowledgeBase, e.Name).Begin(ctx, entityset.Request{
		Method: r.method(), Knowledge: r.knowledge(), Key: e.Key, Mode: mode, AllowShrink: e.AllowShrink,
		Rematch: e.Rematch, DryRun: e.DryRun, Actor: e.Actor, MostRecords: extra.Of(&r).MostRecords,
	})
	if err != nil {
		return err
	}
	if m.follow(run.Plan); mode == entityset.Remove {
		m.columns = nil // only the keys are read
	}
	take := func(_ int, f openFile, row *table.Row) error { return run.Add(row, f.key, f.compared) }
	if m.rows, err = readRows(ctx, r, plan{columns: m.columns, key: e.Key, take: take}, files); err != nil {
		return err
	}
	warnings, err := run.CheckKeyColumn(m.rows.header)
	if err != nil {
		return err
	}
	m.rows.warnings = append(m.rows.warnings, warnings...)
	return run.Finish(ctx, func(result entityset.Result) error {
		m.takeEntities(result, mode)
		if e.BeforeCommit == nil {
			return nil
		}
		return e.BeforeCommit(m)
	})
}

func (m *Matches) takeEntities(result entityset.Result, mode entityset.Mode) {
	m.links, m.ids, m.Result.Entities = result.Links, result.IDs, &result.Summary
	m.Result.KnowledgeBase = cmp.Or(m.Result.KnowledgeBase, text.Normalize(m.request.KnowledgeBase))
	m.count()
	warnings := slices.Concat(m.rows.warnings, result.Warnings)
	if mode != entityset.Remove {
		warnings = append(warnings, m.describe(result.Matcher)...)
	}
	m.Result.Warnings = problem.Strings(warnings)
}

// checkIsRepeat keeps a set from changing under a table that an earlier call with the same request id has written.
func (m *Matches) checkIsRepeat(to *tables.Table) error {
	s := m.Result.Entities
	if s == nil || to == nil || !extra.Of(to).IsWritten || s.Added+s.Changed+s.Removed+len(s.Changes) == 0 {
		return nil
	}
	return problem.New(kb.Conflict, problem.IDReused, "a call with this request id has already written the table, "+
		"and these rows would change %s: give this call an id of its own", text.Quote(s.Name))
}
