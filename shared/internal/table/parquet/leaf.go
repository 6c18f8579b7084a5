package parquet

import (
	"bytes"
	"errors"

	"github.com/parquet-go/parquet-go"

	"dqs/shared/internal/table"
)

// errRowTooLong is for a caller that knows the row.
var errRowTooLong = errors.New("a list or a text is longer than 1 MiB")

// leafReader reads one leaf of a row group, a row at a time.
type leafReader struct {
	*pageReader
	physical   parquet.Type
	dictionary []parquet.Value
	unread     int64 // values in the later pages

	// These are what is left of the current page.
	left                     int
	repetitions, definitions []byte
	values                   values
}

func newLeafReader(leaf *field, meta columnMeta) *leafReader {
	return &leafReader{
		pageReader: newPageReader(leaf, meta), physical: physicalType(leaf.elements[0]), unread: meta.NumValues,
	}
}

func (r *leafReader) isSpent() bool { return r.left == 0 && r.unread == 0 }

// appendRow gives each value its levels. A row may go on in the next page.
func (r *leafReader) appendRow(row []parquet.Value) ([]parquet.Value, error) {
	for size := 0; len(row) == 0 || r.leaf.repetition > 0 && !r.isSpent(); {
		if r.left == 0 {
			if err := r.readPage(); err != nil {
				return nil, err
			}
			continue
		}
		repetition := takeLevel(r.repetitions)
		if isNextRows := len(row) > 0 && repetition == 0; isNextRows {
			break
		}
		value := r.take(repetition)
		if size++; value.Kind() == parquet.ByteArray || value.Kind() == parquet.FixedLenByteArray {
			size += len(value.ByteArray())
		}
		if row = append(row, value); size > table.MaxRowBytes {
			return nil, errRowTooLong
		}
	}
	return row, nil
}

func takeLevel(levels []byte) int {
	if len(levels) == 0 {
		return 0
	}
	return int(levels[0])
}

func (r *leafReader) take(repetition int) parquet.Value {
	definition, value := takeLevel(r.definitions), parquet.NullValue()
	if definition == r.leaf.definition {
		value = r.values.next()
	}
	r.left--
	r.repetitions, r.definitions =
		r.repetitions[min(1, len(r.repetitions)):], r.definitions[min(1, len(r.definitions)):]
	return value.Level(repetition, definition, 0)
}

func (r *leafReader) readPage() error {
	if r.unread <= 0 {
		return errors.New("a column has too few rows")
	}
	p, err := r.next()
	switch {
	case err != nil:
		return err
	case p.isDictionary:
		return r.readDictionary(p)
	case p.count < 0 || int64(p.count) > r.unread:
		return errors.New("a page has more values than its column")
	}
	if r.repetitions, err = decodeLevels(p.repetitions, r.leaf.repetition, p.count); err != nil {
		return err
	}
	if hasLongList(r.repetitions) {
		return errRowTooLong // before its values take memory
	}
	if r.definitions, err = decodeLevels(p.definitions, r.leaf.definition, p.count); err != nil {
		return err
	}
	present := p.count
	if r.leaf.definition > 0 {
		present = bytes.Count(r.definitions, []byte{byte(r.leaf.definition)})
	}
	r.left, r.unread = p.count, r.unread-int64(p.count)
	r.values, err = decodeValues(r.physical, p, present, r.dictionary)
	return err
}

// hasLongList reports whether a row has more items than it may have bytes. A level of 0 starts a row.
func hasLongList(repetitions []byte) bool {
	for len(repetitions) > table.MaxRowBytes {
		start := bytes.LastIndexByte(repetitions[1:table.MaxRowBytes+1], 0)
		if start < 0 {
			return true
		}
		repetitions = repetitions[1+start:]
	}
	return false
}

func (r *leafReader) readDictionary(p page) error {
	entries, err := decodeValues(r.physical, p, p.count, nil)
	if err != nil {
		return err
	}
	r.dictionary = make([]parquet.Value, p.count)
	for i := range r.dictionary {
		r.dictionary[i] = entries.next()
	}
	return nil
}
