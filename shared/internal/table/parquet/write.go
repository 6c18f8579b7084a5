package parquet

import (
	"io"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// writer gathers rows column by column, which is how the library takes them fastest.
type writer struct {
	out     *parquet.GenericWriter[struct{}]
	types   []table.ColumnType
	columns [][]parquet.Value
	rows    int // in the current row group
	bytes   int // likewise
}

// NewWriter starts a file in which any cell may be null.
func (Format) NewWriter(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	if err := checkNames(header); err != nil {
		return nil, err
	}
	return newWriter(w, header, layout.Types), nil
}

func checkNames(header []string) error {
	for i, name := range header {
		if name == "" {
			return table.BadFile(problem.UnfitForFormat,
				"column %s has no name, which Parquet needs: give it one, or write CSV", table.Letters(i))
		}
		if slices.Contains(header[:i], name) {
			return table.BadFile(problem.UnfitForFormat,
				"two columns are named %s, which Parquet cannot hold: rename one, or write CSV", text.Quote(name))
		}
	}
	return nil
}

// inOrder is a group whose fields are not sorted by name.
type inOrder struct {
	parquet.Group
	names []string
}

func (g inOrder) Fields() []parquet.Field {
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int { return slices.Index(g.names, a.Name()) - slices.Index(g.names, b.Name()) })
	return fields
}

func newWriter(w io.Writer, header []string, types []table.ColumnType) *writer {
	const dictionaryBytes = 1 << 20 // beyond which a column is written plain
	types = slices.Concat(types, make([]table.ColumnType, len(header)))[:len(header)]
	root := inOrder{Group: parquet.Group{}, names: header}
	for i, name := range header {
		node := map[table.ColumnType]parquet.Node{
			table.TextColumn:     parquet.String(),
			table.IntegerColumn:  parquet.Int(32),
			table.FractionColumn: parquet.Leaf(parquet.DoubleType),
		}[types[i]]
		if types[i] == table.BooleanColumn { // for which not every engine reads a dictionary
			root.Group[name] = parquet.Optional(parquet.Leaf(parquet.BooleanType))
			continue
		}
		root.Group[name] = parquet.Optional(parquet.Encoded(node, &parquet.RLEDictionary))
	}
	// Snappy and pages of version 1 are what every engine reads.
	out := parquet.NewGenericWriter[struct{}](w, parquet.NewSchema("schema", root),
		parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1), parquet.DictionaryMaxBytes(dictionaryBytes))
	return &writer{out: out, types: types, columns: make([][]parquet.Value, len(header))}
}

func (w *writer) Write(cells []string, kinds []table.Kind) error {
	const batchRows, groupBytes = 1024, 64 << 20
	row := table.Row{Cells: cells, Kinds: kinds}
	for i, columnType := range w.types {
		value, err := valueOf(row.Cell(i), row.Kind(i), columnType)
		if err != nil {
			return err
		}
		present := 1
		if value.IsNull() {
			present = 0
		}
		w.columns[i] = append(w.columns[i], value.Level(0, present, i))
		w.bytes += len(row.Cell(i)) + 1
	}
	if w.rows++; w.rows%batchRows != 0 {
		return nil
	}
	if err := w.handOver(); err != nil || w.bytes < groupBytes {
		return err
	}
	w.bytes = 0
	return w.out.Flush()
}

func isNull(cell string, kind table.Kind, columnType table.ColumnType) bool {
	return kind == table.Null || cell == "" && columnType != table.TextColumn
}

func valueOf(cell string, kind table.Kind, columnType table.ColumnType) (parquet.Value, error) {
	switch {
	case isNull(cell, kind, columnType):
		return parquet.NullValue(), nil
	case columnType == table.IntegerColumn:
		number, err := strconv.ParseInt(cell, 10, 32)
		return parquet.Int32Value(int32(number)), err
	case columnType == table.BooleanColumn:
		return parquet.BooleanValue(cell == "true"), nil
	case columnType == table.FractionColumn:
		number, err := strconv.ParseFloat(cell, 64)
		return parquet.DoubleValue(number), err
	}
	return parquet.ByteArrayValue([]byte(cell)), nil
}

func (w *writer) handOver() error {
	for i, column := range w.out.ColumnWriters() {
		if len(w.columns[i]) == 0 {
			continue
		}
		if _, err := column.WriteRowValues(w.columns[i]); err != nil {
			return err
		}
		w.columns[i] = w.columns[i][:0]
	}
	return nil
}

func (w *writer) Close() error {
	if err := w.handOver(); err != nil {
		return err
	}
	return w.out.Close()
}
