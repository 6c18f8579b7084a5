package job

import (
	"context"
	"errors"
	"io"
	"strings"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// Glimpse is the top of a file, as it is read.
type Glimpse struct {
	Header    []string    `json:"header"`
	Rows      [][]string  `json:"rows"`
	HeaderRow int         `json:"headerRow,omitempty"` // if something is above it
	Sheet     string      `json:"sheet,omitempty"`
	Sheets    []string    `json:"sheets,omitempty"`
	IsRejects bool        `json:"isRejects,omitempty"`
	Settings  kb.Settings `json:"settings"` // the job's, over the knowledge base's
}

// settings returns the page's over the knowledge base's. Those of a domain apply only to its imports.
func (r run) settings(ctx context.Context) (kb.Settings, error) {
	if r.job.Domain == "" {
		return r.job.Settings.Over(kb.Settings{Encoding: r.Defaults.Encoding}), nil
	}
	config, err := r.Config(ctx, r.job.KnowledgeBase)
	return r.job.Settings.Over(config.For(r.job.Domain)).Over(r.Defaults), err
}

// look finds the header as an import would, and else guesses it.
func (r run) look(ctx context.Context) (Outcome, error) {
	settings, err := r.settings(ctx)
	if err != nil {
		return Outcome{}, err
	}
	options := table.OptionsFor(r.job.File.Name, settings)
	options.Copying = true
	options.HasColumns = true
	options.Wide = false
	var glimpse Glimpse
	if r.job.Purpose == Preview {
		options = rejects.Allowing(options)
		known := options
		known.Wanted = valuelist.UsualValue
		if settings.Value != "" && settings.Value != "none" {
			known.Wanted = []string{string(settings.Value)}
		}
		glimpse, err = r.glimpse(ctx, known)
	}
	if glimpse.Header == nil {
		glimpse, err = r.glimpse(ctx, options)
	}
	glimpse.Settings = settings
	return Outcome{Glimpse: &glimpse}, err
}

func (r run) glimpse(ctx context.Context, options table.Options) (Glimpse, error) {
	const mostRows, mostRunes = 8, 120
	file, err := r.openMended(ctx)
	if err != nil {
		return Glimpse{}, err
	}
	defer func() { _ = file.Close() }() // only read from
	rows, err := formats.Open(ctx, file, options)
	if err != nil {
		return Glimpse{}, err
	}
	defer rows.Close()
	g := Glimpse{Header: rows.Header, HeaderRow: rows.HeaderLine(), Sheet: rows.Layout.Sheet, Sheets: rows.Sheets, IsRejects: rows.Rejects}
	for len(g.Rows) < mostRows {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Glimpse{}, err
		}
		cells := make([]string, len(g.Header))
		for i := range cells {
			cells[i] = shortened(row.Cell(i), mostRunes)
		}
		g.Rows = append(g.Rows, cells)
	}
	return g, nil
}

func shortened(cell string, mostRunes int) string {
	for at := range cell {
		if mostRunes--; mostRunes < 0 {
			return cell[:at] + "…"
		}
	}
	return strings.Clone(cell)
}
