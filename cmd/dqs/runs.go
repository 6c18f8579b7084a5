package main

import (
	"context"
	"io"
	"maps"
	"slices"
	"strconv"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

type runsCommand struct {
	kbFlag
	Name  string `placeholder:"NAME" help:"Only the runs of this name."`
	Limit int    `default:"20" placeholder:"N" help:"How many runs to list, the newest first (default 20)."`
	After string `placeholder:"CURSOR" help:"Continue after an earlier page: give that page's next."`
}

func (c *runsCommand) Run(ctx context.Context, a *app) error {
	if c.Limit < 1 {
		return usageError("--limit takes a number from 1")
	}
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		found, err := cleanse.Runs(ctx, store, cleanse.RunFilter{
			KnowledgeBase: c.KB, Name: c.Name, After: c.After, Limit: c.Limit,
		})
		if err != nil {
			return err
		}
		return report(a, found, func(p page) {
			if p.runs(found.Runs); found.Next != "" {
				p.line("There are earlier ones: add --after=%s", found.Next)
			}
		})
	})
}

func (p page) runs(runs []cleanse.RecordedRun) {
	if len(runs) == 0 {
		p.line("No such run is recorded. dqs cleanse --run NAME records one.")
		return
	}
	p.table(func(t page) {
		t.line("RUN\tAT\tVERSION\tROWS\tGATE\tCOLUMN\tCORRECT\tCORRECTED\tNEW\tSUGGESTED\tINVALID\tBLANK")
		for _, r := range runs {
			version, gate := strconv.Itoa(r.Version), "passed"
			if r.Draft {
				version = "draft"
			}
			if !r.Passed {
				gate = "failed"
			}
			for _, name := range slices.Sorted(maps.Keys(r.Columns)) {
				n := r.Columns[name]
				t.line("%s\t%s\t%s\t%d\t%s\t%s\t%d\t%d\t%d\t%d\t%d\t%d", r.Name, when(r.At), version, r.Rows, gate,
					name, n.Correct, n.Corrected, n.New, n.Suggested, n.Invalid, n.Blank)
			}
		}
	})
}

type queueCommand struct {
	kbFlag
	Domain string    `required:"" help:"The domain."`
	Format kb.Format `placeholder:"F" help:"csv, jsonl, xlsx or parquet (default: by the extension of -o, else csv)."`
	bomFlag
	Output string `short:"o" placeholder:"PATH" help:"Write here instead of to standard output."`
}

func (c *queueCommand) Run(ctx context.Context, a *app) error {
	request := cleanse.QueueRequest{
		KnowledgeBase: c.KB, Domain: c.Domain, Format: c.Format, OutputName: c.Output, NoBOM: c.NoBOM,
	}
	if a.JSON && c.Format == "" && isStdout(c.Output) {
		request.Format = kb.JSONL
	}
	if err := a.protect(c.Output); err != nil {
		return err
	}
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		var written struct {
			Values int `json:"values"`
		}
		err := writeOutput(ctx, c.Output, func(w io.Writer) (err error) {
			written.Values, err = cleanse.WriteQueue(ctx, store, request, w)
			return err
		})
		if err != nil || isStdout(c.Output) {
			return err
		}
		return report(a, written, func(p page) {
			p.line("Values written to %s: %d. Review them before you import them.", c.Output, written.Values)
		})
	})
}
