package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
	"dqs/shared/kb"
)

// field is a column, or a part of one that is a list or a structure.
type field struct {
	file     *file
	elements []format.SchemaElement // its own, and then its descendants'
	children []field
	leaves   int
	depth    int
	// The definition level at which it is present, and the repetition level of its innermost list.
	definition, repetition int

	leafType // of a leaf

	// These are a column's.
	position int
	doubt    string // why its numbers do not mean what they seem to, or ""
}

func (*field) Format() kb.Format { return kb.Parquet }

func (f *field) name() string { return f.elements[0].Name }

func (f *field) isLeaf() bool { return f.spell != nil }

func (f *field) isRepeated() bool { return f.elements[0].RepetitionType.V == format.Repeated }

func (f *field) isRequired() bool { return f.elements[0].RepetitionType.V == format.Required }

func (f *field) appendLeaves(leaves []*field) []*field {
	if f.isLeaf() {
		return append(leaves, f)
	}
	for i := range f.children {
		leaves = f.children[i].appendLeaves(leaves)
	}
	return leaves
}

// schemaParser makes a tree of the elements, which are listed depth first.
type schemaParser struct {
	file        *file
	annotations annotations
	next        int
}

func (p *schemaParser) parse(parent *field) field {
	start, element := p.next, p.file.Schema[p.next]
	p.next++
	f := field{file: p.file, elements: p.file.Schema[start:p.next]}
	if parent != nil {
		f.depth, f.definition, f.repetition = parent.depth+1, parent.definition, parent.repetition
		f.position = len(parent.children)
		if !f.isRequired() {
			f.definition++
		}
		if f.isRepeated() {
			f.repetition++
		}
	}
	if f.depth > parquet.MaxColumnDepth {
		panic("its columns are nested too deeply")
	}
	if parent != nil && element.Type.Valid && element.NumChildren.V == 0 {
		f.leaves, f.leafType = 1, p.file.typeOf(element, p.annotations.Schema[start].LogicalType != nil)
	}
	for range element.NumChildren.V {
		child := p.parse(&f)
		f.children, f.leaves = append(f.children, child), f.leaves+child.leaves
	}
	f.elements = p.file.Schema[start:p.next]
	return f
}

// columnType is text for what is nested, since its cells are JSON.
func (f *field) columnType() (t table.ColumnType) {
	if f.isLeaf() && !f.isRepeated() {
		t = f.ColumnType
	}
	if f.leaves > 0 {
		t.IsRequired = f.isRequired()
		t.Native = table.Native{System: table.Parquet, Declaration: f.signature(), Origin: f}
	}
	return t
}

// signature is the same for two columns whose stored values mean the same.
func (f *field) signature() string {
	var signature []byte
	for _, element := range f.renamed("", false) {
		element.FieldID = 0
		encoded, _ := thrift.Marshal(new(thrift.CompactProtocol), &element) // it has been decoded from that
		signature = append(signature, encoded...)
	}
	if f.hasDates() && f.file.calendar != (calendar{}) {
		signature = append(signature, "Julian"...)
	}
	return string(signature) + f.file.arrow.meaning(f.position)
}

func (f *field) hasDates() bool {
	return slices.ContainsFunc(f.appendLeaves(nil), func(leaf *field) bool {
		return leaf.Base == table.DateColumn || leaf.Base == table.TimestampColumn || leaf.Base == table.InstantColumn
	})
}

// renamed returns the column's elements, for another file.
func (f *field) renamed(name string, isRequired bool) []format.SchemaElement {
	elements := slices.Clone(f.elements)
	elements[0].Name = name
	if f.isRequired() && !isRequired {
		elements[0].RepetitionType.Set(format.Optional)
	}
	return elements
}

func physicalType(element format.SchemaElement) parquet.Type {
	return map[format.Type]parquet.Type{
		format.Boolean:           parquet.BooleanType,
		format.Int32:             parquet.Int32Type,
		format.Int64:             parquet.Int64Type,
		format.Int96:             parquet.Int96Type,
		format.Float:             parquet.FloatType,
		format.Double:            parquet.DoubleType,
		format.ByteArray:         parquet.ByteArrayType,
		format.FixedLenByteArray: parquet.FixedLenByteArrayType(int(element.TypeLength.V)),
	}[element.Type.V]
}
