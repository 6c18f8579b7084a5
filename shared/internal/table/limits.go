package table

import (
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// The limits on every file.
const (
	MaxRows     = 10_000_000
	MaxBytes    = 2 << 30
	MaxRowBytes = text.MaxRowBytes
	MaxColumns  = 1000

	// HeaderWindow is how far down the header may be, unless header_row is set.
	HeaderWindow = 50
)

// What any format can be refused for.
var (
	ErrTooBig = BadFile(problem.TooLarge, "the file is larger than 2 GiB when unpacked, which is the limit: split it")
	ErrEmpty  = BadFile(problem.EmptyFile, "the file is empty: it needs at least a header")

	errTooManyBlanks = BadFile(problem.TooLarge, "the file has more than 10 million blank rows, which is the limit")
)

// FormatsRead ends a message about a file that is none of them.
const FormatsRead = "the formats that are read are CSV and TSV (.csv, .tsv, .txt), XLSX, Parquet, " +
	"JSON Lines (.jsonl) and a JSON array (.json), also gzipped"

// BadFile makes the Problem of a file that cannot be read.
func BadFile(reason problem.Reason, format string, args ...any) error {
	return problem.New(kb.BadFile, reason, format, args...)
}

// TooManyColumns is the Problem of a row beyond MaxColumns.
func TooManyColumns(line int) error {
	return BadFile(problem.TooLarge, "line %d: the row has more than 1,000 columns, which is the limit", line)
}

// RowTooLong is the Problem of a row beyond MaxRowBytes.
func RowTooLong(line int) error {
	return BadFile(problem.TooLarge, "line %d: the row is longer than 1 MiB, which is the limit", line)
}
