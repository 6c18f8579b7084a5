package parquet

import (
	"encoding/json"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"dqs/shared/internal/table"
)

// cell gives what is nested as JSON. leaves has the values of each of the field's leaves.
func (f *field) cell(leaves [][]parquet.Value) (string, table.Kind) {
	switch {
	case f.leaves == 0 || !f.isRepeated() && !f.isPresent(leaves):
		return "", table.Null
	case f.isLeaf() && !f.isRepeated():
		return f.spell(leaves[0][0])
	}
	return f.json(leaves), table.Nested
}

func (f *field) isPresent(leaves [][]parquet.Value) bool {
	return leaves[0][0].DefinitionLevel() >= f.definition
}

func (f *field) json(leaves [][]parquet.Value) string {
	switch {
	case f.isRepeated():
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
			for end < len(values) && values[end].RepetitionLevel() > f.repetition {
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
	if f.isLeaf() {
		cell, kind := f.spell(leaves[0][0])
		if kind == table.Number || kind == table.Boolean {
			return cell
		}
		return quoted(cell)
	}
	if wrapper := &f.children[0]; len(f.children) == 1 && wrapper.isRepeated() && f.isCollection() {
		// In old files these two names say that the repeated structure is itself the item.
		isItem := wrapper.name() == "array" || wrapper.name() == f.name()+"_tuple"
		if len(wrapper.children) == 1 && !wrapper.children[0].isRepeated() && !isItem {
			return wrapper.list(leaves, wrapper.children[0].json)
		}
		return wrapper.json(leaves)
	}
	var members []string
	for i := range f.children {
		child := &f.children[i]
		members = append(members, quoted(child.name())+":"+child.json(leaves[:child.leaves]))
		leaves = leaves[child.leaves:]
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (f *field) isCollection() bool {
	switch f.elements[0].LogicalType.Value.(type) {
	case *format.ListType, *format.MapType:
		return true
	}
	converted, has := f.elements[0].ConvertedType.Get()
	return has && (converted == deprecated.List || converted == deprecated.Map || converted == deprecated.MapKeyValue)
}

func quoted(s string) string {
	encoded, _ := json.Marshal(s) // a string cannot fail
	return string(encoded)
}
