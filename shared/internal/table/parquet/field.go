package parquet

import (
	"encoding/json"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
)

// field is a column, or a part of one that is a list or a structure.
type field struct {
	column   *parquet.Column
	leaves   int
	spell    speller // for a leaf
	children []field
}

func newField(column *parquet.Column) field {
	if column.Leaf() {
		return field{column: column, leaves: 1, spell: spellerFor(column.Type())}
	}
	f := field{column: column}
	for _, part := range column.Columns() {
		child := newField(part)
		f.children = append(f.children, child)
		f.leaves += child.leaves
	}
	return f
}

// cell gives what is nested as JSON. leaves has the values of each of the field's leaves.
func (f *field) cell(leaves [][]parquet.Value) (string, table.Kind) {
	switch {
	case f.leaves == 0 || !f.column.Repeated() && !f.isPresent(leaves):
		return "", table.Null
	case f.spell != nil && !f.column.Repeated():
		return f.spell(leaves[0][0])
	}
	return f.json(leaves), table.Nested
}

func (f *field) isPresent(leaves [][]parquet.Value) bool {
	return leaves[0][0].DefinitionLevel() >= f.column.MaxDefinitionLevel()
}

func (f *field) json(leaves [][]parquet.Value) string {
	switch {
	case f.column.Repeated():
		return f.list(leaves, f.one)
	case f.leaves == 0 || !f.isPresent(leaves):
		return "null"
	}
	return f.one(leaves)
}

// list splits a repeated field where its level says that the next item starts.
func (f *field) list(leaves [][]parquet.Value, item func([][]parquet.Value) string) string {
	var items []string
	for rest := append([][]parquet.Value{}, leaves...); len(rest[0]) > 0 && f.isPresent(rest); {
		first := make([][]parquet.Value, len(rest))
		for i, values := range rest {
			end := 1
			for end < len(values) && values[end].RepetitionLevel() > f.column.MaxRepetitionLevel() {
				end++
			}
			first[i], rest[i] = values[:end], values[end:]
		}
		items = append(items, item(first))
	}
	return "[" + strings.Join(items, ",") + "]"
}

// one is a single instance of the field, which is present.
func (f *field) one(leaves [][]parquet.Value) string {
	if f.spell != nil {
		cell, kind := f.spell(leaves[0][0])
		if kind == table.Number || kind == table.Boolean {
			return cell
		}
		return quoted(cell)
	}
	if wrapper := &f.children[0]; len(f.children) == 1 && wrapper.column.Repeated() && f.isCollection() {
		if len(wrapper.children) == 1 {
			return wrapper.list(leaves, wrapper.children[0].json)
		}
		return wrapper.json(leaves)
	}
	var members []string
	for i := range f.children {
		child := &f.children[i]
		members = append(members, quoted(child.column.Name())+":"+child.json(leaves[:child.leaves]))
		leaves = leaves[child.leaves:]
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (f *field) isCollection() bool {
	switch logicalType(f.column.Type()).(type) {
	case *format.ListType, *format.MapType:
		return true
	}
	return false
}

func quoted(s string) string {
	encoded, _ := json.Marshal(s) // a string cannot fail
	return string(encoded)
}
