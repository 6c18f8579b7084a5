package json

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

type writer struct {
	w *bufio.Writer
	*objects
}

// objects turns rows into JSON.
type objects struct {
	keys    []string
	line    bytes.Buffer
	encoder *json.Encoder
}

// NewWriter starts a file of JSON Lines, whose keys are the header.
func (Format) NewWriter(w io.Writer, _ table.Layout, header []string) (table.Writer, error) {
	encoder, err := newObjects(header)
	return &writer{bufio.NewWriterSize(w, 128<<10), encoder}, err
}

func (j *writer) Write(row *table.Row) error {
	_, _ = j.w.Write(j.encode(row)) // the next call reports a failure too
	return j.w.WriteByte('\n')
}

func (j *writer) Close() error { return j.w.Flush() }

func newObjects(header []string) (*objects, error) {
	j := &objects{}
	j.encoder = json.NewEncoder(&j.line)
	j.encoder.SetEscapeHTML(false)
	seen := map[string]bool{}
	for _, name := range header {
		if seen[name] {
			return nil, table.BadFile(problem.UnfitForFormat,
				"two columns are named %s, which JSON cannot hold: rename one, or write CSV", text.Quote(name))
		}
		seen[name] = true
		j.line.Reset()
		j.appendString(name)
		j.keys = append(j.keys, j.line.String()+":")
	}
	return j, nil
}

func (j *objects) appendString(s string) {
	_ = j.encoder.Encode(s) // a string into a buffer cannot fail
	j.line.Truncate(j.line.Len() - len("\n"))
}

// encode returns bytes that last until the next call.
func (j *objects) encode(row *table.Row) []byte {
	j.line.Reset()
	j.line.WriteByte('{')
	for i, key := range j.keys {
		if i > 0 {
			j.line.WriteByte(',')
		}
		j.line.WriteString(key)
		switch kind := row.Kind(i); {
		case kind == table.Null:
			j.line.WriteString("null")
		case !isJSON(kind) || json.Compact(&j.line, []byte(row.Cell(i))) != nil: // a sheet's 012 is no JSON number
			j.appendString(row.Cell(i))
		}
	}
	j.line.WriteByte('}')
	return j.line.Bytes()
}

func isJSON(kind table.Kind) bool {
	return kind == table.Number || kind == table.Boolean || kind == table.Nested
}
