// Package json reads JSON Lines or an array of objects, and writes JSON Lines.
package json

import (
	"bufio"
	"encoding/json"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/spool"
	"dqs/shared/internal/table/textfile"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const (
	space = " \t\r\n"
	// betweenRecords allows for files that were joined.
	betweenRecords = space + "," + textfile.BOM + textfile.EndOfFile
)

// Format is JSON.
type Format struct{}

// Open reads the whole file. Any record may bring a new key, so the header is
// known only at the end, and the rows wait in a spool.
func (Format) Open(content *bufio.Reader, options table.Options) (*table.Table, error) {
	in, err := textfile.Open(content, "") // JSON is Unicode, so a setting meant for Excel's CSV must not garble it
	if err != nil {
		return nil, err
	}
	waiting, err := spool.New()
	if err != nil {
		return nil, err
	}
	t, err := open(in, &spooled{Spool: waiting}, options)
	if err != nil {
		_ = waiting.Close() // err says more
	}
	return t, err
}

// keeper holds the rows until the header is known.
type keeper interface {
	table.Source
	keep(*table.Row) error
	// rewind makes Next start with the first row.
	rewind() error
}

func open(in *textfile.Input, rows keeper, options table.Options) (*table.Table, error) {
	if options.Positional() {
		return nil, problem.New(kb.BadSettings, problem.BadRequest,
			"%s and wide do not apply to JSON, whose keys name the columns", problem.NoHeader)
	}
	j := &reader{in: in, rows: rows, columns: map[string]int{}}
	if err := j.readAll(); err != nil {
		return nil, err
	}
	if j.records == 0 {
		j.header = options.Wanted[:min(1, len(options.Wanted))]
		if options.Copying {
			j.header = slices.Concat(j.header, options.Known)
		}
	}
	var lacking []string
	for _, name := range slices.Concat(options.Wanted, options.Known) {
		if options.KeysMayLack && len(table.Find(j.header, name)) == 0 {
			j.header, lacking = append(j.header, name), append(lacking, name)
		}
	}
	if !options.Accepts(j.header) {
		return nil, table.BadFile(problem.NoSuchColumn,
			"no record has the key %s; the keys are %s%s", table.EitherOf(options.Wanted), text.List(j.header),
			problem.NameColumn)
	}
	if err := rows.rewind(); err != nil {
		return nil, err
	}
	source := widened{rows, len(j.header)}
	t, err := table.Named(source, j.header, table.Layout{Format: kb.CSV, Delimiter: ',', Raw: options.Raw}, options)
	if len(lacking) > 0 {
		t.Warn(problem.Say("no record has %s, which is taken for blank: check the spelling", text.List(lacking)))
	}
	return t, err
}

// spooled keeps the rows on disk.
type spooled struct {
	*spool.Spool
	replay *spool.Replay
}

func (s *spooled) keep(row *table.Row) error { return s.Append(row, "") }

func (s *spooled) rewind() (err error) {
	s.replay, err = s.Replay()
	return err
}

func (s *spooled) Next(row *table.Row) error {
	_, err := s.replay.Read(row)
	return err
}

// widened gives early records the keys that only later ones brought.
type widened struct {
	table.Source
	width int
}

func (s widened) Next(row *table.Row) error {
	err := s.Source.Next(row)
	for len(row.Cells) < s.width {
		row.Set(len(row.Cells), "", table.Null)
	}
	return err
}

type reader struct {
	in      *textfile.Input
	rows    keeper
	header  []string
	columns map[string]int
	row     table.Row
	seen    []int // per column, the last record that had it
	records int
}

func (j *reader) readAll() error {
	in := j.in
	if err := in.Skip(space); err != nil {
		return err
	}
	if in.Pending == "" {
		return table.ErrEmpty
	}
	var inArray bool
	in.Pending, inArray = strings.CutPrefix(in.Pending, "[")
	for closed := false; ; {
		if err := in.Skip(betweenRecords); err != nil {
			return err
		}
		switch {
		case in.Pending == "" && inArray && !closed:
			return table.BadFile(problem.DamagedFile,
				"line %d: the JSON array is not closed: the file is cut off", in.Line)
		case in.Pending == "":
			return nil
		case in.Pending[0] == ']' && inArray && !closed:
			in.Pending, closed = in.Pending[1:], true
		case in.Pending[0] == '{' && !closed:
			if err := j.readObject(); err != nil {
				return err
			}
		default:
			return table.BadFile(problem.DamagedFile,
				"line %d: expected a JSON object, one a line or in one array, but found %.20q", in.Line, in.Pending)
		}
	}
}

func (j *reader) readObject() error {
	in := j.in
	end := valueEnd(in.Pending)
	for end < 0 && !in.AtEnd && len(in.Pending) <= table.MaxRowBytes {
		if err := in.Fill(); err != nil {
			return err
		}
		end = valueEnd(in.Pending)
	}
	switch {
	case end > table.MaxRowBytes || end < 0 && len(in.Pending) > table.MaxRowBytes:
		return table.BadFile(problem.TooLarge,
			"line %d: the JSON object is not closed within 1 MiB, which is the limit for a row", in.Line)
	case end < 0:
		return table.BadFile(problem.DamagedFile,
			"line %d: the JSON object is not closed: a quote or brace is missing, or the file is cut off", in.Line)
	}
	object := in.Pending[:end]
	if err := in.Check(object); err != nil {
		return err
	}
	if !json.Valid([]byte(object)) {
		return table.BadFile(problem.DamagedFile,
			"line %d: the record is not valid JSON: %v", in.Line,
			json.Unmarshal([]byte(object), new(json.RawMessage)))
	}
	if j.records++; j.records > table.MaxRows {
		return table.BadFile(problem.TooLarge,
			"the file has more than 10 million JSON records, which is the limit: split it")
	}
	if err := j.split(object); err != nil {
		return err
	}
	in.Consume(end)
	return j.rows.keep(&j.row)
}

// split lays a valid object's members out in the columns of their keys.
func (j *reader) split(object string) error {
	row := &j.row
	row.Line = j.in.Line
	for i := range row.Cells {
		row.Cells[i], row.Kinds[i] = "", table.Null
	}
	rest := object[1:]
	token := func() (string, table.Kind, error) {
		rest = strings.TrimLeft(rest, space+",:")
		source := rest[:valueEnd(rest)]
		rest = rest[len(source):]
		return cellOf(source, row.Line)
	}
	for strings.TrimLeft(rest, space) != "}" {
		key, _, err := token()
		if err != nil {
			return err
		}
		column, known := j.columns[key]
		if !known {
			if column = len(j.header); column == table.MaxColumns {
				return table.TooManyColumns(row.Line)
			}
			key = strings.Clone(key)
			j.columns[key], j.header, j.seen = column, append(j.header, key), append(j.seen, 0)
			row.Cells, row.Kinds = append(row.Cells, ""), append(row.Kinds, table.Null)
		}
		if j.seen[column] == j.records {
			return table.BadFile(problem.DamagedFile,
				"line %d: the record has the key %s twice: keep one", row.Line, text.Quote(key))
		}
		j.seen[column] = j.records
		if row.Cells[column], row.Kinds[column], err = token(); err != nil {
			return err
		}
	}
	return nil
}

// cellOf keeps a number as it was written, with every digit.
func cellOf(source string, line int) (string, table.Kind, error) {
	switch source[0] {
	case 'n':
		return "", table.Null, nil
	case 't', 'f':
		return source, table.Boolean, nil
	case '{', '[':
		return source, table.Nested, nil
	case '"':
	default:
		return source, table.Number, nil
	}
	if !strings.Contains(source, `\`) {
		return source[1 : len(source)-1], table.Text, nil
	}
	var cell string
	err := json.Unmarshal([]byte(source), &cell)
	meant := strings.Count(source, "\ufffd") + strings.Count(strings.ToLower(source), `\ufffd`)
	if err != nil || strings.Count(cell, "\ufffd") > meant {
		return "", table.Text, table.BadFile(problem.DamagedFile,
			`line %d: %s has half of a \u surrogate pair: export the file again`, line, text.Quote(cell))
	}
	return cell, table.Text, nil
}

// valueEnd returns the length of the value that s starts with, or -1 if it
// does not end in s. It checks nothing else.
func valueEnd(s string) int {
	if !strings.ContainsAny(s[:1], `{["`) {
		return strings.IndexAny(s, space+",}]")
	}
	depth, inString := 0, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
		if depth == 0 && !inString {
			return i + 1
		}
	}
	return -1
}
