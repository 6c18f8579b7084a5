package cleanse

import (
	"context"
	"io"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/results"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Difference is a value to which cleansing now gives another output or status than the file has.
type Difference = results.Difference

// Verification says how far a file's cleansing results agree with those of today.
type Verification struct {
	KnowledgeBase string `json:"knowledgeBase"`
	Version       int    `json:"version"`
	Draft         bool   `json:"draft,omitempty"` // on top of Version

	// These count rows. A row is different if any of its mapped columns is.
	Rows      int `json:"rows"`
	Same      int `json:"same"`
	Different int `json:"different"`

	Differences []Difference `json:"differences,omitzero"` // the most frequent first
	Warnings    []string     `json:"warnings,omitempty"`
}

// Verify cleanses the source values in a file of cleansing results again, and compares the outputs and the statuses.
// The Column of each Mapping is the prefix of the result columns' names. Verify records nothing, and writes no rows.
func Verify(ctx context.Context, c *catalog.Catalog, request Request, input io.Reader) (Verification, error) {
	if err := request.check(); err != nil {
		return Verification{}, err
	}
	version, err := request.load(ctx, c)
	if err != nil {
		return Verification{}, err
	}
	job := request.job(version)
	if err := job.Check(); err != nil {
		return Verification{}, err
	}
	rows, err := request.openAs(ctx, input,
		results.LookingFor(table.Copy(request.InputName, request.Input, job.Columns), job.Columns...))
	if err != nil {
		return Verification{}, problem.In(request.InputName, err)
	}
	defer rows.Close()
	found, err := results.Compare(ctx, job, rows)
	return Verification{
		KnowledgeBase: version.KnowledgeBase, Version: version.Version, Draft: request.Draft,
		Rows: found.Rows, Same: found.Rows - found.Different, Different: found.Different,
		Differences: found.Differences,
		Warnings:    request.warn(append(job.Warnings(request.Draft), found.Warnings...)),
	}, problem.In(request.InputName, err)
}

// Check returns a Problem if any row is different, or if there was none to compare.
func (v Verification) Check() error {
	if v.Rows == 0 {
		return problem.New(kb.BadFile, problem.EmptyFile, "there are no rows, so nothing is verified")
	}
	if v.Different == 0 {
		return nil
	}
	return problem.New(kb.Quality, problem.ResultsDiffer, "%s another output or status than the file has",
		text.Count(v.Different, "row gets", "rows get"))
}

// WriteDifferences writes the differences in the request's output format.
func (v Verification) WriteDifferences(w io.Writer, request Request) error {
	const countAt = 2
	layout := request.layout(request.Format, request.OutputName)
	kinds := make([]table.Kind, len(results.DifferenceHeader))
	layout.Types = slices.Repeat([]table.ColumnType{table.AnyText}, len(kinds))
	layout.Types[countAt], kinds[countAt] = table.Int32, table.Number
	out, err := formats.NewWriter(w, layout, results.DifferenceHeader)
	if err != nil {
		return err
	}
	for _, d := range v.Differences {
		if err := out.Write(&table.Row{Cells: d.Cells(), Kinds: kinds}); err != nil {
			return err
		}
	}
	return out.Close()
}
