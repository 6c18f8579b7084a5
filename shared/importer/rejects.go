package importer

import (
	"context"
	"io"
	"iter"
	"slices"

	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

// rejections replays the rejected rows in file order. The cells of each are valid until the next.
func (f *file) rejections() iter.Seq2[rejects.Row, error] { return f.replayRejected(nil) }

// rejectionsToWrite is a quicker form of rejections.
// Its rows have no Culprit, and a row's message, like its cells, is valid only until the next row.
func (f *file) rejectionsToWrite() iter.Seq2[rejects.Row, error] {
	const usualParts = 16
	return f.replayRejected(make(problem.Message, 0, usualParts))
}

// replayRejected reuses room as the buffer for each message, unless room is nil.
func (f *file) replayRejected(room problem.Message) iter.Seq2[rejects.Row, error] {
	return func(yield func(rejects.Row, error) bool) {
		replay, err := f.spool.Replay()
		if err != nil {
			yield(rejects.Row{}, err)
			return
		}
		var row table.Row
		for i, left := 0, f.plan.Rows.Rejected; left > 0; i++ {
			note, err := replay.Read(&row)
			if err != nil {
				yield(rejects.Row{}, err)
				return
			}
			if f.plan.Verdict(i) != plan.Rejected {
				continue
			}
			left--
			if !yield(f.rejectionOf(i, &row, note, room), nil) {
				return
			}
		}
	}
}

func (f *file) rejectionOf(number int, row *table.Row, note string, room problem.Message) rejects.Row {
	flaw := flawOfNote(note, room)
	if !flaw.exists() {
		why, value := f.plan.Explain(number)
		if flaw = flawIn(unmapped, append(room[:0], problem.Part{Text: why})); room == nil {
			flaw.column = f.columns.holding(row.Cells, value)
		}
	}
	if word := f.columns.placeholderIn(row.Cells); word != "" && !slices.Contains(row.Kinds, table.Broken) {
		flaw.message = flaw.message.Then("; if %s means an empty cell, %s", word, problem.SetNullText)
	}
	return rejects.Row{Line: row.Line, Cells: row.Cells, Kinds: row.Kinds, Culprit: flaw.column, Why: flaw.message}
}

func (f *file) firstRejection() (rejects.Row, error) {
	for r, err := range f.rejections() {
		return r, err
	}
	return rejects.Row{}, nil
}

// storeRejects stores the rejected rows and returns their location, or "" if no file is needed.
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

// rejectsHeader returns a header as wide as the widest rejected row. Columns beyond the file's own header have no name.
func (j job) rejectsHeader(f *file) []string {
	width := 0
	for i, rowWidth := range f.widths {
		if f.plan.Verdict(i) == plan.Rejected {
			width = max(width, int(rowWidth))
		}
	}
	if kb.On(j.Settings.Wide) && kb.On(j.Settings.NoHeader) {
		return table.Numbers(width)
	}
	return slices.Concat(f.header, make([]string, max(0, width-len(f.header))))
}

// handOverRejects passes the rejected rows to a use case that has asked for them as data.
func (j job) handOverRejects(f *file) error {
	if j.options.Rejected == nil || f.plan.Rows.Rejected == 0 {
		return nil
	}
	return j.options.Rejected(rejects.Form{Header: j.rejectsHeader(f), Layout: f.layout}, f.rejections())
}

func (j job) writeRejects(w io.Writer, f *file) error {
	layout := f.layout
	// With an encoding set, only their BOM lets the rejects be read back as UTF-8.
	layout.NoBOM = j.RejectsWithoutBOM && j.Settings.Encoding == ""
	out, err := rejects.NewWriter(w, layout, j.rejectsHeader(f))
	if err != nil {
		return err
	}
	for r, err := range f.rejectionsToWrite() {
		if err != nil {
			return err
		}
		if err := out.Reject(r.Cells, r.Message()); err != nil {
			return err
		}
	}
	return out.Close()
}
