package main

import "dqs/shared/kb"

// readingFlags say how a file is read, for import and cleanse alike.
type readingFlags struct {
	NoHeader    *bool          `help:"The file has no header: columns are numbers from 1."`
	HeaderRow   int            `placeholder:"N" help:"The header's line or row, from 1 (default: the first that has the column)."`
	NullText    []string       `placeholder:"WORD" sep:"none" help:"A cell that is exactly this, such as NULL, is blank; may be repeated."`
	Quote       kb.Quote       `placeholder:"HOW" help:"What quotes mean: double (default), backslash or none."`
	Delimiter   string         `placeholder:"C" help:"The separator, or \"tab\" (default: found from the header)."`
	Encoding    string         `placeholder:"E" help:"The encoding of a file without a BOM, such as windows-1252 (default utf-8)."`
	Sheet       string         `placeholder:"S" help:"The workbook's sheet (default: the first that has the header)."`
	Raw         *bool          `help:"Leave CSV cells as they are. By default a ' is written before a cell that looks like a formula, and removed on reading."`
	DateOrder   kb.DateOrder   `placeholder:"dmy|mdy|ymd" help:"How a date domain reads 01/02/2024."`
	DecimalMark kb.DecimalMark `placeholder:".|," help:"How a number domain reads 1,234."`
}

func (f readingFlags) settings(format kb.Format) kb.Settings {
	return kb.Settings{
		Format:      format,
		NoHeader:    f.NoHeader,
		HeaderRow:   f.HeaderRow,
		NullText:    f.NullText,
		Quote:       f.Quote,
		Delimiter:   f.Delimiter,
		Encoding:    f.Encoding,
		Sheet:       f.Sheet,
		Raw:         f.Raw,
		DateOrder:   f.DateOrder,
		DecimalMark: f.DecimalMark,
	}
}
