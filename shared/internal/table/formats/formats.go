// Package formats is the one list of the kinds of file that are read and written.
package formats

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/csv"
	"dqs/shared/internal/table/json"
	"dqs/shared/internal/table/parquet"
	"dqs/shared/internal/table/textfile"
	"dqs/shared/internal/table/xlsx"
	"dqs/shared/kb"
)

type entry struct {
	name kb.Format
	table.Format
	extensions []string
	magic      string // the first bytes, which win over a name and a setting
	unwritten  bool
}

var all = []entry{
	{name: kb.CSV, Format: csv.Format{Usual: ','}, extensions: []string{".csv", ".txt"}},
	{name: kb.TSV, Format: csv.Format{Usual: '\t'}, extensions: []string{".tsv"}},
	{name: kb.XLSX, Format: xlsx.Format{}, extensions: []string{".xlsx", ".xlsm"}, magic: "PK\x03\x04"},
	{name: kb.Parquet, Format: parquet.Format{}, extensions: []string{".parquet"}, magic: "PAR1\x15"},
	{name: kb.JSONL, Format: json.Format{}, extensions: []string{".jsonl", ".ndjson"}},
	{name: kb.JSON, Format: json.Format{}, extensions: []string{".json"}, unwritten: true},
}

// foreignFiles are known by their first bytes, whatever they are named.
var foreignFiles = map[string]string{
	"\xd0\xcf\x11\xe0": "an old .xls or a password-protected workbook",
	"%PDF-":            "a PDF",
	"\x89PNG":          "a picture",
	"\xff\xd8\xff":     "a picture",
	"GIF87a":           "a picture",
	"GIF89a":           "a picture",
}

func find(matches func(entry) bool) entry {
	if at := slices.IndexFunc(all, matches); at >= 0 {
		return all[at]
	}
	return entry{}
}

func named(name kb.Format) entry { return find(func(e entry) bool { return e.name == name }) }

// Of returns the format that a file's name implies, or "".
func Of(name string) kb.Format {
	return find(func(e entry) bool { return slices.Contains(e.extensions, extension(name)) }).name
}

func extension(name string) string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), ".gz"))
}

// Check returns a Problem if no file could be read with those options.
func Check(options table.Options) error {
	switch {
	case options.HeaderRow < 0:
		return problem.New(kb.BadSettings, problem.BadRequest, "%s counts from 1", problem.HeaderRow)
	case options.HeaderRow > 0 && options.NoHeader:
		return problem.New(kb.BadSettings, problem.BadRequest,
			"%s and %s contradict each other: keep one", problem.HeaderRow, problem.NoHeader)
	}
	_, badDelimiter := csv.ParseDelimiter(options.Delimiter)
	return cmp.Or(badDelimiter, textfile.CheckEncoding(options.Encoding))
}

// Open reads up to the header. An error of r itself is returned as it is, so
// that a dropped connection is never mistaken for a damaged file.
func Open(ctx context.Context, r io.Reader, options table.Options) (*table.Table, error) {
	return open(ctx, r, options, false)
}

func open(ctx context.Context, r io.Reader, options table.Options, isUnlimited bool) (*table.Table, error) {
	if err := Check(options); err != nil {
		return nil, err
	}
	content, err := unpack(ctx, r, isUnlimited)
	if err != nil {
		return nil, err
	}
	head, err := content.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(head) == 0 {
		return nil, table.ErrEmpty
	}
	name, err := choose(head, options)
	if err != nil {
		return nil, err
	}
	format := named(name)
	if format.Format == nil {
		return nil, problem.New(kb.BadSettings, problem.UnknownFormat,
			"%.20q is not a format; %s", name, table.FormatsRead)
	}
	return format.Open(content, options)
}

func choose(head []byte, options table.Options) (kb.Format, error) {
	for magic, what := range foreignFiles {
		if bytes.HasPrefix(head, []byte(magic)) {
			return "", table.BadFile(problem.UnknownFormat, "this is %s; %s", what, table.FormatsRead)
		}
	}
	given := cmp.Or(options.Format, Of(options.Name))
	if ext := extension(options.Name); given == "" && ext != "" {
		return "", table.BadFile(problem.UnknownFormat,
			"%.20q files are not read; %s. If it is one of those, %s", ext, table.FormatsRead, problem.SetFormat)
	}
	byMagic := find(func(e entry) bool { return e.magic != "" && bytes.HasPrefix(head, []byte(e.magic)) }).name
	otherwise := kb.CSV
	start := bytes.TrimLeft(head, textfile.BOM+"\r\n")
	if bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[")) {
		otherwise = kb.JSON
	}
	return cmp.Or(byMagic, given, otherwise), nil
}

// LayoutFor returns the layout of an output: in the format that is set, else
// in the one that the file's name implies, else CSV.
func LayoutFor(format kb.Format, name string) table.Layout {
	layout := table.Layout{Format: cmp.Or(format, Of(name), kb.CSV)}
	if ext := strings.ToLower(path.Ext(name)); ext == ".gz" || ext == ".xls" {
		layout.Format = kb.Format(ext[1:]) // refused, since the content would belie the name
	}
	if layout.Format == kb.TSV {
		layout.Format = kb.CSV
		layout.Delimiter = '\t'
	}
	return layout
}

// CheckWritten returns a Problem unless NewWriter takes the layout.
func CheckWritten(layout table.Layout) error {
	if format := named(layout.Format); format.Format == nil || format.unwritten {
		return problem.New(kb.BadSettings, problem.UnfitForFormat,
			"the format %q is not written: use csv, jsonl, xlsx or parquet", layout.Format)
	}
	return nil
}

// NewWriter starts a file with its header.
func NewWriter(w io.Writer, layout table.Layout, header []string) (table.Writer, error) {
	if err := CheckWritten(layout); err != nil {
		return nil, err
	}
	return named(layout.Format).NewWriter(w, layout, header)
}

// File returns the sink of a file.
func File(w io.Writer, layout table.Layout) table.Sink {
	return func(header []string, types []table.ColumnType) (table.Writer, error) {
		layout.Types = types
		out, err := NewWriter(w, layout, header)
		if slices.ContainsFunc(types, func(t table.ColumnType) bool { return t.Native.System == table.SQLite }) {
			out = &unicodeOnly{Writer: out, header: header}
		}
		return out, err
	}
}

// Like returns a layout that has the source's separator or the name of its sheet, unless it has its own.
func Like(source *table.Table, layout table.Layout) table.Layout {
	layout.Delimiter = cmp.Or(layout.Delimiter, source.Layout.Delimiter)
	layout.Sheet = cmp.Or(layout.Sheet, source.Layout.Sheet)
	return layout
}

// Copy returns the sink of a file that has each row of source in order, with more columns after its own.
func Copy(w io.Writer, layout table.Layout, source *table.Table) table.Sink {
	extender, can := source.Extender(layout.Format)
	if !can {
		return File(w, Like(source, layout))
	}
	return func(header []string, types []table.ColumnType) (table.Writer, error) {
		source.Narrow()
		layout.Types = types
		return extender.Extend(w, layout, header)
	}
}
