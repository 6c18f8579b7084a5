package main

import (
	"context"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
)

type discoverCommand struct {
	File   string `arg:"" optional:"" help:"A path, - for standard input, or s3://bucket/key."`
	Column string `required:"" placeholder:"COL" help:"The column whose spellings are grouped."`
	KB     string `name:"kb" and:"known" help:"The knowledge base of --domain. Without it no store is needed."`
	Domain string `and:"known" help:"Compare with this domain, and make its known values the leading values of their groups."`
	revisionFlags
	MinScore score `placeholder:"S" help:"How alike spellings must be to share a group, up to 1 (default 0.7)."`
	Loose    bool  `help:"Also group values that only resemble each other, such as names with a word more or less. Without it, only other spellings are grouped."`
	copyFlags
	queryFlags
}

func (c *discoverCommand) Run(ctx context.Context, a *app) error {
	from, err := c.origin(c.File, false)
	if err != nil {
		return err
	}
	request := cleanse.Request{
		KnowledgeBase: c.KB,
		Version:       c.version(),
		Draft:         c.Draft,
		Map:           []cleanse.Mapping{{Column: c.Column, Domain: c.Domain}},
		MinScore:      float64(c.MinScore),
		Loose:         c.Loose,
		InputName:     from.name(),
		Query:         from.query,
		Input:         c.input(),
		Format:        c.Format,
		OutputName:    c.Output,
		NoBOM:         c.NoBOM,
	}
	var found cleanse.Discovery
	err = from.with(ctx, a, c.Output, func(input io.Reader) error {
		return a.withIf(ctx, c.Domain != "", func(store *catalog.Catalog) error {
			defer showWork("grouping")()
			return writeOutput(ctx, c.Output, func(w io.Writer) (err error) {
				found, err = cleanse.Discover(ctx, store, request, input, w)
				return err
			})
		})
	})
	if err != nil {
		return err
	}
	return summarize(a, isStdout(c.Output), found.Warnings, found, func(p page) {
		p.line("Rows: %d. Distinct values: %d. Groups: %d. Review them before you import them.",
			found.Rows, found.Values, found.Groups)
	})
}
