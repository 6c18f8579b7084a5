// Package csv reads and writes delimited text.
package csv

import (
	"bufio"
	"cmp"
	"regexp"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/textfile"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Format is delimited text.
type Format struct {
	Usual byte // the separator, unless the file shows another
}

// sepLine is the first line with which a file tells Excel its separator.
var sepLine = regexp.MustCompile(`^(?i:"sep=([!-~\t])"|sep=([!-~\t]))[,;\t]*(?:\r\n|\r|\n|$)`)

// ParseDelimiter reads the delimiter setting. Unset is 0.
func ParseDelimiter(setting string) (byte, error) {
	switch {
	case setting == "":
		return 0, nil
	case setting == `\t` || strings.EqualFold(setting, "tab"):
		return '\t', nil
	case len(setting) == 1 && setting[0] < 0x7f && !strings.ContainsAny(setting, "\"'\r\n\x00"):
		return setting[0], nil
	}
	return 0, problem.New(kb.BadSettings, problem.BadRequest,
		`%s cannot be the delimiter: use one ASCII character other than a quote, or "tab"`, text.Quote(setting))
}

// Open finds the separator and the header.
func (f Format) Open(content *bufio.Reader, options table.Options) (*table.Table, error) {
	delimiter, err := ParseDelimiter(options.Delimiter)
	if err != nil {
		return nil, err
	}
	in, err := textfile.Open(content, options.Encoding)
	if err != nil {
		return nil, err
	}
	if match := sepLine.FindStringSubmatch(in.Pending); match != nil {
		delimiter = cmp.Or(delimiter, (match[1] + match[2])[0])
		in.Consume(len(match[0]))
	}
	if options.Mending != table.NotMended && strings.Contains(firstLine(in.Pending), table.MessageColumn) {
		options = options.OfRejects()
	}
	if err := in.SkipTo(options.HeaderRow); err != nil {
		return nil, err
	}
	for len(in.Pending) <= longestRecord && !in.AtEnd {
		if err := in.Fill(); err != nil {
			return nil, err
		}
	}
	chosen, err := chooseSeparator(f.trials(*in, delimiter, options), options)
	if err != nil {
		return nil, err
	}
	rows := newScanner(in, chosen.delimiter, options)
	rows.shape = chosen.shape(options)
	return table.Search(rows, table.Layout{Format: kb.CSV, Delimiter: chosen.delimiter, Raw: options.Raw}, options)
}

// trials tries the separator that is set, or else the usual one and then all others.
func (f Format) trials(in textfile.Input, set byte, options table.Options) []trial {
	if set != 0 {
		return []trial{try(in, set, options)}
	}
	trials := []trial{try(in, f.Usual, options)}
	for _, other := range []byte(separators) {
		if other != f.Usual {
			trials = append(trials, try(in, other, options))
		}
	}
	return trials
}

func firstLine(s string) string {
	if end := strings.IndexAny(s, "\r\n"); end >= 0 {
		return s[:end]
	}
	return s
}
