package main

import (
	"context"

	"dqs/shared/catalog"
)

type dismissCommand struct {
	Value string `arg:"" help:"The unknown value, as a cell has it. After --, it may start with a dash."`
	editFlags
	Undo bool `help:"Let the value get suggestions again."`
}

func (c *dismissCommand) Run(ctx context.Context, a *app) error {
	e := catalog.Edit{Action: catalog.Dismiss, Value: c.Value}
	if c.Undo {
		e.Action = catalog.Undismiss
	}
	return c.edit(ctx, a, e)
}

type dismissedCommand struct{ placeFlags }

func (c *dismissedCommand) Run(ctx context.Context, a *app) error {
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		values, err := store.Dismissed(ctx, c.place())
		if err != nil {
			return err
		}
		shown := struct {
			Dismissed []string `json:"dismissed"`
		}{append([]string{}, values...)}
		return report(a, shown, func(p page) {
			for _, value := range values {
				p.line("%q", value)
			}
			if len(values) == 0 {
				p.line("No value is dismissed.")
			}
		})
	})
}
