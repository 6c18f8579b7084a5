package main

import (
	"cmp"
	"context"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type defineCommand struct {
	Config string `required:"" placeholder:"PATH" help:"A YAML settings file, which lists the domains with their keys, and matching policies."`
	KB     string `name:"kb" help:"The knowledge base (default: the file's kb). It is made if it does not exist."`
	writeFlags
}

func (c *defineCommand) Run(ctx context.Context, a *app) error {
	config, err := readConfig(c.Config)
	if err != nil {
		return err
	}
	name := cmp.Or(c.KB, config.KnowledgeBase)
	if name == "" {
		return usageError("name the knowledge base with --kb")
	}
	a.JSON = a.JSON || config.JSON
	c.Publish = cmp.Or(c.Publish, config.Publish)
	c.DryRun = c.DryRun || kb.On(config.DryRun)
	return c.write(ctx, a, name, toCreate, func(store *catalog.Catalog, w catalog.Write) (kb.Result, error) {
		return store.Define(ctx, w, c.Config, config)
	})
}

type domainCommands struct {
	Rename renameDomainCommand `cmd:"" help:"Give a domain another name. Older versions keep the old one."`
	Drop   dropDomainCommand   `cmd:"" help:"Remove a domain with its values, and free its name. Older versions keep it."`
}

type renameDomainCommand struct {
	Old string `arg:"" help:"The domain."`
	New string `arg:"" help:"Its new name."`
	kbFlag
	writeFlags
}

func (c *renameDomainCommand) Run(ctx context.Context, a *app) error {
	return c.write(ctx, a, c.KB, toChange, func(store *catalog.Catalog, w catalog.Write) (kb.Result, error) {
		return store.RenameDomain(ctx, w, c.Old, c.New)
	})
}

type dropDomainCommand struct {
	Name string `arg:"" help:"The domain."`
	kbFlag
	writeFlags
}

func (c *dropDomainCommand) Run(ctx context.Context, a *app) error {
	return c.write(ctx, a, c.KB, toChange, func(store *catalog.Catalog, w catalog.Write) (kb.Result, error) {
		return store.DropDomain(ctx, w, c.Name)
	})
}
