package main

import (
	"context"
	"io"

	"dqs/shared/entities"
	"dqs/shared/kb"
)

type pairArguments struct {
	First  string `arg:"" name:"key" help:"A record's key."`
	Second string `arg:"" name:"other-key" help:"Another record's key."`
	setFlags
}

func (c pairArguments) keys() [2]string { return [2]string{c.First, c.Second} }

func (c pairArguments) decide(ctx context.Context, a *app, same bool) error {
	return c.withSet(ctx, a, toChange, func(set *entities.Set) error {
		decided, err := set.Decide(ctx, actor(), entities.Decision{Keys: c.keys(), Same: same})
		return reportDecided(a, decided, "made", err)
	})
}

func reportDecided(a *app, decided entities.Decided, verb string, err error) error {
	if err != nil {
		return err
	}
	return summarize(a, false, decided.Warnings, decided, func(p page) {
		switch {
		case decided.Decisions == 0:
			p.line("That is decided already, so nothing is changed.")
		case len(decided.Changes) == 0:
			p.line("Decisions %s: %d. Every record keeps its id.", verb, decided.Decisions)
		default:
			p.line("Decisions %s: %d.", verb, decided.Decisions)
		}
		for _, change := range decided.Changes {
			p.line("  %s", describeEntityChange(change))
		}
	})
}

type sameCommand struct{ pairArguments }

func (c *sameCommand) Run(ctx context.Context, a *app) error { return c.decide(ctx, a, true) }

type apartCommand struct{ pairArguments }

func (c *apartCommand) Run(ctx context.Context, a *app) error { return c.decide(ctx, a, false) }

type undecideCommand struct {
	pairArguments
	All bool `help:"Withdraw every decision that keeps the entities of the two records apart."`
}

func (c *undecideCommand) Run(ctx context.Context, a *app) error {
	return c.withSet(ctx, a, toChange, func(set *entities.Set) error {
		undecide := set.Undecide
		if c.All {
			undecide = set.UndecideAll
		}
		decided, err := undecide(ctx, actor(), c.keys())
		return reportDecided(a, decided, "withdrawn", err)
	})
}

type decisionsCommand struct {
	setFlags
	Output string `short:"o" xor:"way" placeholder:"FILE" help:"Write them to this file, in the format of its extension."`
	Load   string `xor:"way" placeholder:"FILE" help:"Add the decisions of such a file, all or none. It needs the columns Key1, Key2 and Decision."`

	InputFormat kb.Format    `group:"Reading" placeholder:"F" help:"csv, tsv, xlsx, parquet, jsonl or json (default: by the extension)."`
	Reading     readingFlags `group:"Reading" embed:""`
}

func (c *decisionsCommand) Run(ctx context.Context, a *app) error {
	if c.Load != "" {
		return c.load(ctx, a)
	}
	if err := a.protect(c.Output); err != nil {
		return err
	}
	return c.withSet(ctx, a, toRead, func(set *entities.Set) (err error) {
		var all struct {
			Decisions []entities.Decision `json:"decisions"`
		}
		if all.Decisions, err = set.Decisions(ctx); err != nil {
			return err
		}
		if c.Output == "" {
			return report(a, all, func(p page) { p.decisions(all.Decisions) })
		}
		err = writeOutput(ctx, c.Output, func(w io.Writer) error {
			return entities.WriteDecisions(w, c.Output, all.Decisions)
		})
		if err != nil || isStdout(c.Output) {
			return err
		}
		return report(a, all, func(p page) { p.line("Decisions written to %s: %d.", c.Output, len(all.Decisions)) })
	})
}

func (c *decisionsCommand) load(ctx context.Context, a *app) error {
	from := origin{file: c.Load}
	return from.with(ctx, a, "", func(content io.Reader) error {
		return c.withSet(ctx, a, toChange, func(set *entities.Set) error {
			decided, err := set.LoadDecisions(ctx, actor(), from.name(), content, c.Reading.settings(c.InputFormat))
			return reportDecided(a, decided, "made", err)
		})
	})
}

func (p page) decisions(all []entities.Decision) {
	if len(all) == 0 {
		p.line("Nothing is decided.")
		return
	}
	p.table(func(t page) {
		t.line("KEY\tKEY\tDECISION\tBY\tAT")
		for _, d := range all {
			t.line("%s\t%s\t%s\t%s\t%s", d.Keys[0], d.Keys[1], d.Verdict(), d.By, when(d.At))
		}
	})
}
