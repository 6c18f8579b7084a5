package parquet

import (
	"bytes"
	"cmp"
	encoding "encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
)

const magic = "PAR1"

// extension copies a file's columns byte for byte, so that they keep any type, and puts more beside them.
type extension struct {
	w       io.Writer
	written int64
	source  *parquet.File
	own     int // columns
	added   []chunk
	empty   *format.FileMetaData // of a file with only the added columns

	left    []format.RowGroup // of the source, from the current one on
	rows    int64             // of the current one, so far
	groups  []rowGroup        // that have been written
	renamed map[string]string
}

func (s *scanner) Extend(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	own := len(s.fields)
	if len(header) <= own {
		return nil, table.BadFile(problem.UnfitForFormat,
			"the Parquet file has a column with no name: give it one, or write CSV")
	}
	e := &extension{w: w, source: s.file, own: own, renamed: layout.Renamed, added: make([]chunk, len(header)-own)}
	e.left = slices.DeleteFunc(slices.Clone(s.rowGroups()), func(group format.RowGroup) bool { return group.NumRows == 0 })
	var empty bytes.Buffer
	schema := newWriter(&empty, header[own:], layout.Types[min(own, len(layout.Types)):])
	for i := range e.added {
		e.added[i] = chunk{name: header[own+i], kind: schema.types[i]}
		e.added[i].restart()
	}
	if err := schema.Close(); err != nil {
		return nil, err
	}
	file, err := parquet.OpenFile(bytes.NewReader(empty.Bytes()), int64(empty.Len()), parquet.SkipPageIndex(true))
	if err != nil {
		return nil, err
	}
	e.empty = file.Metadata()
	return e, e.write([]byte(magic))
}

func (e *extension) write(content []byte) error {
	n, err := e.w.Write(content)
	e.written += int64(n)
	return err
}

var errRowsDiffer = errors.New("the rows that were written are not those of the Parquet file")

func (e *extension) Write(cells []string, kinds []table.Kind) error {
	if len(e.left) == 0 {
		return errRowsDiffer
	}
	for i := range e.added {
		if err := e.added[i].add(cells[e.own+i], kinds[e.own+i]); err != nil {
			return err
		}
	}
	if e.rows++; e.rows < e.left[0].NumRows {
		return nil
	}
	own := e.left[0]
	e.left, e.rows = e.left[1:], 0
	return e.writeGroup(own)
}

func (e *extension) writeGroup(own format.RowGroup) error {
	group := rowGroup{NumRows: own.NumRows, SortingColumns: own.SortingColumns, FileOffset: e.written}
	if err := e.copyChunks(&group, own); err != nil {
		return err
	}
	for i := range e.added {
		head, meta, err := e.added[i].finish(e.written)
		if err := cmp.Or(err, e.write(head), e.write(e.added[i].pages)); err != nil {
			return err
		}
		group.add(meta)
		e.added[i].restart()
	}
	e.groups = append(e.groups, group)
	return nil
}

// startOf returns where a chunk's first page is.
func startOf(meta format.ColumnMetaData) int64 {
	if meta.DictionaryPageOffset > 0 {
		return min(meta.DataPageOffset, meta.DictionaryPageOffset)
	}
	return meta.DataPageOffset
}

func (e *extension) copyChunks(to *rowGroup, from format.RowGroup) error {
	for _, chunk := range from.Columns {
		meta := chunk.MetaData
		if name, isRenamed := e.renamed[meta.PathInSchema[0]]; isRenamed {
			meta.PathInSchema = append([]string{name}, meta.PathInSchema[1:]...)
		}
		start := startOf(meta)
		if meta.DictionaryPageOffset > 0 {
			meta.DictionaryPageOffset += e.written - start
		}
		meta.DataPageOffset += e.written - start
		copied, err := io.Copy(e.w, io.NewSectionReader(e.source, start, meta.TotalCompressedSize))
		if err != nil {
			return err
		}
		if copied != meta.TotalCompressedSize {
			return damaged(io.ErrUnexpectedEOF)
		}
		e.written += copied
		to.add(meta)
	}
	return nil
}

// Close writes the footer. It leaves out the source's own notes, such as Arrow's
// and Spark's, which list the columns and would hide the new ones.
func (e *extension) Close() error {
	source := e.source.Metadata()
	if len(e.left) > 0 {
		return errRowsDiffer
	}
	footer := footer{
		Version:   source.Version,
		Schema:    slices.Concat(source.Schema, e.empty.Schema[1:]),
		RowGroups: e.groups,
		CreatedBy: source.CreatedBy, // by which readers know whose statistics to distrust
	}
	e.rename(footer.Schema[1:len(source.Schema)])
	footer.Schema[0].NumChildren.Set(int32(e.own + len(e.added)))
	if len(source.ColumnOrders) > 0 {
		footer.ColumnOrders = slices.Concat(source.ColumnOrders, e.empty.ColumnOrders)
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

// rename takes the schema's elements depth first, and changes only those at the top.
func (e *extension) rename(schema []format.SchemaElement) {
	nested := 0 // the elements that are left of the present column
	for i := range schema {
		if name, isRenamed := e.renamed[schema[i].Name]; isRenamed && nested == 0 {
			schema[i].Name = name
		}
		children, _ := schema[i].NumChildren.Get()
		nested = max(nested-1, 0) + int(children)
	}
}
