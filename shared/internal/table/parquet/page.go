package parquet

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
)

// mostInPage bounds the memory that a page of a few bytes can ask for.
const mostInPage = 1 << 26

// page is one page of a chunk, unpacked.
type page struct {
	isDictionary bool
	count        int // of values, nulls too
	encoding     format.Encoding
	// The levels are still encoded, and so are the values.
	repetitions, definitions, values []byte
}

// pageReader walks a chunk. The library's own reader refuses some valid pages, and decodes
// a page whole before its size can be checked. Its codecs and encodings do the work here too.
type pageReader struct {
	leaf    *field
	meta    columnMeta
	content *bufio.Reader
	headers *thrift.Decoder
}

func newPageReader(leaf *field, meta columnMeta) *pageReader {
	content := bufio.NewReader(io.NewSectionReader(leaf.file.content, meta.start(), meta.TotalCompressedSize))
	headers := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(content))
	return &pageReader{leaf: leaf, meta: meta, content: content, headers: headers}
}

func (r *pageReader) next() (p page, err error) {
	var header format.PageHeader
	if err := r.headers.Decode(&header); err != nil {
		return p, err
	}
	packedSize, size := int64(header.CompressedPageSize), int(header.UncompressedPageSize)
	if packedSize > min(r.meta.TotalCompressedSize, r.leaf.file.content.Size()) {
		return p, io.ErrUnexpectedEOF
	}
	packed := newBuffer(int(packedSize))
	if _, err := io.ReadFull(r.content, packed); err != nil {
		return p, err
	}
	if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(packed) {
		return p, errors.New("a page's checksum is wrong")
	}
	switch header.Type {
	case format.DictionaryPage:
		p = page{isDictionary: true, count: int(header.DictionaryPageHeader.V.NumValues), encoding: format.Plain}
		p.values, err = r.unpack(packed, size)
	case format.DataPage:
		p, err = r.firstVersion(header.DataPageHeader.V, packed, size)
	case format.DataPageV2:
		p, err = r.secondVersion(header.DataPageHeaderV2.V, packed, size)
	}
	if p.count > mostInPage {
		return p, table.BadFile(problem.TooLarge,
			"a page of the Parquet file has over 67 million values, which is the limit: write smaller pages")
	}
	return p, err
}

// newBuffer has room to spare, into which the library's decoders read ahead.
func newBuffer(size int) []byte { return make([]byte, size, size+64) }

func (r *pageReader) firstVersion(header format.DataPageHeader, packed []byte, size int) (p page, err error) {
	p = page{count: int(header.NumValues), encoding: header.Encoding}
	if p.values, err = r.unpack(packed, size); err != nil {
		return p, err
	}
	cutLevels := func(most int, encoding format.Encoding) (levels []byte) {
		switch {
		case most == 0:
		case encoding != format.RLE:
			err = unsupported("levels in the encoding " + encoding.String())
		default:
			end := 4 + binary.LittleEndian.Uint32(p.values)
			levels, p.values = p.values[4:end], p.values[end:]
		}
		return levels
	}
	p.repetitions = cutLevels(r.leaf.repetition, header.RepetitionLevelEncoding)
	p.definitions = cutLevels(r.leaf.definition, header.DefinitionLevelEncoding)
	return p, err
}

func (r *pageReader) secondVersion(header format.DataPageHeaderV2, packed []byte, size int) (p page, err error) {
	middle := int(header.RepetitionLevelsByteLength)
	end := middle + int(header.DefinitionLevelsByteLength)
	p = page{count: int(header.NumValues), encoding: header.Encoding}
	p.repetitions, p.definitions, p.values = packed[:middle], packed[middle:end], packed[end:]
	if isPacked, says := header.IsCompressed.Get(); isPacked || !says {
		p.values, err = r.unpack(p.values, size-end)
	}
	return p, err
}

var codecs = []format.CompressionCodec{format.Snappy, format.Gzip, format.Brotli, format.Zstd}

func (r *pageReader) unpack(packed []byte, size int) (unpacked []byte, err error) {
	switch codec := r.meta.Codec; {
	case codec == format.Uncompressed || len(packed) == 0:
		return packed, nil
	case int64(size) > r.meta.TotalUncompressedSize:
		return nil, errors.New("a page is larger than its column")
	case codec == format.Lz4Raw: // for which the library would ask for ever more memory if the page is damaged
		unpacked = newBuffer(size)
		length, err := lz4.UncompressBlock(packed, unpacked)
		return unpacked[:length], err
	case slices.Contains(codecs, codec):
		return parquet.LookupCompressionCodec(codec).Decode(newBuffer(size), packed)
	}
	return nil, unsupported("the outdated compression " + r.meta.Codec.String())
}

func unsupported(what string) error {
	return table.BadFile(problem.UnknownFormat,
		"the Parquet file uses %s, which is not read: write it again with a current program's defaults", what)
}

// decodeLevels returns nil if the column has none.
func decodeLevels(encoded []byte, most, count int) ([]byte, error) {
	if most == 0 || count == 0 {
		return nil, nil
	}
	levels, err := (&rle.Encoding{BitWidth: bits.Len(uint(most))}).DecodeLevels(newBuffer(count), encoded)
	if err == nil && (len(levels) < count || int(slices.Max(levels[:count])) > most) {
		err = errors.New("a page's levels do not fit it")
	}
	return levels[:min(count, len(levels))], err
}
