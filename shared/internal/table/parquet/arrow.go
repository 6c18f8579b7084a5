package parquet

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	flatbuffers "github.com/google/flatbuffers/go"
)

// Arrow's note is a flatbuffer in base 64. These are the slots of its tables, from Arrow's Message.fbs and Schema.fbs.
const (
	messageVersion, messageHeaderType, messageHeader, messageSlots = 0, 1, 2, 5
	schemaFields, schemaNotes, schemaSlots                         = 1, 2, 4
	noteKey, noteValue, noteSlots                                  = 0, 1, 2
)

const (
	fieldName = iota
	fieldIsNullable
	fieldTypeTag
	fieldType
	fieldDictionary
	fieldChildren
	fieldNotes
	fieldSlots
)

type arrowType = byte

const (
	arrowInteger  arrowType = 2
	arrowFloat    arrowType = 3
	arrowText     arrowType = 5
	arrowBoolean  arrowType = 6
	arrowDuration arrowType = 18

	arrowContinuation = "\xff\xff\xff\xff" // comes before a message's length
)

type arrowSchema struct {
	buffer   []byte
	fields   []arrowField
	meanings []meaning
}

// arrowField has the positions in the buffer of a field's parts, by slot. That of a part which it lacks is 0.
type arrowField struct {
	parts   [fieldSlots]flatbuffers.UOffsetT
	typeTag arrowType
}

// meaning is what only Arrow's note says of a column's numbers.
type meaning struct {
	tick         time.Duration // of the column, if it is a duration
	hasDurations bool          // perhaps inside a list or a structure
	period       string        // pandas' description of one
}

// flatTable is a table in a flatbuffer.
type flatTable struct{ flatbuffers.Table }

func slotOffset(slot int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*slot) }

// part returns where a slot points to, or 0.
func (t flatTable) part(slot int) flatbuffers.UOffsetT {
	if offset := t.Offset(slotOffset(slot)); offset != 0 {
		return t.Indirect(t.Pos + flatbuffers.UOffsetT(offset))
	}
	return 0
}

func (t flatTable) at(position flatbuffers.UOffsetT) flatTable {
	return flatTable{flatbuffers.Table{Bytes: t.Bytes, Pos: position}}
}

func (t flatTable) list(slot int) (items []flatTable) {
	if start := t.part(slot); start != 0 {
		for i := range t.GetUOffsetT(start) {
			items = append(items, t.at(t.Indirect(start+4+4*i)))
		}
	}
	return items
}

func (t flatTable) text(slot int) string {
	return string(t.ByteVector(t.Pos + flatbuffers.UOffsetT(t.Offset(slotOffset(slot)))))
}

// parseArrowSchema returns nil unless the note is whole and has that many columns. Arrow too ignores any other.
func parseArrowSchema(encoded string, columns int) (schema *arrowSchema) {
	defer func() {
		if recover() != nil { // the library checks no bounds
			schema = nil
		}
	}()
	message, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(message) == 0 {
		return nil
	}
	schema = &arrowSchema{buffer: bytes.TrimPrefix(message, []byte(arrowContinuation))[4:]}
	root := flatTable{flatbuffers.Table{Bytes: schema.buffer, Pos: flatbuffers.GetUOffsetT(schema.buffer)}}
	for _, field := range root.at(root.part(messageHeader)).list(schemaFields) {
		parsed := arrowField{typeTag: field.GetByteSlot(slotOffset(fieldTypeTag), 0)}
		for _, slot := range []int{fieldType, fieldDictionary, fieldChildren, fieldNotes} {
			parsed.parts[slot] = field.part(slot)
		}
		schema.fields, schema.meanings = append(schema.fields, parsed), append(schema.meanings, readMeaning(field))
	}
	if len(schema.fields) != columns {
		return nil
	}
	return schema
}

func readMeaning(field flatTable) (m meaning) {
	if field.GetByteSlot(slotOffset(fieldTypeTag), 0) == arrowDuration {
		const milliseconds = 1
		duration := field.at(field.part(fieldType))
		unit := duration.GetInt16Slot(slotOffset(0), milliseconds)
		m.tick = []time.Duration{time.Second, time.Millisecond, time.Microsecond, time.Nanosecond}[unit]
	}
	// A sound buffer has fewer fields than bytes.
	for todo, left := []flatTable{field}, len(field.Bytes); len(todo) > 0 && len(todo) < left; left-- {
		m.hasDurations = m.hasDurations || todo[0].GetByteSlot(slotOffset(fieldTypeTag), 0) == arrowDuration
		todo = append(todo[1:], todo[0].list(fieldChildren)...)
	}
	var notes []string
	for _, n := range field.list(fieldNotes) {
		notes = append(notes, n.text(noteValue))
	}
	if slices.Contains(notes, "pandas.period") {
		slices.Sort(notes)
		m.period = strings.Join(notes, " ")
	}
	return m
}

func (s *arrowSchema) meaningOf(column int) meaning {
	if s == nil {
		return meaning{}
	}
	return s.meanings[column]
}

// meaning returns "" if the column's numbers mean what Parquet says.
func (s *arrowSchema) meaning(column int) string {
	if m := s.meaningOf(column); m != (meaning{}) {
		return fmt.Sprint(m)
	}
	return ""
}

func canDescribeInArrow(columns []output) bool {
	return !slices.ContainsFunc(columns, func(c output) bool {
		_, isKnown := c.addedType()
		return c.origin == nil && !isKnown || c.origin != nil && c.origin.file.arrow == nil
	})
}

// arrowBuilder puts each source's buffer whole into the new one, and points into it.
// So a copied column keeps its type, whatever that is.
type arrowBuilder struct {
	*flatbuffers.Builder
	starts map[*arrowSchema]flatbuffers.UOffsetT // counted from the end, as the builder does
}

func buildArrowSchema(columns []output, notes []note) string {
	const fifthVersion, isSchema = 4, 1
	b := arrowBuilder{flatbuffers.NewBuilder(0), map[*arrowSchema]flatbuffers.UOffsetT{}}
	var fields, pairs []flatbuffers.UOffsetT
	for i := range columns {
		fields = append(fields, b.field(&columns[i]))
	}
	for _, n := range notes { // which Arrow takes from here, and not from the footer
		key, value := b.CreateString(n.Key), b.CreateString(n.Value)
		b.StartObject(noteSlots)
		b.PrependUOffsetTSlot(noteKey, key, 0)
		b.PrependUOffsetTSlot(noteValue, value, 0)
		pairs = append(pairs, b.EndObject())
	}
	fieldList, noteList := b.CreateVectorOfTables(fields), b.CreateVectorOfTables(pairs)
	b.StartObject(schemaSlots)
	b.PrependUOffsetTSlot(schemaFields, fieldList, 0)
	b.PrependUOffsetTSlot(schemaNotes, noteList, 0)
	schema := b.EndObject()
	b.StartObject(messageSlots)
	b.PrependInt16Slot(messageVersion, fifthVersion, 0)
	b.PrependByteSlot(messageHeaderType, isSchema, 0)
	b.PrependUOffsetTSlot(messageHeader, schema, 0)
	b.Finish(b.EndObject())
	message := binary.LittleEndian.AppendUint32([]byte(arrowContinuation), uint32(len(b.FinishedBytes())))
	return base64.StdEncoding.EncodeToString(append(message, b.FinishedBytes()...))
}

func (b arrowBuilder) field(c *output) flatbuffers.UOffsetT {
	var f arrowField
	if c.origin == nil {
		f = b.added(c)
	} else {
		source := c.origin.file.arrow
		f = source.fields[c.origin.position]
		for slot, position := range f.parts {
			if position != 0 {
				f.parts[slot] = b.startOf(source) - position
			}
		}
	}
	f.parts[fieldName] = b.CreateString(c.name)
	b.StartObject(fieldSlots)
	b.PrependBoolSlot(fieldIsNullable, !c.IsRequired, false)
	b.PrependByteSlot(fieldTypeTag, f.typeTag, 0)
	for slot, part := range f.parts {
		b.PrependUOffsetTSlot(slot, part, 0)
	}
	return b.EndObject()
}

func (b arrowBuilder) startOf(source *arrowSchema) flatbuffers.UOffsetT {
	const alignment, lengthBytes = 8, 4
	if b.starts[source] == 0 {
		b.Prep(alignment, len(source.buffer))
		b.starts[source] = b.CreateByteVector(source.buffer) - lengthBytes
	}
	return b.starts[source]
}

func (b arrowBuilder) added(c *output) (f arrowField) {
	const doublePrecision = 2
	added, _ := c.addedType()
	f.typeTag, f.parts[fieldChildren] = added.arrow, b.CreateVectorOfTables(nil)
	b.StartObject(2)
	switch f.typeTag {
	case arrowInteger:
		b.PrependInt32Slot(0, int32(c.Size), 0)
		b.PrependBoolSlot(1, true, false) // it has a sign
	case arrowFloat:
		b.PrependInt16Slot(0, doublePrecision, 0)
	}
	f.parts[fieldType] = b.EndObject()
	return f
}
