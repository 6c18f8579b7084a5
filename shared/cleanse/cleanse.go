// Package cleanse checks a file's columns against one version of a knowledge base, and discovers values in a column.
// Rows are streamed, so memory use depends on the size of the domains, not of the file.
package cleanse

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/gate"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
)

// Counts has one number for each status.
type Counts struct {
	Correct   int `json:"correct"`
	Corrected int `json:"corrected"`
	New       int `json:"new"`
	Suggested int `json:"suggested"`
	Invalid   int `json:"invalid"`
}

// Result summarizes a run.
type Result struct {
	KnowledgeBase string            `json:"knowledgeBase"`
	Version       int               `json:"version"`
	Draft         bool              `json:"draft,omitempty"` // on top of Version
	Rows          int               `json:"rows"`
	Counts        Counts            `json:"counts"` // of rows, by Record Status
	Columns       map[string]Counts `json:"columns"`
	Warnings      []string          `json:"warnings,omitempty"`

	// These are set only for a run that is recorded or has conditions.
	Passed   *bool          `json:"passed,omitempty"`
	Failures []Failure      `json:"failures,omitempty"`
	Blanks   map[string]int `json:"blanks,omitempty"` // by column
	Run      string         `json:"run,omitempty"`    // the name under which it is recorded
	// Repeated says that an earlier call with the same request id is recorded, and this one is not.
	Repeated bool `json:"repeated,omitempty"`
}

// Failure is a condition of FailIf that holds.
type Failure struct {
	Condition string `json:"condition"`
	Count     int    `json:"count"`  // of the rows that it counts
	Figure    string `json:"figure"` // that count, or its percentage
	Limit     string `json:"limit"`
}

// Run copies input to output with the verdicts added. A bad file or request is a kb.Problem.
// After any error the output must be dropped: it is incomplete, or has failed a condition.
func Run(ctx context.Context, c *catalog.Catalog, request Request, input io.Reader, output io.Writer) (Result, error) {
	return run(ctx, c, request, func(job pipeline.Job) (pipeline.Outcome, []problem.Message, error) {
		return request.copyRows(ctx, job, input, output)
	})
}

// copier copies the rows from their source to their destination, and returns any warnings.
type copier func(pipeline.Job) (pipeline.Outcome, []problem.Message, error)

func run(ctx context.Context, c *catalog.Catalog, request Request, copyRows copier) (Result, error) {
	conditions, err := gate.New(request.FailIf, request.columns())
	if err := cmp.Or(request.check(), err); err != nil {
		return Result{}, err
	}
	version, err := request.load(ctx, c)
	if err != nil {
		return Result{}, err
	}
	job := request.job(version)
	if err := job.Check(); err != nil {
		return Result{}, err
	}
	outcome, warnings, err := copyRows(job)
	if err != nil {
		return Result{}, problem.In(request.InputName, err)
	}
	report := runs.Report{
		Label: request.label(), Version: version, IsDraft: request.Draft, Suggests: job.Options.Suggest,
		Domains: job.Domains, Outcome: outcome, Failures: conditions.Failures(outcome.Records, outcome.Columns),
	}
	if err := handOverProposals(request, outcome); err != nil {
		return Result{}, err
	}
	result := resultOf(report, len(request.FailIf) > 0)
	if request.Run != "" {
		if result.Repeated, err = runs.Record(ctx, store.Behind(c), report, time.Now); err != nil {
			return Result{}, err
		}
		warnings = append(warnings, report.Warnings(result.Repeated)...)
	}
	result.Warnings = request.warn(
		slices.Concat(job.Warnings(request.Draft), conditions.Warnings(report.Suggests), warnings))
	if !report.Passed() {
		return result, gate.Problem(report.Failures, result.Rows)
	}
	return result, handOverNewValues(request, outcome)
}

func (r Request) copyRows(
	ctx context.Context, job pipeline.Job, input io.Reader, output io.Writer,
) (pipeline.Outcome, []problem.Message, error) {
	rows, err := r.open(ctx, input, job.Columns)
	if err != nil {
		return pipeline.Outcome{}, nil, err
	}
	defer rows.Close()
	outcome, err := job.Run(ctx, rows, r.sink(ctx, output, rows))
	return outcome, rows.Warnings(), err
}

func resultOf(report runs.Report, hasConditions bool) Result {
	result := Result{
		KnowledgeBase: report.Version.KnowledgeBase,
		Version:       report.Version.Version,
		Draft:         report.IsDraft,
		Rows:          report.Records.Sum(),
		Counts:        Counts(report.Records.Named()),
		Columns:       map[string]Counts{},
		Run:           text.Normalize(report.Name),
	}
	blanks := map[string]int{}
	for _, column := range report.Columns {
		result.Columns[column.Name], blanks[column.Name] = Counts(column.Cells.Named()), column.Blanks.Sum()
	}
	if hasConditions || report.Name != "" {
		result.Passed, result.Failures, result.Blanks = new(report.Passed()), failuresOf(report.Failures), blanks
	}
	return result
}

func failuresOf(found []gate.Failure) (failures []Failure) {
	for _, f := range found {
		failures = append(failures, Failure(f))
	}
	return failures
}

func handOverNewValues(request Request, outcome pipeline.Outcome) error {
	if request.NewValues == nil {
		return nil
	}
	for _, unknown := range outcome.Unknown {
		write := func(w io.Writer, name string) error {
			return valuelist.WriteProposals(w, request.layout("", name), unknown.Proposals())
		}
		if err := request.NewValues(unknown.Domain, write); err != nil {
			return err
		}
	}
	return nil
}

func handOverProposals(request Request, outcome pipeline.Outcome) error {
	take := extra.Of(&request).Proposals
	if take == nil {
		return nil
	}
	for _, unknown := range slices.Concat(outcome.Unknown, outcome.Unlisted) {
		if err := take(unknown.Domain, unknown.Proposals()); err != nil {
			return err
		}
	}
	return nil
}
