package draft

import (
	"context"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Source is what an import's file and settings say, whether or not that changed anything. It is used to decide whether
// the import resolves the hold on an earlier one.
type Source interface {
	IsRejectsOf(importID string) bool
	// StatesValue reports whether the file asks for that change of a value. The
	// Text of a side on which the value does not exist is empty.
	StatesValue(before, after kb.Value) bool
	StatesDefinition(before, after definition.Named) bool
	StatesDismissal(kb.Dismissal) bool
}

// examineHolds finds what a change, which is already written, means for the
// holds of its domain.
func (d *Draft) examineHolds(ctx context.Context, change Change, entry ledger.Entry) (ledger.Findings, error) {
	earlier := d.entries.Of(entry.DomainID)
	if len(earlier) == 0 {
		return nil, nil // the change starts from what is published, and so differs from it
	}
	x := examiner{tx: d.tx, domain: change.Domain, base: d.base}
	holds := append(earlier, entry).Holds()
	mayMend := entry.CanMend() && len(holds) > 0
	if mayMend && change.Guarded {
		shrink, _, err := shrinkSincePublished(ctx, d.tx, d.base, entry.DomainID)
		if err != nil {
			return nil, err
		}
		mayMend = !shrink.IsDrastic()
	}
	if mayMend {
		x.source = change.Source
	}
	return x.examineAll(ctx, holds)
}

// examiner compares what held entries changed with the draft, the published
// version and a source.
type examiner struct {
	tx     *store.Tx
	domain store.Domain
	base   store.KnowledgeBase
	source Source // nil if there is none that may mend
}

// examineAll first checks one value of each hold, all in one query. A finding must be true of every value, so this
// sample settles nearly all holds, however many are waiting.
func (x examiner) examineAll(ctx context.Context, holds ledger.Draft) (ledger.Findings, error) {
	if len(holds) == 0 {
		return nil, nil
	}
	samples, err := x.tx.FirstChangedKeys(ctx, x.domain, x.base.LastImport)
	if err != nil {
		return nil, err
	}
	keys := text.NewSet()
	for _, hold := range holds {
		if key, changedValues := samples[hold.Number]; changedValues {
			keys.Add(key)
		}
	}
	lives, err := x.tx.Lives(ctx, x.domain, keys.Values(), x.base.LastImport)
	if err != nil {
		return nil, err
	}
	var definitions store.Definitions
	if slices.ContainsFunc(holds, func(hold ledger.Entry) bool { return hold.DefinitionChanged }) {
		if definitions, err = x.tx.Definitions(ctx, x.domain, x.base.LastImport); err != nil {
			return nil, err
		}
	}
	findings := ledger.Findings{}
	for _, hold := range holds {
		if x.source != nil && x.source.IsRejectsOf(hold.ImportID) {
			findings[hold.Number] = ledger.Finding{Restated: true}
			continue
		}
		finding := ledger.Finding{Restated: x.source != nil, Erased: true}
		if key, changedValues := samples[hold.Number]; changedValues {
			finding = x.narrowByValue(finding, hold, lives[key])
		}
		if hold.DefinitionChanged {
			finding = x.narrowByDefinition(finding, hold, definitions)
		}
		if finding, err = x.narrowByDismissals(ctx, finding, hold); err != nil {
			return nil, err
		}
		if findings[hold.Number], err = x.narrowByAllValues(ctx, finding, hold); err != nil {
			return nil, err
		}
	}
	return findings, nil
}

func ruledOut(f ledger.Finding) bool { return !f.Restated && !f.Erased }

func (x examiner) narrowByValue(f ledger.Finding, hold ledger.Entry, life store.Life) ledger.Finding {
	f.Restated = f.Restated && x.source.StatesValue(life.At(hold.Number-1), life.At(hold.Number))
	f.Erased = f.Erased && life.At(store.Draft) == life.At(x.base.LastImport)
	return f
}

func (x examiner) narrowByAllValues(ctx context.Context, f ledger.Finding, hold ledger.Entry) (ledger.Finding, error) {
	if sampleWasAll := hold.Values.Total() <= 1; sampleWasAll || ruledOut(f) {
		return f, nil
	}
	for keys, err := range x.tx.ChangedKeys(ctx, hold) {
		if err != nil {
			return f, err
		}
		lives, err := x.tx.Lives(ctx, x.domain, slices.Values(keys), x.base.LastImport)
		if err != nil {
			return f, err
		}
		for _, key := range keys {
			f = x.narrowByValue(f, hold, lives[key])
		}
		if ruledOut(f) {
			break
		}
	}
	return f, nil
}

func (x examiner) narrowByDefinition(
	f ledger.Finding, hold ledger.Entry, definitions store.Definitions,
) ledger.Finding {
	before, after := definitions.At(hold.Number-1), definitions.At(hold.Number)
	f.Restated = f.Restated && x.source.StatesDefinition(before, after)
	f.Erased = f.Erased && definition.AgreeWhereChanged(before, after, definitions.At(store.Draft),
		definitions.At(x.base.LastImport))
	return f
}
