package parquet

import (
	"encoding/binary"
	"errors"
	"io"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// These stand in for the library's types. Those refuse a note that has no value, and they write a count of nulls
// that is not known as 0, so that an engine then passes over the nulls. Ours have only what we read and write.

type footer struct {
	Version      int32                              `thrift:"1,required"`
	Schema       thrift.Slice[format.SchemaElement] `thrift:"2,required"`
	NumRows      int64                              `thrift:"3,required"`
	RowGroups    thrift.Slice[rowGroup]             `thrift:"4,required"`
	Notes        thrift.Slice[note]                 `thrift:"5,optional"`
	CreatedBy    string                             `thrift:"6,optional"`
	ColumnOrders thrift.Slice[columnOrder]          `thrift:"7,optional"`
	Encryption   *present                           `thrift:"8,optional"`
}

// present stands for a structure of which it only matters whether it is there.
type present struct{}

type note struct {
	Key   string `thrift:"1,required"`
	Value string `thrift:"2,optional"`
}

type columnOrder struct {
	ByType  *present `thrift:"1,optional"`
	IEEE754 *present `thrift:"2,optional"`
}

// annotations show which elements of a schema have a logical type, since the library drops one that it does not know.
type annotations struct {
	Schema thrift.Slice[struct {
		LogicalType *present `thrift:"10,optional"`
	}] `thrift:"2,required"`
}

type rowGroup struct {
	Columns             thrift.Slice[columnChunk]          `thrift:"1,required"`
	TotalByteSize       int64                              `thrift:"2,required"`
	NumRows             int64                              `thrift:"3,required"`
	SortingColumns      thrift.Slice[format.SortingColumn] `thrift:"4,optional"`
	FileOffset          int64                              `thrift:"5,optional"`
	TotalCompressedSize int64                              `thrift:"6,optional"`
}

type columnChunk struct {
	FilePath   string     `thrift:"1,optional"`
	FileOffset int64      `thrift:"2,required"`
	MetaData   columnMeta `thrift:"3,required"`
}

type columnMeta struct {
	Type                  format.Type                   `thrift:"1,required"`
	Encoding              thrift.Slice[format.Encoding] `thrift:"2,required"`
	PathInSchema          thrift.Slice[string]          `thrift:"3,required"`
	Codec                 format.CompressionCodec       `thrift:"4,required"`
	NumValues             int64                         `thrift:"5,required"`
	TotalUncompressedSize int64                         `thrift:"6,required"`
	TotalCompressedSize   int64                         `thrift:"7,required"`
	DataPageOffset        int64                         `thrift:"9,required"`
	DictionaryPageOffset  int64                         `thrift:"11,optional"`
	Statistics            statistics                    `thrift:"12,optional"`
}

type statistics struct {
	Max           []byte `thrift:"1"`
	Min           []byte `thrift:"2"`
	NullCount     int64  `thrift:"3"`
	DistinctCount int64  `thrift:"4"`
	MaxValue      []byte `thrift:"5"`
	MinValue      []byte `thrift:"6"`
}

func (g *rowGroup) add(meta columnMeta) {
	g.Columns = append(g.Columns, columnChunk{MetaData: meta})
	g.TotalByteSize += meta.TotalUncompressedSize
	g.TotalCompressedSize += meta.TotalCompressedSize
}

// start returns where a chunk's first page is.
func (m columnMeta) start() int64 {
	if m.DictionaryPageOffset > 0 && (m.DictionaryPageOffset < m.DataPageOffset || m.DataPageOffset == 0) {
		return m.DictionaryPageOffset
	}
	return m.DataPageOffset
}

const (
	magic          = "PAR1"
	encryptedMagic = "PARE"
	trailerBytes   = 8 // the footer's length, and the magic
)

var errEncrypted = table.BadFile(problem.UnknownFormat, "the Parquet file is encrypted: write it again without that")

// readFooter returns the bytes that describe a file, which are at its end.
func readFooter(content *io.SectionReader) ([]byte, error) {
	trailer := make([]byte, trailerBytes)
	if _, err := content.ReadAt(trailer, content.Size()-trailerBytes); err != nil {
		return nil, damaged(err)
	}
	length := int64(binary.LittleEndian.Uint32(trailer))
	switch {
	case string(trailer[4:]) == encryptedMagic:
		return nil, errEncrypted
	case string(trailer[4:]) != magic || length > content.Size()-trailerBytes:
		return nil, damaged(errors.New("it does not end as one does"))
	}
	encoded := make([]byte, length)
	if _, err := content.ReadAt(encoded, content.Size()-trailerBytes-length); err != nil {
		return nil, damaged(err)
	}
	return encoded, nil
}

// decode leaves what follows the value, such as a signature.
func decode[T footer | annotations](encoded []byte) (value T, err error) {
	err = thrift.NewDecoder(new(thrift.CompactProtocol).NewReaderFromBytes(encoded)).Decode(&value)
	return value, err
}

// writeTo ends a file.
func (f *footer) writeTo(w io.Writer) error {
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), f)
	if err == nil {
		_, err = w.Write(append(binary.LittleEndian.AppendUint32(encoded, uint32(len(encoded))), magic...))
	}
	return err
}
