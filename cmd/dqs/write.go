package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type noteFlag struct {
	Note string `placeholder:"TEXT" help:"A note for the history, such as the reason for the change."`
}

// writeFlags are those of every change by hand.
type writeFlags struct {
	Publish kb.Policy `placeholder:"POLICY" help:"no-errors (default: publish, unless a hold keeps it back), always or never."`
	DryRun  bool      `help:"Show the changes, and store nothing."`
	noteFlag
}

// shownChanges is how many a dry run lists, unless it is as JSON.
const shownChanges = 200

// write runs a change by hand, and reports its result.
func (f writeFlags) write(ctx context.Context, a *app, knowledgeBase string, options catalog.Options,
	change func(*catalog.Catalog, catalog.Write) (kb.Result, error),
) error {
	w := catalog.Write{
		KnowledgeBase: knowledgeBase, Actor: actor(), Note: f.Note, Publish: f.Publish, DryRun: f.DryRun,
		PreviewLimit: shownChanges,
	}
	work := func(store *catalog.Catalog, stream kb.PreviewStream) (kb.Result, error) {
		w.StreamPreview = stream
		return change(store, w)
	}
	return a.withResult(ctx, options, f.DryRun, work)
}

// withResult opens the store for work that answers as an import does, and prints the answer.
func (a *app) withResult(
	ctx context.Context, options catalog.Options, dryRun bool,
	work func(*catalog.Catalog, kb.PreviewStream) (kb.Result, error),
) error {
	if dryRun {
		options = toRead
	}
	var stream kb.PreviewStream
	streamed := false
	if a.JSON {
		stream = func(result kb.Result, lists kb.PreviewLists) error {
			streamed = true
			return writePreview(os.Stdout, result, lists)
		}
	}
	var result kb.Result
	err := a.with(ctx, options, func(store *catalog.Catalog) (err error) {
		result, err = work(store, stream)
		return err
	})
	if err == nil && result.Outcome == kb.Failed {
		err = errors.New(result.Error)
	}
	if result.State == kb.StatePending && result.Policy.Publishes(result.Outcome) && err == nil {
		// This goes to standard error, as failures do, since a scheduler shows only that stream.
		warn(fmt.Sprintf("import %s is clean, but is not published: %s", result.ImportID, result.Publication.Reason))
	}
	if result.ImportID == "" || streamed {
		return err
	}
	return cmp.Or(err, report(a, result, func(p page) { p.result(result) }))
}
