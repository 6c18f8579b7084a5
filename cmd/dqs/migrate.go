package main

import (
	"context"

	"dqs/shared/catalog"
)

type migrateCommand struct{}

func (*migrateCommand) Run(ctx context.Context, a *app) error {
	return a.with(ctx, toCreate, func(store *catalog.Catalog) error {
		health, err := checkHealth(ctx, store)
		if err != nil {
			return err
		}
		return report(a, health, func(p page) { p.line("The schema is at version %d.", health.SchemaVersion) })
	})
}

func checkHealth(ctx context.Context, store *catalog.Catalog) (catalog.Health, error) {
	health, err := store.Health(ctx)
	for _, advice := range health.Advice {
		warn(advice)
	}
	return health, err
}
