package xlsx

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
)

// xmlBudget bounds the XML of one row or string, since the decoder would hold
// a token of any size in memory.
const xmlBudget = 32 << 20

type budgetReader struct {
	r    io.Reader
	left int
}

func (b *budgetReader) Read(p []byte) (int, error) {
	if b.left <= 0 {
		return 0, table.BadFile(problem.TooLarge,
			"the workbook has a row or a text longer than 1 MiB, which is the limit")
	}
	n, err := b.r.Read(p)
	b.left -= n
	return n, err
}

// xmlPart is one XML file of a workbook.
type xmlPart struct {
	source  budgetReader
	decoder *xml.Decoder
	depth   int
	started bool
}

// token returns io.EOF only after the root element was closed and the zip's
// checksum has held.
func (p *xmlPart) token() (xml.Token, error) {
	token, err := p.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		p.depth, p.started = p.depth+1, true
	case xml.EndElement:
		p.depth--
	}
	switch {
	case err == nil:
		return token, nil
	case !errors.Is(err, io.EOF):
		return nil, damaged(err)
	case p.depth != 0 || !p.started:
		return nil, damaged(io.ErrUnexpectedEOF)
	}
	return nil, io.EOF
}

// seek moves to the next element with that name, and renews the budget.
func (p *xmlPart) seek(name string) (xml.StartElement, error) {
	for {
		token, err := p.token()
		if err != nil {
			return xml.StartElement{}, err
		}
		if start, ok := token.(xml.StartElement); ok {
			if p.source.left = xmlBudget; start.Name.Local == name {
				return start, nil
			}
		}
	}
}

// content is what a cell or a shared text holds.
type content struct {
	text    string
	saved   bool // it has an element for its text, if only an empty one
	formula bool
}

// content reads to the end of the current element, and joins the text of the
// elements with that name inside it.
func (p *xmlPart) content(name string) (found content, err error) {
	var joined strings.Builder
	var wanted, phonetic bool
	for outer := p.depth - 1; p.depth > outer; {
		token, err := p.token()
		if err != nil {
			return content{}, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			wanted = token.Name.Local == name
			phonetic = phonetic || token.Name.Local == "rPh" // a reading aid, not part of the text
			found.saved = found.saved || wanted
			found.formula = found.formula || token.Name.Local == "f"
		case xml.EndElement:
			wanted = false
			phonetic = phonetic && token.Name.Local != "rPh"
		case xml.CharData:
			if wanted && !phonetic {
				joined.Write(token)
			}
		}
	}
	found.text = unescapeCell(joined.String())
	return found, nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// A workbook writes what XML cannot hold as _x000D_, in UTF-16 units.
var escapedUnits = regexp.MustCompile(`(?:_x[0-9A-Fa-f]{4}_)+`)

func unescapeCell(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escapedUnits.ReplaceAllStringFunc(s, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16) // the pattern has checked it
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
