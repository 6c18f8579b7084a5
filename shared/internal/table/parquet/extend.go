package parquet

import (
	"bytes"
	encoding "encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
)

const magic = "PAR1"

// extension copies a file's columns byte for byte, so that they keep any type,
// and puts more beside them. Those of each row group are first written as a small
// file of their own, from which they are copied in the same way.
type extension struct {
	w       io.Writer
	written int64
	source  *parquet.File
	own     int // columns
	names   []string
	types   []table.ColumnType

	groups  []format.RowGroup // that have been written
	begun   int               // of the source's groups
	added   *writer
	scratch bytes.Buffer
	last    *format.FileMetaData // of the latest small file
}

func (s *scanner) Extend(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	own := len(s.fields)
	if len(header) <= own {
		return nil, table.BadFile("the Parquet file has a column with no name: give it one, or write CSV")
	}
	e := &extension{w: w, source: s.file, own: own, names: header[own:], types: layout.Types[min(own, len(layout.Types)):]}
	e.restart()
	return e, e.write([]byte(magic))
}

func (e *extension) restart() {
	e.scratch.Reset()
	e.added = newWriter(&e.scratch, e.names, e.types)
}

func (e *extension) write(content []byte) error {
	n, err := e.w.Write(content)
	e.written += int64(n)
	return err
}

var errRowsDiffer = errors.New("the rows that were written are not those of the Parquet file")

func (e *extension) Write(cells []string, kinds []table.Kind) error {
	groups := e.source.Metadata().RowGroups
	for e.begun < len(groups) && groups[e.begun].NumRows == 0 {
		e.begun++
	}
	if e.begun == len(groups) {
		return errRowsDiffer
	}
	if err := e.added.Write(cells[e.own:], kinds[min(e.own, len(kinds)):]); err != nil || int64(e.added.rows) < groups[e.begun].NumRows {
		return err
	}
	e.begun++
	return e.writeGroup(groups[e.begun-1])
}

func (e *extension) finishAdded() (*parquet.File, error) {
	if err := e.added.Close(); err != nil {
		return nil, err
	}
	small, err := parquet.OpenFile(bytes.NewReader(e.scratch.Bytes()), int64(e.scratch.Len()), parquet.SkipPageIndex(true))
	if err == nil {
		e.last = small.Metadata()
	}
	return small, err
}

func (e *extension) writeGroup(own format.RowGroup) error {
	small, err := e.finishAdded()
	if err != nil {
		return err
	}
	group := format.RowGroup{NumRows: own.NumRows, SortingColumns: own.SortingColumns, FileOffset: e.written, Ordinal: int16(len(e.groups))}
	if err := e.copyChunks(&group, e.source, own); err != nil {
		return err
	}
	if err := e.copyChunks(&group, small, e.last.RowGroups[0]); err != nil {
		return err
	}
	e.groups = append(e.groups, group)
	e.restart()
	return nil
}

// copyChunks leaves behind the indexes and filters, which are optional and lie elsewhere.
func (e *extension) copyChunks(to *format.RowGroup, file *parquet.File, from format.RowGroup) error {
	for _, chunk := range from.Columns {
		meta := chunk.MetaData
		start := meta.DataPageOffset
		if meta.DictionaryPageOffset > 0 {
			start = min(start, meta.DictionaryPageOffset)
			meta.DictionaryPageOffset += e.written - start
		}
		meta.DataPageOffset += e.written - start
		meta.IndexPageOffset, meta.BloomFilterOffset, meta.BloomFilterLength = 0, 0, 0
		copied, err := io.Copy(e.w, io.NewSectionReader(file, start, meta.TotalCompressedSize))
		if err != nil {
			return err
		}
		if copied != meta.TotalCompressedSize {
			return damaged(io.ErrUnexpectedEOF)
		}
		e.written += copied
		to.Columns = append(to.Columns, format.ColumnChunk{MetaData: meta})
		to.TotalByteSize += meta.TotalUncompressedSize
		to.TotalCompressedSize += copied
	}
	return nil
}

// Close writes the footer. It leaves out the source's own notes, such as Arrow's
// and Spark's, which list the columns and would hide the new ones.
func (e *extension) Close() error {
	source := e.source.Metadata()
	unwritten := slices.ContainsFunc(source.RowGroups[e.begun:], func(group format.RowGroup) bool { return group.NumRows > 0 })
	if unwritten {
		return errRowsDiffer
	}
	if _, err := e.finishAdded(); err != nil {
		return err
	}
	footer := format.FileMetaData{
		Version:   source.Version,
		Schema:    slices.Concat(source.Schema, e.last.Schema[1:]),
		RowGroups: e.groups,
		CreatedBy: source.CreatedBy, // by which readers know whose statistics to distrust
	}
	footer.Schema[0].NumChildren.Set(int32(e.own + len(e.names)))
	if len(source.ColumnOrders) > 0 {
		footer.ColumnOrders = slices.Concat(source.ColumnOrders, e.last.ColumnOrders)
	}
	for _, group := range e.groups {
		footer.NumRows += group.NumRows
	}
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), &footer)
	if err != nil {
		return err
	}
	return e.write(append(encoding.LittleEndian.AppendUint32(encoded, uint32(len(encoded))), magic...))
}
