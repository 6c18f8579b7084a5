// Package xlsx reads and writes workbooks, as streams.
package xlsx

import (
	"bufio"
	"cmp"
	"io"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/spool"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Format is XLSX.
type Format struct{}

// Open chooses the sheet, and finds its header.
func (Format) Open(content *bufio.Reader, options table.Options) (*table.Table, error) {
	file, err := spool.Copy(content)
	if err != nil {
		return nil, err
	}
	t, err := openSheet(file, options)
	if err != nil {
		_ = file.Close() // err says more
	}
	return t, err
}

func openSheet(file *spool.File, options table.Options) (*table.Table, error) {
	book, err := readWorkbook(file.Content())
	if err != nil {
		return nil, err
	}
	sheet, err := book.chooseSheet(options)
	if err != nil {
		return nil, err
	}
	areas, err := book.survey(sheet)
	if err != nil {
		return nil, err
	}
	t, err := book.search(sheet, areas, file, options)
	if err != nil {
		return nil, err
	}
	for _, visible := range book.candidates("") {
		t.Sheets = append(t.Sheets, visible.Name)
	}
	if options.Sheet == "" && len(book.sheets) > 1 {
		t.Warn(problem.Say("only the sheet %s is read; %s for another", text.Quote(sheet.Name), problem.SetSheet))
	}
	return t, nil
}

// search opens a sheet as a table, which closes file.
func (b *workbook) search(sheet sheetEntry, areas []area, file io.Closer, options table.Options) (*table.Table, error) {
	part, err := b.open(sheet.part)
	if err != nil {
		return nil, err
	}
	source := struct {
		*sheetScanner
		io.Closer
	}{&sheetScanner{book: b, part: part, areas: areas, keepsStored: options.KeepsStored, isCopy: options.Copying}, file}
	return table.Search(source, table.Layout{Format: kb.XLSX, Sheet: sheet.Name}, options)
}

// chooseSheet returns the sheet that is named, or the first visible one with the header.
func (b *workbook) chooseSheet(options table.Options) (sheetEntry, error) {
	var missing error
	candidates := b.candidates(options.Sheet)
	for i, sheet := range candidates {
		t, err := b.search(sheet, nil, nil, options)
		switch {
		case table.LacksHeader(err):
			missing = cmp.Or(missing, problem.In("sheet "+text.Quote(sheet.Name), err))
		case err != nil:
			return sheet, nil // the real reading says why, or knows better by the merged cells
		default:
			return sheet, b.checkIsNoReadMe(t, candidates[i+1:], options)
		}
	}
	var names []string
	for _, sheet := range b.sheets {
		names = append(names, sheet.Name)
	}
	return sheetEntry{}, cmp.Or(missing, table.BadFile(problem.UnclearSheet,
		"the workbook has no visible sheet %s; %s to one of %s", text.Quote(options.Sheet), problem.SetSheet,
		text.List(names)))
}

func (b *workbook) candidates(named string) (sheets []sheetEntry) {
	for _, sheet := range b.sheets {
		visible := sheet.State == "" || sheet.State == "visible"
		if named == "" && visible || kb.SameName(sheet.Name, named) {
			sheets = append(sheets, sheet)
		}
	}
	return sheets
}

func (b *workbook) checkIsNoReadMe(t *table.Table, later []sheetEntry, options table.Options) error {
	for _, sheet := range later {
		if other, err := b.search(sheet, nil, nil, options); err == nil && t.MayDescribe(other) {
			return table.BadFile(problem.UnclearSheet,
				"the sheet %s names the column %s, but may only explain the columns of the sheet %s: %s",
				text.Quote(t.Layout.Sheet), text.Quote(t.Header[table.FindAny(t.Header, options.Wanted)]),
				text.Quote(sheet.Name), problem.SetSheet)
		}
	}
	return nil
}
