package catalog

import (
	"context"
	"io"
	"strconv"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// ExportRequest says what to export, and in which form.
type ExportRequest struct {
	KnowledgeBase string
	Domain        string
	Revision      Revision
	Format        kb.Format // CSV, JSONL, XLSX or Parquet; else as Name implies; else CSV
	Name          string    // of the file that is written, if any
	Wide          bool      // Data Quality Client's layout
	Raw           bool      // put no ' in front of a formula
	NoBOM         bool
}

// Exported says what an export wrote.
type Exported struct {
	Values      int  `json:"values"`
	LeftOut     int  `json:"leftOut"`     // values that the wide layout cannot carry
	Unpublished bool `json:"unpublished"` // there is no published version, so nothing was written
}

// Export writes a domain's values in key order, the same from every store.
func (c *Catalog) Export(ctx context.Context, w io.Writer, request ExportRequest) (Exported, error) {
	layout := formats.LayoutFor(request.Format, request.Name)
	layout.Raw = request.Raw
	layout.NoBOM = request.NoBOM
	if request.Wide && layout.Format == kb.JSONL {
		return Exported{}, problem.New(kb.BadSettings, problem.UnfitForFormat,
			"the wide layout is written as csv or xlsx")
	}
	var values changes.Seq
	var fields []string
	var exported Exported
	read := func(t *store.Tx, d store.Domain, at int) (err error) {
		exported.Unpublished = at == 0
		fields = d.Definition.Fields
		values, err = t.Diff(ctx, d, 0, at)
		return err
	}
	err := c.readDomain(ctx, request.KnowledgeBase, request.Domain, request.Revision, read)
	switch {
	case err != nil || exported.Unpublished:
		return exported, err
	case len(fields) > 0:
		return writeCombinations(w, layout, fields, values)
	case request.Wide:
		return writeWide(w, layout, values)
	}
	exported.Values, err = valuelist.Write(w, layout, values)
	return exported, err
}

// writeCombinations gives each field a column. Two more follow if some combination is not Correct.
func writeCombinations(
	w io.Writer, layout table.Layout, fields []string, values changes.Seq,
) (exported Exported, err error) {
	header := fields
	for _, v := range values {
		if v.Type != kb.Correct {
			if header, err = table.Extended(fields, valuelist.ColumnsAfter(fields)); err != nil {
				return exported, err
			}
			break
		}
	}
	out, err := formats.NewWriter(w, layout, header)
	if err != nil {
		return exported, err
	}
	for _, v := range values {
		row := append(typed.Members(v.Text), strconv.Itoa(int(v.Type)), v.CorrectTo)
		if err := out.Write(&table.Row{Cells: row[:len(header)]}); err != nil {
			return exported, err
		}
		exported.Values++
	}
	return exported, out.Close()
}

func writeWide(w io.Writer, layout table.Layout, values changes.Seq) (exported Exported, err error) {
	synonyms, most := map[string][]string{}, 0
	for _, v := range values {
		if v.CorrectTo != "" {
			synonyms[v.CorrectTo] = append(synonyms[v.CorrectTo], v.Text)
			most = max(most, len(synonyms[v.CorrectTo]))
		}
	}
	most = min(most, table.MaxColumns-1)
	header := []string{"LeadingValue"}
	for _, number := range table.Numbers(most) {
		header = append(header, "Synonym"+number)
	}
	out, err := formats.NewWriter(w, layout, header)
	if err != nil {
		return exported, err
	}
	for _, v := range values {
		if v.Type != kb.Correct && v.CorrectTo == "" {
			exported.LeftOut++
		}
		// More synonyms than columns go on in another row of the same leading value.
		for rest, more := synonyms[v.Text], v.Type == kb.Correct; more; more = len(rest) > 0 {
			row := make([]string, len(header))
			row[0], rest = v.Text, rest[copy(row[1:], rest):]
			if err := out.Write(&table.Row{Cells: row}); err != nil {
				return exported, err
			}
		}
		exported.Values++
	}
	exported.Values -= exported.LeftOut
	return exported, out.Close()
}
