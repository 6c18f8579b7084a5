package parquet

import (
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// The library's own types write a count of nulls that is not known as 0, and an
// engine then passes over the nulls. These have only what we write, and leave a 0 out.

type footer struct {
	Version      int32                              `thrift:"1,required"`
	Schema       thrift.Slice[format.SchemaElement] `thrift:"2,required"`
	NumRows      int64                              `thrift:"3,required"`
	RowGroups    thrift.Slice[rowGroup]             `thrift:"4,required"`
	CreatedBy    string                             `thrift:"6,optional"`
	ColumnOrders thrift.Slice[format.ColumnOrder]   `thrift:"7,optional"`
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

// add leaves behind a chunk's indexes and filters, which are optional and lie elsewhere.
func (g *rowGroup) add(meta format.ColumnMetaData) {
	g.Columns = append(g.Columns, columnChunk{MetaData: columnMeta{
		Type:                  meta.Type,
		Encoding:              meta.Encoding,
		PathInSchema:          meta.PathInSchema,
		Codec:                 meta.Codec,
		NumValues:             meta.NumValues,
		TotalUncompressedSize: meta.TotalUncompressedSize,
		TotalCompressedSize:   meta.TotalCompressedSize,
		DataPageOffset:        meta.DataPageOffset,
		DictionaryPageOffset:  meta.DictionaryPageOffset,
		Statistics:            statistics(meta.Statistics),
	}})
	g.TotalByteSize += meta.TotalUncompressedSize
	g.TotalCompressedSize += meta.TotalCompressedSize
}
