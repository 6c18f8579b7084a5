package main

import (
	"context"

	"dqs/shared/catalog"
)

type discardCommand struct {
	kbFlag
	ifDraftFlag
	Import *string `placeholder:"ID" help:"Drop only this import, which must be its domain's latest."`
}

func (c *discardCommand) Run(ctx context.Context, a *app) error {
	expected, err := c.expectedDraft()
	if err != nil {
		return err
	}
	request := catalog.DiscardRequest{KnowledgeBase: c.KB, Actor: actor(), IfDraft: expected}
	if c.Import != nil {
		// A script's unset variable must not drop the whole draft.
		if request.ImportID = *c.Import; request.ImportID == "" {
			return usageError("--import needs an import's id")
		}
	}
	return a.with(ctx, toChange, func(store *catalog.Catalog) error {
		discarded, err := store.DiscardDraft(ctx, request)
		if err != nil {
			return a.reportConflict(err)
		}
		return report(a, discarded, func(p page) {
			if len(discarded.Imports) == 0 {
				p.line("%s has no draft, so there is nothing to discard.", discarded.KnowledgeBase)
				return
			}
			p.line("Discarded from the draft of %s:", discarded.KnowledgeBase)
			p.imports(discarded.Imports)
		})
	})
}
