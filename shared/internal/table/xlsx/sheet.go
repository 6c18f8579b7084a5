package xlsx

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
}

func (s *sheetScanner) Next(row *table.Row) error {
	*row = table.Row{Cells: row.Cells[:0], Kinds: row.Kinds[:0]}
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
		cell, kind, err := s.cell(element)
		switch size += len(cell); {
		case err != nil:
			return err
		case cell == "":
			continue
		case column > table.MaxColumns: // one more, for a rejects file's message
			return table.TooManyColumns(s.line)
		case size > table.MaxRowBytes:
			return table.RowTooLong(s.line)
		}
		row.Set(column, cell, kind)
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

func (s *sheetScanner) cell(element xml.StartElement) (string, table.Kind, error) {
	cellType, holder := attribute(element, "t"), "v"
	if cellType == "inlineStr" {
		holder = "t"
	}
	found, err := s.part.content(holder)
	if err != nil {
		return "", table.Text, err
	}
	isText := cellType == "inlineStr" || cellType == "str"
	if s.lacksResult(found, isText) {
		return table.Uncalculated, table.Broken, nil
	}
	raw, format := found.text, s.book.format(attribute(element, "s"))
	switch {
	case raw == "":
		return "", table.Text, nil
	case isText:
		return format.renderText(raw), table.Text, nil
	}
	switch raw = strings.TrimSpace(raw); cellType {
	case "s":
		index, err := strconv.Atoi(raw)
		if err != nil || index < 0 || index >= s.book.strings.Len() {
			return "", table.Text, damaged(fmt.Errorf("row %d refers to the missing text %s", s.line, text.Quote(raw)))
		}
		return format.renderText(s.book.strings.At(index)), table.Text, nil
	case "e":
		return raw, table.Broken, nil
	case "b":
		return strings.ToUpper(strconv.FormatBool(raw == "1" || raw == "true")), table.Text, nil
	case "d":
		cell, kind := format.renderISO(raw)
		return cell, kind, nil
	}
	cell, kind := format.render(raw, s.book.from1904)
	return cell, kind, nil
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

func (b *workbook) format(style string) numberFormat {
	if index, _ := strconv.Atoi(style); index >= 0 && index < len(b.formats) {
		return b.formats[index]
	}
	return numberFormat{}
}
