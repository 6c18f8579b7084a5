package bulk

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

// failure is why a file or a piece has no output.
type failure struct {
	Error  string  `json:"error,omitempty"`
	Code   kb.Code `json:"errorCode,omitempty"` // empty for a fault
	Reason string  `json:"errorReason,omitempty"`
}

// failureOf turns a Problem into a failure. It returns any other error as it is, since a fault is worth a retry.
func failureOf(err error) (failure, error) {
	if problem := kb.AsProblem(err); problem != nil {
		return failure{Error: problem.Message, Code: problem.Code, Reason: kb.ReasonOf(err)}, nil
	}
	return failure{}, err
}

var (
	unheardOf = failure{Error: "its worker stopped without a word: see the execution's map run"}
	outdated  = failure{Error: "the stack was upgraded during the run: cleanse the file again"}
)

type split struct {
	formats.Splitting
	failure
}

// piece is one worker's task.
type piece struct {
	File   int        `json:"file"`
	Number int        `json:"number,omitempty"` // among the file's parts, from 1; 0 for the whole file
	Part   table.Part `json:"part,omitzero"`
}

// Split finds where a large file can be divided. A bad file is noted for the report, and is no error.
func (r *Runner) Split(ctx context.Context, run string, file int) error {
	if err := r.enter(ctx, run); err != nil {
		return err
	}
	if file < 0 || file >= len(r.plan.Files) {
		return problem.New(kb.BadSettings, problem.BadRequest, "the run has no file %d", file)
	}
	o := r.plan.Files[file]
	var s split
	var err error
	s.Splitting, err = formats.Split(ctx, r.ranged(ctx, o), r.plan.reading(o), r.plan.columns(), r.plan.PartBytes)
	if s.failure, err = failureOf(err); err != nil {
		return err
	}
	if o.Size <= r.plan.PartBytes {
		s.Unsplit = "" // nobody would have expected it to be
	}
	return save(ctx, r.Storage, keyOf(run, splitRecord(file)), s)
}

// AbandonSplit records why Split failed, unless Split has already recorded an outcome.
func (r *Runner) AbandonSplit(ctx context.Context, run string, file int, cause string) error {
	return r.abandon(ctx, keyOf(run, splitRecord(file)), cause)
}

func (r *Runner) abandon(ctx context.Context, key, cause string) error {
	if earlier, _, err := r.Storage.Get(ctx, key); earlier != nil || err != nil {
		return err
	}
	return save(ctx, r.Storage, key, failure{Error: cmp.Or(cause, unheardOf.Error)})
}

// atOnce is how many records are read at a time.
const atOnce = 32

// splits returns the split of each file. A file that is not large has the zero value.
func (r *Runner) splits(ctx context.Context) ([]split, error) {
	all := make([]split, len(r.plan.Files))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, o := range r.plan.Files {
		if !r.plan.isLarge(o) {
			continue
		}
		group.Go(func() (err error) {
			var found bool
			if all[i], found, err = load[split](ctx, r.Storage, keyOf(r.plan.Run, splitRecord(i))); !found {
				all[i].failure = unheardOf
			}
			return err
		})
	}
	return all, group.Wait()
}

// Gather returns the numbers of the pieces to Cleanse.
func (r *Runner) Gather(ctx context.Context, run string) (numbers []int, err error) {
	if err := r.enter(ctx, run); err != nil {
		return nil, err
	}
	splits, err := r.splits(ctx)
	if err != nil {
		return nil, err
	}
	pieces := []piece{}
	for file, s := range splits {
		for i, part := range s.Parts {
			pieces = append(pieces, piece{File: file, Number: i + 1, Part: part})
		}
		if len(s.Parts) == 0 && s.Error == "" {
			pieces = append(pieces, piece{File: file})
		}
	}
	if len(pieces) > MostPieces {
		return nil, errTooMany
	}
	numbers = make([]int, len(pieces))
	for i := range numbers {
		numbers[i] = i
	}
	r.pieces = nil
	return numbers, save(ctx, r.Storage, keyOf(run, piecesRecord), pieces)
}

func (r *Runner) enterPieces(ctx context.Context, run string) (err error) {
	if err = r.enter(ctx, run); err == nil && r.pieces == nil {
		r.pieces, err = need[[]piece](ctx, r.Storage, keyOf(run, piecesRecord))
	}
	return err
}
