package parquet

import (
	"encoding/binary"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
)

// A stored cell lists, leaf by leaf, the number of values and then each one's levels and bytes.
// Its definition levels are those that an optional column would have,
// so that it fits a required one and an optional one.

// stored returns the stored form of the current row's cell. It is empty for a null or plain text, which need none.
func (c *column) stored(kind table.Kind) table.Stored {
	if kind == table.Null || kind == table.Text && c.isLeaf() && c.elements[0].Type.V == format.ByteArray {
		return table.Stored{}
	}
	shift := 0
	if c.isRequired() {
		shift = 1
	}
	var packed, content []byte
	for _, values := range c.values {
		packed = binary.AppendUvarint(packed, uint64(len(values)))
		for _, v := range values {
			content = v.AppendBytes(content[:0])
			packed = append(packed, byte(v.RepetitionLevel()), byte(v.DefinitionLevel()+shift))
			packed = append(binary.AppendUvarint(packed, uint64(len(content))), content...)
		}
	}
	return table.Stored{Value: string(packed)}
}

// appendStored adds a cell's values to those of its leaves, the first of which has that index in the file.
func (c *output) appendStored(leaves [][]parquet.Value, first int, stored table.Stored) {
	packed := []byte(stored.Value)
	number := func() int {
		value, width := binary.Uvarint(packed)
		packed = packed[width:]
		return int(value)
	}
	shift := 0
	if c.IsRequired {
		shift = 1
	}
	for at, leaf := range c.leaves {
		for range number() {
			repetition, definition := int(packed[0]), int(packed[1])
			packed = packed[2:]
			length, value := number(), parquet.NullValue()
			if definition == leaf.presentAt {
				value = leaf.kind.Value(packed[:length])
			}
			packed = packed[length:]
			leaves[at] = append(leaves[at], value.Level(repetition, definition-shift, first+at))
		}
	}
}
