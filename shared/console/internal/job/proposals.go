package job

import (
	"context"
	"errors"
	"io"
	"strconv"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// Proposals are a domain's values to go through.
type Proposals struct {
	Domain string `json:"domain"`
	File   int    `json:"file"` // among the outcome's
	Values int    `json:"values"`
}

func (r run) offerProposals(ctx context.Context, outcome *Outcome, domain string, write func(io.Writer) error) error {
	proposals := Proposals{Domain: domain, File: len(outcome.Files)}
	if err := r.offer(ctx, outcome, r.derivedName("values for "+domain, kb.CSV), write); err != nil {
		return err
	}
	err := r.VisitProposals(ctx, outcome.Files[proposals.File], func(valuelist.Proposal) bool {
		proposals.Values++
		return true
	})
	outcome.Proposals = append(outcome.Proposals, proposals)
	return err
}

// VisitProposals reads a file of them until visit returns false.
func (s Shelf) VisitProposals(ctx context.Context, file File, visit func(valuelist.Proposal) bool) error {
	return s.visitRows(ctx, file, valuelist.ProposalHeader[0], func(_ *table.Table, row *table.Row) bool {
		kind, _ := strconv.Atoi(row.Cell(1)) // we have written both numbers
		count, _ := strconv.Atoi(row.Cell(3))
		return visit(valuelist.Proposal{Value: kb.Value{Text: row.Cell(0), Type: kb.Type(kind), CorrectTo: row.Cell(2)}, Count: count, Similarity: row.Cell(4)})
	})
}

// visitRows reads a CSV file of our own, which has that column.
func (s Shelf) visitRows(ctx context.Context, file File, column string, visit func(*table.Table, *table.Row) bool) error {
	content, err := s.Open(ctx, file.Key)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // only read from
	rows, err := formats.Open(ctx, content, table.Options{Format: kb.CSV, Delimiter: ",", Quote: kb.DoubleQuote, HeaderRow: 1, Wanted: []string{column}})
	if err != nil {
		return err
	}
	defer rows.Close()
	for {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || !visit(rows, row) {
			return err
		}
	}
}
