package main

import (
	"context"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/match"
	"dqs/shared/tables"
)

func (c *matchCommand) match(
	ctx context.Context, store *catalog.Catalog, request match.Request, files []match.File, to *destination,
) (match.Result, error) {
	rows, err := to.table(ctx, c.Into)
	if err != nil {
		return match.Result{}, err
	}
	survivors, err := to.table(ctx, c.SurvivorsInto)
	if err != nil {
		return match.Result{}, err
	}
	defer showWork("matching")()
	write := func(found *match.Matches) error { return c.write(ctx, found, to.outputs, rows, survivors) }
	// Writing before the commit leaves the set unchanged if an output fails.
	// But a stream must not show an id before the set has stored it.
	isStaged := request.Entities != nil &&
		(rows != nil || !isStream(c.Output)) && (c.Survivors == "" || !isStream(c.Survivors))
	if isStaged {
		request.Entities.BeforeCommit = write
	}
	found, err := match.Find(ctx, store, request, files...)
	if err != nil {
		return match.Result{}, err
	}
	defer found.Close()
	if isStaged {
		return found.Result, nil
	}
	return found.Result, write(found)
}

// write leaves the rows for last, since they may go to standard output, where they cannot be taken back.
func (c *matchCommand) write(
	ctx context.Context, found *match.Matches, files *outputs, rows, survivors *tables.Table,
) (err error) {
	if c.Pairs != "" {
		err = files.write(ctx, c.Pairs, func(w io.Writer) error {
			return found.WritePairs(ctx, match.Output{Writer: w, Name: c.Pairs})
		})
	}
	if err == nil && c.Survivors != "" {
		err = files.write(ctx, c.Survivors, func(w io.Writer) error {
			return found.WriteSurvivors(ctx, match.Output{Writer: w, Name: c.Survivors}, c.Survivor)
		})
	}
	if err == nil && survivors != nil {
		err = found.WriteSurvivors(ctx, match.Output{Table: survivors}, c.Survivor)
	}
	switch {
	case err != nil || !c.writesRows():
		return err
	case rows != nil:
		return found.WriteRows(ctx, match.Output{Table: rows})
	}
	return files.write(ctx, c.Output, func(w io.Writer) error {
		return found.WriteRows(ctx, match.Output{Writer: w, Format: c.Format, Name: c.Output})
	})
}

func (p page) matches(r match.Result) {
	p.line("Rows: %d. Clusters of two or more: %d, with %d rows. The largest has %d.",
		r.Rows, r.Clusters, r.Matched, r.Largest)
	if r.Doubtful > 0 {
		p.line("Clusters in which rows clearly disagree: %d.", r.Doubtful)
	}
	if len(r.Weights) == 0 {
		return
	}
	p.line("Any two rows start at %+.1f bits, and 0 is a score of 50. Each column adds:", r.Prior)
	p.line("  %7s %7s %7s %7s %8s %9s %12s %10s",
		"equal", "almost", "similar", "partly", "slightly", "different", "other number", "other date")
	for _, w := range r.Weights {
		p.line("  %+7.1f %+7.1f %+7.1f %+7.1f %+8.1f %+9.1f %+12.1f %+10.1f  %s",
			w.Equal, w.AlmostEqual, w.Similar, w.PartlyAlike, w.SlightlyAlike, w.Different,
			w.OtherNumber, w.OtherDate, w.Column)
	}
}
