package job

import (
	"context"
	"io"
	"slices"
	"strconv"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/table"
	"dqs/shared/kb"
	"dqs/shared/match"
)

// Matching is what a match takes beside its Map, whose columns may have no domain.
type Matching struct {
	Policy   string  `json:"policy,omitempty"`
	With     File    `json:"with,omitzero"`
	OneToOne bool    `json:"oneToOne,omitempty"`
	MinScore float64 `json:"minScore,omitempty"`

	// These are for a download, which is of the rows unless it is of the pairs or the survivors.
	Reviewed string         `json:"reviewed,omitempty"` // the Match's id
	Pairs    bool           `json:"pairs,omitempty"`
	Survivor match.Survivor `json:"survivor,omitempty"`
	TakenOut []int          `json:"takenOut,omitempty"`
}

// withMatches also returns the draft's id, if the matches depend on the draft.
func (r run) withMatches(ctx context.Context, work func(*match.Matches) error) (draftID string, err error) {
	request, err := r.matchRequest(ctx)
	if err != nil {
		return "", err
	}
	first := &late{open: func() (io.ReadCloser, error) { return r.open(ctx) }}
	second := &late{open: func() (io.ReadCloser, error) { return r.Open(ctx, r.job.Matching.With.Key) }}
	defer first.close()
	defer second.close()
	files := []match.File{{Name: r.job.File.Name, Content: first}}
	if with := r.job.Matching.With; with.Key != "" {
		// The sheet and the header's row were chosen for the first.
		files = append(files, match.File{Name: with.Name, Content: second, FindsHeader: true})
	}
	if request.Draft && request.NeedsStore() {
		status, err := r.store.Status(ctx, r.job.KnowledgeBase)
		if err != nil {
			return "", err
		}
		draftID = status[0].DraftID
	}
	if r.job.IfDraft != "" && r.job.IfDraft != draftID {
		return "", kb.Problemf(kb.Refused, "the draft has changed since these rows were matched, so the groups might not be those that you have seen: match them again")
	}
	found, err := match.Find(ctx, r.store, request, files...)
	if err != nil {
		return "", err
	}
	defer found.Close()
	return draftID, work(found)
}

func (r run) matchRequest(ctx context.Context) (match.Request, error) {
	settings, err := r.settings(ctx)
	m := r.job.Matching
	request := match.Request{
		KnowledgeBase: r.job.KnowledgeBase,
		Version:       max(int(r.job.Revision), 0),
		Draft:         r.job.Revision == catalog.Draft,
		Policy:        m.Policy,
		OneToOne:      m.OneToOne,
		MinScore:      m.MinScore,
		Input:         settings,
	}
	if m.Policy == "" {
		request.On = r.job.Map
	} else {
		request.Map = slices.DeleteFunc(slices.Clone(r.job.Map), func(c cleanse.Mapping) bool { return c.Domain == "" })
	}
	return request, err
}

func (r run) match(ctx context.Context) (outcome Outcome, err error) {
	draftID, err := r.withMatches(ctx, func(found *match.Matches) error {
		outcome.Matches, outcome.Notes = &found.Result, found.Result.Warnings
		return r.offer(ctx, &outcome, r.derivedName("groups", kb.CSV), func(w io.Writer) error {
			return found.WriteClusters(ctx, match.Output{Writer: w, Format: kb.CSV})
		})
	})
	outcome.DraftID = draftID
	return outcome, err
}

func (r run) writeMatched(ctx context.Context) (outcome Outcome, err error) {
	m := r.job.Matching
	_, err = r.withMatches(ctx, func(found *match.Matches) error {
		if err := found.TakeOut(m.TakenOut); err != nil {
			return err
		}
		name, write := "matched", found.WriteRows
		switch {
		case m.Pairs:
			name, write = "pairs", found.WritePairs
		case m.Survivor != "":
			name, write = "survivors", func(ctx context.Context, to match.Output) error { return found.WriteSurvivors(ctx, to, m.Survivor) }
		}
		return r.offer(ctx, &outcome, r.derivedName(name, r.job.Format), func(w io.Writer) error {
			return write(ctx, match.Output{Writer: w, Format: r.job.Format})
		})
	})
	return outcome, err
}

// Member is a row of a cluster.
type Member struct {
	ID, Size    int
	IsPivot     bool
	Score, Rule string
	Source      string // empty if there is one file
	Cells       []string
}

// VisitMembers reads a Match's file until visit returns false, and returns the names of the Cells.
func (s Shelf) VisitMembers(ctx context.Context, file File, visit func(Member) bool) (header []string, err error) {
	const mostRunes = 200
	err = s.visitRows(ctx, file, "RecordId", func(t *table.Table, row *table.Row) bool {
		own := slices.Index(t.Header, "RecordId")
		header = t.Header[:own]
		m := Member{IsPivot: row.Cell(own+3) == "true", Score: row.Cell(own + 4), Rule: row.Cell(own + 5), Source: row.Cell(own + 6)}
		m.ID, _ = strconv.Atoi(row.Cell(own)) // we have written both numbers
		m.Size, _ = strconv.Atoi(row.Cell(own + 2))
		for i := range own {
			m.Cells = append(m.Cells, shortened(row.Cell(i), mostRunes))
		}
		return visit(m)
	})
	return header, err
}

const takenOutRecord = "taken-out.json"

// TakenOut returns the RecordIds that a steward has taken out of a Match's clusters.
func (s Shelf) TakenOut(ctx context.Context, id string) ([]int, error) {
	taken, _, err := load[[]int](ctx, s, keyOf(id, takenOutRecord))
	return taken, err
}

// SaveTakenOut replaces them.
func (s Shelf) SaveTakenOut(ctx context.Context, id string, taken []int) error {
	return save(ctx, s, keyOf(id, takenOutRecord), taken)
}
