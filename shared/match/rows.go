package match

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/spool"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// MostRows is the limit for both files together.
const MostRows = 2_000_000

// rows holds the rows of both files on disk, under one header.
type rows struct {
	header   []string
	files    []openFile
	spool    *spool.Spool
	ends     []int64 // in the spool: 0, and then each row's
	warnings []problem.Message
}

type openFile struct {
	*table.Table
	name     string
	renamed  []string // its header, with the first file's names
	key      int      // the position of an entity set's keys
	compared []int    // by column of the plan: its position in the file
	places   []int    // by position in the file: its position in the header
	firstRow linkage.Row
	// mixedFloats are the places where its floats meet another type. In SQLite only the point then tells 5.0 from 5.
	mixedFloats []int
}

// readRows also hands each row on, as the plan says.
func readRows(ctx context.Context, request Request, p plan, files []File) (r *rows, err error) {
	r = &rows{ends: []int64{0}}
	if r.spool, err = spool.New(); err != nil {
		return nil, err
	}
	for i, file := range files {
		var names renaming
		if i > 0 {
			names = request.WithColumns
		}
		if err = r.open(ctx, request.Input, p, file, names); err == nil {
			err = r.read(p, i)
		}
		if err = problem.In(file.Name, err); err != nil {
			break
		}
	}
	if err == nil {
		err = r.checkMapped(p.columns)
	}
	if err == nil {
		r.findMixedFloats()
		_, err = r.spool.Replay()
	}
	if err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *rows) open(ctx context.Context, settings kb.Settings, p plan, file File, names renaming) error {
	if file.FindsHeader {
		settings.Sheet, settings.HeaderRow = "", 0
	}
	columns := p.columns
	isKey := func(c method.Column) bool { return table.SameColumn(c.Headings[0], p.key) }
	if p.key != "" && !slices.ContainsFunc(columns, isKey) {
		columns = append(slices.Clone(columns), method.Column{Name: p.key, Headings: []string{p.key}})
	}
	options := table.Copy(file.Name, settings, columns[0].Headings)
	options.Wanted, options.Known = names.inOwnFile(columns[0].Headings), nil
	for _, c := range columns[1:] {
		options.Known = append(options.Known, names.inOwnFile(c.Headings)...)
	}
	opened, err := file.open(ctx, options)
	if err != nil {
		return err
	}
	r.files = append(r.files, openFile{Table: opened, name: file.Name, firstRow: linkage.Row(r.len())})
	f := &r.files[len(r.files)-1]
	if f.renamed, err = names.apply(f.Header, r.header); err != nil {
		return err
	}
	var headings []string
	for _, c := range columns {
		own := names.inOwnFile(c.Headings)
		has := slices.IndexFunc(own, func(heading string) bool { return len(table.Find(f.Header, heading)) > 0 })
		if has < 0 && c.IsPolicys && len(c.Headings) == 1 {
			return table.BadFile(problem.NoSuchColumn,
				"there is no column %s, which the policy compares: map one to that domain. The header has %s",
				text.Quote(c.Name), text.List(f.Header))
		}
		headings = append(headings, own[max(has, 0)])
	}
	if f.compared, err = f.Pick(headings); err != nil {
		return err
	}
	if p.key != "" {
		f.key, f.compared = append(table.Find(f.Header, p.key), -1)[0], f.compared[:len(p.columns)]
	}
	f.places = r.place(f.renamed)
	return nil
}

// checkMapped refuses a mapped column that no file has.
// Otherwise a typo would go unnoticed whenever another column has the domain's name.
func (r *rows) checkMapped(columns []method.Column) error {
	for i, c := range columns {
		for _, heading := range c.Headings[:len(c.Headings)-1] {
			isUsed := func(f openFile) bool { return table.SameColumn(f.renamed[f.compared[i]], heading) }
			if !slices.ContainsFunc(r.files, isUsed) {
				return table.BadFile(problem.NoSuchColumn,
					"there is no column %s, or it is the second one for %s; the header has %s", text.Quote(heading),
					text.Quote(c.Name), text.List(r.header))
			}
		}
	}
	return nil
}

// place returns the position of each of a file's columns in the shared header.
// A column of the second file goes under the first file's column of the same name, or else at the end.
func (r *rows) place(header []string) (places []int) {
	earlier := slices.Clone(r.header)
	for _, name := range header {
		free := slices.DeleteFunc(table.Find(earlier, name), func(at int) bool { return slices.Contains(places, at) })
		if len(free) == 0 {
			free = append(free, len(r.header))
			r.header = append(r.header, name)
		}
		places = append(places, free[0])
	}
	return places
}

func (r *rows) read(p plan, file int) error {
	f, unread := r.files[file], make(unreadable, len(p.columns))
	placed := table.Row{
		Cells: make([]string, len(r.header)), Kinds: slices.Repeat([]table.Kind{table.Null}, len(r.header)),
	}
	for {
		row, err := f.NextSound()
		if errors.Is(err, io.EOF) {
			r.warn(f, unread.warnings(p.columns))
			return nil
		}
		if err != nil {
			return err
		}
		if r.len() == MostRows {
			return table.BadFile(problem.TooLarge,
				"matching takes 2 million rows at most: split them by a column in which matches must agree, "+
					"such as the country")
		}
		if err := p.take(file, f, row); err != nil {
			return err
		}
		unread.count(p.columns, row, f.compared)
		for position, place := range f.places {
			placed.Cells[place], placed.Kinds[place] = row.Cell(position), row.Kind(position)
			placed.Store(place, row.StoredAt(position))
		}
		if err := r.spool.Append(&placed, ""); err != nil {
			return err
		}
		r.ends = append(r.ends, r.spool.End())
	}
}

func (r *rows) warn(f openFile, ofCells []problem.Message) {
	for _, warning := range slices.Concat(f.Warnings(), ofCells) {
		r.warnings = append(r.warnings, problem.Say("%s: %s", f.name, warning))
	}
}

// types returns for each column of the header a type that holds the cells of both files.
func (r *rows) types() []table.ColumnType {
	types, files := make([]table.ColumnType, len(r.header)), make([]int, len(r.header))
	for _, f := range r.files {
		for position, own := range f.Types() {
			place := f.places[position]
			if files[place]++; files[place] > 1 {
				own = table.Common(types[place], own)
			}
			types[place] = own
		}
	}
	for place := range types {
		types[place].IsRequired = types[place].IsRequired && files[place] == len(r.files)
	}
	return types
}

func (r *rows) len() int { return len(r.ends) - 1 }

// fileOf returns 0 or 1.
func (r *rows) fileOf(row linkage.Row) int {
	if last := len(r.files) - 1; row >= r.files[last].firstRow {
		return last
	}
	return 0
}

// fetch fills into with a row that is as wide as the header.
func (r *rows) fetch(row linkage.Row, into *table.Row) error {
	err := r.spool.ReadBetween(r.ends[row], r.ends[row+1], into)
	r.complete(row, into)
	return err
}

// complete adds the columns that only the second file has, and keeps a float a float among other types.
func (r *rows) complete(number linkage.Row, row *table.Row) {
	for at := len(row.Cells); at < len(r.header); at++ {
		row.Set(at, "", table.Null)
	}
	for _, at := range r.files[r.fileOf(number)].mixedFloats {
		if row.Kind(at) == table.Number && !strings.Contains(row.Cells[at], ".") {
			row.Cells[at] += ".0"
		}
	}
}

func (r *rows) findMixedFloats() {
	common := r.types()
	for i := range r.files {
		f := &r.files[i]
		for position, own := range f.Types() {
			isFloat := own.Base == table.FloatColumn && own.Native.System == table.SQLite
			if place := f.places[position]; isFloat && common[place].Base != table.FloatColumn {
				f.mixedFloats = append(f.mixedFloats, place)
			}
		}
	}
}

// comparedAt returns where a row has a column of the plan.
func (r *rows) comparedAt(row linkage.Row, column int) int {
	f := r.files[r.fileOf(row)]
	return f.places[f.compared[column]]
}

func (r *rows) close() {
	for _, f := range r.files {
		f.Close()
	}
	_ = r.spool.Close() // nothing in it is needed
}
