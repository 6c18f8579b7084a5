package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

type cleanseCommand struct {
	File string `arg:"" help:"A path, - for standard input, or s3://bucket/key."`
	kbFlag
	Map       []string  `required:"" sep:"none" placeholder:"COLUMN=DOMAIN" help:"Check this column against that domain; may be repeated. Write \\= for a = in the domain's name."`
	At        *int      `placeholder:"N" help:"Use version N instead of the published one."`
	Suggest   bool      `help:"Suggest the closest known value for an unknown one."`
	NewValues string    `placeholder:"PATH" help:"Write the unknown values here, to edit and import. With several domains each gets its name before the extension."`
	Format    kb.Format `placeholder:"F" help:"Of the output: csv, jsonl, xlsx or parquet (default: by the extension of -o, else csv)."`
	Output    string    `short:"o" placeholder:"PATH" help:"Write here instead of to standard output."`
	bomFlag

	InputFormat kb.Format    `group:"Reading" placeholder:"F" help:"csv, tsv, xlsx, parquet, jsonl or json (default: by the extension)."`
	Reading     readingFlags `group:"Reading" embed:""`
}

func (c *cleanseCommand) Run(ctx context.Context, a *app) error {
	if err := cmp.Or(c.checkFlags(), a.protect(c.Output, c.File)); err != nil {
		return err
	}
	input, err := openInput(ctx, c.File)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	var result cleanse.Result
	err = a.with(ctx, toRead, func(store *catalog.Catalog) error {
		request, err := c.request(ctx, a, store)
		if err != nil {
			return err
		}
		return writeOutput(ctx, c.Output, func(w io.Writer) (err error) {
			result, err = cleanse.Run(ctx, store, request, input, w)
			return err
		})
	})
	if err := cmp.Or(err, input.Close()); err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		warn(warning)
	}
	summary := os.Stdout
	if isStdout(c.Output) {
		summary = os.Stderr
	}
	return reportTo(summary, a, result, func(p page) {
		n := result.Counts
		p.line("Rows cleaned against version %d of %s: %d", result.Version, result.KnowledgeBase, result.Rows)
		p.line("  %d Correct, %d Corrected, %d New, %d Suggested, %d Invalid", n.Correct, n.Corrected, n.New, n.Suggested, n.Invalid)
	})
}

func (c *cleanseCommand) checkFlags() error {
	if c.At != nil && *c.At < 1 {
		return usageError("--at takes a version, from 1")
	}
	for _, pair := range c.Map {
		if len(readings(pair)) == 0 {
			return usageError(fmt.Sprintf("--map takes COLUMN=DOMAIN, not %q", pair))
		}
	}
	if _, err := os.Stat(filepath.Dir(c.NewValues)); err != nil || c.NewValues == "-" {
		return usageError("--new-values takes a path in a folder that exists")
	}
	return nil
}

func (c *cleanseCommand) request(ctx context.Context, a *app, store *catalog.Catalog) (request cleanse.Request, err error) {
	request = cleanse.Request{
		KnowledgeBase: c.KB,
		Version:       int(revision(c.At, catalog.Published)),
		Suggest:       c.Suggest,
		InputName:     c.File,
		Input:         c.Reading.settings(c.InputFormat),
		Format:        c.Format,
		OutputName:    c.Output,
		NoBOM:         c.NoBOM,
	}
	if request.Map, err = mappings(ctx, store, c.KB, c.Map); err != nil || c.NewValues == "" {
		return request, err
	}
	for _, mapping := range request.Map {
		path := c.newValuesPath(request.Map, mapping.Domain)
		if sameFile(c.Output, path) {
			return request, usageError(fmt.Sprintf("%s would be overwritten: write to another path", path))
		}
		if err := a.protect(path, c.File); err != nil {
			return request, err
		}
	}
	request.NewValues = func(domain string, write func(io.Writer, string) error) error {
		path := c.newValuesPath(request.Map, domain)
		if path != c.NewValues {
			page{os.Stderr}.line("The new values of %s go to %s", domain, path)
		}
		return writeOutput(ctx, path, func(w io.Writer) error { return write(w, path) })
	}
	return request, nil
}

// newValuesPath gives each of several domains a file, since an import takes one.
// It spells the domain as --map first does, so the path is known before the run.
func (c *cleanseCommand) newValuesPath(mappings []cleanse.Mapping, domain string) string {
	same := func(m cleanse.Mapping) bool { return kb.SameName(m.Domain, domain) }
	if !slices.ContainsFunc(mappings, func(m cleanse.Mapping) bool { return !same(m) }) {
		return c.NewValues
	}
	extension := filepath.Ext(c.NewValues)
	return strings.TrimSuffix(c.NewValues, extension) + "." + mappings[slices.IndexFunc(mappings, same)].Domain + extension
}
