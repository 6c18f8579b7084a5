package main

import (
	"context"

	"dqs/shared/catalog"
)

type rollbackCommand struct {
	kbFlag
	noteFlag
	To int `required:"" placeholder:"N" help:"The version whose content to publish again."`
}

func (c *rollbackCommand) Run(ctx context.Context, a *app) error {
	return a.with(ctx, toChange, func(store *catalog.Catalog) error {
		release, err := store.RollbackTo(ctx, catalog.RollbackRequest{
			KnowledgeBase: c.KB, Version: c.To, Actor: actor(), Note: c.Note,
		})
		if err != nil {
			return err
		}
		warnIfNoRelease(release)
		return report(a, release, func(p page) { p.release(release) })
	})
}
