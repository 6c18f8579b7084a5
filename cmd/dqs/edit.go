package main

import (
	"context"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type editFlags struct {
	domainFlags
	writeFlags
}

func (f editFlags) edit(ctx context.Context, a *app, e catalog.Edit) error {
	return f.write(ctx, a, f.KB, toChange, func(store *catalog.Catalog, w catalog.Write) (kb.Result, error) {
		return store.Edit(ctx, w, f.Domain, e)
	})
}

type setCommand struct {
	Value string `arg:"" help:"The value. After --, it may start with a dash."`
	editFlags
	Type      valueType `xor:"meaning" placeholder:"T" help:"correct (default), error or invalid."`
	CorrectTo *string   `xor:"meaning" placeholder:"LEADER" help:"Make it a synonym of this value, which is added if it is missing."`
}

func (c *setCommand) Run(ctx context.Context, a *app) error {
	e := catalog.Edit{Action: catalog.Set, Value: c.Value, Type: kb.Type(c.Type)}
	if c.CorrectTo != nil {
		// A script's unset variable must not make the value Correct.
		if e.Other = *c.CorrectTo; e.Other == "" {
			return usageError("--correct-to needs a leading value")
		}
	}
	return c.edit(ctx, a, e)
}

type removeCommand struct {
	Value string `arg:"" help:"The value."`
	editFlags
	WithSynonyms bool `help:"Delete its synonyms too."`
}

func (c *removeCommand) Run(ctx context.Context, a *app) error {
	return c.edit(ctx, a, catalog.Edit{Action: catalog.Remove, Value: c.Value, WithSynonyms: c.WithSynonyms})
}

type renameCommand struct {
	Old string `arg:"" help:"The value."`
	New string `arg:"" help:"Its new text."`
	editFlags
	DropOld bool `help:"Do not keep the old text as a synonym."`
}

func (c *renameCommand) Run(ctx context.Context, a *app) error {
	return c.edit(ctx, a, catalog.Edit{Action: catalog.Rename, Value: c.Old, Other: c.New, DropOld: c.DropOld})
}

type mergeCommand struct {
	From string `arg:"" help:"The value that becomes a synonym."`
	Into string `arg:"" help:"The Correct value that stays."`
	editFlags
}

func (c *mergeCommand) Run(ctx context.Context, a *app) error {
	return c.edit(ctx, a, catalog.Edit{Action: catalog.Merge, Value: c.From, Other: c.Into})
}

type unpinCommand struct {
	Value string `arg:"" help:"The value."`
	editFlags
}

func (c *unpinCommand) Run(ctx context.Context, a *app) error {
	return c.edit(ctx, a, catalog.Edit{Action: catalog.Unpin, Value: c.Value})
}
