package main

import (
	"cmp"
	"context"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
)

type verifyCommand struct {
	File string `arg:"" optional:"" help:"Cleansing results, of DQS or of dqs cleanse: a path, - for standard input, or s3://bucket/key."`
	kbFlag
	Map []string `required:"" sep:"none" placeholder:"NAME=DOMAIN" help:"Cleanse NAME_Source, or NAME, with that domain, and compare with NAME_Output and NAME_Status; may be repeated."`
	revisionFlags
	guessingFlags
	Strict bool `help:"Fail if any row differs, or if there is none."`
	copyFlags
	queryFlags
}

type verified struct {
	cleanse.Verification
	failure
}

func (c *verifyCommand) Run(ctx context.Context, a *app) error {
	from, err := c.origin(c.File, false)
	if err := cmp.Or(err, checkMap(c.Map)); err != nil {
		return err
	}
	c.warnIfUnused()
	var result verified
	err = from.with(ctx, a, c.Output, func(input io.Reader) error {
		return a.with(ctx, toRead, func(store *catalog.Catalog) (err error) {
			result.Verification, err = c.verify(ctx, store, from, input)
			return err
		})
	})
	if err != nil {
		return a.reportProblem(err)
	}
	if c.Strict {
		err = result.Check()
	}
	if result.failure = failureOf(err); c.writesFile() {
		result.Differences = nil
	}
	describe := func(p page) { p.verified(result.Verification) }
	return cmp.Or(err, summarize(a, c.writesFile() && isStdout(c.Output), result.Warnings, result, describe))
}

// writesFile is false if the differences are listed in the result instead.
func (c *verifyCommand) writesFile() bool { return c.Output != "" || c.Format != "" }

func (c *verifyCommand) verify(
	ctx context.Context, store *catalog.Catalog, from origin, input io.Reader,
) (v cleanse.Verification, err error) {
	request := cleanse.Request{
		KnowledgeBase: c.KB, Version: c.version(), Draft: c.Draft,
		Suggest: c.Suggest, AutoCorrect: c.AutoCorrect, MinScore: float64(c.MinScore),
		InputName: from.name(), Query: from.query, Input: c.input(),
		Format: c.Format, OutputName: c.Output, NoBOM: c.NoBOM,
	}
	if request.Map, err = mappings(ctx, store, c.KB, c.Map); err != nil {
		return v, err
	}
	if v, err = cleanse.Verify(ctx, store, request, input); err != nil || !c.writesFile() {
		return v, err
	}
	return v, writeOutput(ctx, c.Output, func(w io.Writer) error { return v.WriteDifferences(w, request) })
}

func (p page) verified(v cleanse.Verification) {
	if len(v.Differences) > 0 {
		p.table(func(t page) {
			t.line("ROWS\tCOLUMN\tVALUE\tIN THE FILE\tNOW\tREASON")
			for _, d := range v.Differences {
				t.line("%d\t%s\t%q\t%s %q\t%s %q\t%s",
					d.Count, d.Column, d.Value, d.EarlierStatus, d.EarlierOutput, d.Status, d.Output, d.Reason)
			}
		})
	}
	p.line("Rows verified against %s of %s: %d", describeKnowledge(v.Version, v.Draft), v.KnowledgeBase, v.Rows)
	p.line("  %d the same, %d different", v.Same, v.Different)
}
