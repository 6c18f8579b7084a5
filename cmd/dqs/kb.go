package main

import (
	"context"

	"dqs/shared/catalog"
)

type kbCommands struct {
	Drop dropKBCommand `cmd:"" help:"Delete a knowledge base that was never published and has no draft."`
}

type dropKBCommand struct {
	Name string `arg:"" help:"The knowledge base."`
}

func (c *dropKBCommand) Run(ctx context.Context, a *app) error {
	return a.with(ctx, toChange, func(store *catalog.Catalog) error {
		name, err := store.DropKnowledgeBase(ctx, c.Name, actor())
		if err != nil {
			return a.reportProblem(err)
		}
		dropped := struct {
			KnowledgeBase string `json:"knowledgeBase"`
			Dropped       bool   `json:"dropped"`
		}{name, true}
		return report(a, dropped, func(p page) { p.line("Deleted the knowledge base %s.", name) })
	})
}
