package formats

import (
	"bytes"
	"context"
	"io"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/parquet"
	"dqs/shared/kb"
)

// Splitting is how a file can be shared among machines.
type Splitting struct {
	Parts    []table.Part `json:"parts,omitempty"`   // none if it is to be read whole
	Unsplit  string       `json:"unsplit,omitempty"` // why it cannot be split
	Warnings []string     `json:"warnings,omitempty"`
}

const gzipFormat kb.Format = "gz"

func formatOf(file table.Ranged, options table.Options) (kb.Format, error) {
	content, err := file.Range(0, min(file.Size(), 512))
	if err != nil {
		return "", err
	}
	defer func() { _ = content.Close() }() // only read from
	head, err := io.ReadAll(content)
	if err != nil || bytes.HasPrefix(head, []byte(gzipMagic)) {
		return gzipFormat, err
	}
	return choose(head, options)
}

// Split divides a file that is not empty, where that is safe. Those columns are the ones that will be read.
func Split(
	ctx context.Context, file table.Ranged, options table.Options, columns []string, partBytes int64,
) (s Splitting, err error) {
	format, err := formatOf(file, options)
	if err != nil {
		return s, err
	}
	switch format {
	case gzipFormat:
		s.Unsplit = "a gzip file can be read only from its start"
	case kb.XLSX:
		s.Unsplit = "a workbook can be read only as a whole"
	case kb.JSON, kb.JSONL:
		s.Unsplit = "any record of a JSON file may bring a new column"
	case kb.Parquet:
		if s.Parts, err = parquet.Split(file, partBytes); len(s.Parts) < 2 {
			s = Splitting{Unsplit: "it has no further row group at which to split it"}
		}
	default:
		s, err = splitText(ctx, file, options, columns, partBytes)
	}
	return s, err
}

func splitText(
	ctx context.Context, file table.Ranged, options table.Options, columns []string, partBytes int64,
) (s Splitting, err error) {
	content, err := file.Range(0, file.Size())
	if err != nil {
		return s, err
	}
	defer func() { _ = content.Close() }() // only read from
	rows, err := open(ctx, content, options, true)
	if err != nil {
		return s, err
	}
	defer rows.Close()
	if _, err := rows.Pick(columns); err != nil {
		return s, err
	}
	switch s.Parts, err = rows.Split(file.Size(), partBytes); len(s.Parts) {
	case 0:
		return Splitting{Unsplit: "only text in UTF-8 is split, and only below its first 50 rows"}, err
	case 1:
		return Splitting{}, err
	}
	s.Warnings = problem.Strings(rows.Warnings())
	return s, nil
}

// OpenPart reads one that Split has returned, exactly as those rows are read in the whole file.
func OpenPart(ctx context.Context, file table.Ranged, options table.Options, part table.Part) (*table.Table, error) {
	format, err := formatOf(file, options)
	if err != nil {
		return nil, err
	}
	if format == kb.Parquet {
		return parquet.OpenPart(file, options, part)
	}
	// The file's top shows its separator, its header and its habits.
	top, err := file.Range(0, file.Size())
	if err != nil {
		return nil, err
	}
	rows, err := Open(ctx, top, options)
	if _ = top.Close(); err != nil { // only read from
		return nil, err
	}
	content, err := file.Range(part.Start, part.End)
	if err != nil {
		return nil, err
	}
	rows.Jump(part, &cappedReader{r: content, ctx: ctx}, content)
	return rows, nil
}
