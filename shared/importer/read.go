package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"dqs/shared/internal/plan"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/internal/typed"
	"dqs/shared/kb"
)

// file is a source that has been read: what its rows say, and the rows as they
// came, for the rejects.
type file struct {
	definition kb.Definition // by which the rows were checked
	plan       *plan.Plan
	spool      *table.Spool
	header     []string
	widths     []uint16 // of each row, to place the rejects file's last column
	layout     table.Layout
}

func (f *file) close() { _ = f.spool.Close() } // its content is no longer needed

// read holds no lock. The caller closes the file.
func (j job) read(ctx context.Context, definition kb.Definition) (*file, error) {
	s := j.Settings
	checker, err := typed.NewChecker(definition, typed.Notation{DateOrder: s.DateOrder, DecimalMark: s.DecimalMark})
	if err != nil {
		return nil, err
	}
	spool, err := table.NewSpool()
	if err != nil {
		return nil, err
	}
	f := &file{definition: definition, plan: plan.New(s.Mode), spool: spool}
	options := table.OptionsFor(j.Source.fileName, s)
	options.Wanted = valueNames(s)
	options.Mended = true
	err = j.Source.read(ctx, options, func(rows *table.Table) error {
		parser, err := j.newParser(rows, checker)
		if err != nil {
			return err
		}
		f.header = parser.header
		f.layout = rows.Layout
		err = f.readRows(ctx, rows, parser)
		if parser.invisible > 0 {
			j.Log.Warn(fmt.Sprintf("%s has a no-break space, a line break or an invisible character inside (%s in all): retype it, unless that is meant",
				parser.firstInvisible, text.Count(parser.invisible, "such value", "such values")))
		}
		return err
	})
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (j job) newParser(rows *table.Table, checker *typed.Checker) (*parser, error) {
	if (rows.Rejects || len(table.RejectsOf(j.Source.fileName)) > 0) && j.Settings.Mode == kb.Replace {
		return nil, kb.Problemf(kb.Refused, "this is a rejects file, which holds only a part of the list, and replace would delete the rest: mend the original, and import that")
	}
	mapped, err := mapColumns(rows.Header, j.Settings)
	if err != nil {
		return nil, err
	}
	header := rows.Header
	if rows.Numbered {
		header = table.Numbers(max(len(rows.Header), slices.Max(mapped.all())+1))
	}
	for _, note := range rows.Notes {
		j.Log.Warn(note)
	}
	if names := mapped.overlooked(header); len(names) > 0 && len(j.Settings.Synonym) == 0 {
		j.Log.Warn("these columns are not read as synonyms unless synonym names them, or wide is set: " + text.List(names))
	}
	return &parser{
		columns: mapped, header: header, numbered: kb.On(j.Settings.NoHeader), checker: checker, removing: j.Settings.Mode == kb.Remove,
		// A spreadsheet that writes 1.234 for a thousand saves with semicolons.
		exported: mapped.value == 0 && mapped.kind == 1 && mapped.correctTo == 2 && (rows.Layout.Delimiter == ',' || rows.Layout.Format == kb.XLSX),
	}, nil
}

func (f *file) readRows(ctx context.Context, rows *table.Table, parser *parser) error {
	for count := 1; ; count++ {
		row, err := rows.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case count > table.MaxRows:
			return kb.Problemf(kb.BadFile, "there are more than 10 million rows, which is the limit: split them")
		case count%4096 == 0 && ctx.Err() != nil:
			return fmt.Errorf("at line %d: %w", row.Line, context.Cause(ctx))
		}
		f.widths = append(f.widths, uint16(row.Width()))
		parsed, reason := parser.parse(row)
		if reason != "" {
			f.plan.AddRejected()
		} else if err := f.plan.Add(parsed); err != nil {
			return err
		}
		if err := f.spool.Append(row, reason); err != nil {
			return err
		}
	}
}
