package xlsx

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// sheetScanner yields the rows that a sheet stores, and one blank row for a gap.
type sheetScanner struct {
	book   *workbook
	part   *xmlPart
	line   int
	opened bool   // the row at line has been found, and not yet read
	areas  []area // the merged cells further down, by their first line
	merges []table.Merge

	keepsStored, isCopy bool
	uncalculated        table.Notice
}

func (s *sheetScanner) Warnings() []problem.Message { return table.Warnings(s.uncalculated) }

func (s *sheetScanner) Next(row *table.Row) error {
	row.Reset(0)
	if !s.opened {
		start, err := s.part.seek("row")
		if err != nil {
			return err
		}
		number, _ := strconv.Atoi(attribute(start, "r")) // absent means the next one
		row.Line = s.line + 1
		s.line = max(number, s.line+1)
		if s.opened = s.line > row.Line; s.opened {
			return nil
		}
	}
	s.opened = false
	row.Line = s.line
	if err := s.readCells(row); err != nil {
		return err
	}
	return s.addMerges(row)
}

func (s *sheetScanner) addMerges(row *table.Row) error {
	s.merges = slices.DeleteFunc(s.merges, func(m table.Merge) bool { return m.LastLine < row.Line })
	for ; len(s.areas) > 0 && int(s.areas[0].line) <= row.Line; s.areas = s.areas[1:] {
		merge := s.areas[0].merge()
		if merge.Line == row.Line {
			merge.Text = row.Cell(merge.Column)
			merge.Kind = row.Kind(merge.Column)
			merge.Stored = row.StoredAt(merge.Column)
		}
		if merge.LastLine >= row.Line {
			s.merges = append(s.merges, merge)
		}
	}
	if len(s.merges) > table.MaxColumns {
		return damaged(fmt.Errorf("merged cells overlap in row %d", row.Line))
	}
	row.Merges = s.merges
	return nil
}

func (s *sheetScanner) readCells(row *table.Row) error {
	column, size := -1, 0
	for outer := s.part.depth - 1; s.part.depth > outer; {
		token, err := s.part.token()
		if err != nil {
			return err
		}
		element, ok := token.(xml.StartElement)
		if !ok || element.Name.Local != "c" {
			continue
		}
		column = cmp.Or(columnNumber(attribute(element, "r")), column+2) - 1
		c, err := s.cell(element)
		switch size += len(c.text); {
		case err != nil:
			return err
		case c.text == "":
			continue
		case column > table.MaxColumns: // one more, for a rejects file's message
			return table.TooManyColumns(s.line)
		case size > table.MaxRowBytes:
			return table.RowTooLong(s.line)
		}
		row.Set(column, c.text, c.kind)
		if s.keepsStored {
			row.Store(column, c.stored(s.book.from1904))
		}
	}
	return nil
}

// columnNumber returns 28 for "AB12", and 0 for "".
func columnNumber(reference string) int {
	number := 0
	for i := 0; i < min(len(reference), 4) && reference[i] >= 'A' && reference[i] <= 'Z'; i++ {
		number = number*26 + int(reference[i]-'A') + 1
	}
	return number
}

// cell is a sheet's cell as it is read.
type cell struct {
	text string
	kind table.Kind

	cellType byte // 0 if it cannot be written back
	raw      string
	style    *style
}

func (c cell) stored(from1904 bool) table.Stored {
	switch c.cellType {
	case 0:
		return table.Stored{}
	case storedText:
		return c.style.storeText(c.raw)
	case storedNumber:
		return c.style.storeNumber(c.raw, from1904)
	}
	return c.style.store(c.cellType, c.raw)
}

func (s *sheetScanner) cell(element xml.StartElement) (c cell, err error) {
	cellType, holder := attribute(element, "t"), "v"
	if cellType == "inlineStr" {
		holder = "t"
	}
	found, err := s.part.content(holder)
	isText := cellType == "inlineStr" || cellType == "str"
	switch {
	case err != nil:
		return c, err
	case s.lacksResult(found, isText):
		if s.isCopy && s.uncalculated.Count() {
			s.uncalculated.First = problem.Say("line %d: a formula has no saved result, and is copied as %s: "+
				"open the workbook in a spreadsheet, and save it", s.line, table.Uncalculated)
		}
		return cell{text: table.Uncalculated, kind: table.Broken}, nil
	case found.text == "":
		return c, nil
	}
	c = cell{raw: strings.TrimSpace(found.text), style: s.book.style(attribute(element, "s"))}
	switch {
	case isText:
		return c.withText(found.text), nil
	case cellType == "s":
		index, err := strconv.Atoi(c.raw)
		if err != nil || index < 0 || index >= s.book.strings.Len() {
			return c, damaged(fmt.Errorf("row %d refers to the missing text %s", s.line, text.Quote(c.raw)))
		}
		return c.withText(s.book.strings.At(index)), nil
	case cellType == "e":
		c.cellType, c.text, c.kind = storedError, c.raw, table.Broken
	case cellType == "b":
		c.cellType, c.text = storedBoolean, strings.ToUpper(strconv.FormatBool(c.raw == "1" || c.raw == "true"))
	case cellType == "d":
		c.cellType = storedISODate
		c.text, c.kind = c.style.renderISO(c.raw)
	default:
		c.cellType = storedNumber
		c.text, c.kind = c.style.render(c.raw, s.book.from1904)
	}
	return c, nil
}

func (c cell) withText(raw string) cell {
	c.cellType, c.raw, c.text = storedText, raw, c.style.renderText(raw)
	return c
}

// lacksResult knows how libraries that cannot calculate leave a formula: with no
// result, with an empty one that is no text, or with 0 and a request to calculate.
func (s *sheetScanner) lacksResult(cell content, isText bool) bool {
	switch {
	case !cell.formula:
		return false
	case isText:
		return !cell.saved
	}
	return cell.text == "" || cell.text == "0" && s.book.uncalculated
}
