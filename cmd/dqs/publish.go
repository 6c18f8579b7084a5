package main

import (
	"context"
	"fmt"

	"dqs/shared/catalog"
)

type publishCommand struct {
	kbFlag
	ifDraftFlag
	noteFlag
	Strict bool `help:"Fail if there is nothing to publish."`
}

type ifDraftFlag struct {
	IfDraft *string `placeholder:"ID" help:"Do nothing, and fail, unless the draft still has this id, which status and diff show."`
}

// expectedDraft refuses an empty id: a script's unset variable must not turn the check off.
func (f ifDraftFlag) expectedDraft() (string, error) {
	switch {
	case f.IfDraft == nil:
		return "", nil
	case *f.IfDraft == "":
		return "", usageError("--if-draft needs a draft's id")
	}
	return *f.IfDraft, nil
}

func (c *publishCommand) Run(ctx context.Context, a *app) error {
	expected, err := c.expectedDraft()
	if err != nil {
		return err
	}
	request := catalog.PublishRequest{
		KnowledgeBase: c.KB, Actor: actor(), Note: c.Note, Strict: c.Strict, IfDraft: expected,
	}
	return a.with(ctx, toChange, func(store *catalog.Catalog) error {
		receipt, err := store.PublishDraft(ctx, request)
		if err != nil {
			return a.reportConflict(err)
		}
		for _, failed := range receipt.Failed {
			warn(fmt.Sprintf("import %s into %s failed, so nothing of it is published: %s",
				failed.ImportID, failed.Domain, failed.Error))
		}
		warnIfNoRelease(receipt.Release)
		return report(a, receipt, func(p page) {
			p.release(receipt.Release)
			if len(receipt.Imports) > 0 {
				p.line("It releases:")
				p.imports(receipt.Imports)
			}
		})
	})
}

func warnIfNoRelease(release catalog.Release) {
	if !release.Publication.Published {
		warn(release.Publication.Reason)
	}
}

func (p page) release(release catalog.Release) {
	if release.Publication.Published {
		p.line("Published version %d of %s.", release.Publication.Version, release.KnowledgeBase)
	} else {
		p.line("%s stays at version %d.", release.KnowledgeBase, release.Publication.Version)
	}
}
