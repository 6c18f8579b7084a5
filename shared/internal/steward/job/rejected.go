package job

import (
	"cmp"
	"context"
	"io"
	"iter"
	"slices"
	"strconv"

	"dqs/shared/importer"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

// Rejected are an import's rejected rows as data, in the order of its rejects file.
type Rejected struct {
	rejects.Form
	WhyHasLine bool // each row's message starts with its line in the original file
	Rows       List[rejects.Row]
}

// rejectedKey is beside the rejects files, so that it is kept as long as they are.
func rejectedKey(importID string) string {
	return rejectsFolder + ".console/" + segment(importID) + "/"
}

func (r run) storeRejects(ctx context.Context, file importer.RejectsFile, write func(io.Writer) error) (string, error) {
	key := rejectsFolder + segment(file.KnowledgeBase) + "/" + segment(file.Domain) + "/" + segment(file.Name)
	return r.Root() + key, r.Put(ctx, key, write)
}

func (r run) keepRejected(ctx context.Context, form rejects.Form, rows iter.Seq2[rejects.Row, error]) error {
	kept, err := r.listRejected(ctx, rejectedKey(r.ID), form, rows)
	if err != nil {
		return err
	}
	return save(ctx, r, rejectedKey(r.ID)+"index.json", kept)
}

func (r run) listRejected(
	ctx context.Context,
	folder string,
	form rejects.Form,
	rows iter.Seq2[rejects.Row, error],
) (Rejected, error) {
	list := newListWriter[rejects.Row](r.Files, folder+"rows")
	for row, err := range rows {
		if err != nil {
			return Rejected{}, err
		}
		cells := make([]string, len(form.Header))
		copy(cells, row.Cells)
		row.Cells, row.Kinds = cells, slices.Clone(row.Kinds)
		if err := list.add(ctx, row, sizeOf(cells)+len(row.Why.String())); err != nil {
			return Rejected{}, err
		}
	}
	kept, err := list.finish(ctx)
	return Rejected{Form: form, Rows: kept}, err
}

var errRejectsExpired = problem.New(kb.NotFound, problem.Expired,
	"the rejected rows are no longer kept: import the original file again to see them")

// RejectsFile returns a problem unless the import's rejects file is among the Files.
func (m Manager) RejectsFile(ctx context.Context, e steward.Entry) (File, error) {
	file, isOurs := m.RejectsAt(e.Rejects)
	if !isOurs {
		return file, problem.New(kb.NotFound, problem.NoSuchFile,
			"the console does not have this import's rejected rows")
	}
	if isKept, err := m.Has(ctx, file.Key); !isKept {
		return file, cmp.Or(err, errRejectsExpired)
	}
	return file, nil
}

// Rejected returns an import's rejected rows, or else the id of the job that is listing them.
func (m Manager) Rejected(
	ctx context.Context,
	order Order,
	e steward.Entry,
) (rejected Rejected, waitFor string, err error) {
	file, err := m.RejectsFile(ctx, e)
	if err != nil {
		return rejected, "", err
	}
	rejected, found, err := load[Rejected](ctx, m, rejectedKey(e.ImportID)+"index.json")
	if found || err != nil {
		return rejected, "", err
	}
	// The entry's number tells two runs of one import apart.
	id, err := m.startAfter(ctx, "rejects of "+strconv.Itoa(e.Number)+e.ImportID, order, newListRejects(e, file))
	if err != nil {
		return rejected, "", err
	}
	j, err := m.Job(ctx, id)
	if listing, isIt := j.Task.Work.(*ListRejects); isIt && j.State == Done {
		return listing.Result, "", nil
	}
	return rejected, id, err
}
