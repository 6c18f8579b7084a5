package importer

import (
	"context"
	"io"
	"iter"
	"slices"
	"strconv"

	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

// Rejection is a row as it came, and why it was rejected.
type Rejection struct {
	Line    int             `json:"line,omitempty"`
	Cells   []string        `json:"cells"`
	Culprit int             `json:"culprit"` // the column at fault, or -1
	Why     problem.Message `json:"why"`
}

// message is the row's ExceptionMessage.
func (r Rejection) message() string { return "line " + strconv.Itoa(r.Line) + ": " + r.Why.String() }

// rejections replays the rejected rows in file order. The cells of each are valid until the next.
func (f *file) rejections() iter.Seq2[Rejection, error] {
	return func(yield func(Rejection, error) bool) {
		replay, err := f.spool.Replay()
		if err != nil {
			yield(Rejection{}, err)
			return
		}
		var row table.Row
		for i, left := 0, f.plan.Rows.Rejected; left > 0; i++ {
			note, err := replay.Read(&row)
			if err != nil {
				yield(Rejection{}, err)
				return
			}
			if f.plan.Verdict(i) != plan.Rejected {
				continue
			}
			left--
			if !yield(f.rejectionOf(i, &row, flawOfNote(note)), nil) {
				return
			}
		}
	}
}

func (f *file) rejectionOf(number int, row *table.Row, flaw rowFlaw) Rejection {
	if !flaw.exists() {
		why, value := f.plan.Explain(number)
		flaw = flawIn(f.columns.holding(row.Cells, value), problem.Plain(why))
	}
	if word := f.columns.placeholderIn(row.Cells); word != "" && !slices.Contains(row.Kinds, table.Broken) {
		flaw.message = flaw.message.Then("; if %s means an empty cell, %s", word, problem.SetNullText)
	}
	return Rejection{Line: row.Line, Cells: row.Cells, Culprit: flaw.column, Why: flaw.message}
}

func (f *file) firstRejection() (Rejection, error) {
	for r, err := range f.rejections() {
		return r, err
	}
	return Rejection{}, nil
}

// storeRejects returns where they are, or "" if no file is called for.
func (j job) storeRejects(ctx context.Context, result kb.Result, f *file) (string, error) {
	ignored := j.Settings.OnError == kb.Ignore && !j.failsOnRejects()
	if j.Rejects == nil || result.Rows.Rejected == 0 || ignored {
		return "", nil
	}
	described := RejectsFile{
		KnowledgeBase: result.KnowledgeBase,
		Domain:        result.Domain,
		Name:          rejects.Name(j.Source.fileName, j.ID, f.layout),
	}
	return j.Rejects(ctx, described, func(w io.Writer) error { return j.writeRejects(w, f) })
}

func (j job) writeRejects(w io.Writer, f *file) error {
	width := 0
	for i, rowWidth := range f.widths {
		if f.plan.Verdict(i) == plan.Rejected {
			width = max(width, int(rowWidth))
		}
	}
	header := f.header
	if kb.On(j.Settings.Wide) && kb.On(j.Settings.NoHeader) {
		header = table.Numbers(width)
	}
	layout := f.layout
	// With an encoding set, only their BOM lets the rejects be read back as UTF-8.
	layout.NoBOM = j.RejectsWithoutBOM && j.Settings.Encoding == ""
	out, err := rejects.NewWriter(w, layout, header, width)
	if err != nil {
		return err
	}
	for r, err := range f.rejections() {
		if err != nil {
			return err
		}
		if err := out.Reject(r.Cells, r.message()); err != nil {
			return err
		}
	}
	return out.Close()
}
