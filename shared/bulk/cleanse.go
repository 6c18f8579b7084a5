package bulk

import (
	"context"
	"io"

	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

// outcome is how a piece ended.
type outcome struct {
	failure
	Records   pipeline.Counts            `json:"records"`
	Columns   []pipeline.Column          `json:"mapped"` // in the order of their names in the map
	NewValues map[string][]tally.Counted `json:"newValues"`
	IsCut     bool                       `json:"isCut,omitempty"` // some rare new values are left out
	Warnings  []string                   `json:"warnings,omitempty"`
	Knowledge []string                   `json:"knowledge,omitempty"` // warnings about the version
}

// The bounds on new values. Beyond them the rarer ones are forgotten.
const (
	mostNewValues = 1_000_000  // in the memory of a worker, or of the report
	mostRead      = 25_000_000 // by the report, from all pieces
	leastKept     = 1000       // of one domain in one piece
)

// Cleanse does one piece, and returns how many rows it had. A bad file is noted for the report, and is no error.
func (r *Runner) Cleanse(ctx context.Context, run string, number int) (rows int, err error) {
	if err := r.enterPieces(ctx, run); err != nil {
		return 0, err
	}
	if number < 0 || number >= len(r.pieces) {
		return 0, problem.New(kb.BadSettings, problem.BadRequest, "the run has no piece %d", number)
	}
	job, err := r.plan.job(ctx, r.version, r.Storage)
	if err != nil {
		return 0, err
	}
	r.version = job.Version
	o, err := r.cleanse(ctx, job, r.pieces[number])
	if o.failure, err = failureOf(err); err != nil {
		return 0, err
	}
	return o.Records.Sum(), save(ctx, r.Storage, keyOf(run, outcomeRecord(number)), o)
}

// AbandonPiece records why Cleanse failed, unless Cleanse has already recorded an outcome.
func (r *Runner) AbandonPiece(ctx context.Context, run string, number int, cause string) error {
	return r.abandon(ctx, keyOf(run, outcomeRecord(number)), cause)
}

func (r *Runner) cleanse(ctx context.Context, job pipeline.Job, c piece) (o outcome, err error) {
	err = r.withRows(ctx, c, func(rows *table.Table) error {
		return r.Storage.Put(ctx, r.plan.outputOf(c), func(w io.Writer) error {
			done, err := job.Run(ctx, rows, formats.Copy(w, r.plan.layout(), rows))
			if err == nil {
				o = r.outcomeOf(job, done)
				o.Warnings = problem.Strings(rows.Warnings())
			}
			return err
		})
	})
	return o, err
}

func (r *Runner) withRows(ctx context.Context, c piece, work func(*table.Table) error) (err error) {
	object := r.plan.Files[c.File]
	file, options := r.ranged(ctx, object), r.plan.reading(object)
	var rows *table.Table
	switch {
	case object.Size == 0:
		return table.ErrEmpty
	case c.Number > 0:
		rows, err = formats.OpenPart(ctx, file, options, c.Part)
	default:
		var content io.ReadCloser
		if content, err = file.Range(0, object.Size); err != nil {
			return err
		}
		defer func() { _ = content.Close() }() // only read from
		rows, err = formats.Open(ctx, content, options)
	}
	if err != nil {
		return err
	}
	defer rows.Close()
	return work(rows)
}

func (r *Runner) outcomeOf(job pipeline.Job, done pipeline.Outcome) outcome {
	o := outcome{
		Records:   done.Records,
		Columns:   done.Columns,
		NewValues: map[string][]tally.Counted{},
		IsCut:     done.IsPruned,
		Knowledge: problem.Strings(job.Warnings(false)),
	}
	most := max(mostRead/len(r.pieces)/len(done.Unknown), leastKept)
	for _, unknown := range done.Unknown {
		o.IsCut = o.IsCut || unknown.Len() > most
		o.NewValues[unknown.Domain] = unknown.Spellings(most)
	}
	return o
}
