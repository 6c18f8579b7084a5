package main

import (
	"context"
	"fmt"

	"dqs/shared/catalog"
)

type historyCommand struct {
	kbFlag
	Domain string `help:"Only this domain's imports."`
	Value  string `help:"Only the changes of this value; needs --domain."`
	Limit  *int   `placeholder:"N" help:"Only the latest N versions and the latest N imports, or changes of the value."`
}

func (c *historyCommand) Run(ctx context.Context, a *app) error {
	if c.Value != "" && c.Domain == "" {
		return usageError("--value needs --domain")
	}
	filter := catalog.HistoryFilter{KnowledgeBase: c.KB, Domain: c.Domain}
	if c.Limit != nil {
		if filter.Limit = *c.Limit; filter.Limit < 1 {
			return usageError("--limit takes a number from 1")
		}
	}
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		if c.Value != "" {
			return c.ofValue(ctx, a, store)
		}
		history, err := store.FindHistory(ctx, filter)
		if err != nil {
			return err
		}
		return report(a, history, func(p page) {
			p.line("Versions of %s:", history.KnowledgeBase)
			p.table(func(t page) {
				t.line("  VERSION\tAT\tBY\tHOW")
				for _, v := range history.Versions {
					t.line("  %d\t%s\t%s\t%s", v.Version, when(v.At), v.By, v.Note)
				}
			})
			p.line("Imports:")
			p.imports(history.Imports)
		})
	})
}

func (c *historyCommand) ofValue(ctx context.Context, a *app, store *catalog.Catalog) error {
	events, err := store.ValueHistory(ctx, c.KB, c.Domain, c.Value)
	if err != nil {
		return err
	}
	if c.Limit != nil {
		events = events[max(0, len(events)-*c.Limit):]
	}
	result := struct {
		Changes []catalog.ValueEvent `json:"changes"`
	}{events}
	return report(a, result, func(p page) {
		if len(events) == 0 {
			p.line("%q is in no version of %s, nor in the draft.", c.Value, c.Domain)
		}
		for _, e := range events {
			release := "in the draft"
			if v := e.Published; v != nil {
				release = fmt.Sprintf("published in version %d at %s by %s", v.Version, when(v.At), v.By)
			}
			p.line("%s", describeChange(e.Change))
			p.line("    %s %s of %s at %s by %s",
				e.Import.Mode, e.Import.ImportID, e.Import.Source, when(e.Import.At), e.Import.By)
			if e.Import.Note != "" {
				p.line("    note: %s", e.Import.Note)
			}
			p.line("    %s", release)
		}
	})
}
