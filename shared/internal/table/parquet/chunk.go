package parquet

import (
	"bytes"
	encoding "encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
)

// chunk is an added column's part of one row group. The library's writer boxes
// each value and looks it up, which took half the time of cleansing a file.
// Most added columns have a handful of values, and this finds them by comparing.
type chunk struct {
	name string
	kind table.Base

	few        []string         // the first of the dictionary's cells
	indexOf    map[string]int32 // all of them
	dictionary []byte
	isPlain    bool // the dictionary has grown too large, and later pages do without

	// These are the current page's.
	present []uint8
	indexes []int32
	plain   []byte

	pages    []byte // finished, with their headers
	values   int64
	nulls    int64
	unpacked int64
	scratch  [3][]byte
}

var physicalTypes = map[table.Base]format.Type{
	table.TextColumn:     format.ByteArray,
	table.IntegerColumn:  format.Int32,
	table.FractionColumn: format.Double,
	table.BooleanColumn:  format.Boolean,
}

func (c *chunk) restart() {
	c.few, c.indexOf, c.dictionary = c.few[:0], map[string]int32{}, c.dictionary[:0]
	c.pages, c.values, c.nulls, c.unpacked = c.pages[:0], 0, 0, 0
	c.isPlain = c.kind == table.BooleanColumn // for which not every engine reads a dictionary
}

func (c *chunk) add(cell string, kind table.Kind) (err error) {
	const pageRows, pageBytes = 32 << 10, 1 << 20
	isPresent := uint8(1)
	switch {
	case kind == table.Null, cell == "" && c.kind != table.TextColumn:
		isPresent = 0
	case c.isPlain:
		c.plain, err = c.appendPlain(c.plain, cell)
	default:
		err = c.addIndex(cell)
	}
	c.present = append(c.present, isPresent)
	if err == nil && (len(c.present) == pageRows || len(c.plain) >= pageBytes || c.outgrowsDictionary()) {
		err = c.endPage()
	}
	return err
}

func (c *chunk) outgrowsDictionary() bool {
	const mostBytes = 64 << 10
	return !c.isPlain && len(c.dictionary) > mostBytes
}

func (c *chunk) addIndex(cell string) (err error) {
	const mostCompared = 8
	for index, known := range c.few {
		if known == cell {
			c.indexes = append(c.indexes, int32(index))
			return nil
		}
	}
	index, isKnown := c.indexOf[cell]
	if !isKnown {
		cell, index = strings.Clone(cell), int32(len(c.indexOf))
		if c.indexOf[cell] = index; index < mostCompared {
			c.few = append(c.few, cell)
		}
		c.dictionary, err = c.appendPlain(c.dictionary, cell)
	}
	c.indexes = append(c.indexes, index)
	return err
}

// appendPlain gives a boolean a whole byte, until its page ends.
func (c *chunk) appendPlain(out []byte, cell string) ([]byte, error) {
	switch c.kind {
	case table.IntegerColumn:
		number, err := strconv.ParseInt(cell, 10, 32)
		return encoding.LittleEndian.AppendUint32(out, uint32(number)), err
	case table.FractionColumn:
		number, err := strconv.ParseFloat(cell, 64)
		return encoding.LittleEndian.AppendUint64(out, math.Float64bits(number)), err
	case table.BooleanColumn:
		if cell == "true" {
			return append(out, 1), nil
		}
		return append(out, 0), nil
	}
	return append(encoding.LittleEndian.AppendUint32(out, uint32(len(cell))), cell...), nil
}

func packBits(bits []byte) []byte {
	packed := make([]byte, (len(bits)+7)/8)
	for i, bit := range bits {
		packed[i/8] |= bit << (i % 8)
	}
	return packed
}

// endPage writes a version 1 page, which every engine reads.
func (c *chunk) endPage() (err error) {
	if len(c.present) == 0 {
		return nil
	}
	levels, values, content := &c.scratch[0], &c.scratch[1], &c.scratch[2]
	if *levels, err = (&rle.Encoding{BitWidth: 1}).EncodeLevels((*levels)[:0], c.present); err != nil {
		return err
	}
	*content = append(encoding.LittleEndian.AppendUint32((*content)[:0], uint32(len(*levels))), *levels...)
	header := format.DataPageHeader{
		NumValues:               int32(len(c.present)),
		DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
	}
	header.Statistics.NullCount = int64(bytes.Count(c.present, []byte{0}))
	c.nulls += header.Statistics.NullCount
	switch {
	case len(c.indexes) > 0:
		if *values, err = parquet.RLEDictionary.EncodeInt32((*values)[:0], c.indexes); err != nil {
			return err
		}
		header.Encoding, *content = format.RLEDictionary, append(*content, *values...)
	case c.kind == table.BooleanColumn:
		*content = append(*content, packBits(c.plain)...)
	default:
		*content = append(*content, c.plain...)
	}
	c.values += int64(len(c.present))
	c.present, c.indexes, c.plain = c.present[:0], c.indexes[:0], c.plain[:0]
	c.isPlain = c.isPlain || c.outgrowsDictionary()
	c.pages, err = c.appendPage(c.pages,
		format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(header)}, *content)
	return err
}

func (c *chunk) appendPage(out []byte, header format.PageHeader, content []byte) ([]byte, error) {
	packed := s2.EncodeSnappy(c.scratch[0][:cap(c.scratch[0])], content)
	c.scratch[0] = packed
	header.UncompressedPageSize, header.CompressedPageSize = int32(len(content)), int32(len(packed))
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	c.unpacked += int64(len(encoded) + len(content))
	return append(append(out, encoded...), packed...), err
}

// finish returns what comes before the pages, and describes both as they will be at that offset.
func (c *chunk) finish(offset int64) (head []byte, meta columnMeta, err error) {
	if err = c.endPage(); err != nil {
		return nil, meta, err
	}
	meta = columnMeta{
		Type:         physicalTypes[c.kind],
		Encoding:     []format.Encoding{format.Plain, format.RLE},
		PathInSchema: []string{c.name},
		Codec:        format.Snappy,
		NumValues:    c.values,
		Statistics:   statistics{NullCount: c.nulls},
	}
	if len(c.indexOf) > 0 {
		header := format.DictionaryPageHeader{NumValues: int32(len(c.indexOf)), Encoding: format.Plain}
		head, err = c.appendPage(nil,
			format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(header)}, c.dictionary)
		meta.DictionaryPageOffset = offset
		meta.Encoding = append(meta.Encoding, format.RLEDictionary)
	}
	meta.DataPageOffset = offset + int64(len(head))
	meta.TotalUncompressedSize, meta.TotalCompressedSize = c.unpacked, int64(len(head)+len(c.pages))
	return head, meta, err
}
