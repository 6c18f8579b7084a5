package valuelist

import (
	"io"
	"strconv"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

// Proposal is a value that a steward is to review.
type Proposal struct {
	kb.Value
	Count      int    // of cells
	Similarity string // to CorrectTo, if that is a guess
}

// SynonymOf proposes the value as a synonym of leader.
func (p *Proposal) SynonymOf(leader, similarity string) {
	p.Type, p.CorrectTo, p.Similarity = kb.Invalid, leader, similarity
}

// WriteProposals writes a file that can be imported as it stands.
func WriteProposals(w io.Writer, layout table.Layout, proposals []Proposal) error {
	layout.Types = Types
	out, err := formats.NewWriter(w, layout, ProposalHeader)
	if err != nil {
		return err
	}
	kinds := []table.Kind{table.Text, table.Number, table.Text, table.Number, table.Number}
	for _, p := range proposals {
		cells := []string{p.Text, strconv.Itoa(int(p.Type)), p.CorrectTo, strconv.Itoa(p.Count), p.Similarity}
		if err := out.Write(&table.Row{Cells: cells, Kinds: kinds}); err != nil {
			return err
		}
	}
	return out.Close()
}
