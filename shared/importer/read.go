package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"dqs/shared/internal/definition"
	"dqs/shared/internal/plan"
	"dqs/shared/internal/rejects"
	"dqs/shared/internal/spool"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/internal/typed"
	"dqs/shared/internal/valuelist"
	"dqs/shared/kb"
)

// file is a source that has been read: what its rows say, and the rows as they
// came, for the rejects.
type file struct {
	defined  definition.Named // by which the rows were checked
	plan     *plan.Plan
	spool    *spool.Spool
	header   []string
	columns  columns
	widths   []uint16 // of each row, to place the rejects file's last column
	layout   table.Layout
	warnings []string
}

func (f *file) close() { _ = f.spool.Close() } // its content is no longer needed

// read holds no lock. The caller closes the file.
func (j job) read(ctx context.Context, defined definition.Named) (*file, error) {
	s := j.Settings
	checker, err := typed.NewChecker(defined.Definition, typed.Notation{DateOrder: s.DateOrder, DecimalMark: s.DecimalMark})
	if err != nil {
		return nil, err
	}
	f := &file{defined: defined, plan: plan.New(s.Mode, plan.Pins{Add: kb.On(s.Pin), Ignore: kb.On(s.IgnorePins)})}
	if f.spool, err = spool.New(); err != nil {
		return nil, err
	}
	options := rejects.Allowing(lookingFor(table.OptionsFor(j.Source.fileName, s), s))
	options.KeepsInvisible = s.Mode == kb.Remove
	err = j.Source.read(ctx, options, func(rows *table.Table) error {
		parser, err := j.newParser(rows, checker)
		if err != nil {
			return err
		}
		f.header = parser.header
		f.columns = parser.columns
		f.layout = rows.Layout
		err = f.readRows(ctx, rows, parser)
		f.warnings = append(rows.Warnings(), parser.warnings()...)
		return err
	})
	if err != nil {
		f.close()
		return nil, err
	}
	for _, warning := range f.warnings {
		j.Log.Warn(warning)
	}
	return f, nil
}

func (j job) newParser(rows *table.Table, checker *typed.Checker) (*parser, error) {
	if isRejects := rows.Rejects || len(rejects.Of(j.Source.fileName)) > 0; isRejects && j.Settings.Mode == kb.Replace {
		return nil, kb.Problemf(kb.Refused,
			"this is a rejects file, which holds only a part of the list, and replace would delete the rest: mend the original, and import that")
	}
	mapped, err := mapColumns(rows.Header, j.Settings)
	if err != nil {
		return nil, err
	}
	rows.Use(mapped.all()...)
	header := rows.Header
	if rows.Numbered {
		header = table.Numbers(max(len(rows.Header), slices.Max(mapped.all())+1))
	}
	if names := mapped.overlooked(header); len(names) > 0 && len(j.Settings.Synonym) == 0 {
		rows.Warn("these columns are not read as synonyms unless synonym names them, or wide is set: " + text.List(names))
	}
	return &parser{
		columns:  mapped,
		header:   header,
		numbered: kb.On(j.Settings.NoHeader),
		checker:  checker,
		removing: j.Settings.Mode == kb.Remove,
		exported: isOurs(rows) && !mapped.wide,
	}, nil
}

// isOurs reports whether the file is laid out exactly as we write a list of values.
func isOurs(rows *table.Table) bool {
	// A spreadsheet that writes 1.234 for a thousand saves with semicolons.
	isUnconverted := rows.Layout.Delimiter == ',' || rows.Layout.Format == kb.XLSX
	return isUnconverted && valuelist.IsHeader(rows.Header)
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
