// Package textfile turns bytes into text for the formats that are text.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/kb"
)

// The marks that a text file may start and end with.
const (
	BOM       = "\ufeff"
	EndOfFile = "\x1a" // DOS's Ctrl-Z, which copy still adds
)

// Input hands decoded text to a scanner in large strings, so that cells can be
// slices of them and cost no allocation.
type Input struct {
	Pending string // read, and not yet consumed
	Line    int    // of the start of Pending
	AtEnd   bool

	r          io.Reader
	transcoded bool
	buffer     []byte
	read       int64 // bytes of the file, its BOM too; of use only if it is not transcoded
}

// CheckEncoding returns a Problem unless name is empty or a known encoding.
func CheckEncoding(name string) error {
	_, err := findEncoding(name)
	return err
}

func findEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return unicode.UTF8, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, problem.New(kb.BadSettings, problem.BadRequest,
			"%.40q is not a known encoding: use a name such as utf-8, windows-1252 or utf-16le", name)
	}
	return found, nil
}

// Open decodes content, which is not empty: by the BOM, else as named, else as UTF-8.
func Open(content *bufio.Reader, encoding string) (*Input, error) {
	named, err := findEncoding(encoding)
	if err != nil {
		return nil, err
	}
	fallback := transform.Transformer(transform.Nop) // UTF-8 is checked row by row, to name the line
	if named != unicode.UTF8 {
		fallback = named.NewDecoder()
	}
	head, _ := content.Peek(len(BOM)) // Fill meets any error again
	isUTF8 := bytes.HasPrefix(head, []byte(BOM)) || named == unicode.UTF8 && head[0] < 0xfe
	in := &Input{Line: 1, r: transform.NewReader(content, unicode.BOMOverride(fallback)), transcoded: !isUTF8}
	if bytes.HasPrefix(head, []byte(BOM)) {
		in.read = int64(len(BOM))
	}
	err = in.Fill()
	in.Pending = strings.TrimLeft(in.Pending, BOM)
	return in, err
}

// Fill adds to Pending, or sets AtEnd.
func (in *Input) Fill() error {
	const step = 256 << 10
	if in.r == nil {
		return table.ErrBlockEnded
	}
	if in.buffer == nil {
		in.buffer = make([]byte, step)
	}
	// Not io.ReadFull: it would pass off a source's ErrUnexpectedEOF as its own.
	n := 0
	for n < step && !in.AtEnd {
		read, err := in.r.Read(in.buffer[n:])
		n += read
		if in.AtEnd = errors.Is(err, io.EOF); err != nil && !in.AtEnd {
			return err
		}
	}
	in.Pending += string(in.buffer[:n])
	in.read += int64(n)
	if in.AtEnd {
		trimmed := strings.TrimRight(in.Pending, EndOfFile)
		in.read -= int64(len(in.Pending) - len(trimmed))
		in.Pending = trimmed
	}
	return nil
}

// Consume takes that many bytes off Pending, counting lines.
func (in *Input) Consume(length int) {
	in.Line += CountLines(in.Pending[:length])
	in.Pending = in.Pending[length:]
}

// Skip consumes leading characters of set.
func (in *Input) Skip(set string) error {
	for {
		n := len(in.Pending) - len(strings.TrimLeft(in.Pending, set))
		more := n == len(in.Pending) && !in.AtEnd
		if more && n > 0 && in.Pending[n-1] == '\r' {
			n-- // its LF may follow
		}
		in.Consume(n)
		if !more {
			return nil
		}
		if err := in.Fill(); err != nil {
			return err
		}
	}
}

// SkipTo consumes the lines above that one, whatever is in them.
func (in *Input) SkipTo(line int) error {
	for in.Line < line && (in.Pending != "" || !in.AtEnd) {
		end := strings.IndexAny(in.Pending, "\r\n")
		switch {
		case end >= 0 && strings.HasPrefix(in.Pending[end:], "\r\n"):
			in.Consume(end + 2)
		case end >= 0 && (end+1 < len(in.Pending) || in.AtEnd):
			in.Consume(end + 1)
		default:
			if end < 0 {
				in.Pending = ""
			}
			if err := in.Fill(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Check refuses a record with bytes that did not decode. A decoder marks
// those with U+FFFD; in UTF-8 that character is text like any other.
func (in *Input) Check(record string) error {
	if utf8.ValidString(record) && (!in.transcoded || !strings.Contains(record, "\ufffd")) {
		return nil
	}
	line := in.Line + CountLines(record[:strings.IndexRune(record, utf8.RuneError)])
	if in.transcoded {
		return table.BadFile(problem.BadEncoding,
			"line %d: the text does not decode: the file is damaged, or encoding is set wrongly", line)
	}
	return table.BadFile(problem.BadEncoding,
		"line %d: the text is not UTF-8: save the file as UTF-8 or, if it is CSV, "+
			"name its encoding (for Excel's plain CSV in Western Europe, %s windows-1252, "+
			"or macintosh if it was saved on a Mac)", line, problem.SetEncoding)
}

// CountLines counts LF, CRLF and CR alike.
func CountLines(s string) int {
	lines := strings.Count(s, "\n")
	if returns := strings.Count(s, "\r"); returns > 0 {
		lines += returns - strings.Count(s, "\r\n")
	}
	return lines
}
