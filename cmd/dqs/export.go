package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type exportCommand struct {
	kbFlag
	Domain string `required:"" help:"The domain."`
	revisionFlags
	Format kb.Format `placeholder:"F" help:"csv, jsonl, xlsx or parquet (default: by the extension of -o, else csv)."`
	Wide   bool      `help:"Data Quality Client's layout: a Correct value and its synonyms in each row."`
	Raw    bool      `help:"Put no ' in front of a CSV cell that would run as a formula."`
	bomFlag
	Output string `short:"o" placeholder:"PATH" help:"Write here instead of to standard output."`
}

var errUnpublished = errors.New("nothing is published yet, so nothing was exported: publish first, or use --draft")

func (c *exportCommand) Run(ctx context.Context, a *app) error {
	request := catalog.ExportRequest{
		KnowledgeBase: c.KB, Domain: c.Domain, Revision: c.revision(), Format: c.Format, Name: c.Output, Wide: c.Wide,
		Raw: c.Raw, NoBOM: c.NoBOM,
	}
	if a.JSON && c.Format == "" && isStdout(c.Output) {
		request.Format = kb.JSONL
	}
	if err := a.protect(c.Output); err != nil {
		return err
	}
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		var exported catalog.Exported
		err := writeOutput(ctx, c.Output, func(w io.Writer) (err error) {
			if exported, err = store.Export(ctx, w, request); err == nil && exported.Unpublished {
				return errUnpublished // which leaves an existing file alone
			}
			return err
		})
		if errors.Is(err, errUnpublished) {
			warn(err.Error())
		} else if err != nil {
			return err
		}
		if exported.LeftOut > 0 {
			warn(fmt.Sprintf(
				"the wide layout cannot carry Error values, or Invalid ones without a correction: %d left out",
				exported.LeftOut))
		}
		if isStdout(c.Output) {
			return nil
		}
		return report(a, exported, func(p page) {
			if !exported.Unpublished {
				p.line("Values written to %s: %d", c.Output, exported.Values)
			}
		})
	})
}
