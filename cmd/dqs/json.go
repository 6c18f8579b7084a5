package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"iter"
	"strings"
)

const jsonIndent = "  "

// jsonStream writes one indented object, whose lists need not fit in memory.
// It keeps the first error for end.
type jsonStream struct {
	out     *bufio.Writer
	depth   int
	first   bool // nothing is in the innermost object or list yet
	scratch bytes.Buffer
	encoder *json.Encoder
	err     error
}

// beginJSON starts the object with the fields of head, which must have some.
func beginJSON[T any](w io.Writer, head T) *jsonStream {
	s := &jsonStream{out: bufio.NewWriterSize(w, 64<<10)}
	s.encoder = json.NewEncoder(&s.scratch)
	s.encoder.SetEscapeHTML(false)
	s.write(bytes.TrimSuffix(encoded(s, head), []byte("\n}")))
	s.depth = 1
	return s
}

// encoded returns value as it is written at the current depth, until the next call.
func encoded[T any](s *jsonStream, value T) []byte {
	s.scratch.Reset()
	s.encoder.SetIndent(strings.Repeat(jsonIndent, s.depth), jsonIndent)
	s.fail(s.encoder.Encode(value))
	return bytes.TrimSuffix(s.scratch.Bytes(), []byte("\n"))
}

func (s *jsonStream) fail(err error) { s.err = cmp.Or(s.err, err) }

func (s *jsonStream) write(text []byte) {
	_, err := s.out.Write(text)
	s.fail(err)
}

func (s *jsonStream) newLine() { s.write([]byte("\n" + strings.Repeat(jsonIndent, s.depth))) }

// next starts a member or an item.
func (s *jsonStream) next() {
	if !s.first {
		s.write([]byte(","))
	}
	s.first = false
	s.newLine()
}

func (s *jsonStream) key(name string) {
	s.next()
	s.write([]byte(`"` + name + `": `))
}

// open starts a member that is an object or a list.
func (s *jsonStream) open(name, bracket string) {
	s.key(name)
	s.write([]byte(bracket))
	s.depth++
	s.first = true
}

func (s *jsonStream) close(bracket string) {
	s.depth--
	if !s.first {
		s.newLine()
	}
	s.first = false
	s.write([]byte(bracket))
}

func writeMember[T any](s *jsonStream, name string, value T) {
	s.key(name)
	s.write(encoded(s, value))
}

func writeList[T any](s *jsonStream, name string, items iter.Seq[T]) {
	s.open(name, "[")
	for item := range items {
		s.next()
		s.write(encoded(s, item))
		if s.err != nil {
			break
		}
	}
	s.close("]")
}

// end leaves the object open after an error, so that a cut list cannot pass for a whole one.
func (s *jsonStream) end() error {
	if s.err != nil {
		return s.err
	}
	s.close("}\n")
	return cmp.Or(s.err, s.out.Flush())
}
