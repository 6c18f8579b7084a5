package xlsx

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// workbook is an XLSX file, read as a stream. excelize gives a cell either raw
// or formatted, where only both together show what its author meant, and it
// ends a cut-off sheet without an error.
type workbook struct {
	parts    map[string]*zip.File
	sheets   []sheetEntry
	strings  text.Slab
	styles   []style
	from1904 bool
	// uncalculated says that its writer asks for every formula to be calculated on opening.
	uncalculated bool
}

type sheetEntry struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	part  string
}

func readWorkbook(file *io.SectionReader) (*workbook, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, damaged(err)
	}
	book := &workbook{parts: map[string]*zip.File{}}
	var unpacked uint64
	for _, part := range archive.File {
		// archive/zip holds each part to the size that it declares.
		if unpacked += min(part.UncompressedSize64, table.MaxBytes+1); unpacked > table.MaxBytes {
			return nil, table.ErrTooBig
		}
		book.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	root, _ := book.relationships("") // without them, the next check says what is wrong
	main := root.ofType("officeDocument")
	if !book.isWorkbookPart(main) {
		return nil, table.BadFile(problem.UnknownFormat, "this zip file is not an XLSX workbook; %s", table.FormatsRead)
	}
	related, err := book.relationships(main)
	if err != nil {
		return nil, err
	}
	if err := book.readSheetList(main, related); err != nil {
		return nil, err
	}
	if err := book.readFormats(related.ofType("styles")); err != nil {
		return nil, err
	}
	return book, book.readStrings(related.ofType("sharedStrings"))
}

// isWorkbookPart goes by the root element, since the part may have any name.
func (b *workbook) isWorkbookPart(name string) bool {
	part, err := b.open(name)
	for err == nil {
		var token xml.Token
		token, err = part.token()
		if root, found := token.(xml.StartElement); found {
			return root.Name.Local == "workbook"
		}
	}
	return false
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

type relationships []relationship

func (r relationships) ofType(name string) string {
	if i := slices.IndexFunc(r, func(r relationship) bool { return path.Base(r.Type) == name }); i >= 0 {
		return r[i].Target
	}
	return ""
}

// relationships returns the parts that a part refers to, with full paths.
func (b *workbook) relationships(part string) (relationships, error) {
	folder, name := path.Split(part)
	list, err := unmarshalPart[struct {
		Items relationships `xml:"Relationship"`
	}](b, folder+"_rels/"+name+".rels")
	for i, item := range list.Items {
		target, absolute := strings.CutPrefix(item.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		list.Items[i].Target = target
	}
	return list.Items, err
}

func (b *workbook) readSheetList(main string, related relationships) error {
	list, err := unmarshalPart[struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []sheetEntry `xml:"sheets>sheet"`
	}](b, main)
	b.from1904 = list.Properties.From1904
	b.uncalculated = list.Calculation.OnLoad
	for _, sheet := range list.Sheets {
		if i := slices.IndexFunc(related, func(r relationship) bool { return r.ID == sheet.ID }); i >= 0 {
			sheet.part = related[i].Target
		}
		b.sheets = append(b.sheets, sheet)
	}
	return err
}

func (b *workbook) readFormats(name string) error {
	if name == "" {
		return nil
	}
	type entry struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	styles, err := unmarshalPart[struct {
		Custom []entry `xml:"numFmts>numFmt"`
		Cells  []entry `xml:"cellXfs>xf"`
	}](b, name)
	custom := map[int]style{}
	for _, format := range styles.Custom {
		custom[format.ID] = customStyle(format.Code)
	}
	for _, cell := range styles.Cells {
		style, isCustom := custom[cell.ID]
		if !isCustom {
			style = builtInStyle(cell.ID)
		}
		b.styles = append(b.styles, style)
	}
	return err
}

func (b *workbook) readStrings(name string) error {
	if name == "" {
		return nil
	}
	part, err := b.open(name)
	for err == nil {
		if _, err = part.seek("si"); err != nil {
			break
		}
		var shared content
		if shared, err = part.content("t"); err != nil {
			break
		}
		if len(shared.text) > table.MaxRowBytes || b.strings.Len() >= 2*table.MaxRows {
			return table.BadFile(problem.TooLarge,
				"the workbook has a cell longer than 1 MiB or more than 20 million texts, which are the limits")
		}
		b.strings.Append(shared.text)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (b *workbook) unpack(name string) (io.Reader, error) {
	file := b.parts[strings.ToLower(name)]
	if file == nil {
		return nil, damaged(errors.New("a part is missing: " + text.Quote(name)))
	}
	unpacked, err := file.Open() // holds nothing that needs closing
	if err != nil {
		return nil, damaged(err)
	}
	return unpacked, nil
}

func (b *workbook) open(name string) (*xmlPart, error) {
	unpacked, err := b.unpack(name)
	if err != nil {
		return nil, err
	}
	part := &xmlPart{source: budgetReader{r: unpacked, left: xmlBudget}}
	part.decoder = xml.NewDecoder(bufio.NewReaderSize(&part.source, 32<<10))
	return part, nil
}

func unmarshalPart[T any](b *workbook, name string) (content T, err error) {
	part, err := b.open(name)
	if err != nil {
		return content, err
	}
	if err := part.decoder.Decode(&content); err != nil {
		return content, damaged(err)
	}
	return content, nil
}

func damaged(err error) error {
	if kb.AsProblem(err) != nil {
		return err
	}
	return table.BadFile(problem.DamagedFile, "the workbook is cut off or damaged (%.200v): save it again as XLSX", err)
}
