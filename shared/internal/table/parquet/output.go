package parquet

import (
	"database/sql/driver"
	"errors"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/exact"
)

// output is a column that is written. It is either copied from a Parquet file, or made from its cells.
type output struct {
	name string
	table.ColumnType
	origin  *field // nil unless it is copied
	leaves  []outputLeaf
	convert exact.Converter // nil for text, and if it is copied
}

type outputLeaf struct {
	kind      parquet.Kind
	presentAt int // in a stored cell
}

const (
	mostDecimalDigits = 38
	decimalBytes      = 16
	microseconds      = 6
)

func newOutputs(header []string, types []table.ColumnType) []output {
	outputs := make([]output, len(header))
	for i, name := range header {
		outputs[i] = output{name: name, ColumnType: table.TypeAt(types, i)}
		outputs[i].origin, _ = outputs[i].Native.Origin.(*field)
	}
	dropUndescribed(outputs)
	for i := range outputs {
		outputs[i].prepare()
	}
	return outputs
}

func (c *output) prepare() {
	if c.origin != nil {
		for _, leaf := range c.origin.appendLeaves(nil) {
			presentAt := leaf.definition
			if c.origin.isRequired() {
				presentAt++
			}
			c.leaves = append(c.leaves, outputLeaf{physicalType(leaf.elements[0]).Kind(), presentAt})
		}
		return
	}
	from := c.ColumnType
	c.leaves, c.IsRequired = make([]outputLeaf, 1), false
	switch {
	case c.Base == table.InstantColumn, c.Base == table.DecimalColumn && c.Size > mostDecimalDigits:
		c.ColumnType = table.AnyText // Parquet has no place for an offset, or for so many digits
	case c.Base == table.TimestampColumn: // in nanoseconds its years would be only 1677 to 2262
		c.Scale = microseconds
	}
	if c.Base != table.TextColumn {
		c.convert = exact.For(from, c.ColumnType)
	}
}

// inOrder is a group whose fields are not sorted by name.
type inOrder struct {
	parquet.Group
	names []string
}

func (g *inOrder) add(name string, node parquet.Node) {
	g.Group[name], g.names = node, append(g.names, name)
}

func (g inOrder) Fields() []parquet.Field {
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int {
		return slices.Index(g.names, a.Name()) - slices.Index(g.names, b.Name())
	})
	return fields
}

func (c *output) node() parquet.Node {
	if c.origin != nil {
		return bareNode(c.origin, c.origin.renamed(c.name, c.IsRequired)[0])
	}
	node := c.typedNode()
	if c.Base == table.BooleanColumn || c.Base == table.FloatColumn { // not every engine reads a dictionary of booleans
		return parquet.Optional(parquet.Encoded(node, &parquet.Plain))
	}
	return parquet.Optional(parquet.Encoded(node, &parquet.RLEDictionary))
}

// bareNode has a field's shape and physical types. The footer gets its true elements.
func bareNode(f *field, element format.SchemaElement) (node parquet.Node) {
	switch group := (inOrder{Group: parquet.Group{}}); {
	case !f.isLeaf():
		for i := range f.children {
			group.add(f.children[i].name(), bareNode(&f.children[i], f.children[i].elements[0]))
		}
		node = group
	case element.Type.V == format.ByteArray:
		node = parquet.Encoded(parquet.Leaf(parquet.ByteArrayType), &parquet.RLEDictionary)
	default:
		node = parquet.Encoded(parquet.Leaf(physicalType(element)), &parquet.Plain)
	}
	switch element.RepetitionType.V {
	case format.Optional:
		return parquet.Optional(node)
	case format.Repeated:
		return parquet.Repeated(node)
	}
	return parquet.Required(node)
}

func (c *output) typedNode() parquet.Node {
	switch c.Base {
	case table.IntegerColumn:
		if c.Size == 8 {
			return parquet.Uint(8)
		}
		return parquet.Int(c.Size)
	case table.DecimalColumn:
		return parquet.Decimal(c.Scale, c.Size, parquet.FixedLenByteArrayType(decimalBytes))
	case table.FloatColumn, table.FractionColumn:
		if c.Size == 32 {
			return parquet.Leaf(parquet.FloatType)
		}
		return parquet.Leaf(parquet.DoubleType)
	case table.BooleanColumn:
		return parquet.Leaf(parquet.BooleanType)
	case table.DateColumn:
		return parquet.Date()
	case table.TimeColumn:
		return parquet.TimeAdjusted(c.unit(), false)
	case table.TimestampColumn:
		return parquet.TimestampAdjusted(c.unit(), false)
	case table.BinaryColumn:
		return parquet.Leaf(parquet.ByteArrayType)
	case table.UUIDColumn:
		return parquet.UUID()
	}
	return parquet.String()
}

func (c *output) unit() parquet.TimeUnit {
	if c.Scale > microseconds {
		return parquet.Nanosecond
	}
	return parquet.Microsecond
}

// value converts a cell that has no stored form into a Parquet value.
func (c *output) value(cell string, kind table.Kind) (parquet.Value, error) {
	switch {
	case kind == table.Null:
		return parquet.NullValue(), nil
	case c.convert != nil:
		converted, err := c.convert(cell, kind)
		if err != nil {
			return parquet.Value{}, err
		}
		return c.typedValue(converted), nil
	case c.origin != nil && c.leaves[0].kind != parquet.ByteArray:
		return parquet.Value{}, errors.New("has lost its type on the way")
	}
	return parquet.ByteArrayValue([]byte(cell)), nil
}

func (c *output) typedValue(converted driver.Value) parquet.Value {
	switch v := converted.(type) {
	case int64:
		if c.Size <= 32 {
			return parquet.Int32Value(int32(v))
		}
		return parquet.Int64Value(v)
	case float64:
		if c.Size == 32 {
			return parquet.FloatValue(float32(v))
		}
		return parquet.DoubleValue(v)
	case bool:
		return parquet.BooleanValue(v)
	case []byte:
		return parquet.ByteArrayValue(v)
	case time.Time:
		return c.timeValue(v)
	case string:
		if c.Base == table.UUIDColumn {
			id := uuid.MustParse(v) // it has been checked
			return parquet.FixedLenByteArrayValue(id[:])
		}
		return decimalValue(v)
	}
	return parquet.NullValue()
}

func (c *output) timeValue(t time.Time) parquet.Value {
	switch c.Base {
	case table.DateColumn:
		return parquet.Int32Value(int32(t.Unix() / secondsInDay))
	case table.TimeColumn:
		return parquet.Int64Value(int64(t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)) / c.unit().Duration()))
	}
	return parquet.Int64Value(t.UnixMicro())
}

// decimalValue writes the digits as an integer in two's complement.
func decimalValue(decimal string) parquet.Value {
	number, _ := new(big.Int).SetString(strings.Replace(decimal, ".", "", 1), 10) // it has been checked
	if number.Sign() < 0 {
		number.Add(number, new(big.Int).Lsh(big.NewInt(1), 8*decimalBytes))
	}
	return parquet.FixedLenByteArrayValue(number.FillBytes(make([]byte, decimalBytes)))
}
