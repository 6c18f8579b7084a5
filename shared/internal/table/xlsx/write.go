package xlsx

import (
	"archive/zip"
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"regexp"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const (
	maxSheetRows = 1 << 20
	maxCellUnits = 32767

	xmlHeader        = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas          = "http://schemas.openxmlformats.org/"
	sheetSchema      = schemas + "spreadsheetml/2006/main"
	relationSchema   = schemas + "officeDocument/2006/relationships"
	sheetContentType = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// sheetWriter streams a workbook of one sheet. A cell that is copied keeps its type and its number format.
// Every other cell, and every column, has the format Text, so that what a steward types there stays text too.
type sheetWriter struct {
	archive *zip.Writer
	sheet   *bufio.Writer
	styles  *styleSheet
	types   []table.ColumnType
	rows    int
}

// NewWriter starts a workbook with its header.
func (Format) NewWriter(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	name := cmp.Or(layout.Sheet, "Values")
	relations := func(kindsAndTargets ...string) string {
		list := `<Relationships xmlns="` + schemas + `package/2006/relationships">`
		for i := 0; i < len(kindsAndTargets); i += 2 {
			list += fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`,
				i/2+1, relationSchema, kindsAndTargets[i], kindsAndTargets[i+1])
		}
		return list + `</Relationships>`
	}
	parts := []struct{ name, content string }{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + sheetContentType + `sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + sheetContentType + `styles+xml"/>` +
			`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` +
			sheetContentType + `worksheet+xml"/></Types>`},
		{"_rels/.rels", relations("officeDocument", "xl/workbook.xml")},
		{"xl/_rels/workbook.xml.rels", relations("worksheet", "worksheets/sheet1.xml", "styles", "styles.xml")},
		{"xl/workbook.xml", `<workbook xmlns="` + sheetSchema + `" xmlns:r="` + relationSchema + `"><sheets>` +
			`<sheet name="` + html.EscapeString(name) + `" sheetId="1" r:id="rId1"/></sheets></workbook>`},
		{"xl/worksheets/sheet1.xml", fmt.Sprintf(`<worksheet xmlns="%s">`+
			`<cols><col min="1" max="%d" width="24" style="1" customWidth="1"/></cols><sheetData>`,
			sheetSchema, max(len(header), 1))},
	}
	s := &sheetWriter{archive: zip.NewWriter(w), styles: newStyleSheet(), types: layout.Types}
	for _, part := range parts {
		content, err := s.archive.Create(part.name)
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(content, xmlHeader+part.content); err != nil {
			return nil, err
		}
		s.sheet = bufio.NewWriter(content)
	}
	return s, s.Write(&table.Row{Cells: header})
}

func (s *sheetWriter) Write(row *table.Row) error {
	if s.rows++; s.rows > maxSheetRows {
		return problem.New(kb.Refused, problem.UnfitForFormat, "a sheet holds at most 1,048,576 rows: use CSV")
	}
	number := strconv.Itoa(s.rows)
	s.write(`<row r="`, number, `">`)
	for i, cell := range row.Cells {
		if len(cell) > maxCellUnits && text.Units(cell) > maxCellUnits {
			return problem.New(kb.Refused, problem.UnfitForFormat,
				"a workbook's cell holds at most 32,767 characters: use CSV")
		}
		if cell != "" {
			s.writeCell(table.Letters(i)+number, cell, s.storedAt(row, i))
		}
	}
	_, err := s.sheet.WriteString(`</row>`)
	return err
}

func (s *sheetWriter) storedAt(row *table.Row, column int) table.Stored {
	if t := table.TypeAt(s.types, column); t.IsFromQuery() {
		return storeQueried(row.Cell(column), row.Kind(column), t)
	}
	return row.StoredAt(column)
}

func (s *sheetWriter) writeCell(address, cell string, stored table.Stored) {
	if stored.Form == "" {
		stored = table.Stored{Form: string(storedText) + textFormat}
	}
	cellType, value := stored.Form[:1], escapeCell(cmp.Or(stored.Value, cell))
	s.write(`<c r="`, address, `" s="`, s.styles.index(stored.Form[1:]))
	if cellType[0] == storedText {
		s.write(`" t="inlineStr"><is><t xml:space="preserve">`, value, `</t></is></c>`)
	} else {
		s.write(`" t="`, cellType, `"><v>`, value, `</v></c>`)
	}
}

func (s *sheetWriter) write(pieces ...string) {
	for _, piece := range pieces {
		_, _ = s.sheet.WriteString(piece) // the next write reports it too
	}
}

// Close writes the styles last, since only now are they all known.
func (s *sheetWriter) Close() error {
	_, err := s.sheet.WriteString(`</sheetData></worksheet>`)
	if err := cmp.Or(err, s.sheet.Flush()); err != nil {
		return err
	}
	styles, err := s.archive.Create("xl/styles.xml")
	if err == nil {
		_, err = io.WriteString(styles, xmlHeader+s.styles.xml())
	}
	return cmp.Or(err, s.archive.Close())
}

// needsEscape matches what XML cannot hold, and text that looks like an escape.
var needsEscape = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}`)

func escapeCell(cell string) string {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r < ' ' || r == '_' || r >= 0xfffe }) {
		return html.EscapeString(cell)
	}
	return html.EscapeString(needsEscape.ReplaceAllStringFunc(cell, func(match string) string {
		runes := []rune(match)
		return fmt.Sprintf("_x%04X_%s", runes[0], string(runes[1:]))
	}))
}
