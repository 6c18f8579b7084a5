package importer

import (
	"context"
	"io"
	"iter"
	"slices"
	"strconv"

	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

// rejection is a row as it came, and its ExceptionMessage. It is valid until the next.
type rejection struct {
	cells   []string
	message string
}

// rejections replays the rejected rows in file order.
func (f *file) rejections() iter.Seq2[rejection, error] {
	return func(yield func(rejection, error) bool) {
		replay, err := f.spool.Replay()
		if err != nil {
			yield(rejection{}, err)
			return
		}
		var row table.Row
		for i, left := 0, f.plan.Rows.Rejected; left > 0; i++ {
			reason, err := replay.Read(&row)
			if err != nil {
				yield(rejection{}, err)
				return
			}
			if f.plan.Verdict(i) != plan.Rejected {
				continue
			}
			left--
			message := "line " + strconv.Itoa(row.Line) + ": " + reason + f.plan.Explain(i)
			if word := f.columns.placeholderIn(row.Cells); word != "" && !slices.Contains(row.Kinds, table.Broken) {
				message += "; if " + word + " means an empty cell, set null_text"
			}
			if !yield(rejection{cells: row.Cells, message: message}, nil) {
				return
			}
		}
	}
}

func (f *file) firstRejection() (string, error) {
	for r, err := range f.rejections() {
		return r.message, err
	}
	return "", nil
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
		if err := out.Reject(r.cells, r.message); err != nil {
			return err
		}
	}
	return out.Close()
}
