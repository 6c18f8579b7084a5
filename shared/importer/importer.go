// Package importer loads one file or query into a knowledge base's draft: it
// reads, plans, writes the rejects and commits, all or nothing.
package importer

import (
	"cmp"
	"context"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// Run imports into the draft, and does not publish. Anything wrong with the file or the settings gives a result with
// outcome failed. An error means that something else went wrong; the import then happened whole or not at all, and may
// be run again. repeat reports that the result was recorded by an earlier call.
func Run(ctx context.Context, c *catalog.Catalog, request Request) (result kb.Result, repeat bool, err error) {
	j := job{Request: request.completed(), options: extra.Of(&request), store: store.Behind(c), started: time.Now()}
	j.Settings = namingColumns(j.Settings, j.options.Columns)
	if fixed := j.options.Fixed; fixed != nil {
		j.Source = j.Source.withRows(fixed.Open)
	}
	end, err := j.run(ctx)
	if cause := problem.Of(err); cause != nil {
		end, err = j.recordFailure(ctx, cause)
	}
	if err != nil {
		entry := j.newEntry()
		entry.Fail(err)
		return entry.Result, false, err
	}
	if j.options.Ended != nil {
		j.options.Ended(end.entry)
	}
	return end.entry.Result, end.repeat, nil
}

// job is a completed Request and its store. Nothing in it changes.
type job struct {
	Request
	options extra.Import
	store   *store.Store
	started time.Time
}

// ending is how an import ended.
type ending struct {
	entry   ledger.Entry
	repeat  bool         // the result was already recorded
	planned bool         // the file's rows were judged
	change  draft.Change // of a dry run
}

func (j job) run(ctx context.Context) (ending, error) {
	// A first look without the lock, so that a repeat or a typo reads no file.
	var earlier ending
	var expected target
	err := j.store.Read(ctx, func(t *store.Tx) (err error) {
		if earlier, err = j.findRepeat(ctx, t); err != nil || earlier.repeat {
			return err
		}
		base, err := t.FindKnowledgeBase(ctx, j.KnowledgeBase)
		if err == nil {
			expected, err = j.findTarget(ctx, t, base)
		}
		return err
	})
	if err != nil || earlier.repeat {
		return earlier, err
	}

	f, err := j.read(ctx, expected.defined)
	if err != nil {
		return ending{}, err
	}
	defer f.close()

	end, err := j.conclude(ctx, func(t *store.Tx, base store.KnowledgeBase) (verdict, error) {
		return j.judge(ctx, t, base, f)
	})
	if err != nil || !end.planned {
		return end, err
	}
	if err := j.logRejects(f); err != nil {
		return ending{}, err
	}
	if end.entry.State == kb.StateDryRun {
		end.entry.Preview, err = j.preview(end, f)
	}
	return end, err
}

// conclude records the verdict of judge, which sees the draft as it then is and
// may be asked more than once. A dry run only reports it.
func (j job) conclude(
	ctx context.Context, judge func(*store.Tx, store.KnowledgeBase) (verdict, error),
) (end ending, err error) {
	if kb.On(j.Settings.DryRun) {
		err = j.store.ReadDraft(ctx, j.KnowledgeBase, func(t *store.Tx, base store.KnowledgeBase) error {
			v, err := judge(t, base)
			if err == nil && v.accepted() {
				v.change.Dismissals, err = draft.AllDismissals(ctx, t, v.change)
			}
			end = v.rehearse(base)
			return err
		})
		return end, err
	}
	operation := draft.Operation{
		Kind: draft.Import, KnowledgeBase: j.KnowledgeBase, Actor: j.Actor, IfDraft: j.IfDraft, MayBeMissing: true,
	}
	return draft.Commit(ctx, j.store, operation, func(d *draft.Draft) (ending, error) {
		if earlier, err := j.findRepeat(ctx, d.Tx()); err != nil || earlier.repeat {
			return earlier, err
		}
		v, err := judge(d.Tx(), d.KnowledgeBase())
		if err != nil {
			return ending{}, err
		}
		return v.commit(ctx, d)
	})
}

// recordFailure enters an import that got no further than a Problem.
func (j job) recordFailure(ctx context.Context, cause error) (ending, error) {
	return j.conclude(ctx, func(t *store.Tx, base store.KnowledgeBase) (verdict, error) {
		domain, err := t.FindDomain(ctx, base, j.Domain, store.Draft)
		if err != nil && kb.AsProblem(err) == nil {
			return verdict{}, err
		}
		entry := j.entryFor(base, domain)
		j.fail(&entry, cause)
		return verdict{change: draft.Change{Entry: entry}}, nil
	})
}

// findRepeat returns the recorded ending, or the zero value if the import is to run.
func (j job) findRepeat(ctx context.Context, t *store.Tx) (ending, error) {
	if kb.On(j.Settings.DryRun) {
		return ending{}, nil
	}
	recorded, err := t.FindEntry(ctx, j.ID)
	if err != nil || recorded.Number == 0 || j.Rerun && recorded.LeftNothing() {
		return ending{}, err
	}
	return ending{entry: recorded, repeat: true}, nil
}

func (j job) newEntry() ledger.Entry {
	entry := ledger.Entry{
		Result: kb.Result{
			ImportID:      j.ID,
			KnowledgeBase: j.KnowledgeBase,
			Domain:        j.Domain,
			Source:        j.Source.name,
			Mode:          j.Settings.Mode,
			Policy:        j.Settings.Publish,
		},
		Actor:      j.Actor,
		ImportedAt: ledger.Now(),
		EventAt:    ledger.Moment(j.started),
		Details:    ledger.Encode(ledger.Details{File: j.Source.title}),
	}
	if j.Event != nil {
		entry.EventAt = ledger.Moment(j.Event.Time)
		entry.Sequencer = j.Event.Sequencer
	}
	return entry
}

// entryFor returns a new entry. It uses the stored spelling of each name that is already in the store.
func (j job) entryFor(base store.KnowledgeBase, domain store.Domain) ledger.Entry {
	entry := j.newEntry()
	entry.KnowledgeBase = cmp.Or(base.Name, j.KnowledgeBase)
	entry.Domain = cmp.Or(domain.Name, j.Domain)
	entry.DomainID = domain.ID
	return entry
}

func (j job) fail(entry *ledger.Entry, cause error) {
	entry.Fail(cause)
	entry.Error = j.Source.name + ": " + entry.Error
}
