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
	Map       []string  `required:"" sep:"none" placeholder:"COLUMN=DOMAIN" help:"Check this column against that domain; may be repeated."`
	At        *int      `placeholder:"N" help:"Use version N instead of the published one."`
	Suggest   bool      `help:"Suggest the closest known value for an unknown one."`
	NewValues string    `placeholder:"PATH" help:"Write the unknown values here, to edit and import. With several domains each gets its name before the extension."`
	Format    kb.Format `placeholder:"F" help:"Of the output: csv or jsonl (default: by the extension of -o, else csv)."`
	Output    string    `short:"o" placeholder:"PATH" help:"Write here instead of to standard output."`

	InputFormat kb.Format    `group:"Reading" placeholder:"F" help:"csv, tsv, xlsx, jsonl or json (default: by the extension)."`
	Reading     readingFlags `group:"Reading" embed:""`
}

func (c *cleanseCommand) Run(ctx context.Context, a *app) error {
	request, err := c.request(a)
	if err := cmp.Or(err, a.protect(c.Output, c.File)); err != nil {
		return err
	}
	input, err := openInput(ctx, c.File)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	var result cleanse.Result
	err = a.with(ctx, toRead, func(store *catalog.Catalog) error {
		return writeOutput(c.Output, func(w io.Writer) (err error) {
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

func (c *cleanseCommand) request(a *app) (cleanse.Request, error) {
	request := cleanse.Request{
		KnowledgeBase: c.KB, Suggest: c.Suggest, InputName: c.File, Input: c.Reading.settings(c.InputFormat), Format: c.Format, OutputName: c.Output,
	}
	if c.At != nil {
		if request.Version = *c.At; *c.At < 1 {
			return request, usageError("--at takes a version, from 1")
		}
	}
	for _, pair := range c.Map {
		at := strings.LastIndex(pair, "=")
		if at < 1 || at == len(pair)-1 {
			return request, usageError(fmt.Sprintf("--map takes COLUMN=DOMAIN, not %q", pair))
		}
		request.Map = append(request.Map, cleanse.Mapping{Column: pair[:at], Domain: pair[at+1:]})
	}
	if c.NewValues == "" {
		return request, nil
	}
	if _, err := os.Stat(filepath.Dir(c.NewValues)); err != nil || isStdout(c.NewValues) {
		return request, usageError("--new-values takes a path in a folder that exists")
	}
	for _, mapping := range request.Map {
		if err := a.protect(c.newValuesPath(request.Map, mapping.Domain), c.File, c.Output); err != nil {
			return request, err
		}
	}
	request.NewValues = func(domain string, write func(io.Writer, string) error) error {
		path := c.newValuesPath(request.Map, domain)
		if path != c.NewValues {
			fmt.Fprintf(os.Stderr, "The new values of %s go to %s\n", domain, path)
		}
		return writeOutput(path, func(w io.Writer) error { return write(w, path) })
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
