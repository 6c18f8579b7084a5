package importer

import (
	"context"
	"errors"
	"strings"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// errRedefined is a fault, not a Problem: the same import will succeed when it is run again.
var errRedefined = errors.New(
	"another import changed the domain's type or rules while the file was being read: run the import again")

// verdict is what an import comes to against one state of the draft.
type verdict struct {
	change  draft.Change // only its Entry, unless the import is accepted
	planned bool
}

func (v verdict) accepted() bool { return v.change.Values != nil }

func (v verdict) commit(ctx context.Context, d *draft.Draft) (ending, error) {
	if v.accepted() {
		entry, err := d.Add(ctx, v.change)
		return ending{entry: entry, planned: true}, err
	}
	entry, err := d.Record(ctx, v.change.Entry)
	return ending{entry: entry, planned: v.planned}, err
}

func (v verdict) rehearse(base store.KnowledgeBase) ending {
	entry := v.change.Entry
	if v.accepted() {
		entry = v.change.Described()
	}
	entry.Publication.Version = base.Version
	entry.MarkDryRun()
	return ending{entry: entry, planned: v.planned, change: v.change}
}

// judge plans the file against the draft, and stores its rejects.
func (j job) judge(ctx context.Context, t *store.Tx, base store.KnowledgeBase, f *file) (verdict, error) {
	target, err := j.findTarget(ctx, t, base)
	if err != nil {
		return verdict{}, err
	}
	f.defined.Name = target.defined.Name // by which no row was checked
	if !definition.Equal(target.defined, f.defined) {
		return verdict{}, errRedefined
	}
	entry := j.entryFor(base, target.domain)
	newer, err := j.overtakenBy(ctx, t, target.domain, entry)
	if err != nil {
		return verdict{}, err
	}
	if newer != nil {
		entry.Skip(*newer)
		return verdict{change: draft.Change{Entry: entry}}, nil
	}

	if err := j.plan(ctx, t, target.domain, f.plan); err != nil {
		return verdict{}, err
	}
	entry.Rows = f.plan.Rows
	entry.Rows.Read, entry.Rows.PassedOver = entry.Rows.Read+f.passedOver, f.passedOver
	warnings, err := j.warnings(f)
	if err != nil {
		return verdict{}, err
	}
	entry.Warnings = kb.Warnings(strings.Join(problem.Strings(warnings), "\n"))
	// Before the commit, so that no crash can lose them.
	if entry.Rejects, err = j.storeRejects(ctx, entry.Result, f); err != nil {
		return verdict{}, err
	}
	if err := j.handOverRejects(f); err != nil {
		return verdict{}, err
	}
	entry.Amend(func(d *ledger.Details) {
		if d.Warnings = warnings; entry.Rejects != "" {
			d.Reading = j.reading(f)
		}
	})
	target.noteWhatIsFixed(&entry)
	change := draft.Change{
		Entry:   entry,
		Domain:  target.domain,
		Defined: target.defined,
		Values:  f.plan.Changes(),
		Source:  statement{plan: f.plan, patch: j.patch(), fileName: j.Source.fileName},
		Guarded: j.Settings.Mode == kb.Replace && !kb.On(j.Settings.AllowShrink),
	}
	change.Entry.Values = f.plan.Values
	change.Entry.Outcome = kb.Clean
	if entry.Rows.Rejected > 0 {
		change.Entry.Outcome = kb.Errors
	}
	if err = j.checkRejects(f); err == nil {
		err = checkShrink(ctx, t, base, change)
	}
	if cause := problem.Of(err); cause != nil {
		j.fail(&entry, cause)
		return verdict{change: draft.Change{Entry: entry}, planned: true}, nil
	}
	return verdict{change: change, planned: true}, err
}

// plan gives p only the stored values that it needs, and runs it.
func (j job) plan(ctx context.Context, t *store.Tx, domain store.Domain, p *plan.Plan) (err error) {
	p.Forget()
	count, values := p.Named()
	switch {
	case domain.Size == 0:
	case j.Settings.Mode == kb.Replace || !domain.WorthSeeking(count):
		err = t.Scan(ctx, domain, store.Draft, p.Stored)
	default:
		if err = t.Lookup(ctx, domain, store.Draft, values, p.Stored); err == nil {
			err = t.SynonymsOf(ctx, domain, store.Draft, p.LeadersAtRisk(), p.Stored)
		}
	}
	if err != nil {
		return err
	}
	return p.Decide(ctx)
}

// checkRejects returns a Problem if rows are rejected, and the settings allow none.
func (j job) checkRejects(f *file) error {
	if f.plan.Rows.Rejected == 0 || !j.failsOnRejects() {
		return nil
	}
	first, err := f.firstRejection()
	if err != nil {
		return err
	}
	remedy := problem.Say("Fix this file, not its rejects, and import it again%s", problem.OrRedirect)
	if j.Settings.Mode == kb.Replace {
		remedy = problem.Plain("Under replace every row must be good: fix the file and import it again")
	}
	count := text.Count(f.plan.Rows.Rejected, "row was", "rows were")
	return problem.New(kb.RowsRejected, problem.RowsRejected,
		"line %d: %s. %s rejected, so nothing was imported. %s", first.Line, first.Why, count, remedy)
}

// checkShrink returns a Problem if a guarded change would remove most of its domain.
func checkShrink(ctx context.Context, t *store.Tx, base store.KnowledgeBase, change draft.Change) error {
	if !change.Guarded {
		return nil
	}
	shrink, err := draft.ShrinkBy(ctx, t, base, change)
	if err != nil || !shrink.IsDrastic() {
		return err
	}
	values := "values"
	if shrink.Published {
		values = "published values, with what the draft has removed"
	}
	return problem.New(kb.Refused, problem.WouldShrink,
		"replace would remove %d of the domain's %d %s, so nothing was imported. If the file is complete, %s",
		shrink.Removed, shrink.Size, values, problem.SetAllowShrink)
}

func (j job) failsOnRejects() bool {
	return j.Settings.OnError == kb.Fail || j.Settings.Mode == kb.Replace
}
