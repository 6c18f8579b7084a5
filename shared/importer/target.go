package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// target is the domain that an import goes to.
type target struct {
	domain  store.Domain     // as the draft has it; its ID is 0 until it is created
	defined definition.Named // that this import applies, and leaves in force
	// rejecter is the import into the same domain whose rejects file this is, or the zero value.
	rejecter ledger.Entry
}

func (t target) noteWhatIsFixed(entry *ledger.Entry) {
	if t.rejecter.Number == 0 {
		return
	}
	entry.Fixes = cmp.Or(t.rejecter.FirstRejecter(), t.rejecter.ImportID)
	entry.Amend(func(d *ledger.Details) { d.File, d.RejectsOf = t.rejecter.Detailed().File, t.rejecter.ImportID })
}

func (j job) findTarget(ctx context.Context, t *store.Tx, base store.KnowledgeBase) (target, error) {
	if j.Invalid != nil {
		return target{}, j.Invalid
	}
	domain, err := draft.DomainFor(ctx, t, base, j.Domain, j.Settings)
	if isFault := err != nil && problem.Of(err) == nil; !isFault && j.options.DomainID != 0 &&
		domain.ID != j.options.DomainID {
		return target{}, errRenamed
	}
	if err != nil {
		return target{}, err
	}
	if domain.Name == "" {
		return target{}, j.noSuchTarget(ctx, t, base)
	}
	if j.options.MustBeNew && domain.ID != 0 {
		return target{}, draft.NameTakenError(domain.Name)
	}
	wanted := j.patch().Apply(domain.Named)
	if err := draft.CheckRedefinition(ctx, t, domain, wanted.Definition); err != nil {
		return target{}, err
	}
	if err := draft.CheckReferences(ctx, t, base, draft.Change{Domain: domain, Defined: wanted}); err != nil {
		return target{}, err
	}
	rejecter, err := j.findRejecter(ctx, t, domain)
	if err == nil && j.options.Fixed != nil {
		err = checkOpen(ctx, t, j.options.Fixed.ImportID)
	}
	return target{domain: domain, defined: wanted, rejecter: rejecter}, err
}

// errRenamed is a fault, not a Problem: the caller looks the name up again when it repeats the import.
var errRenamed = errors.New("the domain was renamed or dropped while the file was being read: run the import again")

// checkOpen returns a Problem if another import has settled the rejected rows since the user fixed them.
func checkOpen(ctx context.Context, t *store.Tx, importID string) error {
	rejecter, err := t.FindEntry(ctx, importID)
	if err != nil {
		return err
	}
	fixers, err := t.Fixers(ctx, rejecter.KnowledgeBase, rejecter.Number)
	if err == nil && !ledger.Settle(rejecter, fixers).IsOpenIn(importID) {
		return ledger.ErrNotOpen
	}
	return err
}

func (j job) patch() definition.Patch {
	patch, _ := definition.PatchOf(j.Settings) // completed has checked them
	return patch
}

func (j job) noSuchTarget(ctx context.Context, t *store.Tx, base store.KnowledgeBase) error {
	var missing error
	if base.ID == 0 && len(j.Listed) == 0 {
		missing = t.NoSuchKnowledgeBase(ctx, j.KnowledgeBase)
	} else {
		missing = t.NoSuchDomain(ctx, base, j.Domain, store.Draft, j.Listed)
	}
	switch {
	case kb.AsProblem(missing) == nil:
		return missing
	case j.Settings.Create != nil:
		return problem.Then(missing, ". It was not made, because create is false")
	}
	return problem.Then(missing, ". To make it, %s", problem.SetCreateOrList)
}

var importIDs = regexp.MustCompile(fmt.Sprintf(`[0-9a-f]{%d}`, ledger.IDLength))

// findRejecter finds the import that rejected these rows, by the ids in the file's name. It refuses the rejects of an
// import whose good rows are not stored, because importing only the fixed rows would look like a success.
func (j job) findRejecter(ctx context.Context, t *store.Tx, domain store.Domain) (latest ledger.Entry, _ error) {
	for _, id := range importIDs.FindAllString(j.Source.fileName, -1) {
		named, err := t.FindEntry(ctx, id)
		switch {
		case err != nil:
			return latest, err
		case named.LeftNothing():
			return latest, problem.New(kb.Refused, problem.RejectsMisused,
				"these are the rejects of the %s import %s, whose good rows are not stored: fix the original, %s, "+
					"and import that", named.State, id, text.Quote(named.Source))
		case named.Number == 0 && slices.Contains(rejects.Of(j.Source.fileName), id):
			return latest, problem.New(kb.Refused, problem.RejectsMisused,
				"these are the rejects of %s, a dry run or an import that never reached this store: "+
					"fix the original, and import that", id)
		case named.Mode == kb.Remove && j.Settings.Mode != kb.Remove:
			return latest, problem.New(kb.Refused, problem.RejectsMisused,
				"these rows were to be removed by import %s, and mode %s would add them: import them with mode remove",
				id, j.Settings.Mode)
		case named.DomainID == domain.ID && named.Rows.Rejected > 0 && named.Number > latest.Number:
			latest = named
		}
	}
	return latest, nil
}
