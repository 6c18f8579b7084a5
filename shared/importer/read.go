package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"dqs/shared/internal/cleansing/results"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/table/spool"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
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
	warnings []problem.Message

	passedOver int // rows that are neither in the plan nor in the spool
}

func (f *file) close() { _ = f.spool.Close() } // its content is no longer needed

// read holds no lock. The caller closes the file.
func (j job) read(ctx context.Context, defined definition.Named) (*file, error) {
	s := j.Settings
	options, newParser, err := j.parsing(ctx, defined.Definition)
	if err != nil {
		return nil, err
	}
	f := &file{defined: defined, plan: plan.New(s.Mode, plan.Pins{Add: kb.On(s.Pin), Ignore: kb.On(s.IgnorePins)})}
	if f.spool, err = spool.New(); err != nil {
		return nil, err
	}
	options = rejects.Allowing(options)
	options.KeepsInvisible = s.Mode == kb.Remove
	err = j.Source.read(ctx, options, func(rows *table.Table) error {
		if isRejects := rows.Rejects || len(rejects.Of(j.Source.fileName)) > 0; isRejects && s.Mode == kb.Replace {
			return problem.New(kb.Refused, problem.RejectsMisused,
				"this is a rejects file, which holds only a part of the list, and replace would delete the rest: "+
					"fix the original, and import that")
		}
		parser, err := newParser(rows)
		if err != nil {
			return err
		}
		f.header, f.columns = parser.layout()
		f.layout = rows.Layout
		feeder := newFeeder(f.plan)
		err = cmp.Or(f.readRows(ctx, rows, parser, feeder), feeder.finish())
		f.warnings = append(rows.Warnings(), parser.warnings()...)
		return err
	})
	if err != nil {
		f.close()
		return nil, err
	}
	for _, warning := range f.warnings {
		j.Log.Warn(warning.String())
	}
	return f, nil
}

// rowParser turns cells into what a row says.
type rowParser interface {
	// parse returns the row, valid until the next call, or why it is rejected.
	parse(row *table.Row) (parsed plan.Row, flaw rowFlaw)
	layout() (header []string, mapped columns)
	warnings() []problem.Message
}

// selective is a rowParser that leaves some rows out.
type selective interface {
	passesOver(row *table.Row) bool
	// check returns a Problem if the rows as a whole make no sense.
	check() error
}

// parsing returns what to look for in the file, and what makes its parser.
func (j job) parsing(
	ctx context.Context, d kb.Definition,
) (table.Options, func(*table.Table) (rowParser, error), error) {
	options := table.OptionsFor(j.Source.fileName, j.Settings)
	notation := typed.Notation{DateOrder: j.Settings.DateOrder, DecimalMark: j.Settings.DecimalMark}
	if name := cleansedName(j.Settings); name != "" {
		checker, err := typed.NewChecker(d, notation)
		over := func(rows *table.Table) (rowParser, error) { return newLearner(rows, name, checker, j.isRejects(rows)) }
		return results.LookingFor(options, name), over, cmp.Or(checkLearning(j.Settings, d), err)
	}
	if len(d.Fields) > 0 {
		headings := fieldHeadings(d.Fields, j.options.Columns)
		options.Wanted = headings[:1]
		options.Known = slices.Concat(headings[1:], lookingFor(options, j.Settings).Known)
		options.Wide, options.HasColumns = false, true
		combiner, err := j.newCombiner(ctx, d, notation)
		return options, combiner.over, err
	}
	checker, err := typed.NewChecker(d, notation)
	return lookingFor(options, j.Settings), func(rows *table.Table) (rowParser, error) {
		return j.newParser(rows, checker)
	}, err
}

// isRejects reports whether the rows were rejected by an earlier import, and have come back.
func (j job) isRejects(rows *table.Table) bool { return rows.Rejects || j.options.Fixed != nil }

func (j job) mapColumns(rows *table.Table) (columns, error) {
	if j.options.Columns != nil && !kb.On(j.Settings.Wide) {
		return locateChosen(rows, j.options.Columns, 0)
	}
	return mapColumns(rows.Header, j.Settings)
}

func (j job) newParser(rows *table.Table, checker *typed.Checker) (*parser, error) {
	mapped, err := j.mapColumns(rows)
	if err != nil {
		return nil, err
	}
	rows.Use(mapped.all()...)
	header := rows.Header
	if rows.Numbered {
		header = table.Numbers(max(len(rows.Header), slices.Max(mapped.all())+1))
	}
	if names := mapped.overlooked(header); len(names) > 0 && len(j.Settings.Synonym) == 0 {
		rows.Warn(problem.Say(
			"these columns are not read as synonyms unless synonym names them, or wide is set: %s", text.List(names)))
	}
	warnOfResults(rows, mapped)
	p := &parser{
		columns:        mapped,
		header:         header,
		numbered:       kb.On(j.Settings.NoHeader),
		checker:        checker,
		removing:       j.Settings.Mode == kb.Remove,
		hasListsAsText: j.isRejects(rows) && mayHaveHadLists(j.Source.fileName),
		nullText:       j.Settings.NullText,
		typeNames:      kb.On(j.Settings.TypeNames),
	}
	if !isNone(kb.Column(j.Settings.SynonymSeparator)) {
		p.separator = cmp.Or(strings.TrimSpace(j.Settings.SynonymSeparator), j.Settings.SynonymSeparator)
	}
	if isOurs(rows) && !mapped.wide {
		p.origin = exportedOrigin
	}
	return p, nil
}

// isOurs reports whether the file is laid out exactly as we write a list of values.
func isOurs(rows *table.Table) bool {
	// A spreadsheet that writes 1.234 for a thousand saves with semicolons.
	isUnconverted := rows.Layout.Delimiter == ',' || rows.Layout.Format == kb.XLSX
	return isUnconverted && valuelist.IsHeader(rows.Header)
}

func (f *file) readRows(ctx context.Context, rows *table.Table, parser rowParser, feeder *feeder) error {
	selector, isSelective := parser.(selective)
	for count := 1; ; count++ {
		row, err := rows.Next()
		switch {
		case errors.Is(err, io.EOF) && isSelective:
			return selector.check()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case count > table.MaxRows:
			return problem.New(kb.BadFile, problem.TooLarge,
				"there are more than 10 million rows, which is the limit: split them")
		case count%4096 == 0 && ctx.Err() != nil:
			return fmt.Errorf("at line %d: %w", row.Line, context.Cause(ctx))
		case isSelective && selector.passesOver(row):
			f.passedOver++
			continue
		}
		f.widths = append(f.widths, uint16(row.Width()))
		parsed, flaw := parser.parse(row)
		if flaw.exists() {
			parsed = plan.Row{}
		}
		if err := feeder.add(parsed); err != nil {
			return err
		}
		if err := f.spool.Append(row, flaw.note()); err != nil {
			return err
		}
	}
}
