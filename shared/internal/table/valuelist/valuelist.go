// Package valuelist has the layouts in which we write values to be imported again.
package valuelist

import (
	"io"
	"slices"
	"strconv"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

var (
	exportKeys    = []string{"value", "type", "correctTo"}
	exportColumns = []string{"Value", "Type", "CorrectTo"}
	viewColumns   = []string{"value", "type", "correct_to"}

	// ProposalHeader is that of values which a steward is to review.
	ProposalHeader = slices.Concat(exportColumns, []string{"Count", "Similarity"})
	// Types are those of the columns of each layout.
	Types = []table.ColumnType{table.AnyText, table.Int32, table.AnyText, table.Int32, table.Fraction}
)

// The names that each of an import's columns has, unless a setting gives it one.
var (
	UsualValue     = []string{"LeadingValue", "Value"}
	UsualType      = []string{"Type", "ValueType"}
	UsualCorrectTo = []string{"CorrectTo"}
	UsualSynonym   = []string{"Synonym", "SynonymValue"}
)

func exportHeader(format kb.Format) []string {
	switch format {
	case kb.JSONL:
		return exportKeys
	case kb.Parquet:
		return viewColumns
	}
	return exportColumns
}

// IsHeader reports whether header is exactly one of ours.
func IsHeader(header []string) bool {
	ours := [][]string{exportKeys, exportColumns, viewColumns, ProposalHeader}
	return slices.ContainsFunc(ours, func(one []string) bool { return slices.Equal(one, header) })
}

// Write exports the values that the changes end with, and counts them.
func Write(w io.Writer, layout table.Layout, values changes.Seq) (count int, err error) {
	layout.Types = Types
	out, err := formats.NewWriter(w, layout, exportHeader(layout.Format))
	if err != nil {
		return 0, err
	}
	var row table.Row
	for _, v := range values {
		row.Cells = append(row.Cells[:0], v.Text, strconv.Itoa(int(v.Type)), v.CorrectTo)
		row.Kinds = append(row.Kinds[:0], table.Text, table.Number, table.Text)
		if v.CorrectTo == "" {
			row.Kinds[2] = table.Null
		}
		if err := out.Write(&row); err != nil {
			return 0, err
		}
		count++
	}
	return count, out.Close()
}

// NamesOr returns the columns that a setting names, or else the usual ones.
func NamesOr(usual []string, set ...kb.Column) (names []string) {
	for _, column := range set {
		if column != "" {
			names = append(names, string(column))
		}
	}
	if len(names) == 0 {
		return usual
	}
	return names
}

// ColumnsAfter names the columns of the type and the correction, which follow a composite's fields.
func ColumnsAfter(fields []string) []string {
	if table.FindAny(fields, UsualType[:1]) >= 0 {
		return []string{UsualType[1], UsualCorrectTo[0]}
	}
	return []string{UsualType[0], UsualCorrectTo[0]}
}
