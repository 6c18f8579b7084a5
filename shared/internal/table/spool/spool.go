// Package spool keeps rows and files on disk while they are needed.
package spool

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"

	"dqs/shared/internal/table"
)

// Spool keeps rows on disk to be read again, each with a note, so that memory
// does not grow with the columns that are only carried along.
type Spool struct {
	file   *File
	size   int64 // of the cells, as CSV would have them
	end    int64 // of the last record
	writer *bufio.Writer
	record []byte
}

// New returns an empty Spool, which must be closed.
func New() (*Spool, error) {
	file, err := newFile()
	if err != nil {
		return nil, err
	}
	return &Spool{file: file, writer: bufio.NewWriterSize(file, 64<<10)}, nil
}

// Append stores a row. The limit on a file holds here too, since a few bytes of
// a workbook or of JSON can stand for many.
func (s *Spool) Append(row *table.Row, note string) error {
	record := binary.LittleEndian.AppendUint32(s.record[:0], 0) // room for the length
	record = binary.AppendUvarint(record, uint64(row.Line))
	record = append(binary.AppendUvarint(record, uint64(len(note))), note...)
	record = binary.AppendUvarint(record, uint64(len(row.Stored)))
	for _, stored := range row.Stored {
		record = append(binary.AppendUvarint(record, uint64(len(stored.Form))), stored.Form...)
		record = append(binary.AppendUvarint(record, uint64(len(stored.Value))), stored.Value...)
	}
	for i, cell := range row.Cells {
		record = append(binary.AppendUvarint(record, uint64(len(cell))<<3|uint64(row.Kind(i))), cell...)
		s.size += int64(len(cell) + 1)
	}
	if s.size > table.MaxBytes {
		return table.ErrTooBig
	}
	binary.LittleEndian.PutUint32(record, uint32(len(record)-4))
	s.record = record
	s.end += int64(len(record))
	_, err := s.writer.Write(record)
	return err
}

// Replay starts reading from the first row.
func (s *Spool) Replay() (*Replay, error) {
	if err := s.writer.Flush(); err != nil {
		return nil, err
	}
	return &Replay{r: bufio.NewReaderSize(s.file.Content(), 64<<10)}, nil
}

// End returns where the next row will start.
func (s *Spool) End() int64 { return s.end }

// ReadBetween reads the row that lies between two offsets returned by End. Replay must have been called.
func (s *Spool) ReadBetween(start, end int64, row *table.Row) error {
	s.record = slices.Grow(s.record[:0], int(end-start))[:end-start]
	if _, err := s.file.Content().ReadAt(s.record, start); err != nil {
		return tempFault(err)
	}
	decode(s.record, row)
	return nil
}

// Close removes the file.
func (s *Spool) Close() error { return s.file.Close() }

// Replay reads a Spool's rows in order.
type Replay struct {
	r      *bufio.Reader
	record []byte
}

// Read fills row and returns its note, or io.EOF.
func (r *Replay) Read(row *table.Row) (note string, err error) {
	size, err := r.r.Peek(4)
	if err != nil {
		return "", err
	}
	length := 4 + int(binary.LittleEndian.Uint32(size))
	r.record = slices.Grow(r.record[:0], length)[:length]
	if _, err := io.ReadFull(r.r, r.record); err != nil {
		return "", tempFault(err)
	}
	return decode(r.record, row), nil
}

func decode(encoded []byte, row *table.Row) (note string) {
	record, at := string(encoded), 4
	number := func() int {
		value, width := binary.Uvarint(encoded[at:])
		at += width
		return int(value)
	}
	take := func(n int) string {
		at += n
		return record[at-n : at]
	}
	row.Line, row.Cells, row.Kinds, row.Stored = number(), row.Cells[:0], row.Kinds[:0], row.Stored[:0]
	note = take(number())
	for range number() {
		row.Stored = append(row.Stored, table.Stored{Form: take(number()), Value: take(number())})
	}
	for at < len(record) {
		tag := number()
		row.Cells, row.Kinds = append(row.Cells, take(tag>>3)), append(row.Kinds, table.Kind(tag&7))
	}
	return note
}
