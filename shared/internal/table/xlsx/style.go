package xlsx

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"dqs/shared/internal/table"
)

// A stored cell's Form is its type's letter and then its number format, which is either
// the number of a built-in one or customMark and a code. Its Value is "" if that is the cell's own text.
const (
	storedText    = 's'
	storedNumber  = 'n'
	storedBoolean = 'b'
	storedError   = 'e'
	storedISODate = 'd'

	customMark = "="
	textFormat = "49"
)

// style holds the parts of a cell's style that matter here.
type style struct {
	numberFormat
	form string // of its number format
}

var generalStyle = builtInStyle(0)

func builtInStyle(id int) style { return style{builtInFormat(id), strconv.Itoa(id)} }

func customStyle(code string) style { return style{parseFormat(code), customMark + code} }

func (b *workbook) style(attribute string) *style {
	if index, _ := strconv.Atoi(attribute); index >= 0 && index < len(b.styles) {
		return &b.styles[index]
	}
	return &generalStyle
}

func (s *style) store(cellType byte, value string) table.Stored {
	return table.Stored{Form: string(cellType) + s.form, Value: value}
}

func (s *style) storeText(raw string) table.Stored {
	if s.textPrefix == "" {
		raw = ""
	}
	return s.store(storedText, raw)
}

// storeNumber counts a date from 1900, as the workbooks that we write do.
func (s *style) storeNumber(raw string, from1904 bool) table.Stored {
	const daysTo1904 = 1462
	if serial, err := strconv.ParseFloat(raw, 64); err != nil {
		return table.Stored{}
	} else if from1904 && s.date {
		raw = strconv.FormatFloat(serial+daysTo1904, 'f', -1, 64)
	}
	return s.store(storedNumber, raw)
}

// styleSheet gathers the number formats of a workbook that is written.
type styleSheet struct {
	forms   []string
	indexOf map[string]string
}

// newStyleSheet starts with the default style and then Text. No cell gets the first,
// because some programs take it to mean that of the cell's column.
func newStyleSheet() *styleSheet {
	s := &styleSheet{forms: []string{generalStyle.form}, indexOf: map[string]string{}}
	s.index(textFormat)
	return s
}

func (s *styleSheet) index(form string) string {
	if s.indexOf[form] == "" {
		form = strings.Clone(form)
		s.indexOf[form], s.forms = strconv.Itoa(len(s.forms)), append(s.forms, form)
	}
	return s.indexOf[form]
}

func (s *styleSheet) xml() string {
	const firstCustomID = 164
	var custom, cells []string
	for _, form := range s.forms {
		if code, isCustom := strings.CutPrefix(form, customMark); isCustom {
			form = strconv.Itoa(firstCustomID + len(custom))
			custom = append(custom,
				fmt.Sprintf(`<numFmt numFmtId="%s" formatCode="%s"/>`, form, html.EscapeString(code)))
		}
		cells = append(cells, `<xf numFmtId="`+form+`" xfId="0" applyNumberFormat="1"/>`)
	}
	list := func(tag string, items []string) string {
		if len(items) == 0 {
			return ""
		}
		return fmt.Sprintf(`<%s count="%d">%s</%[1]s>`, tag, len(items), strings.Join(items, ""))
	}
	return `<styleSheet xmlns="` + sheetSchema + `">` + list("numFmts", custom) +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill>` +
		`<fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>` +
		list("cellXfs", cells) +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
}
