package parquet

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"dqs/shared/internal/table"
)

// A footer's notes say what Parquet's own types cannot. Those that list the columns
// would hide the added ones from their readers, so they are extended or left out.
const (
	arrowNote  = "ARROW:schema"
	pandasNote = "pandas"
	sparkNote  = "org.apache.spark.sql.parquet.row.metadata"

	sparkVersionNote = "org.apache.spark.version"
	hybridNote       = "org.apache.spark.legacyDateTime"
	hybridInt96Note  = "org.apache.spark.legacyINT96"
)

func (f *file) note(key string) (value string, has bool) {
	at := slices.IndexFunc(f.Notes, func(n note) bool { return n.Key == key })
	if at < 0 {
		return "", false
	}
	return f.Notes[at].Value, true
}

// calendar says whether days before October 1582 are counted as Julian ones, which Spark did before version 3.
type calendar struct{ isHybrid, isHybridInInt96 bool }

func (f *file) sparkCalendar() calendar {
	version, hasVersion := f.note(sparkVersionNote)
	_, hasSchema := f.note(sparkNote)
	_, isHybrid := f.note(hybridNote)
	_, isHybridInInt96 := f.note(hybridInt96Note)
	isBefore := func(first string) bool { return (hasVersion || hasSchema) && version < first }
	return calendar{isHybrid || isBefore("3.0.0"), isHybridInInt96 || isBefore("3.1.0")}
}

// object is one of JSON, whose other members pass through as they are.
type object map[string]json.RawMessage

func (o object) set(key, value string) { o[key] = json.RawMessage(quoted(value)) }

// sparkFields returns nil unless there is one for each column.
func (f *file) sparkFields() []object {
	var schema struct{ Fields []object }
	encoded, _ := f.note(sparkNote)
	if json.Unmarshal([]byte(encoded), &schema) != nil || len(schema.Fields) != len(f.fields) {
		return nil
	}
	return schema.Fields
}

// applyNotes spells durations out, and marks the columns whose numbers stand for something else.
func (f *file) applyNotes() {
	encoded, _ := f.note(arrowNote)
	f.arrow = parseArrowSchema(encoded, len(f.fields))
	for i := range f.fields {
		c := &f.fields[i]
		switch m := f.arrow.meaningOf(i); {
		case m.tick > 0 && c.isLeaf():
			c.leafType = leafOf(table.TextColumn, 0, spellClock(m.tick))
		case m.hasDurations:
			c.doubt = "durations"
		case m.period != "":
			c.doubt = "pandas periods"
		}
	}
	for i, described := range f.sparkFields() {
		if bytes.Contains(described["type"], []byte(`"interval `)) {
			f.fields[i].doubt = "Spark intervals"
		}
	}
}

// dropUndescribed turns into text a copied column whose values would mean something else under
// the notes of the new file. That can happen only if the columns come from two files.
func dropUndescribed(columns []output) {
	first, hasArrow := firstSource(columns), canDescribeInArrow(columns)
	for i, c := range columns {
		if c.origin == nil {
			continue
		}
		isOtherCalendar := c.origin.file.calendar != first.calendar && c.origin.hasDates()
		if isOtherCalendar || !hasArrow && c.origin.file.arrow.meaning(c.origin.position) != "" {
			columns[i] = output{name: c.name}
		}
	}
}

func firstSource(columns []output) *file {
	for _, c := range columns {
		if c.origin != nil {
			return c.origin.file
		}
	}
	return nil
}

// notesFor returns those of the file that the columns are copied from, as they fit the new one.
func notesFor(columns []output) (notes []note) {
	source := firstSource(columns)
	if source == nil {
		return nil
	}
	for _, n := range source.Notes {
		switch {
		case n.Key == sparkNote:
			n.Value = sparkSchema(columns)
		case n.Key == pandasNote:
			n.Value = pandasSchema(n.Value, source, columns)
		case strings.Contains(n.Key, "schema"): // Arrow's, Avro's, Iceberg's
			continue
		default:
			notes = append(notes, n)
			continue
		}
		if n.Value != "" {
			notes = append(notes, n)
		}
	}
	if canDescribeInArrow(columns) {
		notes = append(notes, note{arrowNote, buildArrowSchema(columns, notes)})
	}
	return notes
}

// addedType is what the notes call a type of the columns that we add.
type addedType struct {
	spark string
	arrow arrowType
}

func (c *output) addedType() (t addedType, isKnown bool) {
	t, isKnown = map[table.Base]addedType{
		table.TextColumn:     {"string", arrowText},
		table.IntegerColumn:  {"integer", arrowInteger},
		table.FractionColumn: {"double", arrowFloat},
		table.BooleanColumn:  {"boolean", arrowBoolean},
	}[c.Base]
	return t, isKnown && (c.Base != table.IntegerColumn || c.Size == 32)
}

// sparkSchema returns "" if a column cannot be described.
func sparkSchema(columns []output) string {
	described := map[*file][]object{}
	var fields []object
	for _, c := range columns {
		field := object{"nullable": json.RawMessage("true"), "metadata": json.RawMessage("{}")}
		added, isKnown := c.addedType()
		field.set("type", added.spark)
		if c.origin != nil {
			source := c.origin.file
			if described[source] == nil {
				described[source] = source.sparkFields()
			}
			if isKnown = described[source] != nil; isKnown {
				field = described[source][c.origin.position]
			}
		}
		if !isKnown {
			return ""
		}
		if field.set("name", c.name); !c.IsRequired {
			field["nullable"] = json.RawMessage("true")
		}
		fields = append(fields, field)
	}
	encoded, _ := json.Marshal(fields) // it has been decoded from JSON
	return `{"type":"struct","fields":` + string(encoded) + `}`
}

// pandasSchema keeps the entries of the columns that are copied, under their new names.
// pandas needs none for the others.
func pandasSchema(encoded string, source *file, columns []output) string {
	var schema object
	var entries, kept []object
	if json.Unmarshal([]byte(encoded), &schema) != nil || json.Unmarshal(schema["columns"], &entries) != nil {
		return ""
	}
	for _, entry := range entries {
		var name string
		_ = json.Unmarshal(entry["field_name"], &name) // without one it matches no column
		at := slices.IndexFunc(columns, func(c output) bool {
			return c.origin != nil && c.origin.file == source && c.origin.name() == name
		})
		isIndex := bytes.Contains(schema["index_columns"], entry["field_name"])
		switch {
		case at >= 0 && columns[at].name == name:
		case isIndex: // of which pandas could make nothing now
			return ""
		case at < 0:
			continue
		default:
			entry.set("name", columns[at].name)
			entry.set("field_name", columns[at].name)
		}
		kept = append(kept, entry)
	}
	schema["columns"], _ = json.Marshal(kept) // it has been decoded from JSON, as has the rest
	whole, _ := json.Marshal(schema)
	return string(whole)
}

// rangeIndex returns the name of a pandas index that is no column, but only a rule that numbers the rows, or "".
func (f *file) rangeIndex() string {
	var schema struct {
		Indexes []struct{ Kind, Name string } `json:"index_columns"`
	}
	encoded, _ := f.note(pandasNote)
	if json.Unmarshal([]byte(encoded), &schema) != nil || len(schema.Indexes) == 0 { // a column is named by a string
		return ""
	}
	return schema.Indexes[0].Name
}
