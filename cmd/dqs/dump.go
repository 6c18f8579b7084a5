package main

import (
	"context"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type dumpCommand struct {
	kbFlag
	revisionFlags
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder. An earlier dump in it is replaced."`
}

func (c *dumpCommand) Run(ctx context.Context, a *app) error {
	if c.Output == "" || c.Output == "-" || strings.HasPrefix(c.Output, "s3://") {
		return usageError("-o takes a local folder")
	}
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		done := showWork("dumping")
		dumped, err := store.Dump(ctx, c.KB, c.revision(), c.Output)
		if done(); err != nil {
			return err
		}
		return report(a, dumped, func(p page) {
			p.line("Dumped %s to %s. Domains: %d. Values: %d.",
				dumped.KnowledgeBase, c.Output, dumped.Domains, dumped.Values)
		})
	})
}

type loadCommand struct {
	Folder string `arg:"" name:"dir" help:"A folder that dump wrote."`
	kbFlag
	Create      bool `help:"Make the knowledge base if it does not exist."`
	AllowShrink bool `help:"Drop the domains that the dump does not have."`
	writeFlags
}

func (c *loadCommand) Run(ctx context.Context, a *app) error {
	options := toChange
	if c.Create {
		options = toCreate
	}
	return c.write(ctx, a, c.KB, options, func(store *catalog.Catalog, w catalog.Write) (kb.Result, error) {
		if w.StreamPreview == nil || !w.DryRun {
			defer showWork("loading")()
		}
		return store.Load(ctx, catalog.LoadRequest{
			Write: w, Folder: c.Folder, Create: c.Create, AllowShrink: c.AllowShrink,
		})
	})
}
