package parquet

import (
	"errors"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"
)

// values yields a page's non-null values.
type values interface{ next() parquet.Value }

var errValuesMissing = errors.New("a page has too few values")

// decodeValues decodes a page's values. count is the number of non-null values.
func decodeValues(physical parquet.Type, p page, count int, dictionary []parquet.Value) (values, error) {
	switch {
	case count == 0:
		return nil, nil
	case p.encoding == format.RLEDictionary || p.encoding == format.PlainDictionary: //nolint:staticcheck // older files have it
		return decodeIndexes(p.values, count, dictionary)
	}
	decoded, err := decodePlainly(physical, p, count)
	if err != nil {
		return nil, err
	}
	if countOf(decoded) < count {
		return nil, errValuesMissing
	}
	return &plainValues{reader: physical.NewPage(0, count, decoded).Values()}, nil
}

func decodePlainly(physical parquet.Type, p page, count int) (encoding.Values, error) {
	decoder := parquet.LookupEncoding(p.encoding)
	if _, isUnknown := decoder.(encoding.NotSupported); isUnknown {
		return encoding.Values{}, unsupported("the encoding " + p.encoding.String())
	}
	if physical.Kind() != parquet.Int32 || p.encoding != format.DeltaBinaryPacked {
		room := newBuffer(physical.EstimateDecodeSize(count, p.values, decoder))
		return physical.Decode(physical.NewValues(room[:0], nil), p.values, decoder)
	}
	// Some writers give the differences more than 32 bits, which the library's narrow decoder silently garbles.
	wide, err := decoder.DecodeInt64(nil, p.values)
	narrow := make([]int32, len(wide))
	for i, number := range wide {
		narrow[i] = int32(number)
	}
	return encoding.Int32Values(narrow), err
}

func countOf(decoded encoding.Values) int {
	data, offsets := decoded.Data()
	switch decoded.Kind() {
	case encoding.Boolean:
		return 8 * len(data)
	case encoding.ByteArray:
		return len(offsets) - 1
	case encoding.FixedLenByteArray:
		_, size := decoded.FixedLenByteArray()
		return len(data) / size
	case encoding.Int96:
		return len(data) / 12
	case encoding.Int64, encoding.Double:
		return len(data) / 8
	}
	return len(data) / 4
}

type plainValues struct {
	reader parquet.ValueReader
	batch  [64]parquet.Value
	unread []parquet.Value
}

func (p *plainValues) next() parquet.Value {
	if len(p.unread) == 0 {
		read, _ := p.reader.ReadValues(p.batch[:]) // from memory, and they have been counted
		p.unread = p.batch[:read]
	}
	value := p.unread[0]
	p.unread = p.unread[1:]
	return value
}

type indexedValues struct {
	dictionary []parquet.Value
	indexes    []int32
}

func decodeIndexes(encoded []byte, count int, dictionary []parquet.Value) (values, error) {
	if len(encoded) == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	indexes := make([]int32, count)
	if bitWidth := encoded[0]; bitWidth > 0 {
		var err error
		if indexes, err = parquet.RLEDictionary.DecodeInt32(indexes, encoded); err != nil {
			return nil, err
		}
	}
	if len(indexes) < count {
		return nil, errValuesMissing
	}
	return &indexedValues{dictionary, indexes}, nil
}

func (d *indexedValues) next() parquet.Value {
	value := d.dictionary[d.indexes[0]]
	d.indexes = d.indexes[1:]
	return value
}
